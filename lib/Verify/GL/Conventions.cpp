//===- Conventions.cpp - Bind a GLSL text by its names --------------------===//
//
// A translator may change the punctuation of a name, and calls what has none
// after its id. So names are compared by their letters and digits.
//
//===----------------------------------------------------------------------===//

#include "GL/Bindings.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/Sequence.h"
#include "llvm/ADT/StringExtras.h"

#include <set>

using namespace mlir::shader::verify;
using namespace mlir::shader::verify::gl;
using llvm::StringRef;

static std::string simplify(StringRef name) {
  std::string result;
  llvm::copy_if(name, std::back_inserter(result), llvm::isAlnum);
  return result;
}

bool gl::canBind(Binding::Kind kind, const Resource &resource) {
  if (kind == Binding::Texture || kind == Binding::Image)
    return resource.hasImage() && (kind == Binding::Image) ==
                                      (resource.kind == Resource::StorageImage);
  // A block that OpenGL cannot lay out as a uniform one may become a buffer.
  return resource.isBuffer() && (kind == Binding::StorageBlock ||
                                 resource.kind != Resource::StorageBuffer);
}

std::vector<Member> gl::nameMembers(const Text &text, const Variable &variable,
                                    const Module &module, Id type) {
  // A struct of one member may stand for an inner array.
  const Variable *declared = &variable;
  for (size_t left = variable.lengths.size();
       module.get(type).opcode == spv::OpTypeArray;
       --left, type = module.get(type)[0]) {
    if (!left && declared->members.size() == 1) {
      declared = &declared->members[0];
      left = declared->lengths.size();
    }
  }
  std::vector<Member> members;
  if (module.get(type).opcode != spv::OpTypeStruct)
    return members;
  for (auto [part, member] :
       llvm::zip(module.get(type).operands, declared->members)) {
    bool isRowMajor =
        module.getDecoration(type, spv::DecorationRowMajor, members.size())
            .has_value();
    members.push_back({member.name.str(), isRowMajor && text.isES100(),
                       nameMembers(text, member, module, part)});
  }
  return members;
}

namespace {
class Matcher {
public:
  Matcher(const Text &text, const Shader &original)
      : text(text), module(original.module), interface(original.interface) {}

  Bindings run();

private:
  std::string getName(Id id) const;
  auto getResources() const {
    return llvm::concat<const Resource>(interface.resources,
                                        interface.unusedResources);
  }
  int rate(const Variable &variable, const Resource &resource) const;
  Id findResource(const Variable &variable, Binding::Kind kind) const;
  void findCombined(const Variable &variable, Binding &binding) const;
  Binding bind(const Variable &variable) const;
  void chooseIndices(std::vector<Binding> &bindings) const;
  Locations locate(Direction direction) const;

  const Text &text;
  const Module &module;
  const Interface &interface;
};
} // namespace

std::string Matcher::getName(Id id) const {
  std::string name = simplify(module.getName(id));
  return name.empty() ? std::to_string(id) : name;
}

/// Several variables may share a type, and one of two equal names gets a
/// number, so no single sign is enough.
int Matcher::rate(const Variable &variable, const Resource &resource) const {
  std::string own = getName(resource.variable), type = getName(resource.type);
  std::string name = simplify(variable.name);
  std::string block = variable.members.empty() ? name : simplify(variable.type);
  bool isTypeNamed = block == type || block == own || block == type + own;
  bool isNumbered = StringRef(variable.name).rsplit('_').first ==
                        module.getName(resource.variable) &&
                    !variable.name.empty() && llvm::isDigit(name.back());
  return 4 * (name == own) + 2 * (resource.isBuffer() && isTypeNamed) +
         isNumbered + (variable.getLayout("binding") == resource.binding);
}

Id Matcher::findResource(const Variable &variable, Binding::Kind kind) const {
  Id found = 0;
  int best = 0;
  for (const Resource &resource : getResources()) {
    int rating = canBind(kind, resource) ? rate(variable, resource) : 0;
    if (rating > best)
      std::tie(best, found) = std::pair(rating, resource.variable);
  }
  return found;
}

void Matcher::findCombined(const Variable &variable, Binding &binding) const {
  std::string name = simplify(variable.name);
  for (const Resource &image : getResources()) {
    StringRef rest = name;
    if (!canBind(Binding::Texture, image) ||
        !rest.consume_front("SPIRVCrossCombined" + getName(image.variable)))
      continue;
    if (rest == "SPIRVCrossDummySampler")
      binding.variable = image.variable;
    for (const Resource &sampler : getResources())
      if (sampler.hasSampler() && rest == getName(sampler.variable))
        std::tie(binding.variable, binding.sampler) =
            std::pair(image.variable, sampler.variable);
  }
}

