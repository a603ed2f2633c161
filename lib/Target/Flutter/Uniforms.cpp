//===- Uniforms.cpp - Flutter's list of uniforms --------------------------===//

#include "ShaderDialect/Dialect/Shader/ShaderOps.h"
#include "ShaderDialect/Target/Flutter/Asset.h"

using namespace mlir;
using namespace mlir::shader;
using namespace mlir::shader::flutter;
namespace json = llvm::json;

unsigned Uniform::getFloatCount() const {
  unsigned count =
      kind == Sampler ? 0 : rows * columns * std::max(arrayElements, 1u);
  for (const Uniform &member : members)
    count += member.getFloatCount();
  return count;
}

static Uniform describe(StringRef name, Type type) {
  Uniform uniform;
  uniform.name = json::isUTF8(name) ? name.str() : json::fixUTF8(name);
  if (auto block = dyn_cast<StructType>(type)) {
    uniform.kind = Uniform::Block;
    uniform.rows = uniform.columns = 0;
    for (const StructMember &member : block.getMembers())
      uniform.members.push_back(describe(member.name, member.type));
    return uniform;
  }
  if (auto array = dyn_cast<ArrayType>(type)) {
    uniform.arrayElements = array.getCount();
    type = array.getElementType();
  }
  if (auto matrix = dyn_cast<MatrixType>(type)) {
    uniform.columns = matrix.getColumns();
    type = matrix.getColumnType();
  }
  uniform.rows = getWidth(type);
  uniform.kind = isHandle(type)        ? Uniform::Sampler
                 : isIntegerLike(type) ? Uniform::Int
                                       : Uniform::Float;
  return uniform;
}

std::vector<Uniform> flutter::listUniforms(ModuleOp module) {
  std::vector<Uniform> uniforms;
  for (ResourceOp resource : module.getOps<ResourceOp>()) {
    auto name = resource->getAttrOfType<StringAttr>(kListedName);
    auto type = resource->getAttrOfType<TypeAttr>(kListedType);
    Uniform &uniform = uniforms.emplace_back(
        describe(name ? name.getValue() : resource.getSourceName(),
                 type ? type.getValue() : resource.getType()));
    uniform.location = (uniform.kind == Uniform::Block ? resource.getBinding()
                                                       : resource.getLocation())
                           .value_or(0);
    if (auto source = resource.getLoc()->findInstanceOf<FileLineColLoc>()) {
      uniform.file = source.getFilename().str();
      uniform.line = source.getLine();
    }
    if (auto words = resource->getAttrOfType<DenseBoolArrayAttr>(kWords))
      llvm::append_range(uniform.words, words.asArrayRef());
  }
  return uniforms;
}

json::Array flutter::reflectUniforms(ArrayRef<Uniform> uniforms) {
  unsigned allFloats = 0, floats = 0, samplers = 0;
  for (const Uniform &uniform : uniforms)
    allFloats += uniform.getFloatCount();
  json::Array list;
  for (const Uniform &uniform : uniforms) {
    json::Object entry{{"name", uniform.name}, {"location", uniform.location}};
    if (uniform.kind == Uniform::Sampler) {
      entry["type"] = "sampler";
      // Each image's width and height follow the last value.
      entry["size_float_index"] = allFloats + 2 * samplers;
      entry["sampler_index"] = samplers++;
    } else {
      entry["type"] = uniform.kind == Uniform::Int ? "int" : "float";
      entry["float_index"] = floats;
      entry["float_count"] = uniform.getFloatCount();
      entry["rows"] = uniform.rows;
      entry["columns"] = uniform.columns;
      entry["array_elements"] = uniform.arrayElements;
    }
    floats += uniform.getFloatCount();
    list.push_back(std::move(entry));
  }
  return list;
}
