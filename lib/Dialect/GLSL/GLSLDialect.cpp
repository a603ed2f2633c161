//===- GLSLDialect.cpp - Versions, features and builtins of GLSL ----------===//

#include "ShaderDialect/Dialect/GLSL/GLSLDialect.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"

using namespace mlir;
using namespace mlir::shader;
using namespace mlir::shader::glsl;

#include "ShaderDialect/Dialect/GLSL/GLSLDialect.cpp.inc"

void GLSLDialect::initialize() {}

static bool isExtensionList(Attribute value) {
  auto list = dyn_cast<ArrayAttr>(value);
  return list && llvm::all_of(list, [](Attribute element) {
           auto name = dyn_cast<StringAttr>(element);
           return name && !name.empty() &&
                  llvm::all_of(name.getValue(), [](char c) {
                    return llvm::isAlnum(c) || c == '_';
                  });
         });
}

LogicalResult GLSLDialect::verifyOperationAttribute(Operation *op,
                                                    NamedAttribute attribute) {
  Attribute value = attribute.getValue();
  auto number = dyn_cast<IntegerAttr>(value);
  bool isNumber = number && number.getType().isSignlessInteger(32);
  auto fits =
      llvm::StringSwitch<std::optional<bool>>(attribute.getName())
          .Case(kVersion,
                isNumber && Version{unsigned(number.getInt())}.exists())
          .Case(kExtensions, isExtensionList(value))
          .Case(kFixedIds, isa<DenseI32ArrayAttr>(value))
          .Case(kIndex, isNumber)
          .Case(kStandsFor,
                isa<IOAttr>(value) && cast<IOAttr>(value).getBuiltin())
          .Cases({kSeparable, kByName, kStd430, kPushConstant, kFlattened},
                 isa<UnitAttr>(value))
          .Default(std::nullopt);
  return shader::detail::verifyAttribute(op, attribute, fits);
}

const FeatureInfo &glsl::getFeatureInfo(Feature feature) {
  static constexpr FeatureInfo kFeatures[] = {
#define GLSL_FEATURE(id, text, es, esFirst, esName, desktop, first, name,      \
                     asked)                                                    \
  {text, {es, esFirst, esName}, {desktop, first, name}, asked},
#include "ShaderDialect/Dialect/GLSL/Features.def"
  };
  return kFeatures[unsigned(feature)];
}

Version Version::of(ModuleOp module) {
  auto number = dyn_cast_or_null<IntegerAttr>(
      module->getDiscardableAttr(GLSLDialect::kVersion));
  return {number ? unsigned(number.getValue().getZExtValue()) : 450};
}

bool Version::exists() const {
  return llvm::is_contained(
      {100u, 300u, 310u, 320u, 330u, 400u, 410u, 420u, 430u, 440u, 450u, 460u},
      number);
}

std::string Version::describe() const {
  return (isES() ? "GLSL ES " : "GLSL ") + llvm::utostr(number);
}

SmallVector<StringRef> glsl::getExtensions(ModuleOp module) {
  auto list = dyn_cast_or_null<ArrayAttr>(
      module->getDiscardableAttr(GLSLDialect::kExtensions));
  return list ? SmallVector<StringRef>(list.getAsValueRange<StringAttr>())
              : SmallVector<StringRef>();
}

const BuiltinSpelling *glsl::findBuiltinSpelling(Builtin builtin) {
  using enum Builtin;
  static constexpr BuiltinSpelling kBuiltins[] = {
      {Position, "gl_Position"},
      {PointSize, "gl_PointSize"},
      {ClipDistance, "gl_ClipDistance", Feature::ClipDistances},
      {CullDistance, "gl_CullDistance", Feature::CullDistances},
      {PrimitiveId, "gl_PrimitiveID"},
      {InvocationId, "gl_InvocationID"},
      {Layer, "gl_Layer"},
      {ViewportIndex, "gl_ViewportIndex", Feature::Viewports},
      {TessLevelOuter, "gl_TessLevelOuter"},
      {TessLevelInner, "gl_TessLevelInner"},
      {TessCoord, "gl_TessCoord"},
      {PatchVertices, "gl_PatchVerticesIn"},
      {FragCoord, "gl_FragCoord"},
      {PointCoord, "gl_PointCoord"},
      {FrontFacing, "gl_FrontFacing"},
      {SampleId, "gl_SampleID", Feature::SampleVariables},
      {SamplePosition, "gl_SamplePosition", Feature::SampleVariables},
      {SampleMask, "gl_SampleMask", Feature::SampleVariables},
      {FragDepth, "gl_FragDepth", Feature::FragDepth},
      {HelperInvocation, "gl_HelperInvocation", Feature::Helpers},
      {NumWorkgroups, "gl_NumWorkGroups", Feature::Basics, true},
      {WorkgroupSize, "gl_WorkGroupSize", Feature::Basics, true},
      {WorkgroupId, "gl_WorkGroupID", Feature::Basics, true},
      {LocalInvocationId, "gl_LocalInvocationID", Feature::Basics, true},
      {GlobalInvocationId, "gl_GlobalInvocationID", Feature::Basics, true},
      {LocalInvocationIndex, "gl_LocalInvocationIndex", Feature::Basics, true},
      {VertexIndex, "gl_VertexID", Feature::VertexIds},
      {InstanceIndex, "gl_InstanceID", Feature::InstanceIds},
      {BaseVertex, "gl_BaseVertex"},
      {BaseInstance, "gl_BaseInstance"},
      {DrawIndex, "gl_DrawID", Feature::DrawIndex},
      {FragStencilRef, "gl_FragStencilRefARB", Feature::StencilExport},
      {SubgroupSize, "gl_SubgroupSize", Feature::SubgroupBasic, true},
      {NumSubgroups, "gl_NumSubgroups", Feature::SubgroupBasic, true},
      {SubgroupId, "gl_SubgroupID", Feature::SubgroupBasic, true},
      {SubgroupLocalInvocationId, "gl_SubgroupInvocationID",
       Feature::SubgroupBasic, true},
      {SubgroupEqMask, "gl_SubgroupEqMask", Feature::SubgroupBallot, true},
      {SubgroupGeMask, "gl_SubgroupGeMask", Feature::SubgroupBallot, true},
      {SubgroupGtMask, "gl_SubgroupGtMask", Feature::SubgroupBallot, true},
      {SubgroupLeMask, "gl_SubgroupLeMask", Feature::SubgroupBallot, true},
      {SubgroupLtMask, "gl_SubgroupLtMask", Feature::SubgroupBallot, true},
  };
  const BuiltinSpelling *row =
      llvm::find_if(kBuiltins, [&](const BuiltinSpelling &row) {
        return row.builtin == builtin;
      });
  return row == std::end(kBuiltins) ? nullptr : row;
}

bool glsl::isHalfOfPair(ResourceOp resource) {
  Type type = stripArrays(resource.getType());
  auto image = dyn_cast<ImageType>(type);
  if (!image)
    return isa<SamplerType>(type);
  return !image.has(ImageFlags::Storage) && image.getDim() != Dim::Subpass &&
         image.getDim() != Dim::Buffer;
}

ResourceKind glsl::getResourceKind(ResourceOp resource) {
  if (resource.getSpace() != Space::Handle)
    return resource.getSpace() == Space::Storage ? ResourceKind::StorageBlock
                                                 : ResourceKind::UniformBlock;
  Type type = stripArrays(resource.getType());
  if (auto image = dyn_cast<ImageType>(type); image && isStorage(image))
    return ResourceKind::Image;
  return isHandle(type) ? ResourceKind::Texture : ResourceKind::Uniform;
}
