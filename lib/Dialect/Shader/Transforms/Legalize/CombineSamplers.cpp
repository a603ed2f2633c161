//===- CombineSamplers.cpp - One variable for an image and a sampler ------===//

#include "ShaderDialect/Dialect/Shader/Analysis/Queries.h"
#include "ShaderDialect/Dialect/Shader/Transforms/Erase.h"
#include "ShaderDialect/Dialect/Shader/Transforms/Passes.h"
#include "ShaderDialect/Dialect/Shader/Transforms/ProgramPass.h"

namespace mlir::shader {
#define GEN_PASS_DEF_COMBINESAMPLERSPASS
#include "ShaderDialect/Dialect/Shader/Transforms/Passes.h.inc"
} // namespace mlir::shader

using namespace mlir;
using namespace mlir::shader;

namespace {
/// An op that reads a texture, which is its first operand.
struct Use {
  Operation *op;
  ResourceOp image;
  /// Into an array of images.
  SmallVector<Operation *, 4> path;
  /// What `shader.sources` says of the pair.
  ArrayAttr sources;
  /// Whether it compares depth; none if it reads no texels.
  std::optional<bool> compares;
};

class Pairing {
public:
  Pairing(Program &program, StringRef prefix, StringRef noSampler)
      : program(program), prefix(prefix), noSampler(noSampler) {}
  LogicalResult run();

private:
  ResourceOp findVariable(Value handle, SmallVector<Operation *, 4> &path);
  LogicalResult note(Operation *op);
  ResourceOp declare(const Use &use, bool compares, bool isFirst);
  void redirect(const Use &use, ResourceOp variable);

  Program &program;
  StringRef prefix, noSampler;
  llvm::MapVector<Attribute, SmallVector<Use, 1>> uses;
};
} // namespace

static bool takesSampler(ImageType image) {
  return image && !image.has(ImageFlags::Storage) &&
         image.getDim() != Dim::Subpass && image.getDim() != Dim::Buffer;
}

ResourceOp Pairing::findVariable(Value handle,
                                 SmallVector<Operation *, 4> &path) {
  auto load = handle.getDefiningOp<LoadOp>();
  auto address =
      load ? getRootPointer(load.getPointer()).getDefiningOp<AddressOfOp>()
           : nullptr;
  if (!address)
    return nullptr;
  path = getAccessPath(load.getPointer());
  return program.lookup<ResourceOp>(address.getVariableAttr());
}

LogicalResult Pairing::note(Operation *op) {
  Value image = op->getOperand(0), sampler;
  while (isa_and_nonnull<CombineOp, ImageOfOp>(image.getDefiningOp())) {
    if (auto pair = image.getDefiningOp<CombineOp>(); pair && !sampler)
      sampler = pair.getSampler();
    image = image.getDefiningOp()->getOperand(0);
  }
  Use use{op, {}, {}, {}, {}};
  use.image = findVariable(image, use.path);
  SmallVector<Operation *, 4> samplerPath;
  ResourceOp samplerVariable =
      sampler ? findVariable(sampler, samplerPath) : nullptr;
  if (!use.image || (sampler && !samplerVariable))
    return emitError(
        op->getLoc(),
        "cannot tell which image and sampler this reads; use them directly");

  Builder b(op);
  SmallVector<Attribute> sources{
      FlatSymbolRefAttr::get(use.image.getSymNameAttr())};
  if (sampler)
    sources.push_back(FlatSymbolRefAttr::get(samplerVariable.getSymNameAttr()));
  for (Operation *step : samplerPath) {
    std::optional<int64_t> index = isa<ElementOp>(step)
                                       ? getConstantInt(step->getOperand(1))
                                       : std::nullopt;
    if (!index)
      return emitError(op->getLoc(), "expected a sampler at a constant index");
    sources.push_back(b.getI64IntegerAttr(*index));
  }
  use.sources = b.getArrayAttr(sources);
  TypeSwitch<Operation *>(op)
      .Case<SampleOp, GatherOp>(
          [&](auto read) { use.compares = bool(read.getReference()); })
      .Case([&](ImageLoadOp) { use.compares = false; });
  uses[use.sources].push_back(std::move(use));
  return success();
}

