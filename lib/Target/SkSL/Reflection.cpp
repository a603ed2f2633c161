//===- Reflection.cpp - Uniform indices and Flutter's asset ---------------===//

#include "ShaderDialect/Dialect/SkSL/SkSLOps.h"
#include "ShaderDialect/Target/SkSL/Export.h"

using namespace mlir;
using namespace mlir::shader;
using namespace mlir::shader::sksl;
namespace json = llvm::json;

static std::string toUTF8(StringRef text) {
  return json::isUTF8(text) ? text.str() : json::fixUTF8(text);
}

static Uniform describe(ResourceOp resource) {
  Uniform uniform;
  uniform.name = toUTF8(resource.getSourceName());
  uniform.location = resource.getLocation().value_or(0);
  Type type = resource.getType();
  if (auto array = dyn_cast<ArrayType>(type)) {
    uniform.arrayElements = array.getCount();
    type = array.getElementType();
  }
  if (auto matrix = dyn_cast<MatrixType>(type)) {
    uniform.columns = matrix.getColumns();
    type = matrix.getColumnType();
  }
  uniform.rows = getWidth(type);
  uniform.kind = isImage(type)         ? Uniform::Sampler
                 : isIntegerLike(type) ? Uniform::Int
                                       : Uniform::Float;
  return uniform;
}

std::vector<Uniform> sksl::reflectUniforms(ModuleOp module) {
  std::vector<Uniform> uniforms;
  unsigned floats = 0, samplers = 0;
  for (ResourceOp resource : module.getOps<ResourceOp>()) {
    Uniform &uniform = uniforms.emplace_back(describe(resource));
    uniform.index = uniform.kind == Uniform::Sampler ? samplers++ : floats;
    floats += uniform.getFloatCount();
  }
  for (Uniform &uniform : uniforms)
    if (uniform.kind == Uniform::Sampler)
      uniform.sizeIndex = floats + 2 * uniform.index;
  return uniforms;
}

json::Array sksl::toJSON(ArrayRef<Uniform> uniforms) {
  json::Array list;
  for (const Uniform &uniform : uniforms) {
    json::Object entry{{"name", uniform.name}, {"location", uniform.location}};
    if (uniform.kind == Uniform::Sampler) {
      entry["type"] = "sampler";
      entry["sampler_index"] = uniform.index;
      entry["size_float_index"] = uniform.sizeIndex;
    } else {
      entry["type"] = uniform.kind == Uniform::Int ? "int" : "float";
      entry["float_index"] = uniform.index;
      entry["float_count"] = uniform.getFloatCount();
      entry["rows"] = uniform.rows;
      entry["columns"] = uniform.columns;
      entry["array_elements"] = uniform.arrayElements;
    }
    list.push_back(std::move(entry));
  }
  return list;
}

void sksl::writeFlutterAsset(raw_ostream &os, StringRef stem, StringRef text,
                             ArrayRef<Uniform> uniforms) {
  // Flutter's numbers for a fragment stage, and for each Uniform::Kind.
  constexpr int kFragment = 1, kTypes[] = {10, 5, 12};
  json::Array list;
  for (const Uniform &uniform : uniforms)
    list.push_back(json::Object{{"name", uniform.name},
                                {"location", uniform.location},
                                {"type", kTypes[uniform.kind]},
                                {"bit_width", 32},
                                {"rows", uniform.rows},
                                {"columns", uniform.columns},
                                {"array_elements", uniform.arrayElements}});
  json::Object stage{{"stage", kFragment},
                     {"entrypoint", toUTF8(stem) + "_fragment_main"},
                     {"shader", text},
                     {"uniforms", std::move(list)}};
  json::OStream(os, 2).value(
      json::Object{{"format_version", 1}, {"sksl", std::move(stage)}});
  os << '\n';
}
