//===- LowerLiterals.cpp - Floats that SkSL cannot spell ------------------===//

#include "Lowering.h"

namespace mlir::shader::sksl {
#define GEN_PASS_DEF_LOWERLITERALSPASS
#include "ShaderDialect/Conversion/ShaderToSkSL/Passes.h.inc"
} // namespace mlir::shader::sksl

using namespace mlir;
using namespace mlir::shader;
using namespace mlir::shader::sksl;

/// Whether `value` holds a float that has no literal.
static bool needsRewrite(Attribute value) {
  return holdsNumber(value, [](Attribute number) {
    auto real = dyn_cast<FloatAttr>(number);
    return real &&
           (!real.getValue().isFinite() || real.getValue().isDenormal());
  });
}

/// Subnormal numbers become zero, as any GPU may make them.
static Value rewrite(ShaderBuilder &b, Attribute value, Type type) {
  if (!needsRewrite(value))
    return b.constant(type, value);
  auto real = dyn_cast<FloatAttr>(value);
  if (!real)
    return buildParts(b, type, [&](unsigned index) {
      return rewrite(b, getConstantPart(value, type, index),
                     getPartType(type, index));
    });
  APFloat number = real.getValue();
  if (number.isDenormal())
    return b.zero(type);
  Value result = callHelper(b, number.isNaN() ? "nan" : "infinity", type, {});
  return number.isNegative() ? b.neg(result) : result;
}

namespace {
struct LowerLiterals
    : ProgramPass<sksl::impl::LowerLiteralsPassBase<LowerLiterals>> {
  LogicalResult run(Program &program) override {
    ModuleOp module = program.getModule();
    for (GlobalOp global : module.getOps<GlobalOp>())
      if (global.getInitializer() && needsRewrite(*global.getInitializer()))
        program.storeInitializer(global);
    for (ConstantOp constant : collectOps<ConstantOp>(module))
      if (ShaderBuilder b(constant); needsRewrite(constant.getValue()))
        replaceOp(constant,
                  rewrite(b, constant.getValue(), constant.getType()));
    return success();
  }
};
} // namespace
