//===- BindResources.cpp - Choose Metal indices ---------------------------===//

#include "Lowering.h"
#include "ShaderDialect/Dialect/Shader/Describe.h"
#include <map>

namespace mlir::shader::msl {
#define GEN_PASS_DEF_BINDRESOURCESPASS
#include "ShaderDialect/Conversion/ShaderToMSL/Passes.h.inc"
} // namespace mlir::shader::msl

using namespace mlir;
using namespace mlir::shader;
using namespace mlir::shader::msl;

namespace {
/// One of Metal's tables of indices, or the ids of an argument buffer.
class Table {
public:
  Table(StringRef name = "id", uint32_t size = 500000)
      : name(name), size(size) {}

  void claim(Lowering &lowering, ResourceOp owner, uint64_t first,
             uint32_t count) {
    if (first + count > size) {
      lowering.refuse(owner.getLoc())
          << describe(owner) << " needs " << name << " index "
          << first + count - 1 << ", but Metal's last is " << size - 1;
      return;
    }
    if (const Range *other = findOverlap(first, count))
      lowering.refuse(owner.getLoc())
          << describe(owner) << " and " << describe(ResourceOp(other->owner))
          << " both need " << name << " index "
          << std::max<uint64_t>(first, other->first);
    ranges.try_emplace(first, Range{uint32_t(first), count, owner});
  }

  uint32_t claimNext(Lowering &lowering, ResourceOp owner, uint32_t count) {
    while (const Range *taken = findOverlap(next, count))
      next = taken->first + taken->count;
    claim(lowering, owner, next, count);
    return std::exchange(next, next + count);
  }

  uint32_t next = 0;

private:
  struct Range {
    uint32_t first, count;
    ResourceOp owner;
  };
  const Range *findOverlap(uint64_t first, uint32_t count) const {
    auto after = ranges.lower_bound(first + count);
    if (after == ranges.begin())
      return nullptr;
    const Range &before = std::prev(after)->second;
    return before.first + before.count > first ? &before : nullptr;
  }

  StringRef name;
  uint32_t size;
  std::map<uint64_t, Range> ranges;
};

enum Kind { Buffer, Texture, Sampler, SamplerBuffer, KindCount };

/// The indices that one resource needs.
struct Request {
  ResourceOp resource;
  std::optional<uint32_t> argumentBuffer;
  uint32_t counts[KindCount] = {};
  std::optional<uint32_t> indices[KindCount];
  /// An earlier buffer with the same binding, whose index this one shares.
  std::optional<size_t> alias;
};

class Binder {
public:
  explicit Binder(Lowering &lowering)
      : lowering(lowering), options(lowering.options) {}
  void run();

private:
  std::optional<uint32_t> getArgumentBuffer(ResourceOp resource) const;
  void request(ResourceOp resource, ArrayRef<AddressOfOp> addresses);
  void applyGivenIndices(Request &request);
  Table &getTable(const Request &request, unsigned kind);

  Lowering &lowering;
  DenseSet<Operation *> emulatedImages;
  const Options &options;
  SmallVector<Request, 8> requests;
  llvm::SmallDenseMap<std::tuple<uint32_t, uint32_t, unsigned>, size_t, 8>
      buffersByBinding;
  Table buffers{"buffer", 31}, textures{"texture", 128},
      samplers{"sampler", 16};
  std::map<uint32_t, Table> argumentBuffers;
};
} // namespace

uint32_t msl::getDescriptorCount(Lowering &lowering, Type type, Location loc) {
  auto array = dyn_cast<ArrayType>(type);
  if (!array)
    return 1;
  if (isa<ArrayType>(array.getElementType()))
    lowering.refuse(loc) << "Metal has no arrays of arrays of resources";
  if (!array.getCountSymbol())
    return array.getCount();
  uint64_t count = lowering.getDefault(array.getCountSymbol());
  if (count && count <= UINT32_MAX)
    return count;
  lowering.refuse(loc) << "the length of an array of resources must be known "
                          "to give it indices; bake it with --spec-constant";
  return 1;
}

