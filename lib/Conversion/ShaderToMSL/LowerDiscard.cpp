//===- LowerDiscard.cpp - Discard by demoting -----------------------------===//

#include "Lowering.h"
#include "ShaderDialect/Dialect/Shader/Transforms/LoopBound.h"

using namespace mlir;
using namespace mlir::shader;
using namespace mlir::shader::msl;

static bool takesDerivatives(Operation *op) {
  if (auto sample = dyn_cast<SampleOp>(op))
    return !sample.getLod() && !sample.getDx();
  auto intrinsic = dyn_cast<IntrinsicOp>(op);
  return intrinsic && intrinsic.getInfo().effect == Effect::Convergent &&
         intrinsic.getInfo().stages == kDerivativeStages;
}

static bool benefitsFromRunningOn(ModuleOp module) {
  bool hasDerivatives = false, isHarmless = true;
  DenseSet<Value> counters;
  auto isCounter = [&](Value index) {
    auto load = index.getDefiningOp<LoadOp>();
    return load && counters.contains(load.getPointer());
  };
  forEachOp(module, [&](Operation *op) {
    hasDerivatives |= takesDerivatives(op);
    isHarmless &= TypeSwitch<Operation *, bool>(op)
                      .Case([&](LoopOp loop) {
                        std::optional<CountedLoop> counted =
                            CountedLoop::match(loop);
                        if (counted)
                          counters.insert(counted->counter);
                        return counted.has_value();
                      })
                      .Case<ElementOp, ExtractDynamicOp>([&](auto access) {
                        return getConstantInt(access.getIndex()) ||
                               isCounter(access.getIndex());
                      })
                      .Case<DivOp, RemOp, ModOp>([](auto division) {
                        return isFloatLike(division.getType()) ||
                               getConstantInt(division.getRhs());
                      })
                      .Case<LoadOp, StoreOp>([&](auto access) {
                        Space space = getSpace(access.getPointer());
                        return space != Space::Physical &&
                               (space != Space::Storage || isa<LoadOp>(op));
                      })
                      .Default([](Operation *op) {
                        return !isa<AtomicOp, ImageStoreOp, PrintfOp, OffsetOp,
                                    SubgroupReduceOp>(op);
                      });
  });
  return hasDerivatives && isHarmless;
}

void msl::runLowerDiscard(Lowering &lowering) {
  ModuleOp module = lowering.getModule();
  // C++ must not be able to fall off the end of a function with a result.
  for (FuncOp function : module.getOps<FuncOp>()) {
    if (auto end = dyn_cast<UnreachableOp>(function.getBody()->back())) {
      ShaderBuilder b(end);
      returnAnything(b, function);
      end.erase();
    }
  }
  if (lowering.getStage() != Stage::Fragment ||
      collectOps<DiscardOp>(module).empty())
    return;

  bool runsOn = benefitsFromRunningOn(module);
  DenseSet<StringAttr> discarding;
  GlobalOp flag;
  auto getFlag = [&](ShaderBuilder &b) {
    if (!flag) {
      flag = lowering.createVariable<GlobalOp>(
          lowering.getEntryPoint(), Space::Private, "discarded", b.getI1Type());
      flag.setInitializerAttr(b.getBoolAttr(false));
    }
    return AddressOfOp::create(b, flag);
  };
  for (FuncOp function : module.getOps<FuncOp>()) {
    bool isEntry = function == lowering.getEntryFunction();
    forEachOp(function, [&](Operation *op) {
      auto call = dyn_cast<CallOp>(op);
      if (!isa<DiscardOp>(op) &&
          !(call && discarding.contains(call.getCalleeAttr().getAttr())))
        return;
      if (!runsOn)
        discarding.insert(function.getSymNameAttr());
      ShaderBuilder b(op);
      if (call) {
        b.setInsertionPointAfter(op);
        if (!isInContinuing(op))
          b.ifThen(b.load(getFlag(b)), [&] { returnAnything(b, function); });
        return;
      }
      IntrinsicOp::create(b, TypeRange(), Intrinsic::Demote, ValueRange());
      if (!runsOn && !isEntry) {
        Value discarded = getFlag(b);
        b.store(discarded, b.boolean(true));
      }
      if (runsOn && op->getParentOp() != function)
        YieldOp::create(b);
      else
        returnAnything(b, function);
      op->erase();
    });
  }
}
