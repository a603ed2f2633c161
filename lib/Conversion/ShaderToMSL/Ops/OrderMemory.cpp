//===- OrderMemory.cpp - Barriers, fences and ordered atomics -------------===//
//
// Fences need MSL 3.2. Below it, a threadgroup's barrier stands for one where
// that orders all that can be observed.
//
//===----------------------------------------------------------------------===//

#include "Sharing.h"

namespace mlir::shader::msl {
#define GEN_PASS_DEF_ORDERMEMORYPASS
#include "ShaderDialect/Conversion/ShaderToMSL/Passes.h.inc"
} // namespace mlir::shader::msl

using namespace mlir;
using namespace mlir::shader;
using namespace mlir::shader::msl;

constexpr Semantics kDeviceMemory = Semantics::Buffers |
                                    Semantics::CrossWorkgroupMemory |
                                    Semantics::Counters | Semantics::Outputs;
constexpr Semantics kGroupMemory =
    Semantics::WorkgroupMemory | Semantics::SubgroupMemory;

namespace {
class MemoryOrderer {
public:
  MemoryOrderer(Lowering &lowering, Sharing sharing)
      : lowering(lowering), sharing(sharing),
        hasThreadgroups(getStageBit(lowering.getStage()) & kWorkgroupStages) {}

  void run();

private:
  Value getFlags(ShaderBuilder &b, Semantics semantics);
  void callBarrier(ShaderBuilder &b, Scope execution, Semantics semantics);
  void callFence(ShaderBuilder &b, FenceOp fence);
  /// Whether a workgroup's barrier is too weak for this order.
  bool crossesGroups(Scope scope, Semantics semantics) const {
    return reachesDevice(scope, semantics) && sharing.signals &&
           !lowering.options.weakMemoryOrder;
  }
  bool isReachedByAll(FenceOp fence);
  bool isObservable() const;
  void addFences(BarrierOp barrier);
  void addFences(AtomicOp atomic);
  void lower(FenceOp fence);

  Lowering &lowering;
  Sharing sharing;
  bool hasThreadgroups;
  std::optional<bool> returnsEarly;
  /// For a fence, the barrier that only fences and constants part it from.
  DenseMap<Operation *, BarrierOp> nextBarriers;
};
} // namespace

Value MemoryOrderer::getFlags(ShaderBuilder &b, Semantics semantics) {
  Value flags;
  auto add = [&](Semantics memory, StringRef word) {
    if (!bitEnumContainsAny(semantics, memory))
      return;
    Value flag = syntax::WordOp::create(b, b.getUIntType(), word);
    flags = flags ? b.bitOr(flags, flag) : flag;
  };
  add(kDeviceMemory, "mem_flags::mem_device");
  if (hasThreadgroups)
    add(kGroupMemory, "mem_flags::mem_threadgroup");
  add(Semantics::Images, "mem_flags::mem_texture");
  // SPIR-V counts the payload as workgroup memory.
  if (lowering.getStage() == Stage::Task)
    add(Semantics::WorkgroupMemory, "mem_flags::mem_object_data");
  return flags ? flags : getWord(b, "mem_flags::mem_none");
}

void MemoryOrderer::callBarrier(ShaderBuilder &b, Scope execution,
                                Semantics semantics) {
  if (execution == Scope::Subgroup)
    lowering.require(hasThreadgroups ? Feature::Subgroups
                                     : Feature::FragmentSubgroups,
                     b.getLoc());
  syntax::call(b,
               execution == Scope::Subgroup ? "simdgroup_barrier"
                                            : "threadgroup_barrier",
               nullptr, getFlags(b, semantics), Effect::Write);
}

void MemoryOrderer::callFence(ShaderBuilder &b, FenceOp fence) {
  lowering.require(Feature::Fences, b.getLoc(), kWeakOrderOffer);
  StringRef scope = "thread_scope_threadgroup";
  if (reachesDevice(fence.getScope(), fence.getSemantics()) || !hasThreadgroups)
    scope = "thread_scope_device";
  else if (fence.getScope() == Scope::Subgroup)
    scope = "thread_scope_simdgroup";
  syntax::call(b, "atomic_thread_fence", nullptr,
               {getFlags(b, fence.getSemantics()),
                getWord(b, "memory_order_seq_cst"), getWord(b, scope)},
               Effect::Write);
}

bool MemoryOrderer::isReachedByAll(FenceOp fence) {
  FuncOp entry = lowering.getEntryFunction();
  if (!returnsEarly)
    returnsEarly = collectOps<ReturnOp>(entry).size() > 1;
  return hasThreadgroups && fence->getParentOp() == entry && !*returnsEarly;
}