ResourceOp Pairing::declare(const Use &use, bool compares, bool isFirst) {
  ResourceOp source = use.image;
  ImageType image = getImageType(stripArrays(source.getType()));
  image = image.withFlags(
      bitEnumSet(image.getFlags(), ImageFlags::Depth, compares));
  Type type = withInnermost(source.getType(),
                            SampledImageType::get(image.getContext(), image));
  bool isCombined = use.sources.size() == 1 &&
                    isa<SampledImageType>(stripArrays(source.getType()));
  if (isCombined && isFirst) {
    source.setType(type);
    return source;
  }
  std::string name = source.getSourceName().str();
  if (use.sources.size() > 1)
    name = (prefix + name +
            program.lookup<ResourceOp>(cast<FlatSymbolRefAttr>(use.sources[1]))
                .getSourceName())
               .str();
  else if (!isCombined)
    name = (prefix + name + noSampler).str();
  auto pair = program.createVariable<ResourceOp>(
      program.getEntryPoint(), Space::Handle, name + (isFirst ? "" : "_shadow"),
      type);
  pair->setLoc(source.getLoc());
  pair.setSetAttr(source.getSetAttr());
  pair.setBindingAttr(source.getBindingAttr());
  pair.setQualifiers(source.getQualifiers());
  pair->setAttr(ShaderDialect::kSources, use.sources);
  return pair;
}

void Pairing::redirect(const Use &use, ResourceOp variable) {
  Value old = use.op->getOperand(0);
  Type wanted = stripArrays(variable.getType());
  if (variable == use.image &&
      getImageType(old.getType()) == getImageType(wanted))
    return;
  ShaderBuilder b(use.op);
  Value pointer = b.address(variable);
  for (Operation *step : use.path)
    pointer = repeatAccess(b, step, pointer);
  Value handle = b.load(pointer);
  if (isa<ImageType>(old.getType()))
    handle = ImageOfOp::create(b, getImageType(wanted), handle);
  use.op->setOperand(0, handle);
  if (old.use_empty())
    eraseWithOperands(old.getDefiningOp(), [](Operation *op) {
      return isa<CombineOp, ImageOfOp, ElementOp, AddressOfOp>(op) ||
             (isa<LoadOp>(op) && isHandle(op->getResult(0).getType()));
    });
}

LogicalResult Pairing::run() {
  bool isKnown = true;
  forEachOpOf<SampleOp, GatherOp, ImageLoadOp, IntrinsicOp>(
      program.getModule(), [&](Operation *op) {
        if (isKnown && op->getNumOperands() &&
            takesSampler(getImageType(op->getOperand(0).getType())))
          isKnown = succeeded(note(op));
      });
  if (!isKnown)
    return failure();
  // Hosts may look for these, though nothing reads them.
  for (ResourceOp resource : program.getModule().getOps<ResourceOp>()) {
    auto pair = dyn_cast<SampledImageType>(stripArrays(resource.getType()));
    if (!pair || !pair.getImage().has(ImageFlags::Depth))
      continue;
    Builder b(resource);
    Use none{nullptr,
             resource,
             {},
             b.getArrayAttr(FlatSymbolRefAttr::get(resource.getSymNameAttr())),
             {}};
    if (!uses.contains(none.sources))
      declare(none, /*compares=*/false, /*isFirst=*/true);
  }
  for (auto &[sources, list] : uses) {
    auto isUsed = [&](bool compares) {
      return llvm::any_of(
          list, [&](const Use &use) { return use.compares == compares; });
    };
    bool isPlain = isUsed(false) || !isUsed(true);
    ResourceOp first = declare(list.front(), !isPlain, /*isFirst=*/true);
    ResourceOp shadow = isPlain && isUsed(true)
                            ? declare(list.front(), true, /*isFirst=*/false)
                            : first;
    for (const Use &use : list)
      redirect(use, use.compares == true ? shadow : first);
  }
  return success();
}

namespace {
struct CombineSamplers
    : ProgramPass<shader::impl::CombineSamplersPassBase<CombineSamplers>> {
  using Base::Base;

  LogicalResult run(Program &program) override {
    if (!hasHandles(program.getModule()))
      return success();
    return Pairing(program, prefix, noSampler).run();
  }
};
} // namespace
