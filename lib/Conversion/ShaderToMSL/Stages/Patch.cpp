//===- Patch.cpp - What the two tessellation stages share -----------------===//

#include "Patch.h"

using namespace mlir;
using namespace mlir::shader;
using namespace mlir::shader::msl;

constexpr uint32_t kLastAttribute = 30;

//===----------------------------------------------------------------------===//
// The patch
//===----------------------------------------------------------------------===//

FailureOr<Patch> Patch::get(Lowering &lowering) {
  const Options &options = lowering.options;
  Location loc = lowering.getEntryFunction().getLoc();
  lowering.require(Feature::Tessellation, loc);
  SmallVector<ModelAttr, 2> models{lowering.getEntryPoint().getModel()};
  if (ModelAttr adjacent = getAdjacent(lowering.getModule()).getModel())
    models.push_back(adjacent);
  auto says = [&](Mode mode) {
    return llvm::any_of(models, [&](ModelAttr m) { return m.has(mode); });
  };
  if (says(Mode::Isolines))
    return lowering.refuse(loc) << "Metal cannot tessellate isolines";
  if (says(Mode::PointMode))
    return lowering.refuse(loc) << "Metal cannot tessellate to points";

  Patch patch;
  if (says(Mode::Triangles) || options.domainTriangles)
    patch.domain = Mode::Triangles;
  if (says(Mode::Quads) || options.domainQuads) {
    if (patch.domain)
      return lowering.refuse(loc)
             << "the domain is given as both triangles and quads";
    patch.domain = Mode::Quads;
  }

  patch.controlPoints = options.patchControlPoints;
  for (ModelAttr model : models) {
    FailureOr<uint32_t> count =
        joinControlPoints(loc, model.getOutputVertices(), patch.controlPoints);
    lowering.check(count);
    if (failed(count))
      return failure();
    patch.controlPoints = *count;
  }
  if (patch.controlPoints > kMaxControlPoints)
    return lowering.refuse(loc)
           << "a patch has " << patch.controlPoints
           << " control points, but Metal's limit is " << kMaxControlPoints;
  return patch;
}

void Patch::publish(Lowering &lowering) const {
  ModuleOp module = lowering.getModule();
  module->setAttr(MSLDialect::kPatch,
                  ModelAttr::get(module.getContext(), lowering.getStage(),
                                 domain ? ArrayRef(*domain) : ArrayRef<Mode>(),
                                 {}, 0, controlPoints, 0, 0, {}));
}

std::optional<unsigned> Patch::getFactor(const Field &level) const {
  unsigned edges = isTriangle() ? 3 : 4;
  bool isInner = level.is(Builtin::TessLevelInner);
  unsigned factor = level.element + (isInner ? edges : 0);
  if (factor < (isInner ? countFactors() : edges))
    return factor;
  return std::nullopt;
}

ArgumentOp Patch::createFactorBuffer(Lowering &lowering) const {
  Type half = Float16Type::get(lowering.getModule().getContext());
  return lowering.createBuffer(Role::TessFactors,
                               ArrayType::get(half, countFactors()));
}

void msl::changeStage(Lowering &lowering, Stage stage) {
  EntryPointOp entry = lowering.getEntryPoint();
  entry.setModelAttr(ModelAttr::get(entry.getContext(), stage, {}, {}, 0, 0, 0,
                                    0, entry.getModel().getFloatControls()));
}

//===----------------------------------------------------------------------===//
// Inputs
//===----------------------------------------------------------------------===//

static bool dependsOnPrimitive(Builtin builtin) {
  using enum Builtin;
  return isVertexBuiltin(builtin) ||
         llvm::is_contained({PrimitiveId, InvocationId, TessLevelOuter,
                             TessLevelInner, TessCoord, PatchVertices},
                            builtin);
}

FailureOr<StageVariables> msl::getPatchInputs(Lowering &lowering) {
  FailureOr<StageVariables> inputs = getStageVariables(lowering, Space::Input);
  lowering.check(inputs);
  if (failed(inputs))
    return failure();
  llvm::erase_if(*inputs, [&](StageVariable &input) {
    IOAttr io = input.op.getIoAttr();
    if (!io || !io.getBuiltin() || dependsOnPrimitive(*io.getBuiltin()))
      return false;
    if (!input.fields[0].isUsed)
      lowering.erase(input.op);
    return true;
  });
  return inputs;
}

static bool isReadFromRecord(const Field &field, Rate rate) {
  return field.isUsed && field.isArrayed == (rate == Rate::Vertex) &&
         (field.isArrayed || !field.io.getBuiltin());
}