uint32_t msl::getArgumentBufferIndex(Lowering &lowering, uint32_t set) {
  const Binding *given = lowering.findBinding(Binding::kArgumentBuffer, set);
  return given ? given->buffer.value_or(set) : set;
}

std::optional<uint32_t> Binder::getArgumentBuffer(ResourceOp resource) const {
  uint32_t set = resource.getSet().value_or(0);
  auto array = dyn_cast<ArrayType>(resource.getType());
  if (!lowering.isInArgumentBuffer(set) ||
      resource.getSpace() == Space::PushConstant ||
      (array && array.isRuntime()))
    return std::nullopt;
  return set;
}

static bool leadsToAtomics(Operation *pointer) {
  return llvm::any_of(pointer->getUsers(), [](Operation *user) {
    return isa<TexelPointerOp>(user) ||
           (isa<ElementOp>(user) && leadsToAtomics(user));
  });
}

/// The images whose atomics go through a buffer.
static DenseSet<Operation *> chooseEmulatedImages(Lowering &lowering,
                                                  const AddressMap &addresses) {
  DenseSet<Operation *> emulated;
  std::optional<DenseSet<Operation *>> aliased;
  for (auto resource : lowering.getModule().getOps<ResourceOp>()) {
    if (!isa<ImageType>(stripArrays(resource.getType())))
      continue;
    auto uses = addresses.lookup(resource.getSymNameAttr());
    if (llvm::none_of(uses, leadsToAtomics))
      continue;
    if (!aliased)
      aliased = findAliasedImages(lowering.getModule());
    if (canEmulateAtomics(resource, uses) && !aliased->contains(resource))
      emulated.insert(resource);
    else if (!lowering.options.version)
      lowering.require(Feature::ImageAtomics, resource.getLoc());
  }
  // If one image raises the version for its atomics, no other needs a buffer.
  if (lowering.targets(Feature::ImageAtomics))
    emulated.clear();
  return emulated;
}

void Binder::request(ResourceOp resource, ArrayRef<AddressOfOp> addresses) {
  Request &request = requests.emplace_back();
  request.resource = resource;
  Type type = stripArrays(resource.getType());
  auto image = dyn_cast<ImageType>(type);
  if (image && image.getDim() == Dim::Subpass && options.framebufferFetch)
    return;
  request.argumentBuffer = getArgumentBuffer(resource);
  bool isLooseUniform = resource.getSpace() == Space::Handle && !isHandle(type);
  uint32_t count =
      isLooseUniform
          ? 1
          : getDescriptorCount(lowering, resource.getType(), resource.getLoc());
  bool isCombined = isa<SampledImageType>(type);
  if (!count) {
    request.counts[Buffer] = 1;
    request.counts[SamplerBuffer] = isCombined;
    return;
  }
  request.counts[Texture] = image || isCombined ? count : 0;
  request.counts[Sampler] = isa<SamplerType>(type) || isCombined ? count : 0;
  if (request.counts[Texture] || request.counts[Sampler]) {
    request.counts[Buffer] = emulatedImages.contains(resource);
    return;
  }
  request.counts[Buffer] = count;
  if (llvm::any_of(addresses, [](AddressOfOp address) {
        return llvm::any_of(address->getUsers(), llvm::IsaPred<ArrayLengthOp>);
      }))
    resource->setAttr(MSLDialect::kMentioned,
                      UnitAttr::get(resource.getContext()));
  if (!isa<StructType>(resource.getType()) || !resource.getBinding())
    return;
  auto [first, isNew] = buffersByBinding.try_emplace(
      {resource.getSet().value_or(0), *resource.getBinding(),
       unsigned(resource.getSpace())},
      requests.size() - 1);
  if (!isNew) {
    request.alias = first->second;
    request.counts[Buffer] = 0;
  }
}

Table &Binder::getTable(const Request &request, unsigned kind) {
  if (request.argumentBuffer)
    return argumentBuffers[*request.argumentBuffer];
  return kind == Texture ? textures : kind == Sampler ? samplers : buffers;
}

