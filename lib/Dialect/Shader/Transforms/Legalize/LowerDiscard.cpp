//===- LowerDiscard.cpp - Discard by demoting and returning ---------------===//
//
//   if (c) discard;   becomes   if (c) { demote; discarded = true; return; }
//   f();              becomes   f(); if (discarded) return;
//
// SPIR-V leaves derivatives undefined beside a discarded invocation, but
// shaders do sample after an alpha test, and GPUs let them. To keep that
// working, the return can be put off until just before an op that would do
// harm. A `shader.unreachable`, which such an invocation may reach, goes on.
//
//===----------------------------------------------------------------------===//

#include "ShaderDialect/Dialect/Shader/Analysis/Queries.h"
#include "ShaderDialect/Dialect/Shader/Analysis/Ranges.h"
#include "ShaderDialect/Dialect/Shader/Layout.h"
#include "ShaderDialect/Dialect/Shader/Transforms/Passes.h"
#include "ShaderDialect/Dialect/Shader/Transforms/ProgramPass.h"
#include "ShaderDialect/Dialect/Shader/Transforms/Robustness.h"

namespace mlir::shader {
#define GEN_PASS_DEF_LOWERDISCARDPASS
#include "ShaderDialect/Dialect/Shader/Transforms/Passes.h.inc"
} // namespace mlir::shader

using namespace mlir;
using namespace mlir::shader;

/// A discarded invocation does not enter a loop that may be longer than this,
/// with the loops in it.
constexpr double kMaxHarmlessTrips = 4096;

namespace {
/// What an op may do, with the ops in it and the functions that it calls.
struct Traits {
  void join(Traits other) {
    discards |= other.discards;
    takesDerivatives |= other.takesDerivatives;
    isHarmful |= other.isHarmful;
    trips = std::max(trips, other.trips);
  }

  bool discards = false;
  bool takesDerivatives = false;
  /// With the values of a discarded invocation it may hang, be seen by others,
  /// or be undefined.
  bool isHarmful = false;
  /// How often the innermost of its loops may run.
  double trips = 1;
};

class DiscardLowering {
public:
  explicit DiscardLowering(Program &program)
      : program(program),
        ranges(program.getModule(), RangeAnalysis::Untrusted) {}

  void run(bool keepDerivatives);

private:
  bool isWithin(Value index, unsigned count) {
    return ranges.get(index).isWithin(0, count - 1.0);
  }
  bool isInBounds(Value pointer);
  bool isHarmless(Operation *op);
  Traits summarize(Operation *op);
  bool mayDeriveAfterDiscard();

  Value getFlag(ShaderBuilder &b);
  void leaveIfDiscarded(ShaderBuilder &b, Operation *near);
  void lowerExit(DiscardOp op, bool runsOn);
  void lower(Block &block, bool runsOn, bool mayBeDiscarded);

  Program &program;
  RangeAnalysis ranges;
  DenseMap<Operation *, Traits> traits;
  /// The ops that are harmful in themselves, or by what they call.
  DenseSet<Operation *> harmful;
  /// The loops and switches that a test of the flag follows.
  DenseSet<Operation *> tested;
  GlobalOp flag;
};
} // namespace

//===----------------------------------------------------------------------===//
// How far an invocation can run on
//===----------------------------------------------------------------------===//

bool DiscardLowering::isInBounds(Value pointer) {
  Operation *step = pointer.getDefiningOp();
  for (; isa_and_nonnull<MemberOp, ElementOp>(step);
       step = step->getOperand(0).getDefiningOp())
    if (auto element = dyn_cast<ElementOp>(step);
        element && !isWithin(element.getIndex(),
                             getPartCount(getPointee(element.getBase()))))
      return false;
  return getSpace(pointer) != Space::Physical &&
         (!step || isa<VarOp, AddressOfOp>(step));
}

bool DiscardLowering::isHarmless(Operation *op) {
  if (isa<MemberOp, ElementOp, IfOp, SwitchOp, LoopOp, VarOp, FuncOp>(op) ||
      op->hasTrait<OpTrait::IsTerminator>())
    return true;
  for (Value operand : op->getOperands())
    if (isa<PointerType>(operand.getType()) && !isInBounds(operand))
      return false;
  return TypeSwitch<Operation *, bool>(op)
      .Case([&](CallOp call) {
        return !traits.lookup(program.getCallee(call)).isHarmful;
      })
      .Case([](LoadOp load) { return !load.getIsVolatile(); })
      .Case([](StoreOp store) {
        return !hasDeclaredLayout(getSpace(store.getPointer()));
      })
      .Case<ExtractDynamicOp, InsertDynamicOp>([&](auto access) {
        return isWithin(access.getIndex(),
                        getWidth(access.getVector().getType()));
      })
      .Case<DivOp, RemOp, ModOp>([&](auto division) {
        return isFloatLike(division.getType()) ||
               ranges.get(division.getRhs()).low > 0;
      })
      .Case<ShlOp, ShrOp>([&](auto shift) {
        return isWithin(shift.getRhs(), getScalarBits(shift.getType()));
      })
      .Case([](ConvertOp convert) {
        return !isFloatLike(convert.getOperand().getType()) ||
               !isIntegerLike(convert.getType());
      })
      .Case<SampleOp, GatherOp>([](auto) { return true; })
      .Case([&](IntrinsicOp intrinsic) {
        using enum Intrinsic;
        if (intrinsic.getKind() == ImageLevelSize)
          return isWithin(intrinsic.getOperand(1), 1);
        return takesDerivatives(op) || intrinsic.getKind() == Demote ||
               (getEffect(op) == Effect::Pure &&
                !llvm::is_contained(
                    {BitFieldInsert, BitFieldExtract, InterpolateAtSample},
                    intrinsic.getKind()));
      })
      .Default([](Operation *op) { return getEffect(op) == Effect::Pure; });
}

