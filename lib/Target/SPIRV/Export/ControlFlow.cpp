//===- ControlFlow.cpp - Functions and their blocks -----------------------===//

#include "Exporter.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace mlir;
using namespace mlir::shader;
using namespace mlir::shader::spirv_export;

void Exporter::writeBreakTest(IfOp op, Id next) {
  Id targets[] = {exits.breakTarget, next};
  bool isNegated = doesNothing(op.getThenRegion());
  emitVoid(OpBranchConditional,
           {getId(op.getCondition()), targets[isNegated], targets[!isNegated]});
}

void Exporter::writeIf(IfOp op) {
  Id merge = createId();
  // Leaving a loop needs no selection around it.
  if (exits.breaksLoop && !exits.isInContinuing && isBreakTest(op)) {
    writeBreakTest(op, merge);
    return beginBlock(merge);
  }
  Id labels[] = {createId(),
                 doesNothing(op.getElseRegion()) ? merge : createId()};
  Id condition = getId(op.getCondition());
  emitVoid(OpSelectionMerge, {merge, 0});
  emitVoid(OpBranchConditional, {condition, labels[0], labels[1]});
  for (auto [label, region] : llvm::zip_equal(labels, op->getRegions())) {
    if (label == merge)
      continue;
    beginBlock(label);
    writeBlock(region.front(), merge);
  }
  beginBlock(merge);
}

void Exporter::writeLoop(LoopOp op) {
  Id header = createId(), body = createId(), continuing = createId(),
     merge = createId();
  llvm::SaveAndRestore outer(exits, {merge, continuing, /*breaksLoop=*/true,
                                     /*isInContinuing=*/false});
  emitVoid(OpBranch, header);
  beginBlock(header);
  emitVoid(OpLoopMerge, {merge, continuing, 0});
  emitVoid(OpBranch, body);
  beginBlock(body);
  writeBlock(op.getBody().front(), continuing);

  beginBlock(continuing);
  exits.isInContinuing = true;
  if (op.getContinuing().empty()) {
    emitVoid(OpBranch, header);
  } else if (IfOp test = getBackEdgeTest(op)) {
    writeOps(op.getContinuing().front(), test);
    writeBreakTest(test, header);
  } else {
    writeBlock(op.getContinuing().front(), header);
  }
  beginBlock(merge);
}

void Exporter::writeSwitch(SwitchOp op) {
  constexpr size_t kMaxCases = 16383;
  Id merge = createId();
  Words labels;
  for (size_t count = op.getCases().size(); count; --count)
    labels.push_back(createId());
  std::optional<uint32_t> defaultIndex = op.getDefaultIndex();
  Words operands = {getId(op.getSelector()),
                    defaultIndex ? labels[*defaultIndex] : merge};
  unsigned bits = getScalarBits(op.getSelector().getType());
  size_t cases = 0;
  for (auto [index, label] : llvm::enumerate(labels))
    for (uint64_t value : op.getCaseValues(index)) {
      if (isKernel)
        value &= llvm::maskTrailingOnes<uint64_t>(bits);
      operands.push_back(llvm::Lo_32(value));
      if (bits == 64)
        operands.push_back(llvm::Hi_32(value));
      operands.push_back(label);
      if (++cases > kMaxCases)
        fail("a SPIR-V switch has " + Twine(kMaxCases) + " cases at most");
    }
  emitVoid(OpSelectionMerge, {merge, 0});
  emitVoid(OpSwitch, operands);

  llvm::SaveAndRestore outer(exits,
                             {merge, exits.continueTarget,
                              /*breaksLoop=*/false, exits.isInContinuing});
  labels.push_back(merge);
  for (auto [index, region] : llvm::enumerate(op.getCases())) {
    beginBlock(labels[index]);
    writeBlock(region.front(), merge, labels[index + 1]);
  }
  beginBlock(merge);
}

void Exporter::writeTerminator(Operation *op, Id next, Id fallthrough) {
  setLocation(op->getLoc());
  TypeSwitch<Operation *>(op)
      .Case([&](YieldOp) { emitVoid(OpBranch, next); })
      .Case([&](FallthroughOp) { emitVoid(OpBranch, fallthrough); })
      .Case([&](ContinueOp) { emitVoid(OpBranch, exits.continueTarget); })
      .Case([&](BreakOp) {
        if (exits.breaksLoop && exits.isInContinuing)
          fail("SPIR-V cannot break here; run --shader-legalize-for-spirv");
        emitVoid(OpBranch, exits.breakTarget);
      })
      .Case([&](ReturnOp exit) {
        emitVoid(exit.getValue() ? OpReturnValue : OpReturn,
                 getIds(op->getOperands()));
      })
      .Case([&](DiscardOp) {
        emitVoid(getVersion() >= getSPIRVVersionWord(6) ? OpTerminateInvocation
                                                        : OpKill);
      })
      .Case([&](UnreachableOp) { emitVoid(OpUnreachable); })
      .Default([&](Operation *) { dispatch(op); });
}

bool Exporter::writeOps(Block &block, Operation *end) {
  for (Operation &op : llvm::make_range(block.begin(), end->getIterator())) {
    setLocation(op.getLoc());
    TypeSwitch<Operation *>(&op)
        .Case([&](IfOp ifOp) { writeIf(ifOp); })
        .Case([&](LoopOp loop) { writeLoop(loop); })
        .Case([&](SwitchOp switchOp) { writeSwitch(switchOp); })
        .Default([&](Operation *) { writeOp(&op); });
    auto intrinsic = dyn_cast<IntrinsicOp>(op);
    if (!intrinsic || intrinsic.getInfo().effect != Effect::Exit)
      continue;
    if (exits.isInContinuing)
      fail("an invocation cannot end in a continuing region");
    return false;
  }
  return true;
}

void Exporter::writeBlock(Block &block, Id next, Id fallthrough) {
  if (writeOps(block, &block.back()))
    writeTerminator(&block.back(), next, fallthrough);
}

void Exporter::writeFunction(FuncOp function) {
  setLocation(function.getLoc());
  Words signature = {getType(
      function.getNumResults() ? function.getResultTypes().front() : Type())};
  for (Type type : function.getArgumentTypes())
    signature.push_back(getType(type));
  constexpr unsigned kMaxParameters = 255;
  if (function.getNumArguments() > kMaxParameters)
    fail("a SPIR-V function has " + Twine(kMaxParameters) +
         " parameters at most");
  Id id = symbolIds.try_emplace(function, createId()).first->second;
  name(id, function.getSourceName());
  write(Section::Locals, OpFunction,
        {signature.front(), id, 0, intern(OpTypeFunction, 0, signature)});

  for (BlockArgument argument : function.getArguments()) {
    unsigned position = argument.getArgNumber();
    Id parameter = values[argument] = define(
        Section::Locals, OpFunctionParameter, signature[position + 1], {});
    name(parameter, function.getArgumentName(position));
    auto pointer = dyn_cast<PointerType>(stripArrays(argument.getType()));
    if ((pointer && pointer.getSpace() == Space::Physical) ||
        function.getParameterAttr(position, kAliased))
      decorate(parameter, Decoration::Aliased);
    if (pointer && pointer.getSpace() != Space::Physical)
      decorateAliasing(parameter, pointer.getPointee());
  }
  define(Section::Locals, OpLabel, 0, {});
  writeBlock(*function.getBody(), /*next=*/0);
  emitVoid(OpFunctionEnd);
  flushFunction();
}
