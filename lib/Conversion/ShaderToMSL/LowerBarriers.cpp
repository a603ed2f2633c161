//===- LowerBarriers.cpp - Barriers, fences and coherence -----------------===//

#include "Lowering.h"

using namespace mlir;
using namespace mlir::shader;
using namespace mlir::shader::msl;

static Value getMemoryFlags(ShaderBuilder &b, Semantics semantics) {
  static constexpr std::pair<Semantics, StringLiteral> kFlags[] = {
      {Semantics::Buffers | Semantics::CrossWorkgroupMemory |
           Semantics::Counters | Semantics::Outputs,
       "mem_flags::mem_device"},
      {Semantics::WorkgroupMemory | Semantics::SubgroupMemory,
       "mem_flags::mem_threadgroup"},
      {Semantics::Images, "mem_flags::mem_texture"}};
  Value flags;
  for (auto [memory, word] : kFlags) {
    if (!bitEnumContainsAny(semantics, memory))
      continue;
    Value flag = syntax::WordOp::create(b, b.getUIntType(), word);
    flags = flags ? b.bitOr(flags, flag) : flag;
  }
  return flags ? flags : getWord(b, "mem_flags::mem_none");
}

static void callBarrier(Lowering &lowering, ShaderBuilder &b, Scope execution,
                        Semantics semantics) {
  if (execution == Scope::Subgroup)
    lowering.require(Feature::Subgroups, b.getLoc());
  Value flags = getMemoryFlags(b, semantics);
  // SPIR-V counts the payload as workgroup memory.
  if (lowering.getStage() == Stage::Task &&
      bitEnumContainsAny(semantics, Semantics::WorkgroupMemory))
    flags =
        b.bitOr(flags, syntax::WordOp::create(b, b.getUIntType(),
                                              "mem_flags::mem_object_data"));
  syntax::call(b,
               execution == Scope::Subgroup ? "simdgroup_barrier"
                                            : "threadgroup_barrier",
               nullptr, flags, Effect::Write);
}

static bool hasThreadgroups(Lowering &lowering) {
  return getStageBit(lowering.getStage()) & kWorkgroupStages;
}

static void lowerFence(Lowering &lowering, ShaderBuilder &b, FenceOp fence) {
  // A barrier that follows orders the same memory, if only for the group.
  Operation *next = fence->getNextNode();
  while (isa<FenceOp, ConstantOp>(next))
    next = next->getNextNode();
  auto barrier = dyn_cast<BarrierOp>(next);
  bool reachesDevice =
      !llvm::is_contained(
          {Scope::Workgroup, Scope::Subgroup, Scope::Invocation},
          fence.getScope()) &&
      bitEnumContainsAny(fence.getSemantics(),
                         Semantics::Buffers | Semantics::Images);
  if (barrier && !(reachesDevice && lowering.targets(Feature::Fences)))
    return barrier.setSemantics(barrier.getSemantics() | fence.getSemantics());

  if (lowering.options.version && !lowering.targets(Feature::Fences)) {
    if (!hasThreadgroups(lowering))
      return;
    if (fence->getParentOp() == lowering.getEntryFunction() &&
        collectOps<ReturnOp>(fence->getParentOp()).size() == 1)
      return callBarrier(lowering, b, Scope::Workgroup, fence.getSemantics());
  }
  lowering.require(Feature::Fences, b.getLoc());
  StringRef scope = reachesDevice ? "thread_scope_device"
                    : fence.getScope() == Scope::Subgroup
                        ? "thread_scope_simdgroup"
                        : "thread_scope_threadgroup";
  syntax::call(b, "atomic_thread_fence", nullptr,
               {getMemoryFlags(b, fence.getSemantics()),
                getWord(b, "memory_order_seq_cst"), getWord(b, scope)},
               Effect::Write);
}

/// The qualifiers of the variable and members that `pointer` goes through, or
/// `unknown` if it does not start at a variable.
static Qualifiers getQualifiers(Lowering &lowering, Value pointer,
                                Qualifiers unknown) {
  Qualifiers qualifiers = Qualifiers::None;
  for (; getRootPointer(pointer) != pointer;
       pointer = pointer.getDefiningOp()->getOperand(0))
    if (auto member = pointer.getDefiningOp<MemberOp>())
      qualifiers = qualifiers | member.getMember().qualifiers;
  auto address = pointer.getDefiningOp<AddressOfOp>();
  return qualifiers |
         (address ? lowering.getVariable(address).getQualifiers() : unknown);
}

static void markVolatile(Lowering &lowering, ArrayRef<Operation *> accesses,
                         Qualifiers shared) {
  Qualifiers anyBuffer = Qualifiers::None;
  for (ResourceOp resource : lowering.getModule().getOps<ResourceOp>())
    if (resource.getSpace() == Space::Storage)
      anyBuffer = anyBuffer | resource.getQualifiers();
  for (Operation *op : accesses)
    if (bitEnumContainsAny(
            getQualifiers(lowering, op->getOperand(0), anyBuffer), shared))
      TypeSwitch<Operation *>(op).Case<LoadOp, StoreOp>(
          [](auto access) { access.setIsVolatile(true); });
}

void msl::lowerBarriers(Lowering &lowering) {
  // Coherence shows only to a shader that orders its accesses across groups.
  bool synchronizes = false;
  SmallVector<Operation *> accesses;
  auto noteOrder = [&](Scope scope, Semantics semantics) {
    synchronizes |= (scope <= Scope::Device || scope == Scope::QueueFamily) &&
                    bitEnumContainsAny(semantics, Semantics::Buffers);
  };
  forEachOpOf<LoadOp, StoreOp, AtomicOp, FenceOp, BarrierOp>(
      lowering.getModule(), [&](Operation *op) {
        TypeSwitch<Operation *>(op)
            .Case<LoadOp, StoreOp>([&](auto access) {
              Space space = getSpace(access.getPointer());
              if (space == Space::Storage || space == Space::Physical)
                accesses.push_back(op);
              else if (access.getIsVolatile() &&
                       (space != Space::Workgroup ||
                        !isScalarOrVector(getPointee(access.getPointer()))))
                access.setIsVolatile(false);
            })
            .Case([&](AtomicOp atomic) {
              noteOrder(atomic.getScope(), atomic.getSemantics());
            })
            .Case([&](FenceOp fence) {
              noteOrder(fence.getScope(), fence.getSemantics());
              ShaderBuilder b(op);
              lowerFence(lowering, b, fence);
              op->erase();
            })
            .Case([&](BarrierOp barrier) {
              noteOrder(barrier.getScope(), barrier.getSemantics());
              ShaderBuilder b(op);
              if (hasThreadgroups(lowering) ||
                  lowering.getStage() == Stage::Fragment)
                callBarrier(lowering, b, barrier.getExecution(),
                            barrier.getSemantics());
              op->erase();
            });
      });
  markVolatile(lowering, accesses,
               Qualifiers::Volatile |
                   (synchronizes ? Qualifiers::Coherent : Qualifiers::None));
}