void Binder::applyGivenIndices(Request &request) {
  ResourceOp resource = request.resource;
  const Binding *given =
      lowering.findBinding(resource.getSpace() == Space::PushConstant
                               ? Binding::kPushConstants
                               : resource.getSet().value_or(0),
                           resource.getBinding().value_or(0));
  std::optional<uint32_t> wanted[KindCount];
  if (given) {
    wanted[Buffer] = given->buffer;
    wanted[Texture] = given->texture;
    wanted[Sampler] = wanted[SamplerBuffer] = given->sampler;
  } else if (options.decorationBinding) {
    // A second index in the same table cannot be the binding too.
    wanted[Texture] = resource.getBinding();
    if (!request.argumentBuffer || !request.counts[Texture])
      wanted[Buffer] = wanted[Sampler] = resource.getBinding();
  }
  bool missesAll = given && llvm::any_of(request.counts, llvm::identity());
  for (unsigned kind : llvm::seq<unsigned>(KindCount)) {
    if (!request.counts[kind] || !wanted[kind])
      continue;
    missesAll = false;
    request.indices[kind] = wanted[kind];
    getTable(request, kind)
        .claim(lowering, resource, *wanted[kind], request.counts[kind]);
  }
  if (missesAll)
    lowering.refuse(resource.getLoc())
        << describe(resource)
        << " is given only indices of a kind that it does not take";
}

void Binder::run() {
  ModuleOp module = lowering.getModule();
  AddressMap addresses = collectAddresses(module);
  emulatedImages = chooseEmulatedImages(lowering, addresses);
  // Unused inputs still take their place in a record.
  bool readsRecords = lowering.getStage() == Stage::TessControl ||
                      lowering.getStage() == Stage::TessEval;
  for (Operation &op : llvm::make_early_inc_range(*module.getBody())) {
    if (auto port = dyn_cast<InterfaceOp>(op)) {
      bool mayGo = port.getSpace() == Space::Input
                       ? !readsRecords
                       : lowering.getStage() == Stage::Fragment &&
                             !port.getInitializerAttr();
      bool isMentioned = addresses.contains(port.getSymNameAttr());
      if (mayGo && !isMentioned)
        lowering.erase(port);
      else if (readsRecords && isMentioned)
        port->setAttr(MSLDialect::kMentioned, UnitAttr::get(port.getContext()));
    } else if (auto resource = dyn_cast<ResourceOp>(op)) {
      auto uses = addresses.find(resource.getSymNameAttr());
      if (uses != addresses.end())
        request(resource, uses->second);
      else if ((options.forceActiveResources || options.padArgumentBuffers) &&
               getArgumentBuffer(resource))
        request(resource, {});
      else
        lowering.erase(resource);
    }
  }

  for (Request &request : requests) {
    if (request.argumentBuffer &&
        argumentBuffers.try_emplace(*request.argumentBuffer).second) {
      uint32_t index =
          getArgumentBufferIndex(lowering, *request.argumentBuffer);
      buffers.claim(lowering, request.resource, index, 1);
      buffers.next = std::max(buffers.next, *request.argumentBuffer + 1);
    }
    applyGivenIndices(request);
  }
  for (Request &request : requests) {
    std::optional<uint32_t> *indices = request.indices;
    for (unsigned kind : {Texture, Sampler, Buffer, SamplerBuffer})
      if (request.counts[kind] && !indices[kind] && !lowering.hasRefused())
        indices[kind] =
            getTable(request, kind)
                .claimNext(lowering, request.resource, request.counts[kind]);
    if (request.alias)
      indices[Buffer] = requests[*request.alias].indices[Buffer];
    setAttr(request.resource, MSLDialect::kSlots,
            SlotsAttr::get(module.getContext(), indices[Buffer],
                           indices[Texture], indices[Sampler],
                           indices[SamplerBuffer], request.argumentBuffer, {}));
  }
  nameInterface(module);
}

namespace {
struct BindResources
    : LoweringPass<msl::impl::BindResourcesPassBase<BindResources>> {
  void runOn(Lowering &lowering) override { Binder(lowering).run(); }
};
} // namespace
