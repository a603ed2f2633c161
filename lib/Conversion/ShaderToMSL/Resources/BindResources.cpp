//===- BindResources.cpp - Choose Metal indices ---------------------------===//

#include "Lowering.h"
#include "Ops/Sharing.h"
#include "ShaderDialect/Dialect/Shader/Describe.h"
#include <map>

namespace mlir::shader::msl {
#define GEN_PASS_DEF_BINDRESOURCESPASS
#include "ShaderDialect/Conversion/ShaderToMSL/Passes.h.inc"
} // namespace mlir::shader::msl

using namespace mlir;
using namespace mlir::shader;
using namespace mlir::shader::msl;

/// Whether two resources of an argument buffer can be views of the same ids.
static bool mayShareIds(ResourceOp a, ResourceOp b) {
  // An image and its sampler are two handles, even as parts of one descriptor.
  auto isPair = [](ResourceOp image, ResourceOp sampler) {
    return isa<ImageType>(image.getType()) &&
           isa<SamplerType>(sampler.getType());
  };
  return a.getBinding() && a.getBinding() == b.getBinding() && !isPair(a, b) &&
         !isPair(b, a);
}

namespace {
/// One of Metal's tables of indices, or the ids of an argument buffer.
class IndexTable {
public:
  IndexTable(SlotKind kind = SlotKind::Id, uint32_t size = 500000)
      : kind(kind), size(size) {}

  void claim(Lowering &lowering, ResourceOp owner, uint64_t first,
             uint32_t count) {
    if (first + count > size) {
      lowering.refuse(owner.getLoc())
          << describe(owner) << " needs " << stringifySlotKind(kind)
          << " index " << first + count - 1 << ", but Metal's last is "
          << size - 1;
      return;
    }
    const Range *other = findOverlap(first, count);
    if (!other) {
      ranges.try_emplace(first, Range{uint32_t(first), count, {owner}});
      return;
    }
    ResourceOp rival = other->owners.front();
    if (kind == SlotKind::Id && other->first == first) {
      const auto *found = llvm::find_if(other->owners, [&](ResourceOp view) {
        return view == owner || !mayShareIds(view, owner);
      });
      if (found == other->owners.end()) {
        Range &shared = ranges[first];
        shared.count = std::max(count, shared.count);
        // The last of each kind speaks for the others.
        llvm::erase_if(shared.owners, [&](ResourceOp view) {
          return view != rival &&
                 view.getType().getTypeID() == owner.getType().getTypeID();
        });
        return shared.owners.push_back(owner);
      }
      rival = *found;
    }
    lowering.refuse(owner.getLoc())
        << describe(owner) << " and "
        << (rival != owner ? describe(rival)
            : isa<SampledImageType>(stripArrays(owner.getType()))
                ? "its sampler"
                : "its buffer")
        << " both need " << stringifySlotKind(kind) << " index "
        << std::max<uint64_t>(first, other->first);
  }

  /// Keeps `id` free for the table that the map has as `binding`. It must
  /// follow every claim of a given index.
  void reserve(Lowering &lowering, uint32_t binding, uint32_t id) {
    const Range *other = findOverlap(id, 1);
    ResourceOp rival =
        other && !other->owners.empty() ? other->owners.front() : nullptr;
    // Padding stands in for a table until the shader turns out to need it.
    if (rival && rival.getBinding() == binding)
      return;
    StringRef table = binding == Binding::kSwizzles
                          ? "the table of swizzles"
                          : "the table of buffer sizes";
    if (other)
      lowering.refuse(rival ? rival.getLoc()
                            : lowering.getEntryFunction().getLoc())
          << (rival ? describe(rival) : "another table") << " and " << table
          << " both need id index " << id;
    else if (id >= size)
      lowering.refuse(lowering.getEntryFunction().getLoc())
          << table << " needs id index " << id << ", but Metal's last is "
          << size - 1;
    ranges.try_emplace(id, Range{id, 1, {}});
  }

