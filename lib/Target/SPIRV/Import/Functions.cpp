//===- Functions.cpp - Imports functions, blocks and branches -------------===//

#include "Importer.h"

using namespace mlir;
using namespace mlir::shader;
using namespace mlir::shader::import;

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

Definition *Importer::declareFunction(uint32_t id) {
  Definition *function = find(id);
  if (!function || getInstruction(*function).getOp() != spv::Op::OpFunction)
    return null(error() << "%" << id << " is not a function");
  if (function->kind == Definition::Function)
    return function;
  uint32_t typeId = getInstruction(*function).operands[1];
  Definition *type = find(typeId);
  if (!type || type->kind != Definition::OtherType ||
      !isa<FunctionType>(type->type))
    return null(error() << "%" << typeId << " is not a function type");
  function->kind = Definition::Function;
  function->type = type->type;
  createSymbol(*function);
  return function;
}

/// The decoration that `spirv.func` demands of a parameter, if any.
static std::optional<spirv::Decoration> getAliasing(Type type) {
  if (holdsPhysicalPointers(type))
    return spirv::Decoration::AliasedPointer;
  if (isPhysicalPointer(type))
    return spirv::Decoration::Aliased;
  return std::nullopt;
}

LogicalResult Importer::importParameters(spirv::FuncOp function) {
  SmallVector<DictionaryAttr> attributes;
  for (Type type : function.getArgumentTypes()) {
    do
      ++current;
    while (current < instructions.size() && isIgnored(instructions[current]));
    if (current == instructions.size() ||
        instructions[current].getOp() != spv::Op::OpFunctionParameter)
      return error() << "expected " << function.getNumArguments()
                     << " parameters, found " << attributes.size();
    uint32_t id = instructions[current].result;
    Type declared = getDataType(instructions[current].type);
    if (!declared)
      return failure();
    if (declared != type)
      return error() << "expected " << type << ", found " << declared;
    define(id, scope.entry->addArgument(type, getLoc()));

    NamedAttrList list;
    if (StringRef name = getName(*find(id)); !name.empty())
      list.append(nameName, getStringAttr(name));
    if (findAnnotation(*find(id), spv::Decoration::Coherent) ||
        findAnnotation(*find(id), spv::Decoration::Volatile))
      list.append(spirv_ext::SPIRVExtDialect::kCoherent, builder.getUnitAttr());
    if (auto aliasing = getAliasing(type))
      list.append(spirv::DecorationAttr::name,
                  spirv::DecorationAttr::get(context, *aliasing));
    attributes.push_back(list.getDictionary(context));
  }
  if (!attributes.empty())
    function.setAllArgAttrs(attributes);
  return success();
}

