//===- Invocation.cpp - One invocation of the original --------------------===//
//
// Control flow, constants, variables and the moving of values.
//
//===----------------------------------------------------------------------===//

#include "Invocation.h"

#include "Grammar.h"
#include "Newer.h"
#include "llvm/ADT/STLExtras.h"

#include <cmath>

using namespace mlir::shader::verify;
using namespace mlir::shader::verify::interpreter;

void Invocation::initializeGlobals() {
  words.resize(program.numGlobalWords);
  world.shared.resize(program.numSharedWords);
  for (const Instruction *op : program.globals) {
    if (op->opcode == spv::OpVariable)
      defineVariable(*op);
    else
      defineConstant(*op);
  }
  for (auto [resource, first] :
       llvm::zip(program.interface.resources, world.inputs.firstMemory)) {
    if (resource.isBuffer()) {
      setPointer(resource.variable, {Inputs::getPortableAddress(first), {}});
      continue;
    }
    // An image or a sampler is the index of its memory.
    unsigned size = program[resource.type].size;
    for (unsigned i = 0; i < resource.count * size; ++i)
      words[program[resource.variable].contents + i] = first + i / size;
  }
}

void Invocation::initializeShared() {
  world.sharedBytes.resize(program.numSharedBytes);
  for (auto [index, byte] : llvm::enumerate(world.sharedBytes))
    byte = world.latitude.getUndefined({Scalar::Unsigned, 8}, 0, index);
  for (const Instruction *op : program.globals)
    if (program[op->result].isShared)
      defineVariable(*op);
    else if (program[op->result].isSharedBlock && (*op)[1])
      std::fill_n(world.sharedBytes.begin() + program[op->result].contents,
                  getBlockSize(program.module, op->result), 0);
}

void Invocation::start(const Invocation &model) {
  words.resize(program.numWords);
  llvm::copy(model.words, words.begin());
  world.result.steps += model.words.size() / 16;
  next = program[program.interface.function].op + 1;
  constructs.clear();
  queries.clear();
  iterations = fences = 0;
  isFinished = false;
  state = Ready;
}

Word &Invocation::get(const Slot &slot, unsigned element) {
  return (program[slot.variable].isShared
              ? world.shared
              : words)[program.locate(slot, element)];
}

void Invocation::defineConstant(const Instruction &op) {
  Word *result = get(op.result);
  switch (static_cast<uint32_t>(op.opcode)) {
  case newer::OpConstantCompositeReplicateEXT:
  case newer::OpSpecConstantCompositeReplicateEXT:
  case spv::OpConstantComposite:
  case spv::OpSpecConstantComposite:
    return execute(
        {spv::OpCompositeConstruct, op.type, op.result, op.operands});
  case spv::OpSpecConstantOp:
    return execute({static_cast<spv::Op>(op[0]), op.type, op.result,
                    llvm::to_vector<4>(op.from(1))});
  case spv::OpUndef:
    return fillUndefined(result, op.type);
  case spv::OpConstantNull:
    return;
  default:
    break;
  }
  std::optional<Word> value = program.module.evaluate(op.result);
  if (!value)
    return refuse(op);
  for (auto [id, given] : world.inputs.specValues)
    if (program.module.getDecoration(op.result, spv::DecorationSpecId) == id)
      value = given;
  *result = truncate(*value, program[op.result].scalar);
}

void Invocation::defineVariable(const Instruction &op) {
  if (op[0] == spv::StorageClassUniform ||
      op[0] == spv::StorageClassStorageBuffer ||
      op[0] == spv::StorageClassPushConstant)
    return;
  const Entry &variable = program[op.result];
  if (variable.isSharedBlock)
    return setPointer(op.result,
                      {uint64_t(SharedBytes) << 32 | variable.contents, {}});
  Id type = program.getPointee(op.result);
  uint64_t region = variable.isShared ? SharedWords : OwnWords;
  setPointer(op.result, {.address = region << 32 | variable.contents,
                         .bounds = {variable.contents,
                                    variable.contents + program[type].size}});
  Word *contents =
      (variable.isShared ? world.shared : words).data() + variable.contents;
  if (op[1])
    copy(op[1], contents);
  else
    fillUndefined(contents, type);
}

