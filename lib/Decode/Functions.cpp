//===- Functions.cpp - Decodes functions, blocks and branches -------------===//

#include "Decoder.h"

using namespace mlir;
using namespace mlir::shader;
using namespace mlir::shader::decoding;

/// Whether `op` is an instruction that also ends the invocation.
static bool isExit(spv::Op op) {
  return op == spv::Op::OpIgnoreIntersectionKHR ||
         op == spv::Op::OpTerminateRayKHR ||
         op == spv::Op::OpEmitMeshTasksEXT || op == spv::Op::OpAbortKHR;
}

static bool isTerminator(spv::Op op) {
  return (op >= spv::Op::OpBranch && op <= spv::Op::OpUnreachable) ||
         op == spv::Op::OpTerminateInvocation || isExit(op);
}

Definition *Decoder::declareFunction(uint32_t id) {
  Definition *function = find(id);
  if (!function || getInstruction(*function).getOp() != spv::Op::OpFunction)
    return null(error() << "%" << id << " is not a function");
  if (function->kind == Definition::Function)
    return function;
  uint32_t typeId = getInstruction(*function).operands[1];
  Definition *type = find(typeId);
  if (!type || type->kind != Definition::OtherType ||
      !type->type->is(spv::Op::OpTypeFunction))
    return null(error() << "%" << typeId << " is not a function type");
  function->kind = Definition::Function;
  function->type = type->type;
  createSymbol(*function);
  return function;
}

LogicalResult
Decoder::readParameters(const DataType &type,
                        SmallVectorImpl<decoded::Parameter> &parameters,
                        SmallVectorImpl<uint32_t> &ids) {
  for (const decoded::Member &expected : type.members) {
    do
      ++current;
    while (current < instructions.size() && isIgnored(instructions[current]));
    if (current == instructions.size() ||
        instructions[current].getOp() != spv::Op::OpFunctionParameter)
      return error() << "expected " << type.members.size()
                     << " parameters, found " << parameters.size();
    const Instruction &instruction = instructions[current];
    const DataType *declared = getDataType(instruction.type);
    if (!declared)
      return failure();
    if (!isSameType(declared, expected.type))
      return error() << "%" << instruction.type
                     << " is not the type that the function's type has here";
    const Definition &definition = *find(ids.emplace_back(instruction.result));
    parameters.push_back(
        {getLoc(), declared, getName(definition), isCoherent(definition)});
  }
  return success();
}

/// Reads on to the `OpFunctionEnd`.
LogicalResult Decoder::findBlocks() {
  blocks.clear();
  bool isInBlock = false;
  while (++current < instructions.size()) {
    const Instruction &instruction = instructions[current];
    spv::Op op = instruction.getOp();
    if (op == spv::Op::OpLabel || op == spv::Op::OpFunctionEnd) {
      if (isInBlock)
        return error() << "the block before it has no terminator";
      if (op == spv::Op::OpFunctionEnd)
        return blocks.empty() ? error() << "a function without a body is not "
                                           "supported; link the module first"
                              : success();
      Definition &label = *find(instruction.result);
      label.kind = Definition::Label;
      label.scope = scope.number;
      label.block = blocks.size();
      blocks.push_back({current});
      isInBlock = true;
    } else if (!isInBlock && !isIgnored(instruction)) {
      return error() << "cannot stand outside a block";
    } else if (isTerminator(op)) {
      blocks.back().terminator = current;
      isInBlock = false;
    }
  }
  return error() << "the module is cut short in a function";
}

FailureOr<uint32_t> Decoder::getBlockNumber(uint32_t id) {
  Definition *label = find(id);
  if (!label || label->kind != Definition::Label ||
      label->scope != scope.number)
    return error() << "%" << id << " is not a block of this function";
  return label->block;
}

FailureOr<unsigned> Decoder::getCaseWords(const Instruction &instruction) {
  Definition *selector = get(instruction.operands[0]);
  const DataType *type =
      selector ? getDataType(getInstruction(*selector).type) : nullptr;
  if (!type)
    return failure();
  if (!type->is(spv::Op::OpTypeInt))
    return error() << "%" << instruction.operands[0] << " is not an integer";
  unsigned words = type->builtin.isInteger(64) ? 2 : 1;
  if ((instruction.operands.size() - 2) % (words + 1))
    return error() << "the last case has no block";
  return words;
}

