//===- SamplerUsage.cpp - What each sampler is used with, and for ---------===//
//
// An image and its sampler are traced back together, so that a function that
// is called with two pairs does not seem to mix them.
//
//===----------------------------------------------------------------------===//

#include "SamplerUsage.h"
#include "ShaderDialect/Dialect/Shader/Transforms/Utils.h"

using namespace mlir;
using namespace mlir::shader;
using namespace mlir::shader::msl;

namespace {
class Tracer {
public:
  Tracer(const Reach &reach, const SymbolTable &symbols);
  void run(SamplerUsage &usage);

private:
  void record(Operation *op);
  /// The variable that `pointer` points into, or null.
  Operation *getVariable(Value pointer) const;
  /// The resource that `value` is the address of, or null.
  ResourceOp getResource(Value value) const;
  SmallVector<Value, 2> getSources(Value value, bool isSampler) const;

  const SymbolTable &symbols;
  DenseMap<Operation *, SmallVector<CallOp, 2>> calls;
  /// What is stored in each variable, or returned by each function.
  DenseMap<Operation *, SmallVector<Value, 2>> contents;
  /// An image, a sampler, and whether they compare.
  llvm::SetVector<std::tuple<Value, Value, unsigned>> work;
};
} // namespace

Tracer::Tracer(const Reach &reach, const SymbolTable &symbols)
    : symbols(symbols) {
  for (FuncOp function : reach.getFunctions())
    forEachOp(function, [&](Operation *op) { record(op); });
}

void Tracer::record(Operation *op) {
  if (auto call = dyn_cast<CallOp>(op))
    calls[symbols.lookup(call.getCalleeAttr().getAttr())].push_back(call);
  else if (auto store = dyn_cast<StoreOp>(op))
    contents[getVariable(store.getPointer())].push_back(store.getValue());
  else if (isa<ReturnOp>(op))
    llvm::append_range(contents[op->getParentOfType<FuncOp>()],
                       op->getOperands());
  else if (auto sample = dyn_cast<SampleOp>(op))
    work.insert(
        {sample.getImage(), sample.getImage(), !!sample.getReference()});
  else if (auto gather = dyn_cast<GatherOp>(op))
    work.insert(
        {gather.getImage(), gather.getImage(), !!gather.getReference()});
  else if (isIntrinsic(op, Intrinsic::ImageLod))
    work.insert({op->getOperand(0), op->getOperand(0), false});
}

Operation *Tracer::getVariable(Value pointer) const {
  Operation *root = getRootPointer(pointer).getDefiningOp();
  auto address = dyn_cast_or_null<AddressOfOp>(root);
  return address ? symbols.lookup(address.getVariableAttr().getAttr()) : root;
}

ResourceOp Tracer::getResource(Value value) const {
  return value.getDefiningOp<AddressOfOp>()
             ? dyn_cast_or_null<ResourceOp>(getVariable(value))
             : nullptr;
}

/// The values that the handle in, or behind, the result `value` may come from.
SmallVector<Value, 2> Tracer::getSources(Value value, bool isSampler) const {
  Operation *op = value.getDefiningOp();
  if (auto pair = dyn_cast<CombineOp>(op))
    return {pair->getOperand(isSampler)};
  if (auto call = dyn_cast<CallOp>(op))
    return contents.lookup(symbols.lookup(call.getCalleeAttr().getAttr()));
  if (auto select = dyn_cast<SelectOp>(op))
    return {select.getTrueValue(), select.getFalseValue()};
  SmallVector<Value, 2> sources;
  if (isa<VarOp, AddressOfOp>(op))
    sources = contents.lookup(getVariable(value));
  for (Value operand : op->getOperands())
    if (!isScalarOrVector(operand.getType()))
      sources.push_back(operand);
  return sources;
}

void Tracer::run(SamplerUsage &usage) {
  for (size_t next = 0; next < work.size(); ++next) {
    auto [image, sampler, compares] = work[next];
    ResourceOp imageResource = getResource(image),
               samplerResource = getResource(sampler);
    if (imageResource && samplerResource) {
      usage.pairs.insert({imageResource, samplerResource});
      if (compares)
        usage.comparing.insert(samplerResource);
    } else if (!imageResource && image.getDefiningOp()) {
      for (Value source : getSources(image, /*isSampler=*/false))
        work.insert({source, sampler, compares});
    } else if (!samplerResource && sampler.getDefiningOp()) {
      for (Value source : getSources(sampler, /*isSampler=*/true))
        work.insert({image, source, compares});
    } else {
      Block *body = (imageResource ? sampler : image).getParentBlock();
      for (CallOp call : calls.lookup(body->getParentOp())) {
        auto getArgument = [&](Value value) {
          auto parameter = dyn_cast<BlockArgument>(value);
          return parameter && parameter.getOwner() == body
                     ? call.getOperand(parameter.getArgNumber())
                     : value;
        };
        work.insert({getArgument(image), getArgument(sampler), compares});
      }
    }
  }
}

SamplerUsage::SamplerUsage(const Reach &reach, const SymbolTable &symbols) {
  Tracer(reach, symbols).run(*this);
}