void Invocation::fillUndefined(Word *first, Id type) {
  const Entry &whole = program[type];
  world.result.steps += whole.size / 16;
  if (!world.latitude.variesUndefined() ||
      whole.scalar.kind == Scalar::Address) {
    std::fill_n(first, whole.size, 0);
  } else if (!whole.count) {
    // The key is the place among the words, which is the same in every run.
    size_t own = first - words.data(), shared = first - world.shared.data();
    std::fill_n(first, whole.size,
                world.latitude.getUndefined(whole.scalar, 0,
                                            own < words.size() ? own : shared));
  } else {
    for (uint32_t i = 0; i < whole.count; ++i) {
      Id part = type;
      uint32_t word = program.descend(part, i);
      fillUndefined(first + word, part);
    }
  }
}

void Invocation::fail(Outputs::Fault fault, const char *text) {
  Execution &result = world.result;
  result.faults |= 1 << fault;
  if (fault == Outputs::FloatToIntRange)
    return;
  state = Done;
  if (isHelper)
    return;
  if (result.fault == Outputs::None) {
    result.fault = fault;
    result.faultText = text;
  }
  world.isStopped |= !program.interface.hasIndependentRecords();
}

void Invocation::refuse(const Instruction &op) {
  world.refusal = "it has " + getOpcodeName(op.opcode);
  world.isStopped = true;
  state = Done;
}

uint32_t Invocation::checkIndex(Id index, uint64_t count) {
  if (*get(index) < count)
    return *get(index);
  fail(Outputs::Trap, "an index is out of range");
  return 0;
}

std::strong_ordering
Invocation::compareProgress(const Invocation &other) const {
  auto getPlace = [](const Invocation &of, size_t depth) {
    return depth < of.constructs.size()
               ? std::pair(of.constructs[depth].start,
                           of.constructs[depth].iteration)
               : std::pair(of.next, 0u);
  };
  for (size_t depth = 0;; ++depth)
    if (auto order = getPlace(*this, depth) <=> getPlace(other, depth);
        order != 0 || depth >= constructs.size())
      return order;
}

void Invocation::jump(Id label) {
  const Entry &target = program[label];
  if (!constructs.empty() && constructs.back().merge == label)
    constructs.pop_back();
  if (target.merge) {
    if (constructs.empty() || constructs.back().start != target.op)
      constructs.push_back({target.op, 0, target.merge});
    ++constructs.back().iteration;
    if (++iterations > world.inputs.maxIterations)
      return fail(Outputs::TimeOut, "loops run too long");
  }
  // Every phi reads before any is written.
  auto forEachPhi = [&](auto visit) {
    for (next = target.op + 1; llvm::is_contained(
             {spv::OpPhi, spv::OpLine, spv::OpNoLine}, next->opcode);
         ++next)
      for (size_t i = 0; next->result && i < next->operands.size(); i += 2)
        if ((*next)[i + 1] == block)
          visit(next->result, (*next)[i]);
  };
  llvm::SmallVector<Word, 32> incoming;
  forEachPhi([&](Id, Id value) {
    incoming.append(get(value), get(value) + program[value].size);
  });
  const Word *from = incoming.data();
  forEachPhi([&](Id phi, Id) {
    std::copy_n(from, program[phi].size, get(phi));
    from += program[phi].size;
  });
  block = label;
}

void Invocation::call(const Instruction &op) {
  constructs.push_back({&op, block, 0});
  next = program[op[0]].op + 1;
  for (Id argument : op.from(1)) {
    while (next->opcode != spv::OpFunctionParameter)
      ++next;
    copy(argument, get(next++->result));
  }
}

