//===- GivenSlots.cpp - The slots that a host asks for --------------------===//
//
// Both forms of a binding map become one table.
//
//===----------------------------------------------------------------------===//

#include "GivenSlots.h"

#include "Process.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/JSON.h"

using namespace mlir::shader::verify;
using namespace mlir::shader::verify::metal;
using llvm::StringRef;
using llvm::Twine;
namespace json = llvm::json;

static StringRef getStageName(const Interface &interface) {
  static const StringRef names[] = {"vert", "tesc", "tese",
                                    "geom", "frag", "comp"};
  if (interface.stage < std::size(names))
    return names[interface.stage];
  return interface.isTask() ? "task" : "mesh";
}

GivenSlots::GivenSlots(const Options &options, const Interface &interface)
    : options(options), stage(getStageName(interface)) {
  for (StringRef path : options.getCompilerValues("--bindings"))
    readMap(path);
  for (StringRef text : options.getCompilerValues("--bind"))
    readOption(text);
}

void GivenSlots::add(StringRef forStage, const Twine &place, StringRef kind,
                     unsigned slot) {
  if (forStage.empty() || forStage.starts_with(stage))
    slots[{place.str(), kind.str()}] = slot;
}

void GivenSlots::readOption(StringRef text) {
  auto [place, indices] = text.split('=');
  StringRef forStage;
  if (place.contains(':'))
    std::tie(forStage, place) = place.split(':');
  for (StringRef index : llvm::split(indices, ','))
    if (unsigned slot; !index.split(':').second.getAsInteger(0, slot))
      add(forStage, place, index.split(':').first, slot);
}

static std::string getPlace(const json::Object &entry) {
  if (entry.get("push_constants"))
    return "push";
  if (std::optional<int64_t> set = entry.getInteger("argument_buffer"))
    return "set" + std::to_string(*set);
  return std::to_string(entry.getInteger("set").value_or(0)) + "." +
         std::to_string(entry.getInteger("binding").value_or(0));
}

void GivenSlots::readMap(StringRef path) {
  std::optional<json::Value> file = llvm::expectedToOptional(
      json::parse(llvm::expectedToOptional(readFile(path)).value_or("")));
  const json::Object *map = file ? file->getAsObject() : nullptr;
  if (!map)
    return;
  if (const json::Object *buffers = map->getObject("auxiliary_buffers"))
    for (const auto &[name, slot] : *buffers)
      add("", StringRef(name), "buffer", slot.getAsInteger().value_or(0));
  const json::Array *bindings = map->getArray("bindings");
  for (size_t i = 0; bindings && i < bindings->size(); ++i)
    if (const json::Object *entry = (*bindings)[i].getAsObject())
      for (StringRef kind : {"buffer", "texture", "sampler", "count"})
        if (std::optional<int64_t> slot = entry->getInteger(kind))
          add(entry->getString("stage").value_or(""), getPlace(*entry), kind,
              *slot);
}

std::optional<unsigned> GivenSlots::find(const Twine &place,
                                         StringRef kind) const {
  auto found = slots.find({place.str(), kind.str()});
  return found == slots.end() ? std::nullopt : std::optional(found->second);
}

std::optional<unsigned> GivenSlots::find(const Resource &resource,
                                         StringRef kind) const {
  if (resource.kind == Resource::PushConstants)
    return find("push", kind);
  std::optional<unsigned> slot =
      find(Twine(resource.set) + "." + Twine(resource.binding), kind);
  if (!slot && options.hasCompilerFlag("--msl-decoration-binding"))
    return resource.binding;
  return slot;
}

unsigned GivenSlots::getCount(const Resource &resource) const {
  return find(Twine(resource.set) + "." + Twine(resource.binding), "count")
      .value_or(0);
}

unsigned GivenSlots::getArgumentBuffer(unsigned set) const {
  return find("set" + Twine(set), "buffer").value_or(set);
}

unsigned GivenSlots::getAuxiliaryBuffer(StringRef name, unsigned usual) const {
  return find(name, "buffer")
      .value_or(options.getCompilerNumber(
          ("--msl-" + name + "-buffer-index").str(), usual));
}