LogicalResult Decoder::findEdges(const BlockInfo &block) {
  const Instruction &branch = instructions[current = block.terminator];
  SmallVector<uint32_t, 4> targets;
  if (branch.getOp() == spv::Op::OpBranch) {
    targets = {branch.operands[0]};
  } else if (branch.getOp() == spv::Op::OpBranchConditional) {
    targets = {branch.operands[1], branch.operands[2]};
  } else if (branch.getOp() == spv::Op::OpSwitch) {
    FailureOr<unsigned> words = getCaseWords(branch);
    if (failed(words))
      return failure();
    for (size_t at = 1; at < branch.operands.size(); at += *words + 1)
      targets.push_back(branch.operands[at]);
  }
  graph.addBlock();
  for (uint32_t id : targets) {
    FailureOr<uint32_t> target = getBlockNumber(id);
    if (failed(target))
      return failure();
    if (!*target)
      return error() << "cannot go to the first block";
    graph.addSuccessor(*target);
  }
  return success();
}

LogicalResult Decoder::findMerge(BlockInfo &block) {
  for (current = block.terminator - 1; isIgnored(instructions[current]);)
    --current;
  const Instruction &merge = instructions[current];
  bool isLoop = merge.getOp() == spv::Op::OpLoopMerge;
  if (!isLoop && merge.getOp() != spv::Op::OpSelectionMerge)
    return success();
  if (graph.getSuccessors(&block - blocks.begin()).empty())
    return error() << "must stand just before a branch";
  block.merge = current;
  for (uint32_t id : merge.operands.take_front(1 + isLoop)) {
    FailureOr<uint32_t> target = getBlockNumber(id);
    if (failed(target))
      return failure();
    blocks[*target].needsLabel = true;
  }
  return success();
}

/// Makes the phis arguments of their block, and notes what each edge passes.
LogicalResult Decoder::readPhis(uint32_t block, Block *target) {
  BlockInfo &info = blocks[block];
  scope.block = block;
  info.start = info.label + 1;
  for (current = info.start; current < info.terminator; ++current) {
    const Instruction &phi = instructions[current];
    if (isIgnored(phi))
      continue;
    if (phi.getOp() != spv::Op::OpPhi || !block)
      break;
    const DataType *type = getDataType(phi.type);
    if (!type)
      return failure();
    for (Words words = phi.operands; words.size() >= 2;
         words = words.drop_front(2)) {
      FailureOr<uint32_t> source = getBlockNumber(words[1]);
      if (failed(source))
        return failure();
      incoming.push_back({*source, block, target->getNumArguments(), words[0]});
    }
    Value value = consumer.addPhi(target, *type, getLoc());
    if (!value)
      return failure();
    define(phi.result, value, type);
    info.phis.push_back(type);
    info.start = current + 1;
  }
  return success();
}

LogicalResult Decoder::getBranchArguments(uint32_t target,
                                          SmallVectorImpl<Value> &values) {
  for (auto [index, type] : llvm::enumerate(blocks[target].phis)) {
    Incoming key{scope.block, target, uint32_t(index), 0};
    const Incoming *found = llvm::lower_bound(incoming, key);
    if (found != incoming.end())
      key.value = found->value;
    if (found == incoming.end() || *found != key)
      return error() << "a phi of %"
                     << instructions[blocks[target].label].result
                     << " has no value for this block";
    const Incoming *next = llvm::upper_bound(incoming, key);
    if (next != incoming.end() &&
        *next == Incoming{key.source, key.target, key.phi, next->value})
      return error() << "a phi of %"
                     << instructions[blocks[target].label].result
                     << " has two values for this block";
    Value value = values.emplace_back(getValue(key.value));
    if (!value)
      return failure();
    if (!isSameType(getTypeOf(key.value).type, type))
      return error() << "%" << key.value
                     << " does not have the type of its phi";
  }
  return success();
}

