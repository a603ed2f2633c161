//===- LowerMesh.cpp - Task and mesh stages -------------------------------===//
//
// Metal takes whole vertices and primitives and gives none back, so a mesh
// stage's outputs collect in workgroup memory and are handed over at the end.
//
//===----------------------------------------------------------------------===//

#include "MeshOutput.h"
#include "ShaderDialect/Dialect/Shader/Analysis/Queries.h"

namespace mlir::shader::msl {
#define GEN_PASS_DEF_LOWERMESHPASS
#include "ShaderDialect/Conversion/ShaderToMSL/Passes.h.inc"
} // namespace mlir::shader::msl

using namespace mlir;
using namespace mlir::shader;
using namespace mlir::shader::msl;

static Value isFirstInvocation(Lowering &lowering, ShaderBuilder &b) {
  Value index = lowering.readBuiltin(b, Builtin::LocalInvocationIndex);
  return b.compare(Predicate::EQ, index, b.u32(0));
}

static GlobalOp findPayload(Lowering &lowering) {
  for (GlobalOp global : lowering.getModule().getOps<GlobalOp>())
    if (global.getSpace() == Space::TaskPayload)
      return global;
  return nullptr;
}

static void lowerPayload(Lowering &lowering) {
  for (GlobalOp global :
       llvm::to_vector(lowering.getModule().getOps<GlobalOp>()))
    if (global.getSpace() == Space::TaskPayload)
      lowering.replaceByArgument(
          global, Space::TaskPayload, global.getType(),
          StringAttr::get(global.getContext(), "payload"));
}

//===----------------------------------------------------------------------===//
// Task stages
//===----------------------------------------------------------------------===//

static bool emitsTasks(Operation *op) {
  return isIntrinsic(op, Intrinsic::EmitMeshTasks) ||
         isIntrinsic(op, Intrinsic::EmitMeshTasksWithPayload);
}

namespace {
/// Emitting ends the invocation. In a callee it leaves the grid's size behind,
/// and returns through all callers.
class TaskLowering {
public:
  explicit TaskLowering(Lowering &lowering);
  void lower(FuncOp function);

private:
  void stagePayload();
  void lowerEmit(FuncOp function, Operation *emit);
  void leave(ShaderBuilder &b, FuncOp function, Value size);

  Lowering &lowering;
  ArgumentOp grid, payload;
  GlobalOp pendingSize, hasEmitted, stagedPayload;
  DenseSet<FuncOp> emitting;
};
} // namespace

TaskLowering::TaskLowering(Lowering &lowering) : lowering(lowering) {
  EntryPointOp entry = lowering.getEntryPoint();
  ShaderBuilder b(entry);
  grid = lowering.createArgument(Space::Handle, "spvMgp",
                                 getNamedType(b, "mesh_grid_properties"), "");
  pendingSize = lowering.createVariable<GlobalOp>(
      entry, Space::Private, "meshGroups", b.getUIntType(3));
  hasEmitted = lowering.createFlag("hasEmitted");
  stagePayload();
}

/// Metal has atomics only in device and threadgroup memory, so a payload that
/// needs them is built there and copied at the end.
void TaskLowering::stagePayload() {
  if (llvm::none_of(collectOps<AtomicOp>(lowering.getModule()),
                    [](AtomicOp op) {
                      return getSpace(op->getOperand(0)) == Space::TaskPayload;
                    }))
    return;
  stagedPayload = findPayload(lowering);
  if (!stagedPayload)
    return;
  stagedPayload.setSpace(Space::Workgroup);
  payload = lowering.createArgument(
      stagedPayload, Space::TaskPayload, "spvPayload", stagedPayload.getType(),
      StringAttr::get(stagedPayload.getContext(), "payload"));
  lowering.check(propagateTypes(lowering));
}