/// Reads on to the `OpFunctionEnd`.
LogicalResult Importer::findBlocks() {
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

FailureOr<uint32_t> Importer::getBlockNumber(uint32_t id) {
  Definition *label = find(id);
  if (!label || label->kind != Definition::Label ||
      label->scope != scope.number)
    return error() << "%" << id << " is not a block of this function";
  return label->block;
}

FailureOr<unsigned> Importer::getCaseWords(const Instruction &instruction) {
  Definition *selector = get(instruction.operands[0]);
  Type type = selector ? getDataType(getInstruction(*selector).type) : nullptr;
  if (!type)
    return failure();
  if (!type.isInteger() || type.isInteger(1))
    return error() << "cannot select by " << type;
  unsigned words = type.isInteger(64) ? 2 : 1;
  if ((instruction.operands.size() - 2) % (words + 1))
    return error() << "the last case has no block";
  return words;
}

LogicalResult Importer::findEdges(const BlockInfo &block) {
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

LogicalResult Importer::findMerge(BlockInfo &block) {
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
LogicalResult Importer::importPhis(uint32_t block) {
  BlockInfo &info = blocks[block];
  scope.block = block;
  info.start = info.label + 1;
  for (current = info.start; current < info.terminator; ++current) {
    const Instruction &phi = instructions[current];
    if (isIgnored(phi))
      continue;
    if (phi.getOp() != spv::Op::OpPhi || !block)
      break;
    Type type = getDataType(phi.type);
    if (!type)
      return failure();
    for (Words words = phi.operands; words.size() >= 2;
         words = words.drop_front(2)) {
      FailureOr<uint32_t> source = getBlockNumber(words[1]);
      if (failed(source))
        return failure();
      incoming.push_back(
          {*source, block, info.block->getNumArguments(), words[0]});
    }
    define(phi.result, info.block->addArgument(type, getLoc()));
    info.start = current + 1;
  }
  return success();
}

LogicalResult Importer::getBranchArguments(uint32_t target,
                                           SmallVectorImpl<Value> &values) {
  Block *block = blocks[target].block;
  for (BlockArgument phi : block->getArguments()) {
    Incoming key{scope.block, target, phi.getArgNumber(), 0};
    const Incoming *found = llvm::lower_bound(incoming, key);
    if (found != incoming.end())
      key.value = found->value;
    if (found == incoming.end() || *found != key)
      return error() << "a phi of %"
                     << instructions[blocks[target].label].result
                     << " has no value for this block";
    Value value = values.emplace_back(getValue(key.value));
    if (!value)
      return failure();
    if (value.getType() != phi.getType())
      return error() << "a phi of type " << phi.getType() << " cannot take %"
                     << key.value;
  }
  return success();
}

LogicalResult Importer::importSwitch(const Instruction &instruction,
                                     ArrayRef<Block *> targets,
                                     ArrayRef<ValueRange> arguments) {
  Value selector = getValue(instruction.operands[0]);
  if (!selector)
    return failure();
  unsigned bits = selector.getType().getIntOrFloatBitWidth();
  SmallVector<APInt> values;
  for (Words words = instruction.operands.drop_front(2); !words.empty();
       words = words.drop_front(bits > 32 ? 3 : 2))
    values.emplace_back(bits, llvm::Make_64(bits > 32 ? words[1] : 0, words[0]),
                        /*isSigned=*/false, /*implicitTrunc=*/true);
  if (bits <= 32) {
    spirv::SwitchOp::create(builder, getLoc(), selector, targets[0],
                            arguments[0], values, targets.drop_front(),
                            arguments.drop_front());
    return success();
  }
  SmallVector<Value> all;
  for (ValueRange each : arguments)
    llvm::append_range(all, each);
  spirv_ext::SwitchOp::create(
      builder, getLoc(), selector,
      llvm::map_to_vector(
          values, [](const APInt &value) { return value.getSExtValue(); }),
      all, targets);
  return success();
}

LogicalResult Importer::importBranch(const Instruction &instruction) {
  SmallVector<Block *> targets;
  SmallVector<Value> values;
  for (uint32_t target : graph.getSuccessors(scope.block)) {
    Block *block = targets.emplace_back(blocks[target].block);
    // The cases of one block repeat its arguments.
    if (failed(grow(targets.size() > 2 ? block->getNumArguments() : 0)) ||
        failed(getBranchArguments(target, values)))
      return failure();
  }
  SmallVector<ValueRange, 2> arguments;
  for (ValueRange rest = values; Block *target : targets) {
    arguments.push_back(rest.take_front(target->getNumArguments()));
    rest = rest.drop_front(target->getNumArguments());
  }

  if (instruction.getOp() == spv::Op::OpSwitch)
    return importSwitch(instruction, targets, arguments);
  if (instruction.getOp() == spv::Op::OpBranch) {
    spirv::BranchOp::create(builder, getLoc(), targets[0], arguments[0]);
    return success();
  }
  Value condition = getValue(instruction.operands[0]);
  if (!condition)
    return failure();
  if (!condition.getType().isInteger(1))
    return error() << "expected a boolean, found " << condition.getType();
  spirv::BranchConditionalOp::create(builder, getLoc(), condition, targets[0],
                                     arguments[0], targets[1], arguments[1]);
  return success();
}

LogicalResult Importer::importTerminator(const Instruction &instruction) {
  switch (instruction.getOp()) {
  case spv::Op::OpBranch:
  case spv::Op::OpBranchConditional:
  case spv::Op::OpSwitch:
    return importBranch(instruction);
  case spv::Op::OpReturn:
    spirv::ReturnOp::create(builder, getLoc());
    return success();
  case spv::Op::OpReturnValue: {
    Value value = getValue(instruction.operands[0]);
    if (value)
      spirv::ReturnValueOp::create(builder, getLoc(), value);
    return success(value != nullptr);
  }
  case spv::Op::OpKill:
  case spv::Op::OpTerminateInvocation:
    spirv::KillOp::create(builder, getLoc());
    return success();
  default:
    if (isExit(instruction.getOp()) && failed(importInstruction(instruction)))
      return failure();
    spirv_ext::UnreachableOp::create(builder, getLoc());
    return success();
  }
}

LogicalResult Importer::importBlock(uint32_t block) {
  const BlockInfo &info = blocks[block];
  scope.block = block;
  builder.setInsertionPointToEnd(info.block);
  current = info.label;
  if (info.needsLabel && block)
    spirv_ext::LabelOp::create(builder, getLoc(), instructions[current].result);
  for (current = info.start; current < info.terminator; ++current) {
    const Instruction &instruction = instructions[current];
    if (current == info.merge) {
      bool isLoop = instruction.getOp() == spv::Op::OpLoopMerge;
      spirv_ext::MergeOp::create(builder, getLoc(), instruction.operands[0],
                                 isLoop ? instruction.operands[1] : 0);
    } else if (failed(isIgnored(instruction)
                          ? importLine(instruction)
                          : importInstruction(instruction))) {
      return failure();
    }
  }
  LogicalResult result = importTerminator(instructions[current]);
  line = {};
  return result;
}

LogicalResult Importer::importBody(Region &body) {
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
  incoming.clear();
  for (uint32_t block : reachable) {
    blocks[block].block = block ? &body.emplaceBlock() : scope.entry;
    if (failed(importPhis(block)))
      return failure();
  }
  llvm::sort(incoming);
  for (uint32_t block : reachable)
    if (failed(importBlock(block)))
      return failure();
  return success();
}

LogicalResult Importer::importFunction() {
  if (wantsInterfaceOnly &&
      find(instructions[current].result)->kind != Definition::Function)
    return success();
  Definition *definition = declareFunction(instructions[current].result);
  if (!definition)
    return failure();
  auto function = spirv::FuncOp::create(
      builder, getLoc(), internTypeAttr(definition->type), nullptr, nullptr,
      cast<FlatSymbolRefAttr>(definition->attribute).getAttr(),
      spirv::FunctionControlAttr::get(context, spirv::FunctionControl::None),
      nullptr);
  identify(function, *definition);

  OpBuilder::InsertionGuard guard(builder);
  scope = {++scopeCount, &function.getBody().emplaceBlock()};
  if (failed(importParameters(function)))
    return failure();
  if (wantsInterfaceOnly) {
    builder.setInsertionPointToEnd(scope.entry);
    spirv_ext::UnreachableOp::create(builder, getLoc());
    return success();
  }
  if (failed(findBlocks()))
    return failure();
  llvm::SaveAndRestore end(current);
  llvm::SaveAndRestore inside(isInBody, true);
  return importBody(function.getBody());
}