/// Whether another invocation could tell that a fence is missing.
bool MemoryOrderer::isObservable() const {
  return hasThreadgroups || sharing.signals ||
         (sharing.usesCoherent &&
          !lowering.getEntryPoint().getModel().hasInterlock());
}

static bool ordersMemory(Scope scope, Semantics semantics) {
  return scope != Scope::Invocation &&
         bitEnumContainsAny(semantics,
                            kDeviceMemory | kGroupMemory | Semantics::Images);
}

void MemoryOrderer::lower(FenceOp fence) {
  Scope scope = fence.getScope();
  Semantics semantics = fence.getSemantics();
  if (!ordersMemory(scope, semantics))
    return;
  ShaderBuilder b(fence);
  bool hasFences = lowering.targets(Feature::Fences);
  if (crossesGroups(scope, semantics) ||
      (hasFences && reachesDevice(scope, semantics)))
    return callFence(b, fence);

  // A barrier that follows orders the same memory for those that it waits for.
  if (BarrierOp barrier = nextBarriers.lookup(fence);
      barrier &&
      (barrier.getExecution() != Scope::Subgroup || scope == Scope::Subgroup))
    return barrier.setSemantics(barrier.getSemantics() | semantics);

  const Options &options = lowering.options;
  if (!hasFences && (options.version || options.weakMemoryOrder)) {
    if (isReachedByAll(fence))
      return callBarrier(b, Scope::Workgroup, semantics);
    if (options.weakMemoryOrder || !isObservable())
      return;
  }
  callFence(b, fence);
}

/// Metal's barriers order memory only for the threads that they wait for.
void MemoryOrderer::addFences(BarrierOp barrier) {
  Scope scope = barrier.getScope();
  Semantics semantics = barrier.getSemantics();
  if (!crossesGroups(scope, semantics) &&
      (barrier.getExecution() != Scope::Subgroup || scope == Scope::Subgroup))
    return;
  ShaderBuilder b(barrier);
  FenceOp::create(b, scope, semantics);
  b.setInsertionPointAfter(barrier);
  FenceOp::create(b, scope, semantics);
}

/// Metal's atomics are relaxed.
void MemoryOrderer::addFences(AtomicOp atomic) {
  Semantics semantics = atomic.getSemantics();
  if (!ordersMemory(atomic.getScope(), semantics))
    return;
  auto has = [&](Semantics order) {
    return bitEnumContainsAny(semantics, order | Semantics::AcquireRelease |
                                             Semantics::Sequential);
  };
  Space space = getSpace(atomic.getPointer());
  Semantics own = space == Space::Image      ? Semantics::Images
                  : hasDeclaredLayout(space) ? Semantics::Buffers
                                             : Semantics::WorkgroupMemory;
  ShaderBuilder b(atomic);
  if (has(Semantics::Release) && atomic.getKind() != AtomicKind::Load)
    FenceOp::create(b, atomic.getScope(), semantics | own);
  b.setInsertionPointAfter(atomic);
  if (has(Semantics::Acquire) && atomic.getKind() != AtomicKind::Store)
    FenceOp::create(b, atomic.getScope(), semantics | own);
}

void MemoryOrderer::run() {
  ModuleOp module = lowering.getModule();
  SmallVector<Operation *> ordering;
  forEachOpOf<AtomicOp, BarrierOp, FenceOp>(
      module, [&](Operation *op) { ordering.push_back(op); });
  if (ordering.empty())
    return;
  for (Operation *op : ordering)
    TypeSwitch<Operation *>(op).Case<AtomicOp, BarrierOp>(
        [&](auto order) { addFences(order); });
  for (BarrierOp barrier : collectOps<BarrierOp>(module))
    for (Operation *op = barrier->getPrevNode();
         isa_and_nonnull<FenceOp, ConstantOp>(op); op = op->getPrevNode())
      nextBarriers[op] = barrier;
  forEachOpOf<FenceOp, BarrierOp>(module, [&](Operation *op) {
    ShaderBuilder b(op);
    if (auto fence = dyn_cast<FenceOp>(op))
      lower(fence);
    else if (auto barrier = cast<BarrierOp>(op);
             lowering.getStage() != Stage::Vertex)
      callBarrier(b, barrier.getExecution(), barrier.getSemantics());
    else
      lowering.refuse(op->getLoc())
          << "Metal has no barriers in a vertex function";
    op->erase();
  });
}

namespace {
struct OrderMemory : LoweringPass<msl::impl::OrderMemoryPassBase<OrderMemory>> {
  void runOn(Lowering &lowering) override {
    Sharing sharing = qualifyAccesses(lowering);
    MemoryOrderer(lowering, sharing).run();
  }
};
} // namespace