  uint32_t claimNext(Lowering &lowering, ResourceOp owner, uint32_t count) {
    while (const Range *taken = findOverlap(next, count))
      next = taken->first + taken->count;
    claim(lowering, owner, next, count);
    return std::exchange(next, next + count);
  }

  void skipToEnd() {
    if (!ranges.empty())
      next = ranges.rbegin()->second.first + ranges.rbegin()->second.count;
  }

  uint32_t next = 0;

private:
  struct Range {
    uint32_t first, count;
    /// Several are views of each other; a table has none.
    SmallVector<ResourceOp, 1> owners;
  };
  const Range *findOverlap(uint64_t first, uint32_t count) const {
    auto after = ranges.lower_bound(first + count);
    if (after == ranges.begin())
      return nullptr;
    const Range &before = std::prev(after)->second;
    return before.first + before.count > first ? &before : nullptr;
  }

  SlotKind kind;
  uint32_t size;
  std::map<uint64_t, Range> ranges;
};

enum IndexKind { Buffer, Texture, Sampler, SamplerBuffer, KindCount };

/// The indices that one resource needs.
struct Request {
  ResourceOp resource;
  std::optional<uint32_t> argumentBuffer;
  uint32_t counts[KindCount] = {};
  std::optional<uint32_t> indices[KindCount];
  /// An earlier buffer with the same binding, whose index this one shares.
  std::optional<size_t> alias;
  /// It or an alias is an unsized array whose descriptors need sizes.
  bool isRich = false;
  /// Each turn's indices follow all those that are taken by then.
  enum Turn { First, EndOfSet, ResourceHeap, SamplerHeap } turn = First;
};

class Binder {
public:
  explicit Binder(Lowering &lowering)
      : lowering(lowering), options(lowering.options) {}
  void run();

private:
  std::optional<uint32_t> getArgumentBuffer(ResourceOp resource) const;
  void sizeArrays();
  void chooseUnsizedMembers(const AddressMap &addresses);
  void request(ResourceOp resource, ArrayRef<AddressOfOp> addresses);
  void applyGivenIndices(Request &request);
  void finish(Request &request);
  IndexTable &getTable(const Request &request, unsigned kind);

