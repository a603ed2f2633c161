//===- EnumerateResources.cpp - Index resources by constants --------------===//

#include "ShaderDialect/Dialect/Shader/Analysis/Queries.h"
#include "ShaderDialect/Dialect/Shader/Transforms/Accesses.h"
#include "ShaderDialect/Dialect/Shader/Transforms/Growth.h"
#include "ShaderDialect/Dialect/Shader/Transforms/Passes.h"
#include "ShaderDialect/Dialect/Shader/Transforms/ProgramPass.h"
#include "ShaderDialect/Dialect/Shader/Transforms/Transforms.h"

namespace mlir::shader {
#define GEN_PASS_DEF_ENUMERATERESOURCESPASS
#include "ShaderDialect/Dialect/Shader/Transforms/Passes.h.inc"
} // namespace mlir::shader

using namespace mlir;
using namespace mlir::shader;

/// Whether `step` chooses among resources, and not within one.
static bool choosesResource(ElementOp step) {
  Value base = step.getBase();
  while (auto outer = base.getDefiningOp<ElementOp>())
    base = outer.getBase();
  if (getSpace(step) == Space::Uniform || getSpace(step) == Space::Storage)
    return base.getDefiningOp<AddressOfOp>();
  return getSpace(step) == Space::Handle &&
         isHandle(stripArrays(getPointee(step)));
}

namespace {
struct EnumerateResources
    : ProgramPass<
          shader::impl::EnumerateResourcesPassBase<EnumerateResources>> {
  using Base::Base;

  bool isEnumerated(ElementOp step) const {
    Type resource = stripArrays(getPointee(step));
    auto image = dyn_cast<ImageType>(resource);
    bool isStorage = getSpace(step) == Space::Storage ||
                     (image && image.has(ImageFlags::Storage));
    return isa<SamplerType>(resource) || (isStorage ? storage : readOnly);
  }

  /// A computed step among resources that `op` depends on and that must go.
  ElementOp findStep(Operation *op, bool &diverges) const {
    diverges |= op->hasAttr(ShaderDialect::kNonUniform);
    if (auto step = dyn_cast<ElementOp>(op);
        step && choosesResource(step) && !getConstantInt(step.getIndex())) {
      diverges |= isNonUniform(step.getIndex());
      if (diverges || isEnumerated(step))
        return step;
    }
    for (Value operand : op->getOperands())
      if (Operation *source = operand.getDefiningOp();
          source && leadsToResource(operand))
        if (ElementOp step = findStep(source, diverges))
          return step;
    return nullptr;
  }

  static bool leadsToResource(Value value) {
    return isa<PointerType>(value.getType()) || isHandle(value.getType());
  }

  LogicalResult run(Program &program) override {
    ModuleOp module = program.getModule();
    if (llvm::none_of(module.getOps<ResourceOp>(), [](ResourceOp resource) {
          return isa<ArrayType>(resource.getType());
        }))
      return success();
    SmallVector<Operation *> pending;
    forEachOp(module, [&](Operation *op) {
      if (llvm::any_of(op->getOperands(), leadsToResource) &&
          llvm::none_of(op->getResults(), leadsToResource))
        pending.push_back(op);
    });
    Growth growth("repeating an access for each resource of an array");
    while (!pending.empty()) {
      Operation *op = pending.pop_back_val();
      bool diverges = false;
      ElementOp step = findStep(op, diverges);
      if (!step)
        continue;
      uint64_t count = getPartCount(getPointee(step.getBase()));
      if (!count)
        return emitError(op->getLoc(),
                         "this array of resources needs a fixed length");
      if (failed(growth.add(op->getLoc(), count * Growth::kPartsOfCase)))
        return failure();
      // A derivative needs the neighbours, which may choose otherwise.
      pending.append(
          enumerateIndex(op, step, diverges && takesDerivatives(op)));
    }
    simplify(module);
    return success();
  }
};
} // namespace
