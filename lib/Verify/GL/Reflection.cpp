//===- Reflection.cpp - Bind a GLSL text by its reflection ----------------===//
//
// A host has only the reflection, so whatever in it disagrees with the text or
// with the original is a fault.
//
//===----------------------------------------------------------------------===//

#include "GL/Bindings.h"

#include "ShaderDialect/Verify/Target.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/JSON.h"

using namespace mlir::shader::verify;
using namespace mlir::shader::verify::gl;
using llvm::Error;
using llvm::Expected;
using llvm::StringRef;
namespace json = llvm::json;

static Error makeFault(const llvm::Twine &message) {
  return llvm::make_error<TranslationFault>("the reflection " + message);
}

static std::vector<const json::Object *> getObjects(const json::Object &parent,
                                                    StringRef key) {
  std::vector<const json::Object *> objects;
  if (const json::Array *array = parent.getArray(key))
    for (const json::Value &value : *array)
      if (const json::Object *object = value.getAsObject())
        objects.push_back(object);
  return objects;
}

static uint32_t getNumber(const json::Object &object, StringRef key) {
  return object.getInteger(key).value_or(0);
}

static std::vector<uint32_t> getNumbers(const json::Object &object,
                                        StringRef key) {
  std::vector<uint32_t> numbers;
  if (const json::Array *array = object.getArray(key))
    for (const json::Value &value : *array)
      numbers.push_back(value.getAsInteger().value_or(0));
  return numbers;
}

static const json::Object *findGLSL(const json::Value &root) {
  return root.getAsObject() ? root.getAsObject()->getObject("glsl") : nullptr;
}

static StringRef getText(const json::Object &object, StringRef key) {
  return object.getString(key).value_or("");
}

static std::vector<Member> readMembers(const json::Object &parent) {
  std::vector<Member> members;
  for (const json::Object *member : getObjects(parent, "members"))
    members.push_back({getText(*member, "name").str(),
                       member->getBoolean("transposed").value_or(false),
                       readMembers(*member)});
  return members;
}

/// Finds the resource that `entry` places. Names decide between aliases.
static Id findResource(const json::Object &entry, StringRef name,
                       const Shader &original,
                       llvm::function_ref<bool(const Resource &)> isOfKind) {
  const Interface &interface = original.interface;
  bool isPushed = entry.getBoolean("push_constant").value_or(false);
  Id found = 0;
  for (const Resource &resource : llvm::concat<const Resource>(
           interface.resources, interface.unusedResources)) {
    if (!isOfKind(resource) ||
        isPushed != (resource.kind == Resource::PushConstants))
      continue;
    bool isNamed =
        resource.name == name || original.module.getName(resource.type) == name;
    bool isPlaced = entry.get("binding")
                        ? resource.set == getNumber(entry, "set") &&
                              resource.binding == getNumber(entry, "binding")
                        : isPushed || isNamed;
    if (isPlaced && isNamed)
      return resource.variable;
    if (isPlaced && !found)
      found = resource.variable;
  }
  return found;
}

static Id findLooseUniform(const json::Object &entry, const Shader &original) {
  Id found = 0;
  for (const Slot &slot : original.interface.uniforms) {
    std::string name = original.module.getName(slot.variable);
    if (!name.empty() && name == getText(entry, "source_name"))
      return slot.variable;
    if (name.empty() && entry.getInteger("location") == slot.key.location)
      found = slot.variable;
  }
  return found;
}

