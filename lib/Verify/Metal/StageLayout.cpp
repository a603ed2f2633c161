//===- StageLayout.cpp - What reflection tells a host ---------------------===//
//
// Reads the first function of a reflection; see docs/reflection.schema.json.
//
//===----------------------------------------------------------------------===//

#include "StageLayout.h"

#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/JSON.h"

using namespace mlir::shader::verify;
using namespace mlir::shader::verify::metal;
using llvm::Error;
using llvm::Expected;
using llvm::StringRef;
namespace json = llvm::json;

static unsigned getNumber(const json::Object &object, StringRef key) {
  return object.getInteger(key).value_or(0);
}

static std::vector<const json::Object *> getObjects(const json::Object &object,
                                                    StringRef key) {
  std::vector<const json::Object *> objects;
  if (const json::Array *array = object.getArray(key))
    for (const json::Value &value : *array)
      if (const json::Object *element = value.getAsObject())
        objects.push_back(element);
  return objects;
}

/// Reads GLSL's name of a scalar or vector, such as `uint16_t` or `ivec3`.
static NumberType parseType(StringRef name) {
  NumberType type;
  type.scalar.kind = name.starts_with("i")   ? Scalar::Signed
                     : name.starts_with("u") ? Scalar::Unsigned
                                             : Scalar::Float;
  type.scalar.bits = name.contains("16") ? 16 : name.contains('8') ? 8 : 32;
  name.split("vec").second.getAsInteger(10, type.lanes);
  return type;
}

static SlotKey parseKey(const json::Object &item) {
  std::optional<StringRef> name = item.getString("builtin");
  if (!name)
    return {.location = getNumber(item, "location"),
            .component = getNumber(item, "component")};
  return {.builtIn = llvm::StringSwitch<spv::BuiltIn>(*name)
                         .Case("position", spv::BuiltInPosition)
                         .Case("point_size", spv::BuiltInPointSize)
                         .Case("clip_distance", spv::BuiltInClipDistance)
                         .Case("cull_distance", spv::BuiltInCullDistance)
                         .Case("layer", spv::BuiltInLayer)
                         .Case("viewport_index", spv::BuiltInViewportIndex)
                         .Case("tess_level_outer", spv::BuiltInTessLevelOuter)
                         .Case("tess_level_inner", spv::BuiltInTessLevelInner)
                         .Default(spv::BuiltInPrimitiveShadingRateKHR),
          .component = getNumber(item, "element")};
}

static Error parseRecord(const json::Object &record, RecordLayout &layout) {
  layout.size = getNumber(record, "size");
  for (const json::Object *item : getObjects(record, "members")) {
    NumberType type = parseType(item->getString("type").value_or(""));
    size_t offset = getNumber(*item, "offset");
    if (offset + type.getSize() > layout.size)
      return llvm::make_error<TranslationFault>(
          "the reflection puts a member outside its record");
    layout.members.push_back({parseKey(*item), type, offset, type.getSize()});
  }
  return Error::success();
}

Expected<StageLayout> StageLayout::parse(StringRef reflection) {
  Expected<json::Value> file = json::parse(reflection);
  if (!file)
    return file.takeError();
  std::vector<const json::Object *> functions;
  if (const json::Object *root = file->getAsObject())
    functions = getObjects(*root, "functions");
  if (functions.empty())
    return makeError("the reflection has no function");
  const json::Object &function = *functions.front();

  StageLayout layout;
  if (const json::Object *records = function.getObject("records"))
    for (const auto &[name, value] : *records)
      if (const json::Object *record = value.getAsObject())
        if (Error error = parseRecord(*record, layout.records[name]))
          return error;
  for (const json::Object *item : getObjects(function, "vertex_attributes"))
    if (SlotKey key = parseKey(*item); key.isBuiltIn())
      layout.builtInAttributes[getNumber(*item, "attribute")] = key;
  if (const json::Object *patch = function.getObject("tessellation")) {
    layout.controlPoints = getNumber(*patch, "control_points");
    if (std::optional<StringRef> domain = patch->getString("domain"))
      layout.domain = domain == "quads" ? spv::ExecutionModeQuads
                                        : spv::ExecutionModeTriangles;
  }
  if (const json::Object *geometry = function.getObject("geometry"))
    layout.invocations = getNumber(*geometry, "invocations");
  return layout;
}
