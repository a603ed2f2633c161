//===- LowerMatrices.cpp - Tiles as SIMD-group matrices -------------------===//

#include "Lowering.h"

namespace mlir::shader::msl {
#define GEN_PASS_DEF_LOWERMATRICESPASS
#include "ShaderDialect/Conversion/ShaderToMSL/Passes.h.inc"
} // namespace mlir::shader::msl

using namespace mlir;
using namespace mlir::shader;
using namespace mlir::shader::msl;

/// Calls `simdgroup_load` or `simdgroup_store`.
template <typename Op>
static void move(ShaderBuilder &b, StringRef name, Value tile, Op op) {
  Value first = AddressOp::create(b, getNamedType(b, "auto"), op.getPointer());
  SmallVector<Value, 5> arguments{tile, first, op.getStride()};
  Value layout = op.getLayout();
  if (std::optional<int64_t> known = getConstantInt(layout); known != 0)
    arguments.append(
        {construct(b, "ulong2", b.u32(0)),
         known ? b.boolean(true)
               : b.compare(Predicate::NE, layout, b.zero(layout.getType()))});
  syntax::call(b, name, nullptr, arguments, Effect::Write);
}

static Rewritten lower(ShaderBuilder &b, MatrixLoadOp op) {
  Value tile = b.var(op.getType(), {}, "tile");
  move(b, "simdgroup_load", tile, op);
  return b.load(tile);
}

static Rewritten lower(ShaderBuilder &b, MatrixStoreOp op) {
  move(b, "simdgroup_store", op.getMatrix(), op);
  return Rewritten::erased();
}

static Rewritten lower(ShaderBuilder &b, MatrixMulAddOp op) {
  Value tile = b.var(op.getType(), {}, "tile");
  syntax::call(b, "simdgroup_multiply_accumulate", nullptr,
               {tile, op.getA(), op.getB(), op.getC()}, Effect::Write);
  return b.load(tile);
}

static Rewritten lower(ShaderBuilder &b, ConstructOp op) {
  auto tile = dyn_cast<CooperativeMatrixType>(op.getType());
  if (!tile)
    return {};
  std::string name = "make_filled_simdgroup_matrix<";
  llvm::raw_string_ostream os(name);
  printNumericType(os, tile.getElementType());
  return callPure(b, name + ", 8, 8>", tile, op.getParts());
}

void msl::populateMatrixPatterns(RewritePatternSet &patterns,
                                 ModuleState<Lowering>) {
  addRule<MatrixLoadOp, MatrixStoreOp, MatrixMulAddOp, ConstructOp>(
      patterns, [](ShaderBuilder &b, auto op) { return lower(b, op); });
}

namespace {
struct LowerMatrices
    : LoweringPatternPass<msl::impl::LowerMatricesPassBase<LowerMatrices>,
                          populateMatrixPatterns> {
  void runOn(Lowering &lowering) override {
    if (lowering.getModule()->hasAttr(MSLDialect::kMatrices))
      LoweringPatternPass::runOn(lowering);
  }
};
} // namespace
