//===- LowerMesh.cpp - Task and mesh stages -------------------------------===//
//
// Metal takes whole vertices and primitives and gives none back, so a mesh
// stage's outputs collect in workgroup memory and are handed over at the end.
//
//===----------------------------------------------------------------------===//

#include "ShaderDialect/Dialect/Shader/StageIO.h"
#include "StageRecords.h"

using namespace mlir;
using namespace mlir::shader;
using namespace mlir::shader::msl;

constexpr uint32_t kMaxVertices = 256, kMaxPrimitives = 512, kMaxDistances = 8;

static void callSetter(ShaderBuilder &b, ArgumentOp object, StringRef method,
                       ValueRange values) {
  SmallVector<Value, 3> arguments{AddressOfOp::create(b, object)};
  llvm::append_range(arguments, values);
  syntax::callMethod(b, method, nullptr, arguments, Effect::Write);
}

static void lowerPayload(Lowering &lowering) {
  for (GlobalOp global :
       llvm::make_early_inc_range(lowering.getModule().getOps<GlobalOp>())) {
    if (global.getSpace() != Space::TaskPayload)
      continue;
    ShaderBuilder b(global);
    auto payload = ArgumentOp::create(
        b, Space::TaskPayload, global.getSymNameAttr(), global.getTypeAttr(),
        b.getStringAttr("payload"), global.getDebugNameAttr());
    lowering.erase(global);
    lowering.adopt(payload);
  }
}

//===----------------------------------------------------------------------===//
// Task stages
//===----------------------------------------------------------------------===//

static bool emitsTasks(Operation *op) {
  auto intrinsic = dyn_cast<IntrinsicOp>(op);
  return intrinsic &&
         (intrinsic.getKind() == Intrinsic::EmitMeshTasks ||
          intrinsic.getKind() == Intrinsic::EmitMeshTasksWithPayload);
}

namespace {
/// Emitting ends the invocation. In a callee it leaves the grid's size behind,
/// and returns through all callers.
class TaskLowering {
public:
  explicit TaskLowering(Lowering &lowering);
  void lower(FuncOp function);

private:
  void lowerEmit(FuncOp function, Operation *emit);
  void leave(ShaderBuilder &b, FuncOp function, Value size);

  Lowering &lowering;
  ArgumentOp grid;
  GlobalOp pendingSize, hasEmitted;
  DenseSet<FuncOp> emitting;
};
} // namespace

TaskLowering::TaskLowering(Lowering &lowering) : lowering(lowering) {
  EntryPointOp entry = lowering.getEntryPoint();
  ShaderBuilder b(entry);
  grid = lowering.createArgument(entry, Space::Handle, "spvMgp",
                                 getNamedType(b, "mesh_grid_properties"), "");
  pendingSize = lowering.createVariable<GlobalOp>(
      entry, Space::Private, "meshGroups", b.getUIntType(3));
  hasEmitted = lowering.createVariable<GlobalOp>(entry, Space::Private,
                                                 "hasEmitted", b.getI1Type());
  hasEmitted.setInitializerAttr(b.getBoolAttr(false));
}

/// `size` is null if a callee has left it behind.
void TaskLowering::leave(ShaderBuilder &b, FuncOp function, Value size) {
  emitting.insert(function);
  if (function == lowering.getEntryFunction()) {
    callSetter(b, grid, "set_threadgroups_per_grid",
               size ? size : loadVariable(b, pendingSize));
  } else if (size) {
    b.store(AddressOfOp::create(b, pendingSize), size);
    Value flag = AddressOfOp::create(b, hasEmitted);
    b.store(flag, b.boolean(true));
  }
  ArrayRef<Type> results = function.getResultTypes();
  ReturnOp::create(b, results.empty() ? Value() : b.zero(results[0]));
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
/// The struct of a vertex or of a primitive, and where its members come from.
struct Element {
  struct Source {
    const Field *field;
    unsigned member;
  };
  SmallVector<StructMember> members;
  SmallVector<Source> sources;
  StructType type;

  void add(const Field &field, Type type, IOAttr io) {
    sources.push_back({&field, unsigned(members.size())});
    members.push_back({.name = StringAttr::get(io.getContext(), field.name),
                       .type = type,
                       .io = io});
  }
  std::optional<unsigned> find(Builtin builtin) const {
    for (auto [index, member] : llvm::enumerate(members))
      if (member.io.getBuiltin() == builtin)
        return index;
    return std::nullopt;
  }
};

class MeshLowering {
public:
  MeshLowering(Lowering &lowering, StageVariables outputs)
      : lowering(lowering), entry(lowering.getEntryPoint()),
        outputs(std::move(outputs)) {}
  void run();

private:
  void addDistance(const Field &field);
  void addField(const Field &field);
  void finish(Element &element, StringRef name);
  void declareMesh();
  void shareOutputs();
  Value isFirstInvocation(ShaderBuilder &b);
  Value getCount(ShaderBuilder &b, unsigned which);
  void forEachShare(ShaderBuilder &b, Value count,
                    function_ref<void(Value)> body);
  Value gather(ShaderBuilder &b, const Element &element, Value index);
  void handOverPrimitive(ShaderBuilder &b, Value index);
  void handOver();

  Lowering &lowering;
  EntryPointOp entry;
  StageVariables outputs;
  Element vertex, primitive;
  DenseMap<const Field *, GlobalOp> arrays;
  GlobalOp indices, counts;
  ArgumentOp mesh;
};
} // namespace