/// Callees must come first.
Traits DiscardLowering::summarize(Operation *op) {
  Traits all{isa<DiscardOp>(op), takesDerivatives(op)};
  if (auto call = dyn_cast<CallOp>(op))
    all.join(traits.lookup(program.getCallee(call)));
  for (Region &region : op->getRegions())
    for (Operation &nested : region.getOps())
      all.join(summarize(&nested));
  auto loop = dyn_cast<LoopOp>(op);
  if (loop)
    all.trips *= std::max(ranges.getMaxTrips(loop), 1.0);
  if (!isHarmless(op) || (loop && all.trips > kMaxHarmlessTrips)) {
    all.isHarmful = true;
    harmful.insert(op);
  }
  if (all.discards || all.takesDerivatives || all.isHarmful || all.trips > 1)
    traits[op] = all;
  return all;
}

bool DiscardLowering::mayDeriveAfterDiscard() {
  bool mayBeDiscarded = false;
  return llvm::any_of(*program.getEntryFunction().getBody(),
                      [&](Operation &op) {
                        Traits own = traits.lookup(&op);
                        mayBeDiscarded |= own.discards;
                        return mayBeDiscarded && own.takesDerivatives;
                      });
}

//===----------------------------------------------------------------------===//
// Leaving
//===----------------------------------------------------------------------===//

Value DiscardLowering::getFlag(ShaderBuilder &b) {
  if (!flag)
    flag = program.createFlag("discarded");
  return b.address(flag);
}

/// Returns at `b`, which is beside `near`. A continuing region cannot return,
/// so it breaks out of one construct after another.
void DiscardLowering::leaveIfDiscarded(ShaderBuilder &b, Operation *near) {
  while (isInContinuing(near)) {
    b.ifThen(b.load(getFlag(b)), [&] { BreakOp::create(b); });
    do
      near = near->getParentOp();
    while (!isa<LoopOp, SwitchOp>(near));
    if (!tested.insert(near).second)
      return;
    b.setInsertionPointAfter(near);
  }
  b.ifThen(b.load(getFlag(b)),
           [&] { returnAnything(b, near->getParentOfType<FuncOp>()); });
}

/// Replaces the terminator `op` by one that leads to whatever comes next.
static void goOn(Operation *op) {
  ShaderBuilder b(op);
  if (auto function = dyn_cast<FuncOp>(op->getParentOp()))
    returnAnything(b, function);
  else
    YieldOp::create(b);
  op->erase();
}

void DiscardLowering::lowerExit(DiscardOp op, bool runsOn) {
  ShaderBuilder b(op);
  auto function = op->getParentOfType<FuncOp>();
  IntrinsicOp::create(b, TypeRange(), Intrinsic::Demote, ValueRange());
  if (runsOn || function != program.getEntryFunction()) {
    Value address = getFlag(b);
    b.store(address, b.boolean(true));
  }
  if (runsOn)
    return goOn(op);
  returnAnything(b, function);
  op.erase();
}

void DiscardLowering::lower(Block &block, bool runsOn, bool mayBeDiscarded) {
  for (Operation *op : llvm::to_vector(llvm::make_pointer_range(block))) {
    ShaderBuilder b(op);
    bool isHarmful = harmful.contains(op);
    if (isHarmful && std::exchange(mayBeDiscarded, false))
      leaveIfDiscarded(b, op);

    bool discards = traits.lookup(op).discards;
    // Nothing runs on inside a loop that may not end.
    bool staysIn = runsOn && !(isHarmful && isa<LoopOp>(op));
    // One region of a loop or a switch can follow another.
    bool mayEnterDiscarded =
        mayBeDiscarded || (staysIn && discards && !isa<IfOp>(op));
    for (Region &region : op->getRegions())
      for (Block &nested : region)
        lower(nested, staysIn, mayEnterDiscarded);
    mayBeDiscarded |= staysIn && discards;

    if (auto discard = dyn_cast<DiscardOp>(op)) {
      lowerExit(discard, runsOn);
    } else if (discards && !runsOn && isa<CallOp>(op)) {
      b.setInsertionPointAfter(op);
      leaveIfDiscarded(b, op);
    }
  }
}

void DiscardLowering::run(bool keepDerivatives) {
  ModuleOp module = program.getModule();
  bool discards = false;
  forEachOpOf<DiscardOp, UnreachableOp>(module, [&](Operation *op) {
    if (isa<DiscardOp>(op))
      discards = true;
    else
      goOn(op);
  });
  if (!discards)
    return;

  for (FuncOp function : module.getOps<FuncOp>())
    summarize(function);
  bool runsOn = keepDerivatives && mayDeriveAfterDiscard();
  for (FuncOp function : module.getOps<FuncOp>())
    lower(*function.getBody(), runsOn, /*mayBeDiscarded=*/false);
  if (runsOn)
    // An invocation that runs on may read a variable that only the others set.
    zeroPrivateMemory(module);
}

namespace {
struct LowerDiscard
    : ProgramPass<shader::impl::LowerDiscardPassBase<LowerDiscard>> {
  using Base::Base;

  LogicalResult run(Program &program) override {
    DiscardLowering(program).run(keepDerivatives);
    return success();
  }
};
} // namespace