/// `size` is null if a callee has left it behind.
void TaskLowering::leave(ShaderBuilder &b, FuncOp function, Value size) {
  emitting.insert(function);
  if (function == lowering.getEntryFunction()) {
    if (stagedPayload) {
      b.barrier();
      b.ifThen(isFirstInvocation(lowering, b), [&] {
        Value value = loadVariable(b, stagedPayload);
        b.store(b.address(payload), value);
      });
    }
    callSetter(b, grid, "set_threadgroups_per_grid",
               size ? size : loadVariable(b, pendingSize));
  } else if (size) {
    b.store(b.address(pendingSize), size);
    Value flag = b.address(hasEmitted);
    b.store(flag, b.boolean(true));
  }
  returnAnything(b, function);
}

void TaskLowering::lowerEmit(FuncOp function, Operation *emit) {
  Block *block = emit->getBlock();
  while (&block->back() != emit)
    block->back().erase();
  ShaderBuilder b(emit);
  leave(b, function,
        b.construct(b.getUIntType(3), emit->getOperands().take_front(3)));
  emit->erase();
}

void TaskLowering::lower(FuncOp function) {
  SmallVector<Operation *> exits;
  forEachOp(function, [&](Operation *op) {
    auto call = dyn_cast<CallOp>(op);
    if (call ? emitting.contains(lowering.getCallee(call)) : emitsTasks(op))
      exits.push_back(op);
  });
  // Last first, since what follows an emit is erased.
  for (Operation *op : llvm::reverse(exits)) {
    if (isInContinuing(op)) {
      lowering.refuse(op->getLoc())
          << "mesh tasks cannot be emitted from the step of a loop";
    } else if (emitsTasks(op)) {
      lowerEmit(function, op);
    } else {
      ShaderBuilder b(op->getNextNode());
      b.ifThen(loadVariable(b, hasEmitted), [&] { leave(b, function, {}); });
    }
  }
}

//===----------------------------------------------------------------------===//
// Mesh stages
//===----------------------------------------------------------------------===//

namespace {
class MeshLowering {
public:
  MeshLowering(Lowering &lowering, StageVariables variables);
  void run();

private:
  void shareOutputs();
  Value getCount(ShaderBuilder &b, unsigned which);
  void forEachShare(ShaderBuilder &b, Value count,
                    function_ref<void(Value)> body);
  Value locate(ShaderBuilder &b, const Field &field, Value index) {
    return field.getPointer(b, getElement(b, arrays[&field], index));
  }
  void handOverPrimitive(ShaderBuilder &b, Value index);
  void handOver();

  Lowering &lowering;
  EntryPointOp entry;
  StageVariables outputs;
  MeshOutput mesh;
  DenseMap<const Field *, GlobalOp> arrays;
  GlobalOp indices, counts;
};
} // namespace

static MeshOutput::Shape getShape(ModelAttr model) {
  return {model.getOutputVertices(), model.getOutputPrimitives(),
          model.has(Mode::OutputPoints)  ? 1u
          : model.has(Mode::OutputLines) ? 2u
                                         : 3u};
}

MeshLowering::MeshLowering(Lowering &lowering, StageVariables variables)
    : lowering(lowering), entry(lowering.getEntryPoint()),
      outputs(std::move(variables)),
      mesh(lowering, outputs, getShape(entry.getModel())) {}

void MeshLowering::shareOutputs() {
  for (StageVariable &output : outputs) {
    IOAttr io = output.op.getIoAttr();
    GlobalOp array = lowering.makePrivate(output.op);
    array.setSpace(Space::Workgroup);
    if (io && io.getBuiltin() && output.fields.empty())
      indices = array;
    for (const Field &field : output.fields)
      arrays[&field] = array;
  }
  Type pair = ShaderBuilder(entry).getUIntType(2);
  counts = lowering.createVariable<GlobalOp>(entry, Space::Workgroup,
                                             "spvMeshSizes", pair);
  counts.setInitializerAttr(getZeroAttr(pair));
  for (IntrinsicOp op : collectOps<IntrinsicOp>(lowering.getModule())) {
    if (op.getKind() != Intrinsic::SetMeshOutputs)
      continue;
    ShaderBuilder b(op);
    b.ifThen(isFirstInvocation(lowering, b), [&] {
      Value value = b.construct(pair, op->getOperands());
      b.store(b.address(counts), value);
    });
    op.erase();
  }
  lowering.check(propagateTypes(lowering));
}