/// Metal clips but does not interpolate these, so they are varyings too.
void MeshLowering::addDistance(const Field &field) {
  MLIRContext *context = entry.getContext();
  bool isClip = field.is(Builtin::ClipDistance);
  if (field.getElement() == kMaxDistances)
    lowering.refuse(lowering.getEntryFunction().getLoc())
        << "expected at most eight distances";
  if (!isClip && !field.getElement())
    emitWarning(lowering.getEntryFunction().getLoc())
        << "Metal does not cull; cull distances only "
           "reach the fragment stage";
  if (!isClip || !lowering.options.noClipDistanceVarying)
    vertex.add(field, field.type,
               IOAttr::get(context, std::nullopt, field.getSlot(), 0,
                           std::nullopt, IOFlags::None));
  if (!isClip)
    return;
  Type type = ArrayType::get(field.type, field.getElement() + 1);
  if (std::optional<unsigned> member = vertex.find(Builtin::ClipDistance)) {
    vertex.members[*member].type = type;
    vertex.sources.push_back({&field, *member});
  } else {
    vertex.add(field, type, field.io);
    vertex.members.back().name = StringAttr::get(context, "clip_distance");
  }
}

void MeshLowering::addField(const Field &field) {
  std::optional<Builtin> builtin = field.io.getBuiltin();
  if (!builtin)
    return (field.io.has(IOFlags::PerPrimitive) ? primitive : vertex)
        .add(field, field.type, field.io);
  if (builtin == Builtin::ClipDistance || builtin == Builtin::CullDistance)
    return addDistance(field);
  if (!*getBuiltinInfo(*builtin).Metal)
    lowering.refuse(lowering.getEntryFunction().getLoc())
        << "Metal has no " << stringifyBuiltin(*builtin) << " builtin";
  (isVertexBuiltin(*builtin) ? vertex : primitive)
      .add(field,
           isSignedLike(field.type) ? withSign(field.type, false) : field.type,
           field.io);
}

void MeshLowering::finish(Element &element, StringRef name) {
  if (element.members.empty())
    return;
  ShaderBuilder b(entry);
  element.type = StructType::get(b.getContext(), name, element.members);
  SmallVector<Attribute> attributes;
  for (const StructMember &member : element.members)
    attributes.push_back(b.getStringAttr(
        getStageAttribute(lowering, member.type, member.io, Space::Output)));
  AnnotateOp::create(b, element.type, b.getArrayAttr(attributes));
}