void Invocation::leave(const Instruction &op) {
  while (!constructs.empty() && constructs.back().merge)
    constructs.pop_back();
  if (constructs.empty()) {
    isFinished = true;
    state = Done;
    return;
  }
  Construct caller = constructs.pop_back_val();
  if (op.opcode == spv::OpReturnValue)
    copy(op[0], get(caller.start->result));
  block = caller.iteration;
  next = caller.start + 1;
}

bool Invocation::executeControl(const Instruction &op) {
  auto wait = [&](State reason) {
    next = &op;
    state = reason;
  };
  auto branch = [&](Id label) {
    world.result.branches.insert({block, label});
    jump(label);
  };
  const StageShape &shape = program.interface.shape;
  switch (op.opcode) {
  case spv::OpLabel:
    block = op.result;
    break;
  case spv::OpBranch:
    jump(op[0]);
    break;
  case spv::OpBranchConditional:
    branch(op[*get(op[0]) ? 1 : 2]);
    break;
  case spv::OpSwitch: {
    Scalar scalar = program[op[0]].scalar;
    unsigned width = scalar.bits == 64 ? 2 : 1;
    Id label = op[1];
    for (size_t i = 2; i < op.operands.size(); i += width + 1)
      if (truncate(op[i] | Word(op[i + 1]) << 32, scalar) == *get(op[0]))
        label = op[i + width];
    branch(label);
    break;
  }
  case spv::OpFunctionCall:
    call(op);
    break;
  case spv::OpReturn:
  case spv::OpReturnValue:
    leave(op);
    break;
  case spv::OpKill:
  case spv::OpTerminateInvocation:
    state = Done;
    break;
  case spv::OpDemoteToHelperInvocation:
    isHelper = true;
    // The built-in is volatile.
    for (const Slot &slot : program.interface.inputs)
      if (slot.key.builtIn == spv::BuiltInHelperInvocation)
        get(slot) = 1;
    break;
  case spv::OpIsHelperInvocationEXT:
    *get(op.result) = isHelper;
    break;
  case spv::OpUnreachable:
    fail(Outputs::Trap, "an unreachable block is reached");
    break;
  case spv::OpMemoryBarrier:
    fences |= *get(op[1]);
    break;
  case spv::OpControlBarrier:
    fences |= *get(op[2]);
    wait(*get(op[0]) == spv::ScopeSubgroup ? AtCollective : AtBarrier);
    break;
  case spv::OpEmitVertex:
  case spv::OpEmitStreamVertex:
  case spv::OpEndPrimitive:
  case spv::OpEndStreamPrimitive:
    wait(AtEmit);
    break;
  case spv::OpSetMeshOutputsEXT:
    world.counts = {uint32_t(*get(op[1])), uint32_t(*get(op[0]))};
    if (*get(op[0]) > shape.outputVertices ||
        *get(op[1]) > shape.outputPrimitives)
      fail(Outputs::Trap,
           "more vertices or primitives are given than declared");
    break;
  case spv::OpEmitMeshTasksEXT:
    for (auto [axis, count] : llvm::enumerate(world.counts))
      count = *get(op[axis]);
    isFinished = true;
    state = Done;
    break;
  case spv::OpLoopMerge:
  case spv::OpSelectionMerge:
  case spv::OpLine:
  case spv::OpNoLine:
  case spv::OpNop:
  case spv::OpAssumeTrueKHR:
  case spv::OpBeginInvocationInterlockEXT:
  case spv::OpEndInvocationInterlockEXT:
    break;
  default:
    return false;
  }
  return true;
}

