//===- SplitSamplers.cpp - Split combined images and samplers -------------===//

#include "ShaderDialect/Dialect/Shader/Analysis/Queries.h"
#include "ShaderDialect/Dialect/Shader/Transforms/Passes.h"
#include "ShaderDialect/Dialect/Shader/Transforms/Utils.h"

namespace mlir::shader {
#define GEN_PASS_DEF_SPLITSAMPLERSPASS
#include "ShaderDialect/Dialect/Shader/Transforms/Passes.h.inc"
} // namespace mlir::shader

using namespace mlir;
using namespace mlir::shader;

/// The sampled image that `type` is, points to, or is an array of.
static SampledImageType getPair(Type type) {
  if (auto pointer = dyn_cast<PointerType>(type))
    type = pointer.getPointee();
  return dyn_cast<SampledImageType>(stripArrays(type));
}

/// `type` with `half` in place of its sampled image.
static Type withHalf(Type type, Type half) {
  if (auto pointer = dyn_cast<PointerType>(type))
    return PointerType::get(withInnermost(pointer.getPointee(), half),
                            pointer.getSpace());
  return withInnermost(type, half);
}

namespace {
/// Each variable, parameter and value becomes its image, and gains a twin for
/// the sampler.
class Splitter {
public:
  Splitter(ModuleOp module, StringRef suffix)
      : symbols(module), suffix(suffix),
        samplerType(SamplerType::get(module.getContext())) {}
  LogicalResult run();

private:
  void split(ResourceOp resource);
  void splitParameters(FuncOp function);
  void splitResult(Operation *op);
  void splitOperands(Operation *op);
  /// A stand-in for `image` that can have another sampler, or none.
  Value copy(ShaderBuilder &b, Value image) {
    copies.push_back(
        UnrealizedConversionCastOp::create(b, image.getType(), image));
    return copies.back()->getResult(0);
  }

  void refuse(Operation *op) {
    emitError(op->getLoc(), "cannot hold a combined image and sampler here");
    hasFailed = true;
  }

  ModuleSymbols symbols;
  StringRef suffix;
  Type samplerType;
  bool hasFailed = false;
  llvm::SmallDenseMap<StringAttr, ResourceOp, 8> samplerResources;
  llvm::SmallDenseMap<Value, Value, 32> samplers;
  SmallVector<Operation *> copies;
};
} // namespace

void Splitter::split(ResourceOp resource) {
  Type type = resource.getType();
  auto sampler = symbols.createVariable<ResourceOp>(
      resource, Space::Handle, resource.getSourceName() + suffix,
      withHalf(type, samplerType));
  sampler->moveAfter(resource);
  resource.setTypeAttr(
      internTypeAttr(withHalf(type, getPair(type).getImage())));
  samplerResources[resource.getSymNameAttr()] = sampler;
  sampler.setSetAttr(resource.getSetAttr());
  sampler.setBindingAttr(resource.getBindingAttr());
  sampler->setDiscardableAttrs(resource->getDiscardableAttrDictionary());
}

void Splitter::splitParameters(FuncOp function) {
  Builder b(function);
  for (unsigned i = 0; i < function.getNumArguments(); ++i) {
    BlockArgument parameter = function.getArgument(i);
    Type type = parameter.getType();
    if (!getPair(type))
      continue;
    StringAttr name = b.getStringAttr(function.getArgumentName(i) + suffix);
    (void)function.insertArgument(
        i + 1, withHalf(type, samplerType),
        b.getDictionaryAttr(b.getNamedAttr(ShaderDialect::kName, name)),
        parameter.getLoc());
    samplers[parameter] = function.getArgument(i + 1);
    parameter.setType(withHalf(type, getPair(type).getImage()));
    function.syncArgumentTypes();
  }
}

void Splitter::splitResult(Operation *op) {
  Value value = op->getResult(0);
  ShaderBuilder b(op);
  if (auto combine = dyn_cast<CombineOp>(op)) {
    Value image = copy(b, combine.getImage());
    samplers[image] = combine.getSampler();
    return replaceOp(op, image);
  }
  auto address = dyn_cast<AddressOfOp>(op);
  Operation *twin;
  if (ResourceOp sampler =
          address ? samplerResources.lookup(address.getVariableAttr().getAttr())
                  : nullptr) {
    twin = b.address(sampler).getDefiningOp();
  } else if (isa<LoadOp, ElementOp, ExtractOp, SelectOp, VarOp, ConstructOp>(
                 op)) {
    twin = b.clone(*op);
    for (OpOperand &operand : twin->getOpOperands())
      operand.set(samplers.lookup_or(operand.get(), operand.get()));
    twin->getResult(0).setType(withHalf(value.getType(), samplerType));
  } else {
    return refuse(op);
  }
  samplers[value] = twin->getResult(0);
  value.setType(withHalf(value.getType(), getPair(value.getType()).getImage()));
}

void Splitter::splitOperands(Operation *op) {
  auto isSplit = [&](Value value) { return samplers.contains(value); };
  if (llvm::none_of(op->getOperands(), isSplit))
    return;
  ShaderBuilder b(op);
  Value first = op->getOperand(0);
  if (isa<ImageOfOp>(op)) {
    replaceOp(op, copy(b, first));
  } else if (isa<SampleOp, GatherOp, IntrinsicOp>(op)) {
    Type pair =
        SampledImageType::get(b.getContext(), cast<ImageType>(first.getType()));
    op->setOperand(0, CombineOp::create(b, pair, first, samplers[first]));
  } else if (auto store = dyn_cast<StoreOp>(op); store && isSplit(first)) {
    b.store(samplers[first], samplers[store.getValue()]);
  } else if (isa<CallOp>(op)) {
    SmallVector<Value> arguments;
    for (Value argument : op->getOperands()) {
      arguments.push_back(argument);
      if (isSplit(argument))
        arguments.push_back(samplers[argument]);
    }
    op->setOperands(arguments);
  } else {
    refuse(op);
  }
}

LogicalResult Splitter::run() {
  ModuleOp module = symbols.getModule();
  for (ResourceOp resource : module.getOps<ResourceOp>())
    if (getPair(resource.getType()))
      split(resource);
  forEachOp(module, [&](Operation *op) {
    if (hasFailed)
      return;
    if (auto function = dyn_cast<FuncOp>(op))
      splitParameters(function);
    else if (op->getNumResults() == 1 && getPair(op->getResult(0).getType()))
      splitResult(op);
    else
      splitOperands(op);
  });
  for (Operation *op : copies)
    replaceOp(op, op->getOperands());
  return failure(hasFailed);
}

namespace {
struct SplitSamplers : shader::impl::SplitSamplersPassBase<SplitSamplers> {
  using Base::Base;

  void runOnOperation() override {
    if (!hasHandles(getOperation()))
      markAllAnalysesPreserved();
    else if (failed(Splitter(getOperation(), suffix).run()))
      signalPassFailure();
  }
};
} // namespace
