//===- Reflection.cpp - The final names and indices -----------------------===//

#include "Printer.h"

using namespace mlir;
using namespace mlir::shader;
using namespace mlir::shader::glsl;
namespace json = llvm::json;

static void addBinding(json::Object &object, ResourceOp resource) {
  if (resource->hasAttr(GLSLDialect::kPushConstant))
    object["push_constant"] = true;
  if (std::optional<uint32_t> binding = resource.getBinding()) {
    object["set"] = resource.getSet().value_or(0);
    object["binding"] = *binding;
  }
}

static std::string getSourceName(ResourceOp resource) {
  StringRef name = resource.getSourceName();
  return json::isUTF8(name) ? name.str() : json::fixUTF8(name);
}

json::Array Printer::reflectMembers(StructType type) {
  json::Array list;
  for (auto [index, member] : llvm::enumerate(type.getMembers())) {
    json::Object object{{"name", getMemberName(type, index).str()}};
    if (member.offset)
      object["offset"] = *member.offset;
    if (member.isRowMajor() && version.isES100())
      object["transposed"] = true;
    if (auto inner = dyn_cast<StructType>(stripArrays(member.type)))
      object["members"] = reflectMembers(inner);
    list.push_back(std::move(object));
  }
  return list;
}

json::Object Printer::reflectResource(ResourceOp resource) {
  static constexpr StringLiteral kKinds[] = {"uniform_block", "storage_block",
                                             "texture", "image", "uniform"};
  ResourceKind kind = getResourceKind(resource);
  Type type = stripArrays(resource.getType());
  json::Object object{
      {"kind", kKinds[unsigned(kind)]},
      {"name",
       blockNames.lookup_or(resource, symbols[resource.getSymNameAttr()])
           .str()}};
  addBinding(object, resource);
  if (auto index = resource->getAttrOfType<IntegerAttr>(GLSLDialect::kIndex))
    object["index"] = index.getInt();
  if (hasLocation(resource))
    object["location"] = *resource.getLocation();
  if (auto builtin = resource->getAttrOfType<IOAttr>(GLSLDialect::kStandsFor)) {
    object["kind"] = "builtin";
    object["builtin"] = stringifyBuiltin(*builtin.getBuiltin());
  } else if (resource->hasAttr(GLSLDialect::kFlattened)) {
    object["kind"] = "flattened";
    object["type"] = spell(type);
    object["count"] = getPartCount(resource.getType());
  } else {
    object["source_name"] = getSourceName(resource);
  }
  if (auto record = dyn_cast<StructType>(type);
      record && kind == ResourceKind::Uniform)
    object["members"] = reflectMembers(record);
  if (kind != ResourceKind::Texture)
    return object;

  auto pair = dyn_cast<SampledImageType>(type);
  object["shadow"] = pair && pair.getImage().has(ImageFlags::Depth);
  auto sources = resource->getAttrOfType<ArrayAttr>(ShaderDialect::kSources);
  auto getSource = [&](unsigned index) {
    return module.lookupSymbol<ResourceOp>(
        cast<FlatSymbolRefAttr>(sources[index]));
  };
  object["image"] = getSourceName(sources ? getSource(0) : resource);
  if (sources && sources.size() > 1) {
    json::Object sampler{{"name", getSourceName(getSource(1))}};
    addBinding(sampler, getSource(1));
    if (sources.size() > 2)
      sampler["element"] = json::Array(llvm::map_range(
          sources.getValue().drop_front(2),
          [](Attribute index) { return cast<IntegerAttr>(index).getInt(); }));
    object["sampler"] = std::move(sampler);
  }
  return object;
}

json::Object Printer::reflect() {
  json::Array inputs, outputs, resources, required, fixed;
  for (InterfaceOp variable : module.getOps<InterfaceOp>()) {
    IOAttr io = variable.getIoAttr();
    if (io.getBuiltin())
      continue;
    StringRef block = blockNames.lookup(variable);
    json::Object port{{"name", block.empty()
                                   ? symbols[variable.getSymNameAttr()].str()
                                   : (block + ".value").str()},
                      {"location", io.getLocation().value_or(0)},
                      {"component", io.getComponent()}};
    if (variable.getSpace() == Space::Output)
      port["index"] = io.getIndex().value_or(0);
    (variable.getSpace() == Space::Input ? inputs : outputs)
        .push_back(std::move(port));
  }
  for (ResourceOp resource : module.getOps<ResourceOp>())
    if (!isHalfOfPair(resource))
      resources.push_back(reflectResource(resource));
  for (StringRef extension : extensions)
    required.push_back(extension.str());
  if (auto ids =
          module->getAttrOfType<DenseI32ArrayAttr>(GLSLDialect::kFixedIds))
    for (uint32_t id : ids.asArrayRef())
      fixed.push_back(id);
  return json::Object{{"version", version.number},
                      {"es", version.isES()},
                      {"extensions", std::move(required)},
                      {"fixed_constants", std::move(fixed)},
                      {"inputs", std::move(inputs)},
                      {"outputs", std::move(outputs)},
                      {"resources", std::move(resources)}};
}
