//===- Names.cpp - What reflection calls stages, types and variables ------===//

#include "ShaderDialect/Target/Reflection/Reflection.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/TypeSwitch.h"

#include <spirv/unified1/spirv.hpp>

using namespace mlir;
using namespace mlir::shader;

static constexpr std::pair<Stage, StringLiteral> kStageExtensions[] = {
    {Stage::Vertex, "vert"},        {Stage::TessControl, "tesc"},
    {Stage::TessEval, "tese"},      {Stage::Geometry, "geom"},
    {Stage::Fragment, "frag"},      {Stage::Compute, "comp"},
    {Stage::RayGeneration, "rgen"}, {Stage::Intersection, "rint"},
    {Stage::AnyHit, "rahit"},       {Stage::ClosestHit, "rchit"},
    {Stage::Miss, "rmiss"},         {Stage::Callable, "rcall"},
    {Stage::Task, "task"},          {Stage::Mesh, "mesh"}};

StringRef shader::getStageExtension(Stage stage) {
  for (auto [candidate, extension] : kStageExtensions)
    if (candidate == stage)
      return extension;
  return stringifyStage(stage);
}

std::optional<Stage> shader::getStageByExtension(StringRef extension) {
  for (auto [stage, candidate] : kStageExtensions)
    if (candidate == extension)
      return stage;
  return std::nullopt;
}

llvm::json::Value shader::toJSONString(StringRef text) {
  return llvm::json::isUTF8(text) ? text.str() : llvm::json::fixUTF8(text);
}

/// What goes before `vec`, `mat`, `sampler` and the like.
static std::string getTypePrefix(Type scalar) {
  unsigned bits = scalar.getIntOrFloatBitWidth();
  if (bits == 1)
    return "b";
  if (scalar.isBF16())
    return "bf16";
  std::string size = bits == 32 ? "" : llvm::utostr(bits);
  if (isa<IntegerType>(scalar))
    return (scalar.isSignedInteger() ? "i" : "u") + size;
  return bits == 64 ? "d" : bits == 32 ? "" : "f" + size;
}

static std::string getScalarName(Type scalar) {
  unsigned bits = scalar.getIntOrFloatBitWidth();
  if (bits == 1)
    return "bool";
  if (scalar.isF64())
    return "double";
  std::string name = scalar.isBF16()            ? "bfloat"
                     : isa<FloatType>(scalar)   ? "float"
                     : scalar.isSignedInteger() ? "int"
                                                : "uint";
  return bits == 32 ? name : name + llvm::utostr(bits) + "_t";
}

static std::string getImageName(ImageType image, bool isCombined) {
  std::string name = getTypePrefix(image.getElementType());
  StringRef samples = image.has(ImageFlags::Multisampled) ? "MS" : "";
  if (image.getDim() == Dim::Subpass)
    return (name + "subpassInput" + samples).str();
  bool isStorage = image.has(ImageFlags::Storage);
  // A uniform texel buffer goes by the name of the combined type.
  name += isStorage                                     ? "image"
          : isCombined || image.getDim() == Dim::Buffer ? "sampler"
                                                        : "texture";
  constexpr StringLiteral kDims[] = {"1D",   "2D",     "3D",
                                     "Cube", "2DRect", "Buffer"};
  return (name + kDims[unsigned(image.getDim())] + samples +
          (image.isArrayed() ? "Array" : "") +
          (isCombined && image.has(ImageFlags::Depth) ? "Shadow" : ""))
      .str();
}

std::string shader::getReflectedType(Type type) {
  return TypeSwitch<Type, std::string>(stripArrays(type))
      .Case<IntegerType, FloatType>(getScalarName)
      .Case([](VectorType vector) {
        return getTypePrefix(vector.getElementType()) + "vec" +
               llvm::utostr(vector.getNumElements());
      })
      .Case([](MatrixType matrix) {
        std::string name = getTypePrefix(matrix.getElementType()) + "mat" +
                           llvm::utostr(matrix.getColumns());
        if (matrix.getRows() != matrix.getColumns())
          name += "x" + llvm::utostr(matrix.getRows());
        return name;
      })
      .Case(
          [](StructType record) { return "_" + llvm::utostr(record.getId()); })
      .Case([](PointerType pointer) {
        return getReflectedType(pointer.getPointee());
      })
      .Case([](ImageType image) { return getImageName(image, false); })
      .Case([](SampledImageType combined) {
        return getImageName(combined.getImage(), true);
      })
      .Case([](CooperativeMatrixType) { return "coopmat"; })
      .Case([](SamplerType) { return "sampler"; })
      .Case([](AccelerationStructureType) { return "accelerationStructureNV"; })
      .Default([](Type) { return "rayQueryEXT"; });
}

StringRef shader::getResourceKind(ResourceOp resource) {
  switch (resource.getSpace()) {
  case Space::Uniform:
    return "ubos";
  case Space::Storage:
    return "ssbos";
  case Space::PushConstant:
    return "push_constants";
  case Space::Handle:
    break;
  default:
    return {};
  }
  return TypeSwitch<Type, StringRef>(stripArrays(resource.getType()))
      .Case([](ImageType image) {
        return image.getDim() == Dim::Subpass   ? "subpass_inputs"
               : image.has(ImageFlags::Storage) ? "images"
                                                : "separate_images";
      })
      .Case([](SampledImageType) { return "textures"; })
      .Case([](SamplerType) { return "separate_samplers"; })
      .Case([](AccelerationStructureType) { return "acceleration_structures"; })
      .Default([](Type) { return ""; });
}

ReflectedNames::ReflectedNames(ModuleOp module) {
  auto stated = module->getAttrOfType<IntegerAttr>(kSourceLanguage);
  uint64_t language = stated ? stated.getValue().getLimitedValue() : 0;
  buffersShareTypes = language == spv::SourceLanguageHLSL;
  if (buffersShareTypes || language == spv::SourceLanguageGLSL ||
      language == spv::SourceLanguageESSL)
    return;
  DenseSet<Type> seen;
  for (auto resource : module.getOps<ResourceOp>())
    if (resource.getSpace() == Space::Storage)
      buffersShareTypes |= !seen.insert(stripArrays(resource.getType())).second;
}

std::string ReflectedNames::get(VariableOpInterface variable) const {
  auto id = variable->getAttrOfType<IntegerAttr>("id");
  std::string number =
      "_" + llvm::utostr(id ? id.getValue().getZExtValue() : 0);
  StringRef own = variable.getSourceName();
  auto block = dyn_cast<StructType>(stripArrays(variable.getType()));
  if (!block || !block.getIsBlock() ||
      variable.getSpace() == Space::PushConstant ||
      (variable.getSpace() == Space::Storage && buffersShareTypes))
    return own.empty() ? number : own.str();
  if (!block.getSourceName().empty())
    return block.getSourceName().str();
  return own.empty() ? getReflectedType(block) + number : own.str();
}