static Expected<Binding> readBinding(const json::Object &entry,
                                     const Text &text, const Shader &original) {
  static const StringRef kinds[] = {"uniform_block", "storage_block", "uniform",
                                    "flattened",     "texture",       "image",
                                    "base_vertex",   "base_instance"};
  bool isBuiltIn = getText(entry, "kind") == "builtin";
  const StringRef *kind =
      llvm::find(kinds, getText(entry, isBuiltIn ? "builtin" : "kind"));
  Binding binding = {.kind = static_cast<Binding::Kind>(kind - kinds),
                     .name = getText(entry, "name").str(),
                     .index = getNumber(entry, "index"),
                     .members = readMembers(entry)};
  if (kind == std::end(kinds))
    return makeFault("gives '" + binding.name + "' an unknown kind");
  const Variable *declared = text.findResource(binding.name, binding.isBlock());
  if (!declared)
    return makeFault("has '" + binding.name + "', which the text lacks");
  if (declared->getLayout("binding").value_or(binding.index) != binding.index)
    return makeFault("and the text give '" + binding.name +
                     "' different bindings");
  if (isBuiltIn)
    return binding;

  if (binding.kind == Binding::Uniform && !entry.get("push_constant") &&
      (entry.get("location") || !entry.get("binding"))) {
    binding.variable = findLooseUniform(entry, original);
    if (binding.variable && binding.members.empty())
      binding.members =
          nameMembers(text, *declared, original.module,
                      original.module.getPointee(binding.variable));
    return binding;
  }
  StringRef name = entry.getString("image").value_or(
      entry.getString("source_name").value_or(binding.name));
  binding.variable =
      findResource(entry, name, original, [&](const Resource &resource) {
        return canBind(binding.kind, resource);
      });
  const json::Object *sampler = entry.getObject("sampler");
  if (sampler)
    binding.sampler =
        findResource(*sampler, getText(*sampler, "name"), original,
                     std::mem_fn(&Resource::hasSampler));
  if (binding.sampler) {
    Id type = original.module.getPointee(binding.sampler);
    for (uint32_t index : getNumbers(*sampler, "element")) {
      binding.samplerElement = binding.samplerElement.value_or(0) *
                                   original.module.getNumParts(type) +
                               index;
      type = original.module.get(type)[0];
    }
  }
  if (!binding.variable)
    return makeFault("puts '" + binding.name +
                     "' where the original has nothing like it");
  return binding;
}

static Error readLocations(const json::Object &glsl, const Text &text,
                           Direction direction, Locations &locations) {
  StringRef key = direction == Direction::In ? "inputs" : "outputs";
  for (const json::Object *entry : getObjects(glsl, key))
    locations[getText(*entry, "name")] = {
        .location = getNumber(*entry, "location"),
        .component = getNumber(*entry, "component"),
        .index = getNumber(*entry, "index")};
  for (auto [stated, given] : llvm::zip(
           findPorts(text, direction), findPorts(text, direction, locations))) {
    if (given.key.location >= Port::unknownLocation)
      return makeFault("lacks '" + given.hostName + "'");
    if (stated.key.location < Port::unknownLocation && stated.key != given.key)
      return makeFault("and the text give '" + given.hostName +
                       "' different locations");
  }
  return Error::success();
}

Expected<Bindings> Bindings::fromReflection(StringRef reflection,
                                            const Text &text,
                                            const Shader &original) {
  Expected<json::Value> root = json::parse(reflection);
  if (!root)
    return makeFault("is not JSON: " + llvm::toString(root.takeError()));
  const json::Object *glsl = findGLSL(*root);
  if (!glsl)
    return makeFault("says nothing of GLSL");
  if (getNumber(*glsl, "version") != text.version ||
      glsl->getBoolean("es") != text.isES)
    return makeFault("and the text have different versions");
  Bindings bindings = {.isComplete = true};
  for (const json::Object *entry : getObjects(*glsl, "resources"))
    if (Error error = readBinding(*entry, text, original)
                          .moveInto(bindings.resources.emplace_back()))
      return error;
  if (Error error = readLocations(*glsl, text, Direction::In, bindings.inputs))
    return error;
  if (Error error =
          readLocations(*glsl, text, Direction::Out, bindings.outputs))
    return error;
  return bindings;
}

std::vector<uint32_t> gl::getFixedConstants(StringRef reflection) {
  std::optional<json::Value> root =
      llvm::expectedToOptional(json::parse(reflection));
  const json::Object *glsl = root ? findGLSL(*root) : nullptr;
  return glsl ? getNumbers(*glsl, "fixed_constants") : std::vector<uint32_t>();
}