void MeshLowering::declareMesh() {
  Builder b(entry);
  for (const Field *field : selectFields(outputs, [](const Field &field) {
         return field.isUsed || !field.io.getBuiltin();
       }))
    addField(*field);
  // Metal takes no vertex without it.
  if (!vertex.find(Builtin::Position))
    vertex.members.push_back(
        {.name = b.getStringAttr("position"),
         .type = VectorType::get(4, b.getF32Type()),
         .io = IOAttr::get(b.getContext(), Builtin::Position)});
  finish(vertex, "spvPerVertex");
  finish(primitive, "spvPerPrimitive");

  ModelAttr model = entry.getModel();
  auto getLimit = [&](uint32_t count, uint32_t limit, StringRef what) {
    if (count > limit)
      lowering.refuse(lowering.getEntryFunction().getLoc())
          << "the mesh has " << count << ' ' << what
          << ", but Metal's limit is " << limit;
    return getNamedType(b, llvm::utostr(std::max(count, 1u)));
  };
  Type arguments[] = {
      vertex.type,
      primitive.type ? Type(primitive.type) : getNamedType(b, "void"),
      getLimit(model.getOutputVertices(), kMaxVertices, "vertices"),
      getLimit(model.getOutputPrimitives(), kMaxPrimitives, "primitives"),
      getNamedType(b, model.has(Mode::OutputPoints)  ? "topology::point"
                      : model.has(Mode::OutputLines) ? "topology::line"
                                                     : "topology::triangle")};
  mesh = lowering.createArgument(
      entry, Space::Handle, "spvMesh",
      TemplateType::get(b.getContext(), getNamedType(b, "mesh"), arguments),
      "");
}

Value MeshLowering::isFirstInvocation(ShaderBuilder &b) {
  Value index =
      lowering.readBuiltin(b, Builtin::LocalInvocationIndex, b.getUIntType());
  return b.compare(Predicate::EQ, index, b.u32(0));
}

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
    b.ifThen(isFirstInvocation(b), [&] {
      Value value = b.construct(pair, op->getOperands());
      b.store(AddressOfOp::create(b, counts), value);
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

Value MeshLowering::gather(ShaderBuilder &b, const Element &element,
                           Value index) {
  Value result = b.var(element.type, b.zero(element.type), "out");
  for (auto [field, member] : element.sources) {
    if (!field->isUsed)
      continue;
    Value value =
        b.load(field->getPointer(b, getElement(b, arrays[field], index)));
    Value target = b.part(result, member);
    if (isa<ArrayType>(getPointee(target)))
      target = b.part(target, field->getElement());
    b.store(target, b.convert(value, getPointee(target)));
    if (field->is(Builtin::Position))
      adjustPosition(lowering.options, b, target);
  }
  return b.load(result);
}

void MeshLowering::handOverPrimitive(ShaderBuilder &b, Value index) {
  if (primitive.type)
    callSetter(b, mesh, "set_primitive", {index, gather(b, primitive, index)});
  if (!indices)
    return;
  Value corners = b.load(getElement(b, indices, index));
  unsigned count = getWidth(corners.getType());
  for (unsigned corner : llvm::seq(count)) {
    Value first = b.mul(index, b.u32(count));
    callSetter(b, mesh, "set_index",
               {corner ? b.add(first, b.u32(corner)) : first,
                b.convert(b.slice(corners, corner, 1),
                          b.getIntegerType(8, /*isSigned=*/false))});
  }
}

void MeshLowering::handOver() {
  ShaderBuilder b = lowering.getEpilogue();
  BarrierOp::create(b, Scope::Workgroup, Scope::Workgroup,
                    Semantics::AcquireRelease | Semantics::WorkgroupMemory);
  b.ifThen(isFirstInvocation(b),
           [&] { callSetter(b, mesh, "set_primitive_count", getCount(b, 1)); });
  forEachShare(b, getCount(b, 0), [&](Value index) {
    callSetter(b, mesh, "set_vertex", {index, gather(b, vertex, index)});
  });
  if (indices || primitive.type)
    forEachShare(b, getCount(b, 1),
                 [&](Value index) { handOverPrimitive(b, index); });
}

void MeshLowering::run() {
  declareMesh();
  if (lowering.hasRefused())
    return;
  orderAtBarriers(lowering, Semantics::WorkgroupMemory);
  shareOutputs();
  handOver();
}

void msl::runLowerMesh(Lowering &lowering) {
  Stage stage = lowering.getStage();
  if (stage != Stage::Task && stage != Stage::Mesh)
    return;
  lowering.require(Feature::Mesh, lowering.getEntryFunction().getLoc());
  setQualifier(lowering, stage == Stage::Task ? "[[object]]" : "[[mesh]]");
  lowerPayload(lowering);
  if (stage == Stage::Task) {
    TaskLowering task(lowering);
    for (FuncOp function : lowering.getModule().getOps<FuncOp>())
      task.lower(function);
    return;
  }
  FailureOr<StageVariables> outputs =
      getStageVariables(lowering, Space::Output);
  if (failed(outputs))
    return lowering.check(outputs);
  MeshLowering(lowering, std::move(*outputs)).run();
}