LogicalResult Decoder::readBranch(const Instruction &instruction,
                                  decoded::Graph &body) {
  decoded::Node &node = body[blocks[scope.block].node];
  node.loc = getLoc();
  for (uint32_t target : graph.getSuccessors(scope.block)) {
    decoded::Edge &edge =
        node.edges.emplace_back(decoded::Edge{body[blocks[target].node].block});
    // The cases of one block repeat its arguments.
    if (failed(grow(node.edges.size() > 2 ? blocks[target].phis.size() : 0)) ||
        failed(getBranchArguments(target, edge.arguments)))
      return failure();
  }
  if (instruction.getOp() == spv::Op::OpBranch)
    return success();
  uint32_t id = instruction.operands[0];
  if (!(node.selector = getValue(id)))
    return failure();
  const DataType &type = *getTypeOf(id).type;
  if (instruction.getOp() != spv::Op::OpSwitch)
    return type.is(spv::Op::OpTypeBool)
               ? success()
               : error() << "%" << id << " is not a boolean";

  node.isSwitch = true;
  unsigned bits = type.builtin.getIntOrFloatBitWidth();
  for (Words words = instruction.operands.drop_front(2); !words.empty();
       words = words.drop_front(bits > 32 ? 3 : 2)) {
    uint64_t value = llvm::Make_64(bits > 32 ? words[1] : 0, words[0]) &
                     llvm::maxUIntN(bits);
    node.values.push_back(type.builtin.isSignedInteger()
                              ? llvm::SignExtend64(value, bits)
                              : int64_t(value));
  }
  return success();
}

LogicalResult Decoder::readExit(const Instruction &instruction) {
  using enum spv::Op;
  Operands operands;
  switch (spv::Op op = instruction.getOp()) {
  case OpReturnValue:
    if (failed(addValue(instruction.operands[0], operands)))
      return failure();
    [[fallthrough]];
  case OpReturn:
    return add(op, nullptr, operands);
  case OpKill:
  case OpTerminateInvocation:
    return add(OpKill, nullptr);
  default:
    if (isExit(op) && failed(readInstruction(instruction)))
      return failure();
    return add(OpUnreachable, nullptr);
  }
}

LogicalResult Decoder::readBlock(uint32_t block, decoded::Graph &body) {
  const BlockInfo &info = blocks[block];
  decoded::Node &node = body[info.node];
  scope.block = block;
  consumer.enterBlock(node.block);
  if (info.needsLabel && block)
    node.labels.push_back(instructions[info.label].result);
  for (current = info.start; current < info.terminator; ++current) {
    const Instruction &instruction = instructions[current];
    if (current == info.merge) {
      node.mergeLoc = getLoc();
      node.merge = instruction.operands[0];
      if (instruction.getOp() == spv::Op::OpLoopMerge)
        node.continuing = instruction.operands[1];
    } else if (failed(isIgnored(instruction) ? readLine(instruction)
                                             : readInstruction(instruction))) {
      return failure();
    }
  }
  LogicalResult result = graph.getSuccessors(block).empty()
                             ? readExit(instructions[current])
                             : readBranch(instructions[current], body);
  line = {};
  return result;
}

LogicalResult Decoder::readBody(decoded::Graph &body) {
  graph.clear();
  for (BlockInfo &block : blocks)
    if (failed(findEdges(block)) || failed(findMerge(block)))
      return failure();
  if (std::optional<uint32_t> block = graph.analyze()) {
    current = blocks[*block].label;
    return error() << "control flow is not structured: a cycle has two ways in";
  }

  auto reachable = llvm::make_filter_range(
      llvm::seq<uint32_t>(blocks.size()),
      [&](uint32_t block) { return graph.isReachable(block); });
  Region *region = body.front().block->getParent();
  body.reserve(blocks.size());
  incoming.clear();
  for (uint32_t block : reachable) {
    if (block)
      body.push_back({&region->emplaceBlock()});
    blocks[block].node = body.size() - 1;
    if (failed(readPhis(block, body.back().block)))
      return failure();
  }
  llvm::sort(incoming);
  for (uint32_t block : reachable)
    if (failed(readBlock(block, body)))
      return failure();
  return success();
}

LogicalResult Decoder::readFunction() {
  if (wantsInterfaceOnly &&
      find(instructions[current].result)->kind != Definition::Function)
    return success();
  Definition *definition = declareFunction(instructions[current].result);
  if (!definition)
    return failure();
  decoded::Function function{identify(*definition)};
  SmallVector<decoded::Parameter, 4> parameters;
  SmallVector<uint32_t, 4> ids;
  if (failed(readParameters(*definition->type, parameters, ids)))
    return failure();
  function.parameters = parameters;
  function.result = definition->type->element;

  scope = {++scopeCount};
  return consumer.addFunction(
      function, [&](ValueRange values, decoded::Graph &body) -> LogicalResult {
        for (auto [id, value, parameter] :
             llvm::zip_equal(ids, values, parameters))
          define(id, value, parameter.type);
        if (wantsInterfaceOnly) {
          consumer.enterBlock(body.front().block);
          return add(spv::Op::OpUnreachable, nullptr);
        }
        if (failed(findBlocks()))
          return failure();
        llvm::SaveAndRestore end(current);
        return readBody(body);
      });
}
