//===- ProjectCubeGradients.cpp - Cube gradients for Apple GPUs -----------===//
//
// Apple GPUs do not project an explicit gradient onto the cube's face. They
// read just two of its components: x and z where the direction's major axis is
// x, x and y where it is y, and y and z where it is z.
//
//===----------------------------------------------------------------------===//

#include "Lowering.h"

namespace mlir::shader::msl {
#define GEN_PASS_DEF_PROJECTCUBEGRADIENTSPASS
#include "ShaderDialect/Conversion/ShaderToMSL/Passes.h.inc"
} // namespace mlir::shader::msl

using namespace mlir;
using namespace mlir::shader;
using namespace mlir::shader::msl;

static Value project(ShaderBuilder &b, ValueRange arguments) {
  Value direction = arguments[0];
  Value size = b.intrinsic(Intrinsic::Abs, direction);
  Value y = b.extract(size, 1), z = b.extract(size, 2);
  Value isX = b.compare(Predicate::GE, b.extract(size, 0),
                        b.intrinsic(Intrinsic::Max, {y, z}));
  Value isY = b.compare(Predicate::GE, y, z);
  auto putMajorLast = [&](Value vector) {
    Value forX = b.swizzle(vector, {1, 2, 0});
    return b.select(isX, forX,
                    b.select(isY, b.swizzle(vector, {0, 2, 1}), vector));
  };

  Value point = putMajorLast(direction), change = putMajorLast(arguments[1]);
  Value across = b.slice(point, 0, 2);
  Value onFace = b.div(across, b.extract(point, 2));
  Value drift = b.mul(onFace, b.extract(change, 2));
  Value projected = b.sub(b.slice(change, 0, 2), drift);
  Value forX = b.swizzle(projected, {0, 0, 1});
  Value forY = b.swizzle(projected, {0, 1, 0});
  return b.select(isX, forX, forY);
}

static Rewritten lower(Lowering &lowering, ShaderBuilder &b, SampleOp sample) {
  if (!sample.getDx() || sample->hasAttr(MSLDialect::kProjected) ||
      sample.getImage().getType().getImage().getDim() != Dim::Cube)
    return {};
  Value direction = b.slice(sample.getCoordinate(), 0, 3);
  auto call = [&](Value gradient) {
    return lowering.callHelper(
        b, "projectCubeGradient direction gradient",
        {b.convert(direction, gradient.getType()), gradient}, project);
  };
  sample.getDxMutable().assign(call(sample.getDx()));
  sample.getDyMutable().assign(call(sample.getDy()));
  sample->setAttr(MSLDialect::kProjected, b.getUnitAttr());
  return Rewritten::inPlace();
}

void msl::populateCubeGradientPatterns(RewritePatternSet &patterns,
                                       ModuleState<Lowering> lowering) {
  addRule<SampleOp>(patterns, [=](ShaderBuilder &b, auto op) {
    return lower(*lowering, b, op);
  });
}

namespace {
struct ProjectCubeGradients
    : LoweringPatternPass<
          msl::impl::ProjectCubeGradientsPassBase<ProjectCubeGradients>,
          populateCubeGradientPatterns> {};
} // namespace