  Lowering &lowering;
  DenseSet<Operation *> emulatedImages;
  /// The sets whose unsized array is in their argument buffer.
  llvm::SmallDenseSet<uint32_t> openSets;
  const Options &options;
  SmallVector<Request, 8> requests;
  llvm::SmallDenseMap<std::tuple<DescriptorPlace, unsigned, uint32_t, unsigned>,
                      size_t, 8>
      buffersByBinding;
  IndexTable buffers{SlotKind::Buffer, 31}, textures{SlotKind::Texture, 128},
      samplers{SlotKind::Sampler, 16};
  std::map<uint32_t, IndexTable> argumentBuffers;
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
  // On iOS only the second tier can write to a texture in an argument buffer.
  bool mayBeWritten = isStorageImage(resource.getImage());
  if (!lowering.isInArgumentBuffer(set) || resource.getHeap() ||
      resource.getSpace() == Space::PushConstant ||
      (isUnsized(resource.getType()) && !openSets.contains(set)) ||
      (mayBeWritten && options.ios && options.argumentBufferTier != 1))
    return std::nullopt;
  return set;
}

static bool asksForLength(ArrayRef<AddressOfOp> addresses) {
  return llvm::any_of(addresses, [](AddressOfOp address) {
    return llvm::any_of(address->getUsers(), llvm::IsaPred<ArrayLengthOp>);
  });
}

/// Gives each unsized array the count that the binding map has for it.
void Binder::sizeArrays() {
  bool changed = false;
  for (ResourceOp resource : lowering.getModule().getOps<ResourceOp>()) {
    if (!isUnsized(resource.getType()) || !resource.getBinding())
      continue;
    const Binding *given = lowering.findBinding(resource.getSet().value_or(0),
                                                *resource.getBinding());
    if (!given || !given->count)
      continue;
    resource.setType(
        ArrayType::get(getPartType(resource.getType(), 0), given->count));
    changed = true;
  }
  if (changed)
    lowering.check(propagateTypes(lowering));
}

/// A struct has room for one unsized member, at its end. That rules out two
/// bindings, a combined image and sampler, a table after it, and the guards,
/// which need its size.
void Binder::chooseUnsizedMembers(const AddressMap &addresses) {
  if (!options.argumentBuffers || options.guardsIndices ||
      options.swizzleSamples)
    return;
  llvm::SmallDenseMap<uint32_t, std::optional<uint32_t>> bindings;
  llvm::SmallDenseSet<uint32_t> closed;
  bool asksForLengths = llvm::any_of(
      collectOps<ArrayLengthOp>(lowering.getModule()), [](ArrayLengthOp op) {
        auto element = op.getBuffer().getDefiningOp<ElementOp>();
        return !element || !isUnsized(getPointee(element.getBase()));
      });
  for (ResourceOp resource : lowering.getModule().getOps<ResourceOp>()) {
    uint32_t set = resource.getSet().value_or(0);
    if (!addresses.contains(resource.getSymNameAttr()) || resource.getHeap())
      continue;
    if (isUnsized(resource.getType())
            ? isa<SampledImageType>(stripArrays(resource.getType())) ||
                  bindings.try_emplace(set, resource.getBinding())
                          .first->second != resource.getBinding()
            : asksForLengths && resource.getSpace() == Space::Storage)
      closed.insert(set);
  }
  for (uint32_t set : llvm::make_first_range(bindings))
    if (!closed.contains(set))
      openSets.insert(set);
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
  const Descriptor &descriptor = lowering.getDescriptor(resource);
  bool takesSampler = (isa<SamplerType>(type) || isCombined) &&
                      descriptor.constantSampler.empty();
  if (HeapViewAttr view = resource.getHeapAttr())
    request.turn = view.getHeap() == Heap::Samplers ? Request::SamplerHeap
                                                    : Request::ResourceHeap;
  else if (request.argumentBuffer && (!count || descriptor.isInline))
    request.turn = Request::EndOfSet;
  if (isa<SamplerType>(type) && !takesSampler) {
    request.argumentBuffer.reset();
    return;
  }
  if (!count && !request.argumentBuffer) {
    request.counts[Buffer] = 1;
    request.counts[SamplerBuffer] = isCombined && takesSampler;
  } else {
    count = std::max(count, 1u);
    request.counts[Texture] = image || isCombined ? count : 0;
    request.counts[Sampler] = takesSampler ? count : 0;
    request.counts[Buffer] = request.counts[Texture] || takesSampler
                                 ? emulatedImages.contains(resource)
                                 : count;
  }
  if (asksForLength(addresses))
    resource->setAttr(MSLDialect::kMentioned,
                      UnitAttr::get(resource.getContext()));
  request.isRich = isUnsized(resource.getType()) &&
                   options.hasRichDescriptors() &&
                   (resource.getSpace() == Space::Storage ||
                    request.turn == Request::ResourceHeap);
  // Buffers of one binding share their indices, as do unsized arrays, unless
  // only one is in the argument buffer.
  std::optional<DescriptorPlace> place = getDescriptorPlace(resource);
  bool isOpenEnd = isUnsized(resource.getType()) && !isCombined;
  if ((!isa<StructType>(type) && !isOpenEnd) || isLooseUniform || !place)
    return;
  auto [first, isNew] = buffersByBinding.try_emplace(
      {*place, isOpenEnd ? 0 : unsigned(resource.getSpace()) + 1,
       isUnsized(resource.getType()) ? 0 : count,
       request.argumentBuffer.has_value()},
      requests.size() - 1);
  if (isNew)
    return;
  request.alias = first->second;
  requests[first->second].isRich |= request.isRich;
}

IndexTable &Binder::getTable(const Request &request, unsigned kind) {
  if (request.argumentBuffer)
    return argumentBuffers[*request.argumentBuffer];
  return kind == Texture ? textures : kind == Sampler ? samplers : buffers;
}

void Binder::applyGivenIndices(Request &request) {
  ResourceOp resource = request.resource;
  const Binding *given =
      resource.getHeap()
          ? nullptr
          : lowering.findBinding(resource.getSpace() == Space::PushConstant
                                     ? Binding::kPushConstants
                                     : resource.getSet().value_or(0),
                                 resource.getBinding().value_or(0));
  std::optional<uint32_t> wanted[KindCount];
  if (given) {
    wanted[Buffer] = given->buffer;
    wanted[Texture] = given->texture;
    wanted[Sampler] = wanted[SamplerBuffer] = given->sampler;
  } else if (resource.getHeap()) {
    uint32_t index = request.turn == Request::SamplerHeap
                         ? options.samplerHeapBuffer
                         : options.resourceHeapBuffer;
    if (index != Settings::kUnstated)
      wanted[Buffer] = index;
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
  if (given && given->texture && !given->buffer && request.counts[Buffer] &&
      isUnsized(resource.getType()))
    lowering.refuse(resource.getLoc())
        << describe(resource)
        << " is an unsized array, and so a buffer; give it a buffer index, or "
           "a count";
  else if (missesAll)
    lowering.refuse(resource.getLoc())
        << describe(resource)
        << " is given only indices of a kind that it does not take";
}

void Binder::finish(Request &request) {
  std::optional<uint32_t> *indices = request.indices;
  for (unsigned kind : {Texture, Sampler, Buffer, SamplerBuffer}) {
    if (!request.counts[kind] || indices[kind] || lowering.hasRefused())
      continue;
    IndexTable &table = getTable(request, kind);
    if (request.alias) {
      indices[kind] = *llvm::max_element(requests[*request.alias].indices);
      continue;
    }
    if (request.turn != Request::First)
      table.skipToEnd();
    indices[kind] =
        table.claimNext(lowering, request.resource, request.counts[kind]);
  }
  setAttr(request.resource, MSLDialect::kSlots,
          SlotsAttr::get(
              request.resource.getContext(), indices[Buffer], indices[Texture],
              indices[Sampler], indices[SamplerBuffer], request.argumentBuffer,
              {}, (request.alias ? requests[*request.alias] : request).isRich));
}

void Binder::run() {
  ModuleOp module = lowering.getModule();
  if (!options.bindings.empty())
    sizeArrays();
  AddressMap addresses = collectAddresses(module);
  layOutHeaps(lowering, addresses);
  chooseUnsizedMembers(addresses);
  emulatedImages = chooseEmulatedImages(lowering, addresses);
  // Unused inputs still take their place in a record.
  bool readsRecords = lowering.getStage() == Stage::TessControl ||
                      lowering.getStage() == Stage::TessEval ||
                      lowering.getStage() == Stage::Geometry;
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
    if (!request.alias)
      applyGivenIndices(request);
  }
  for (auto &[set, ids] : argumentBuffers)
    for (uint32_t table : {Binding::kSwizzles, Binding::kBufferSizes})
      if (const Binding *given = lowering.findBinding(set, table);
          given && given->buffer)
        ids.reserve(lowering, table, *given->buffer);
  for (Request::Turn turn : {Request::First, Request::EndOfSet,
                             Request::ResourceHeap, Request::SamplerHeap})
    for (Request &request : requests)
      if (request.turn == turn)
        finish(request);
  nameInterface(module);
}

namespace {
struct BindResources
    : LoweringPass<msl::impl::BindResourcesPassBase<BindResources>> {
  void runOn(Lowering &lowering) override { Binder(lowering).run(); }
};
} // namespace