static bool hasPlace(StructType record, IOPlace place) {
  return record &&
         llvm::any_of(record.getMembers(), [&](const StructMember &member) {
           return member.io.getPlace() == place;
         });
}

StructType msl::getInputRecord(Lowering &lowering,
                               ArrayRef<StageVariable> inputs, Rate rate) {
  auto isRead = [&](const Field &field) {
    return isReadFromRecord(field, rate);
  };
  if (selectFields(inputs, isRead).empty())
    return nullptr;
  StructType own = getGivenRecordType(lowering, inputs, rate, Space::Input);
  AdjacentAttr adjacent = getAdjacent(lowering.getModule());
  StructType written =
      rate == Rate::Vertex ? adjacent.getVertex() : adjacent.getPatch();
  if (!written)
    return own;
  for (const StageVariable &input : inputs) {
    for (const Field &field : input.fields) {
      if (!isRead(field) || field.io.getBuiltin() ||
          hasPlace(written, field.getPlace()))
        continue;
      lowering.refuse(InterfaceOp(input.op).getLoc())
          << "the stage before has no output at location "
          << field.getPlace().number << " for '" << field.name << "'";
      return own;
    }
  }
  auto isWritten = [&](IOPlace place) {
    return hasPlace(adjacent.getVertex(), place) ||
           hasPlace(adjacent.getPatch(), place);
  };
  return applyFormats(lowering, written.getMembers(), isWritten, rate,
                      Space::Input);
}

AttributeStructs::AttributeStructs(Lowering &lowering,
                                   ArrayRef<StageVariable> inputs)
    : lowering(lowering), inputs(inputs) {
  for (const StageVariable &input : inputs)
    for (const Field &field : input.fields)
      if (field.isUsed && !field.io.getBuiltin())
        taken.insert(field.getPlace().number);
}

void AttributeStructs::append(StringRef name, Type type, IOAttr io,
                              uint32_t number) {
  if (number > kLastAttribute && !lowering.hasRefused())
    lowering.refuse(lowering.getEntryFunction().getLoc())
        << "'" << name << "' needs attribute " << number
        << ", but Metal's last is " << kLastAttribute << "; pass "
        << (lowering.getStage() == Stage::TessControl
                ? "--msl-multi-patch-workgroup"
                : "--msl-raw-buffer-tese-input");
  Builder b(type.getContext());
  members.push_back({.name = b.getStringAttr(name), .type = type, .io = io});
  annotations.push_back(
      SlotAttr::get(b.getContext(), SlotKind::Attribute, number));
}

unsigned AttributeStructs::addBuiltin(StringRef name, Type type, IOAttr io) {
  uint32_t number = 0;
  while (!taken.insert(number).second)
    ++number;
  append(name, type, io, number);
  return members.size() - 1;
}

void AttributeStructs::addPlain(StringRef name, Type type) {
  Builder b(type.getContext());
  members.push_back({b.getStringAttr(name), type});
  annotations.push_back(b.getStringAttr(""));
}

/// GLSL's name for it, whatever the module calls it.
static std::string getBuiltinName(const Field &field) {
  std::string name =
      "gl_" + llvm::convertToCamelFromSnakeCase(
                  stringifyBuiltin(*field.io.getBuiltin()), true);
  if (field.is(Builtin::ClipDistance) || field.is(Builtin::CullDistance))
    name += "_" + llvm::utostr(field.element);
  return name;
}

void AttributeStructs::add(Rate rate) {
  for (const Field *field : selectFields(
           inputs, [&](const Field &f) { return isReadFromRecord(f, rate); })) {
    // An attribute is a whole location, whoever shares it.
    auto io = IOAttr::get(field->type.getContext(), field->getPlace());
    Type type = getVectorOrScalar(
        getScalarType(field->type),
        std::min(field->io.getComponent() + getWidth(field->type), 4u));
    if (!field->io.getBuiltin())
      type = getGivenType(lowering, lowering.getEntryFunction().getLoc(), type,
                          field->getPlace().number, Space::Input);
    if (!members.empty() && members.back().io == io)
      members.back().type = type;
    else if (field->io.getBuiltin())
      addBuiltin(getBuiltinName(*field), type, io);
    else
      append(field->name, type, io, field->getPlace().number);
  }
}

StructType AttributeStructs::finish(StringRef suffix) {
  StructType type = getInterfaceType(lowering, suffix, members);
  ShaderBuilder b(lowering.getEntryPoint());
  if (type)
    AnnotateOp::create(b, type, b.getArrayAttr(annotations), nullptr);
  members.clear();
  annotations.clear();
  return type;
}
