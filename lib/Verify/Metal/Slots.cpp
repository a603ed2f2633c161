//===- Slots.cpp - What a host binds where --------------------------------===//

#include "Slots.h"

#include "GivenSlots.h"
#include "llvm/ADT/STLExtras.h"

using namespace mlir::shader::verify;
using namespace mlir::shader::verify::metal;
using llvm::Error;
using llvm::StringRef;

/// The buffers that a host adds: the name of each, and its usual slot.
static const std::tuple<StringRef, unsigned, Binding::Kind> auxiliaries[] = {
    {"swizzle", 30, Binding::Swizzles},
    {"buffer-size", 25, Binding::Sizes},
    {"view-mask", 24, Binding::ViewMask},
    {"dynamic-offsets", 23, Binding::DynamicOffsets},
    {"draw-index", 19, Binding::Zeros},
    {"reversed-depth-viewport", 18, Binding::ReversedViewports},
    {"record-offsets", 17, Binding::RecordOffsets}};
constexpr unsigned maxArgumentBuffers = 8;

namespace {
class SlotAssigner {
public:
  SlotAssigner(Program &program, const Source &source,
               const Interface &interface, const Options &options)
      : program(program), source(source), interface(interface),
        options(options), given(options, interface) {}

  Error run();

private:
  bool isUnsized(const Resource &resource) const;
  bool endsUnsized(unsigned set) const;
  bool goesLast(const Resource &resource) const;
  bool isInArgumentBuffer(const Resource &resource) const;
  void assign(int table, Binding binding, const Resource &resource,
              bool isGiven);
  void assignResources(bool isGiven, bool last);
  void skipUnused(unsigned usedBefore);
  Error assignHeap(uint32_t set);

  Program &program;
  const Source &source;
  const Interface &interface;
  const Options &options;
  GivenSlots given;
  std::map<int, unsigned> nextSlot;
  /// The unused resources that argument buffers keep.
  llvm::ArrayRef<Resource> keptResources;
};
} // namespace

bool SlotAssigner::isUnsized(const Resource &resource) const {
  return resource.isUnsized && !given.getCount(resource);
}

/// Whether an unsized array is in the struct of `set`. A host learns that from
/// the reflection.
bool SlotAssigner::endsUnsized(unsigned set) const {
  const Record *record =
      source.findRecord("spvDescriptorSetBuffer" + std::to_string(set));
  return record && llvm::any_of(record->members, [](const Declaration &member) {
           return member.isArray &&
                  StringRef(member.type).contains("Descriptor");
         });
}

bool SlotAssigner::goesLast(const Resource &resource) const {
  return isInArgumentBuffer(resource) &&
         (isUnsized(resource) || program.conventions.inlineBlocks.contains(
                                     Conventions::getPlace(resource)));
}

bool SlotAssigner::isInArgumentBuffer(const Resource &resource) const {
  return program.conventions.hasArgumentBuffers &&
         (resource.kind != Resource::StorageImage ||
          !program.conventions.keepsStorageImagesOut) &&
         resource.kind != Resource::PushConstants &&
         resource.set < maxArgumentBuffers &&
         (!isUnsized(resource) || endsUnsized(resource.set)) &&
         !llvm::is_contained(
             options.getCompilerValues("--msl-discrete-descriptor-set"),
             std::to_string(resource.set));
}

/// Binds one part of a resource: if `isGiven` only to a slot that the host has
/// chosen, and otherwise only to the next free one.
void SlotAssigner::assign(int table, Binding binding, const Resource &resource,
                          bool isGiven) {
  unsigned count = resource.count;
  if (isInArgumentBuffer(resource)) {
    table = resource.set;
  } else if (isUnsized(resource)) {
    table = Program::Buffers;
    count = 1;
  }
  std::optional<unsigned> slot =
      given.find(resource, binding.kind == Binding::Texture   ? "texture"
                           : binding.kind == Binding::Sampler ? "sampler"
                                                              : "buffer");
  // The binding number can be the slot of only one part in each table.
  if (slot == resource.binding && resource.hasImage() &&
      binding.kind != Binding::Texture && table != Program::Samplers &&
      options.hasCompilerFlag("--msl-decoration-binding"))
    slot.reset();
  if (slot.has_value() != isGiven)
    return;
  for (unsigned &next = nextSlot[table]; !slot; ++next) {
    auto taken = program.bindings.lower_bound({table, next});
    if (taken == program.bindings.end() ||
        taken->first >= std::pair(table, next + count)) {
      slot = next;
      next += count - 1;
    }
  }
  if (isUnsized(resource) && table == Program::Buffers)
    binding = {Binding::Descriptors, binding.resource, 0, binding.kind,
               binding.heapImage};
  for (; binding.element < count; ++binding.element)
    program.bindings[{table, *slot + binding.element}] = binding;
}

/// Passes over the ids of the unused resources that an argument buffer keeps.
void SlotAssigner::skipUnused(unsigned usedBefore) {
  for (const Resource &resource : keptResources)
    if (resource.owner == usedBefore && isInArgumentBuffer(resource))
      nextSlot[resource.set] +=
          resource.count *
          (resource.kind == Resource::CombinedImageSampler ? 2 : 1);
}