Binding Matcher::bind(const Variable &variable) const {
  Binding binding = {.name = variable.getHostName().str()};
  bool isOpaque = variable.members.empty();
  if (variable.isBlock)
    binding.kind =
        variable.has("buffer") ? Binding::StorageBlock : Binding::UniformBlock;
  else if (isOpaque && variable.type.contains("sampler"))
    binding.kind = Binding::Texture;
  else if (isOpaque && variable.type.contains("image"))
    binding.kind = Binding::Image;

  if (binding.kind == Binding::Texture)
    findCombined(variable, binding);
  for (const Slot &slot : interface.uniforms)
    if (binding.kind == Binding::Uniform &&
        getName(slot.variable) == simplify(variable.name))
      binding.variable = slot.variable;
  if (!binding.variable) {
    binding.variable = findResource(variable, binding.kind);
    if (binding.kind == Binding::Uniform && variable.members.empty())
      binding.kind = Binding::Flattened;
  }
  if (binding.variable && binding.kind == Binding::Uniform)
    binding.members = nameMembers(text, variable, module,
                                  module.getPointee(binding.variable));
  return binding;
}

/// The text's bindings may have lost their sets, so one that is taken is moved.
void Matcher::chooseIndices(std::vector<Binding> &bindings) const {
  std::set<std::pair<Binding::Kind, unsigned>> taken;
  for (Binding &binding : bindings) {
    const Variable &variable =
        *text.findResource(binding.name, binding.isBlock());
    binding.index = variable.getLayout("binding").value_or(0);
    // ES has no call that moves these.
    if (binding.kind == Binding::Uniform ||
        binding.kind == Binding::Flattened ||
        (text.isES && (binding.kind == Binding::StorageBlock ||
                       binding.kind == Binding::Image)))
      continue;
    unsigned count = std::clamp(llvm::product_of(variable.lengths), 1u, 256u);
    auto isTaken = [&](unsigned i) {
      return taken.contains({binding.kind, binding.index + i});
    };
    while (llvm::any_of(llvm::seq(count), isTaken))
      ++binding.index;
    for (unsigned i = 0; i < count; ++i)
      taken.insert({binding.kind, binding.index + i});
  }
}

Locations Matcher::locate(Direction direction) const {
  // A member goes by its variable's name or by its block's, or by neither.
  Locations known;
  for (const Slot &slot :
       direction == Direction::In ? interface.inputs : interface.outputs) {
    if (slot.key.isBuiltIn())
      continue;
    Id type = module.getPointee(slot.variable);
    if (slot.arrayLength)
      type = module.getPartType(type, 0);
    known.try_emplace(getName(slot.variable), slot.key);
    if (module.get(type).opcode != spv::OpTypeStruct)
      continue;
    std::string member = simplify(module.getName(type, slot.path[0]));
    if (member.empty())
      member = "m" + std::to_string(slot.path[0]);
    for (const std::string &owner :
         {getName(slot.variable), getName(type), std::string()})
      known.try_emplace(owner + member, slot.key);
  }
  Locations locations;
  for (const Port &port : findPorts(text, direction)) {
    bool isColor = text.isFragment() && direction == Direction::Out;
    if (port.key.location < Port::unknownLocation || isColor)
      continue;
    StringRef name = StringRef(port.hostName).split('[').first, number = name;
    SlotKey key;
    if ((number.consume_front("vary_loc") ||
         number.consume_front("Location")) &&
        !number.consumeInteger(10, key.location))
      locations[name] = key;
    else if (auto found = known.find(simplify(name)); found != known.end())
      locations[name] = found->second;
  }
  return locations;
}

Bindings Matcher::run() {
  Bindings bindings = {.inputs = locate(Direction::In),
                       .outputs = locate(Direction::Out)};
  for (const Variable &variable : text.variables)
    if (variable.has("uniform") || variable.has("buffer"))
      if (Binding binding = bind(variable); binding.variable)
        bindings.resources.push_back(std::move(binding));
  chooseIndices(bindings.resources);
  bindings.resources.push_back({Binding::BaseVertex, "SPIRV_Cross_BaseVertex"});
  bindings.resources.push_back(
      {Binding::BaseInstance, "SPIRV_Cross_BaseInstance"});
  return bindings;
}

Bindings Bindings::fromConventions(const Text &text, const Shader &original) {
  return Matcher(text, original).run();
}
