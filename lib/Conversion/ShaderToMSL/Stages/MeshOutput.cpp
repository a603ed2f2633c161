//===- MeshOutput.cpp - The mesh that a mesh function fills ---------------===//

#include "MeshOutput.h"
#include "Distances.h"
#include "ShaderDialect/Dialect/Shader/Transforms/Transforms.h"

using namespace mlir;
using namespace mlir::shader;
using namespace mlir::shader::msl;

constexpr uint32_t kMaxVertices = 256, kMaxPrimitives = 512;

void msl::callSetter(ShaderBuilder &b, ArgumentOp object, StringRef method,
                     ValueRange values) {
  SmallVector<Value, 3> arguments{b.address(object)};
  llvm::append_range(arguments, values);
  syntax::callMethod(b, method, nullptr, arguments, Effect::Write);
}

void MeshOutput::Element::add(const Field &field, Type type, IOAttr io) {
  sources.push_back({&field, unsigned(members.size())});
  members.push_back({.name = StringAttr::get(io.getContext(), field.name),
                     .type = type,
                     .io = io});
}

void MeshOutput::Element::addBuiltin(Builtin builtin, Type type) {
  MLIRContext *context = type.getContext();
  members.push_back(
      {.name = StringAttr::get(context, stringifyBuiltin(builtin)),
       .type = type,
       .io = IOAttr::get(context, builtin)});
}

std::optional<unsigned> MeshOutput::Element::find(Builtin builtin) const {
  for (auto [index, member] : llvm::enumerate(members))
    if (member.io.getBuiltin() == builtin)
      return index;
  return std::nullopt;
}

void MeshOutput::addDistance(const Field &field) {
  if (hasDistanceVaryings(lowering, *field.io.getBuiltin()))
    vertex.add(field, field.type,
               IOAttr::get(field.type.getContext(), field.getPlace()));
  distances.push_back(&field);
}

/// Lets Metal clip by the clip distances, and then by the cull distances.
void MeshOutput::addClipping() {
  if (distances.empty())
    return;
  llvm::sort(distances, [](const Field *a, const Field *b) {
    return a->getPlace() < b->getPlace();
  });
  vertex.addBuiltin(Builtin::ClipDistance,
                    getClippingType(lowering,
                                    lowering.getEntryFunction().getLoc(),
                                    distances.size()));
}

void MeshOutput::addField(const Field &field) {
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

void MeshOutput::finish(Element &element, StringRef name) {
  if (element.members.empty())
    return;
  EntryPointOp entry = lowering.getEntryPoint();
  element.type = StructType::get(entry.getContext(), name, element.members);
  annotateMembers(lowering, entry, element.type, Space::Output);
}

Type MeshOutput::getLimit(uint32_t count, uint32_t limit, StringRef what) {
  if (count > limit && !lowering.hasRefused())
    lowering.refuse(lowering.getEntryFunction().getLoc())
        << "the stage declares " << count << ' ' << what
        << ", but a Metal mesh has at most " << limit;
  Builder b(lowering.getModule());
  return getNamedType(b, llvm::utostr(std::max(count, 1u)));
}

MeshOutput::MeshOutput(Lowering &lowering, ArrayRef<StageVariable> outputs,
                       Shape shape)
    : lowering(lowering) {
  Builder b(lowering.getModule());
  for (const Field *field : selectFields(outputs, [](const Field &field) {
         return field.isUsed || !field.io.getBuiltin();
       }))
    if (!field->is(Builtin::PointSize) || shape.corners == 1 ||
        !lowering.options.disablePointSize)
      addField(*field);
  addClipping();
  if (lowering.options.reversedDepth || lowering.options.disableRasterization)
    lowering.refuse(lowering.getEntryFunction().getLoc())
        << "depth can be reversed, and rasterisation disabled, only in a "
           "vertex function";
  // Metal takes no vertex without a position, and has no default for a size.
  if (!vertex.find(Builtin::Position))
    vertex.addBuiltin(Builtin::Position, VectorType::get(4, b.getF32Type()));
  if (shape.corners == 1 && !vertex.find(Builtin::PointSize)) {
    vertex.sources.push_back({nullptr, unsigned(vertex.members.size())});
    vertex.addBuiltin(Builtin::PointSize, b.getF32Type());
  }
  finish(vertex, "spvPerVertex");
  finish(primitive, "spvPerPrimitive");

  static constexpr StringLiteral kTopologies[] = {
      "topology::point", "topology::line", "topology::triangle"};
  Type arguments[] = {
      vertex.type,
      primitive.type ? Type(primitive.type) : getNamedType(b, "void"),
      getLimit(shape.maxVertices, kMaxVertices, "vertices"),
      getLimit(shape.maxPrimitives, kMaxPrimitives, "primitives"),
      getNamedType(b, kTopologies[shape.corners - 1])};
  mesh = lowering.createArgument(
      Space::Handle, "spvMesh",
      TemplateType::get(b.getContext(), getNamedType(b, "mesh"), arguments),
      "");
}

Value MeshOutput::gather(ShaderBuilder &b, const Element &element,
                         Locator locate) const {
  Value result = b.var(element.type, b.zero(element.type), "out");
  for (auto [field, member] : element.sources) {
    if (field && !field->isUsed)
      continue;
    Value value =
        field ? b.load(locate(*field))
              : b.real(b.getF32Type(), lowering.options.defaultPointSize
                                           ? lowering.options.defaultPointSize
                                           : 1);
    Value target = b.part(result, member);
    b.store(target, b.convert(value, getPointee(target)));
    if (field && field->is(Builtin::Position))
      adjustPosition(b, target, lowering.options.flipVertY,
                     lowering.options.fixupClipSpace);
  }
  if (std::optional<unsigned> member = element.find(Builtin::ClipDistance)) {
    for (auto [index, field] : llvm::enumerate(distances)) {
      Value value =
          getClipping(b, *field->io.getBuiltin(), b.load(locate(*field)));
      b.store(b.part(b.part(result, *member), index), value);
    }
  }
  return b.load(result);
}

void MeshOutput::setVertex(ShaderBuilder &b, Value index,
                           Locator locate) const {
  callSetter(b, mesh, "set_vertex", {index, gather(b, vertex, locate)});
}

void MeshOutput::setIndices(ShaderBuilder &b, Value index,
                            ValueRange corners) const {
  Value first =
      corners.size() == 1 ? index : b.mul(index, b.u32(corners.size()));
  for (auto [place, corner] : llvm::enumerate(corners))
    callSetter(b, mesh, "set_index",
               {place ? b.add(first, b.u32(place)) : first,
                b.convert(corner, b.getIntegerType(8, /*isSigned=*/false))});
}