void SlotAssigner::assignResources(bool isGiven, bool last) {
  bool emulatesAtomics =
      !StringRef(source.text).contains(".atomic_") ||
      StringRef(source.text).contains("spvImage2DAtomicCoord");
  for (unsigned index = 0; index < interface.resources.size(); ++index) {
    const Resource &resource = interface.resources[index];
    if (!isGiven && !last)
      skipUnused(index);
    if (goesLast(resource) != last || resource.isInHeap())
      continue;
    bool sharesSlot = resource.owner != index && resource.count == 1 &&
                      resource.kind == interface.resources[resource.owner].kind;
    if (sharesSlot || (resource.kind == Resource::SubpassInput &&
                       options.hasCompilerFlag("--msl-framebuffer-fetch")))
      continue;
    if (resource.hasImage())
      assign(Program::Textures, {Binding::Texture, index}, resource, isGiven);
    if (resource.hasSampler() && !program.conventions.constantSamplers.contains(
                                     Conventions::getPlace(resource)))
      assign(Program::Samplers, {Binding::Sampler, index}, resource, isGiven);
    if (resource.isBuffer() || (resource.isAtomic && emulatesAtomics))
      assign(Program::Buffers, {Binding::Contents, index}, resource, isGiven);
    if (resource.kind == Resource::AccelerationStructure)
      assign(Program::Buffers, {Binding::Scene, index}, resource, isGiven);
  }
}

/// All the views of a heap share one buffer, so each descriptor must serve them
/// all.
Error SlotAssigner::assignHeap(uint32_t set) {
  llvm::SmallVector<unsigned> views;
  for (auto [index, resource] : llvm::enumerate(interface.resources))
    if (resource.set == set && (resource.owner == index || resource.hasImage()))
      views.push_back(index);
  if (views.empty())
    return Error::success();
  llvm::partition(views, [&](unsigned view) {
    return interface.resources[view].isBuffer();
  });
  const Resource &first = interface.resources[views[0]];
  Binding binding = {first.isBuffer()     ? Binding::Contents
                     : first.hasImage()   ? Binding::Texture
                     : first.hasSampler() ? Binding::Sampler
                                          : Binding::Scene,
                     views[0]};
  if (views.size() == 2 && first.isBuffer() &&
      interface.resources[views[1]].hasImage())
    binding.heapImage = views[1];
  else if (views.size() > 1)
    return makeError(
        "a heap is run with buffers and one type of image at most");
  assign(Program::Buffers, binding, first, /*isGiven=*/false);
  return Error::success();
}

Error SlotAssigner::run() {
  if (options.hasCompilerFlag("--msl-force-active-argument-buffer-resources"))
    keptResources = interface.unusedResources;
  for (const Resource &resource :
       llvm::concat<const Resource>(interface.resources, keptResources)) {
    if (!isInArgumentBuffer(resource))
      continue;
    unsigned slot = given.getArgumentBuffer(resource.set);
    program.argumentBuffers[slot] = resource.set;
    nextSlot[Program::Buffers] =
        std::max(nextSlot[Program::Buffers], resource.set + 1);
    program.bindings[{Program::Buffers, slot}] = {Binding::Zeros};
  }
  for (bool isGiven : {true, false})
    for (bool last : {false, true})
      assignResources(isGiven, last);
  for (uint32_t set : {resourceHeapSet, samplerHeapSet})
    if (Error error = assignHeap(set))
      return error;
  for (auto [index, buffer] : llvm::enumerate(program.vertexLayout.buffers))
    program.bindings.insert(
        {{Program::Buffers, buffer.slot},
         {Binding::Contents, unsigned(interface.resources.size()),
          unsigned(index)}});
  for (auto [name, slot, kind] : auxiliaries)
    if (kind != Binding::RecordOffsets || interface.tracesRays())
      program.bindings.insert(
          {{Program::Buffers, given.getAuxiliaryBuffer(name, slot)}, {kind}});
  if (interface.isPlain() && !program.capturesVertices)
    return Error::success();
  // The buffers that a stage lacks may leave their slots to those that it has.
  for (auto [index, buffer] : llvm::enumerate(stageBuffers))
    if (llvm::is_contained(source.tokens, buffer.name))
      program.bindings.insert(
          {{Program::Buffers,
            given.getAuxiliaryBuffer(buffer.flag, buffer.slot)},
           {Binding::Stage, 0, unsigned(index)}});
  return Error::success();
}

Error metal::assignSlots(Program &program, const Source &source,
                         const Interface &interface, const Options &options) {
  return SlotAssigner(program, source, interface, options).run();
}

bool metal::suits(StringRef type, const ImageType &image) {
  while (type.consume_front("array<") || type.consume_front("spvArray<"))
    ;
  auto [kind, texel] = type.split('<');
  bool isDepth = kind.consume_front("depth");
  if (!isDepth && !kind.consume_front("texture"))
    return true;
  bool isFloat = texel.starts_with("float") || texel.starts_with("half");
  bool isFlat = kind.starts_with("2d");
  bool hasDimension = image.dim == spv::Dim1D ? kind.starts_with("1d") || isFlat
                      : image.dim == spv::Dim3D ? kind == "3d"
                      : image.dim == spv::DimCube
                          ? kind.starts_with("cube") || kind == "2d_array"
                      : image.dim == spv::DimBuffer
                          ? kind == "_buffer" || isFlat
                          : isFlat;
  bool mayAddLayers =
      image.dim == spv::DimCube || image.dim == spv::DimSubpassData;
  return hasDimension && isFloat == image.texel.isFloat() &&
         kind.contains("_ms") == image.isMultisampled &&
         (kind.ends_with("_array") == image.isArrayed ||
          (mayAddLayers && !image.isArrayed));
}
