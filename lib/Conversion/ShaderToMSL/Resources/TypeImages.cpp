//===- TypeImages.cpp - Depth and access from use -------------------------===//
//
// Metal's texture types say whether they hold depth and how they are accessed.
//
//===----------------------------------------------------------------------===//

#include "Lowering.h"
#include "Ops/Sharing.h"
#include "ShaderDialect/Dialect/Shader/Analysis/Queries.h"

namespace mlir::shader::msl {
#define GEN_PASS_DEF_TYPEIMAGESPASS
#include "ShaderDialect/Conversion/ShaderToMSL/Passes.h.inc"
} // namespace mlir::shader::msl

using namespace mlir;
using namespace mlir::shader;
using namespace mlir::shader::msl;

namespace {
struct Usage {
  bool compares = false, reads = false, writes = false;
};

/// Follows images to their uses, through each parameter only once.
class UsageFinder {
public:
  explicit UsageFinder(const Program &program) : program(program) {}

  Usage find(ArrayRef<Value> roots);

private:
  Usage findForParameter(Value parameter) {
    if (auto known = parameters.find(parameter); known != parameters.end())
      return known->second;
    Usage usage = find(parameter);
    return parameters[parameter] = usage;
  }

  const Program &program;
  DenseMap<Value, Usage> parameters;
};
} // namespace

Usage UsageFinder::find(ArrayRef<Value> roots) {
  Usage usage;
  llvm::SmallSetVector<Value, 16> values(roots.begin(), roots.end());
  // NOLINTNEXTLINE(modernize-loop-convert): the list grows.
  for (size_t i = 0; i < values.size(); ++i) {
    for (OpOperand &use : Value(values[i]).getUses()) {
      TypeSwitch<Operation *>(use.getOwner())
          .Case<LoadOp, ElementOp, CombineOp, ExtractOp, SelectOp, VarOp,
                ConstructOp>([&](auto op) { values.insert(op.getResult()); })
          .Case<SampleOp, GatherOp>(
              [&](auto op) { usage.compares |= bool(op.getReference()); })
          .Case([&](CallOp call) {
            Usage inner = findForParameter(
                program.getCallee(call).getArgument(use.getOperandNumber()));
            usage.compares |= inner.compares;
            usage.reads |= inner.reads;
            usage.writes |= inner.writes;
          })
          .Case([&](StoreOp store) {
            values.insert(getRootPointer(store.getPointer()));
          })
          .Case([&](ImageLoadOp) { usage.reads = true; })
          .Case([&](ImageStoreOp) { usage.writes = true; })
          .Case([&](TexelPointerOp texel) {
            if (!texel->use_empty())
              usage.reads = usage.writes = true;
          });
    }
  }
  return usage;
}

static ImageFlags chooseFlags(ImageType image, Usage usage) {
  ImageFlags flags =
      image.getFlags() & (ImageFlags::Arrayed | ImageFlags::Multisampled);
  if (image.getDim() == Dim::Subpass)
    return flags;
  if (image.has(ImageFlags::Storage))
    return flags | ImageFlags::Storage |
           (!usage.writes  ? ImageFlags::ReadOnly
            : !usage.reads ? ImageFlags::WriteOnly
                           : ImageFlags::None);
  bool canBeDepth = image.getElementType().isF32() &&
                    (image.getDim() == Dim::D2 || image.getDim() == Dim::Cube);
  bool saysDepth =
      image.has(ImageFlags::Depth) && image.getFormat() == ImageFormat::Unknown;
  return canBeDepth && (usage.compares || saysDepth) ? flags | ImageFlags::Depth
                                                     : flags;
}

static void typeImagesByUse(Lowering &lowering) {
  ModuleOp module = lowering.getModule();
  AddressMap addresses = collectAddresses(module);
  UsageFinder finder(lowering);
  auto getUsage = [&](ResourceOp resource) {
    return finder.find(
        llvm::to_vector_of<Value>(addresses[resource.getSymNameAttr()]));
  };
  // What is written through one of these needs a fence before another is read,
  // and only a writable texture has fences.
  DenseSet<Operation *> aliased = findAliasedImages(module);
  bool writesAliased = llvm::any_of(aliased, [&](Operation *image) {
    return getUsage(cast<ResourceOp>(image)).writes;
  });

  bool changed = false;
  for (ResourceOp resource : module.getOps<ResourceOp>()) {
    ImageType image = resource.getImage();
    if (!image)
      continue;
    Usage usage = getUsage(resource);
    usage.writes |= writesAliased && usage.reads && aliased.contains(resource);
    if (usage.reads && usage.writes)
      lowering.require(Feature::ReadWriteTextures, resource.getLoc());
    if (usage.writes && !(getStageBit(lowering.getStage()) & kWorkgroupStages))
      lowering.require(Feature::DrawImageWrites, resource.getLoc());
    ImageFlags flags = chooseFlags(image, usage);
    if (bitEnumContainsAny(flags, ImageFlags::Storage) &&
        bitEnumContainsAny(resource.getQualifiers(),
                           Qualifiers::Coherent | Qualifiers::Volatile) &&
        lowering.targets(Feature::CoherentTextures))
      flags = flags | ImageFlags::Coherent;
    ImageType typed = image.withFlags(flags);
    if (typed == image)
      continue;
    resource.setType(withInnermost(resource.getType(), typed));
    changed = true;
  }
  if (changed)
    lowering.check(propagateTypes(lowering));
}

namespace {
struct TypeImages : LoweringPass<msl::impl::TypeImagesPassBase<TypeImages>> {
  void runOn(Lowering &lowering) override {
    if (hasHandles(lowering.getModule()))
      typeImagesByUse(lowering);
  }
};
} // namespace
