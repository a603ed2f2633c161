//===- LowerIntegers.cpp - The integer operators that SkSL lacks ----------===//

#include "Lowering.h"
#include "ShaderDialect/Dialect/Shader/Transforms/PatternWalk.h"
#include "ShaderDialect/Dialect/Shader/Transforms/Polyfill.h"

namespace mlir::shader::sksl {
#define GEN_PASS_DEF_LOWERINTEGERSPASS
#include "ShaderDialect/Conversion/ShaderToSkSL/Passes.h.inc"
} // namespace mlir::shader::sksl

using namespace mlir;
using namespace mlir::shader;
using namespace mlir::shader::sksl;

static Rewritten lowerForVersion300(RangeAnalysis &ranges, ShaderBuilder &b,
                                    Operation *op) {
  Value x = op->getOperand(0), y = op->getOperands().back();
  Type type = op->getResult(0).getType();
  if (!isIntegerLike(x.getType()) || !isIntegerLike(type))
    return {};
  if (isa<BitcastOp>(op))
    return b.convert(x, type);
  if (isa<ShlOp, ShrOp>(op)) {
    if (y.getType() == type)
      return {};
    op->setOperand(1, b.convert(y, type));
    return Rewritten::inPlace();
  }
  // `%` is undefined for negative operands.
  if (isSignedLike(type) && (ranges.get(x).low < 0 || ranges.get(y).low < 0))
    return callHelper(b, isa<RemOp>(op) ? "rem" : "mod", type, {x, y});
  return isa<ModOp>(op) ? b.rem(x, y) : Value();
}

/// Both versions switch on an int only.
static void makeSigned(SwitchOp op) {
  ShaderBuilder b(op);
  op.getSelectorMutable().assign(b.withSign(op.getSelector(), true));
  SmallVector<Attribute> lists;
  for (unsigned index : llvm::seq(op.getNumRegions()))
    lists.push_back(b.getDenseI64ArrayAttr(
        llvm::map_to_vector(op.getCaseValues(index), llvm::SignExtend64<32>)));
  op.setValuesAttr(b.getArrayAttr(lists));
}

namespace {
struct LowerIntegers : sksl::impl::LowerIntegersPassBase<LowerIntegers> {
  void runOnOperation() override {
    ModuleOp module = getOperation();
    llvm::for_each(collectOps<SwitchOp>(module), makeSigned);
    RangeAnalysis ranges(module, RangeAnalysis::Trusted);
    if (isVersion300(module))
      return native.apply(module, ranges, [](auto &patterns, auto state) {
        addRule<BitcastOp, ShlOp, ShrOp, RemOp, ModOp>(
            patterns, [=](ShaderBuilder &b, Operation *op) {
              return lowerForVersion300(*state, b, op);
            });
      });
    emulation.apply(module, ranges, [](auto &patterns, auto state) {
      populateIntegerEmulationPatterns(patterns, syntax::callIntegerRoutine,
                                       state);
    });
    dropUnsignedTypes(module);
  }

  PatternWalkWith<RangeAnalysis> native, emulation;
};
} // namespace