bool Invocation::executeComposite(const Instruction &op) {
  Word *result = get(op.result);
  const Entry &value = program[op.result];
  auto findPart = [&](Id whole, llvm::ArrayRef<uint32_t> path) {
    Id type = program[whole].op->type;
    uint32_t word = 0;
    for (uint32_t index : path) {
      // No validator knows how many elements of a matrix a lane has.
      if (index >= program[type].count) {
        fail(Outputs::Trap, "an index is out of range");
        index = 0;
      }
      word += program.descend(type, index);
    }
    return word;
  };
  switch (static_cast<uint32_t>(op.opcode)) {
  case spv::OpVariable:
    defineVariable(op);
    break;
  case spv::OpUndef:
    fillUndefined(result, op.type);
    break;
  case spv::OpCopyObject:
  case spv::OpCopyLogical:
  case spv::OpExpectKHR:
  case spv::OpImage:
    std::copy_n(get(op[0]), value.size, result);
    break;
  case spv::OpCompositeConstruct:
  case newer::OpCompositeConstructReplicateEXT:
  case spv::OpSampledImage:
    for (Id part : op.operands)
      copy(part, std::exchange(result, result + program[part].size));
    // A replicated composite or a cooperative matrix repeats its one part.
    for (uint32_t i = 1; op.operands.size() == 1 && i < value.count &&
                         program[op[0]].size < value.size;
         ++i)
      copy(op[0], std::exchange(result, result + program[op[0]].size));
    break;
  case spv::OpCompositeExtract:
    std::copy_n(get(op[0]) + findPart(op[0], op.from(1)), value.size, result);
    break;
  case spv::OpCompositeInsert:
    copy(op[1], result);
    copy(op[0], result + findPart(op[1], op.from(2)));
    break;
  case spv::OpVectorExtractDynamic:
    *result = get(op[0])[checkIndex(op[1], program[op[0]].size)];
    break;
  case spv::OpVectorInsertDynamic:
    copy(op[0], result);
    result[checkIndex(op[2], value.size)] = *get(op[1]);
    break;
  case spv::OpVectorShuffle:
    for (uint32_t lane : op.from(2)) {
      uint32_t numFirst = program[op[0]].size;
      *result++ = lane == ~0u       ? undefinedIf(true, op, 0)
                  : lane < numFirst ? get(op[0])[lane]
                                    : get(op[1])[lane - numFirst];
    }
    break;
  case spv::OpSelect:
    for (unsigned i = 0; i < value.size; ++i)
      result[i] = get(op[getLane(op[0], i) ? 1 : 2])[i];
    break;
  default:
    return false;
  }
  return true;
}

/// Gives a `RelaxedPrecision` result the error and the range of a half.
void Invocation::relax(const Instruction &op) {
  constexpr Scalar half = {Scalar::Float, 16};
  Numbers numbers = getNumbers(op.result);
  for (double &number : numbers)
    number = Floats(world.latitude, program, half, op.result).round(number);
  setNumbers(op.result, numbers);
}

void Invocation::execute(const Instruction &op) {
  if (op.opcode == spv::OpExtInst && op[0] != program.standardSet) {
    if (op[0] == program.trinarySet)
      chooseOfThree(op);
    else if (!llvm::StringRef(program[op[0]].op->getString(0))
                  .starts_with("NonSemantic."))
      refuse(op);
  } else if (op.opcode == spv::OpExtInst
                 ? !executeStandard(op)
                 : !executeMemory(op) && !executeControl(op) &&
                       !executeComposite(op) && !executeArithmetic(op) &&
                       !executeImage(op, nullptr) && !executeRayQuery(op) &&
                       !executeExtension(op)) {
    refuse(op);
  }
}

void Invocation::run() {
  bool relaxes = world.latitude.precision.relaxesToHalf &&
                 world.latitude.behaviour.kind == Behaviour::Rounding;
  for (; state == Ready; ++world.result.steps) {
    if (program.isCollective(*next)) {
      state = AtCollective;
      return;
    }
    const Instruction &op = *next++;
    execute(op);
    if (relaxes && program[op.result].isRelaxed)
      relax(op);
  }
}
