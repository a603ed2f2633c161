//===- Memory.cpp - What may alias, and what ops do to memory -------------===//

#include "ShaderDialect/Dialect/Shader/Analysis/Memory.h"
#include "ShaderDialect/Support/Operations.h"
#include "mlir/IR/BuiltinOps.h"

using namespace mlir;
using namespace mlir::shader;

//===----------------------------------------------------------------------===//
// Place
//===----------------------------------------------------------------------===//

Place::Memory Place::getMemory(Space space) {
  switch (space) {
  case Space::Function:
    return Function;
  case Space::Private:
    return Private;
  case Space::Workgroup:
    return Workgroup;
  case Space::Storage:
  case Space::Physical:
  case Space::CrossWorkgroup:
  case Space::Image:
    return Device;
  default:
    return Other;
  }
}

/// The pointer that `pointer` is a part, an offset or a cast of, or null.
static Value getBase(Value pointer) {
  Operation *op = pointer.getDefiningOp();
  if (!op || !op->getNumOperands() || isa<VarOp, ViewOp, LoadOp>(op))
    return {};
  auto base = dyn_cast<PointerType>(op->getOperand(0).getType());
  return base && base.getSpace() == getSpace(pointer) &&
                 getEffect(op) == Effect::Pure
             ? op->getOperand(0)
             : Value();
}

Place::Place(Value pointer) {
  Memory memory = getMemory(getSpace(pointer));
  memories = 1 << memory;
  while (Value base = getBase(pointer))
    pointer = base;

  Operation *root = pointer.getDefiningOp();
  // Two descriptors may hold one buffer, and workgroup blocks share their
  // bytes.
  if (!root || memory == Device ||
      isWorkgroupBlock(getSpace(pointer), getPointee(pointer))) {
    kind = Outside;
  } else if (isa<VarOp, ViewOp>(root)) {
    kind = memory == Workgroup ? Global : Local;
    variable = root;
  } else if (auto address = dyn_cast<AddressOfOp>(root)) {
    kind = Global;
    variable = address.getVariableAttr().getAsOpaquePointer();
  } else {
    // No variable in workgroup memory is local.
    kind = memory == Workgroup ? Outside : Anywhere;
  }
}

bool Place::mayOverlap(Kind a, Kind b) {
  return std::max(a, b) == Anywhere ||
         (std::max(a, b) == Outside && std::min(a, b) != Local);
}

bool Place::overlaps(Place other) const {
  return (memories & other.memories) &&
         (mayOverlap(kind, other.kind) ||
          (variable && variable == other.variable));
}

bool shader::hasAliasingArgument(CallOp call, unsigned index,
                                 bool distinctParameters) {
  Value root = getRootPointer(call.getOperand(index));
  return llvm::any_of(call->getOpOperands(), [&](OpOperand &operand) {
    if (operand.getOperandNumber() == index ||
        !isa<PointerType>(operand.get().getType()))
      return false;
    Value other = getRootPointer(operand.get());
    return distinctParameters && isa<BlockArgument>(root) &&
                   isa<BlockArgument>(other)
               ? root == other
               : mayAlias(root, other);
  });
}

//===----------------------------------------------------------------------===//
// MemoryAnalysis
//===----------------------------------------------------------------------===//

Effect MemoryAnalysis::getVisibleEffect(Operation *op) {
  if (auto call = dyn_cast<CallOp>(op))
    return getSummary(call).effect;
  if (op->getNumRegions() || isa<VarOp>(op) ||
      (op == &op->getBlock()->back() && !isa<DiscardOp>(op)))
    return Effect::Pure;
  // Only a load says all that it depends on.
  Effect effect = shader::getEffect(op);
  return effect == Effect::Read && !isa<LoadOp>(op) ? Effect::Convergent
                                                    : effect;
}

void MemoryAnalysis::forEachPlace(Operation *op,
                                  function_ref<void(Place)> visit) {
  if (isa<LoadOp, StoreOp>(op))
    return visit(Place(op->getOperand(0)));
  if (getVisibleEffect(op) == Effect::Pure)
    return;
  auto call = dyn_cast<CallOp>(op);
  if (call && getSummary(call).reachesCallers)
    return visit(Place::anywhere());
  visit(Place::outside());
  for (Value operand : op->getOperands())
    if (isa<PointerType>(operand.getType()))
      visit(Place(operand));
}

bool MemoryAnalysis::mayTouch(Operation *op, Place place, Effect least) {
  bool touches = false;
  op->walk([&](Operation *nested) {
    if (!touches && getVisibleEffect(nested) >= least)
      forEachPlace(nested,
                   [&](Place other) { touches |= place.overlaps(other); });
  });
  return touches;
}

MemoryAnalysis::Summary MemoryAnalysis::getSummary(CallOp call) {
  auto callee = symbols.lookupSymbolIn<FuncOp>(
      call->getParentOfType<ModuleOp>(), call.getCalleeAttr());
  // Meanwhile it may do anything, which ends a recursion.
  if (auto [known, isNew] = summaries.try_emplace(callee); !isNew || !callee)
    return known->second;
  Summary summary = summarize(callee);
  return summaries[callee] = summary;
}

MemoryAnalysis::Summary MemoryAnalysis::summarize(FuncOp function) {
  Summary summary{Effect::Pure, false};
  // Calls are followed after the walk, so that the depths do not multiply.
  SmallVector<Operation *> ops;
  forEachOp(function, [&](Operation *op) { ops.push_back(op); });
  for (Operation *op : ops) {
    Effect effect = getVisibleEffect(op);
    if (effect == Effect::Pure)
      continue;
    forEachPlace(op, [&](Place place) {
      summary.reachesCallers |= place.kind == Place::Anywhere;
      if (!place.isLocal() || !isa<StoreOp>(op))
        summary.effect = std::max(summary.effect, effect);
    });
  }
  summary.effect = std::min(summary.effect, Effect::Write);
  return summary;
}

//===----------------------------------------------------------------------===//
// WriteLog
//===----------------------------------------------------------------------===//

void WriteLog::add(Place place, unsigned time) {
  if (place.variable)
    byVariable[place.variable] = time;
  for (auto [memory, times] : llvm::enumerate(byKind))
    if (place.memories >> memory & 1)
      times[place.kind] = time;
}

unsigned WriteLog::getLast(Place place) const {
  unsigned last = place.variable ? byVariable.lookup(place.variable) : 0;
  for (auto [memory, times] : llvm::enumerate(byKind))
    if (place.memories >> memory & 1)
      for (auto [kind, time] : llvm::enumerate(times))
        if (Place::mayOverlap(place.kind, Place::Kind(kind)))
          last = std::max(last, time);
  return last;
}