Value MeshLowering::getCount(ShaderBuilder &b, unsigned which) {
  return b.extract(loadVariable(b, counts), which);
}

/// Runs `body` for this invocation's share of the indices below `count`.
void MeshLowering::forEachShare(ShaderBuilder &b, Value count,
                                function_ref<void(Value)> body) {
  Type type = b.getUIntType();
  Value index = b.var(
      type, lowering.readBuiltin(b, Builtin::LocalInvocationIndex, type), "i");
  auto loop = LoopOp::create(b);
  b.fill(loop.getBody(), [&] {
    b.ifThen(b.bitNot(b.compare(Predicate::LT, b.load(index), count)),
             [&] { BreakOp::create(b); });
    body(b.load(index));
  });
  b.fill(loop.getContinuing(), [&] {
    Value current = b.load(index);
    Value size =
        lowering.readBuiltin(b, Builtin::WorkgroupSize, b.getUIntType(3));
    Value step = b.extract(size, 0);
    for (unsigned axis : {1, 2})
      step = b.mul(step, b.extract(size, axis));
    b.store(index, b.add(current, step));
  });
}

void MeshLowering::handOverPrimitive(ShaderBuilder &b, Value index) {
  if (mesh.getPrimitiveType())
    mesh.setPrimitive(b, index,
                      mesh.gatherPrimitive(b, [&](const Field &field) {
                        return locate(b, field, index);
                      }));
  if (!indices)
    return;
  Value corners = b.load(getElement(b, indices, index));
  mesh.setIndices(
      b, index,
      llvm::map_to_vector(llvm::seq(getWidth(corners.getType())),
                          [&](unsigned i) { return b.slice(corners, i, 1); }));
}

void MeshLowering::handOver() {
  ShaderBuilder b = lowering.getEpilogue();
  b.barrier();
  b.ifThen(isFirstInvocation(lowering, b),
           [&] { mesh.setPrimitiveCount(b, getCount(b, 1)); });
  forEachShare(b, getCount(b, 0), [&](Value index) {
    mesh.setVertex(b, index,
                   [&](const Field &field) { return locate(b, field, index); });
  });
  if (indices || mesh.getPrimitiveType())
    forEachShare(b, getCount(b, 1),
                 [&](Value index) { handOverPrimitive(b, index); });
}

void MeshLowering::run() {
  if (lowering.hasRefused())
    return;
  orderAtBarriers(lowering, Semantics::WorkgroupMemory);
  shareOutputs();
  handOver();
}

namespace {
struct LowerMesh : LoweringPass<msl::impl::LowerMeshPassBase<LowerMesh>> {
  void runOn(Lowering &lowering) override {
    Stage stage = lowering.getStage();
    if (stage != Stage::Task && stage != Stage::Mesh)
      return;
    lowering.require(Feature::Mesh, lowering.getEntryFunction().getLoc());
    setQualifier(lowering, stage == Stage::Task ? "[[object]]" : "[[mesh]]");
    if (stage == Stage::Task) {
      TaskLowering task(lowering);
      for (FuncOp function : lowering.getModule().getOps<FuncOp>())
        task.lower(function);
      return lowerPayload(lowering);
    }
    lowerPayload(lowering);
    FailureOr<StageVariables> outputs =
        getStageVariables(lowering, Space::Output);
    if (failed(outputs))
      return lowering.check(outputs);
    MeshLowering(lowering, std::move(*outputs)).run();
  }
};
} // namespace
