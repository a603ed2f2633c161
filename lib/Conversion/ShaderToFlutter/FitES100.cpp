//===- FitES100.cpp - Demand what ES 100 does not promise -----------------===//
//
// Every Android build asks for this stage, though only a GPU without OpenGL ES
// 3 loads it. So a shader that needs more is not refused for all devices. On
// one that lacks it, the shader draws nothing, and never a wrong picture.
//
//===----------------------------------------------------------------------===//

#include "ShaderDialect/Conversion/ShaderToFlutter/Contract.h"
#include "ShaderDialect/Conversion/ShaderToFlutter/Passes.h"
#include "ShaderDialect/Dialect/GLSL/GLSLDialect.h"
#include "ShaderDialect/Dialect/Shader/Transforms/ProgramPass.h"

namespace mlir::shader::flutter {
#define GEN_PASS_DEF_FITES100PASS
#include "ShaderDialect/Conversion/ShaderToFlutter/Passes.h.inc"
} // namespace mlir::shader::flutter

using namespace mlir;
using namespace mlir::shader;
using namespace mlir::shader::flutter;

static bool choosesLevel(SampleOp sample) {
  return sample.getLod() || sample.getDx();
}

/// Discards unless a product that overflows keeps exactly its low 32 bits.
static void addIntegerTest(Program &program) {
  constexpr uint32_t kLeft = 0x10001, kRight = 0x14001, kTopByte = 1 << 24;
  ShaderBuilder b = program.getPrologue();
  Type real = b.getF32Type(), integer = b.getSIntType();
  auto number = [&](uint32_t value) { return b.integer(integer, value); };
  // No compiler knows that w is positive, so the GPU does the arithmetic.
  Value w = b.extract(
      program.readBuiltin(b, Builtin::FragCoord, VectorType::get(4, real)), 3);
  Value isDrawn = b.compare(Predicate::GT, w, b.real(real, 0));
  Value left = b.select(isDrawn, number(kLeft), number(0));
  Value top = b.div(b.mul(left, number(kRight)), number(kTopByte));
  b.ifThen(b.compare(Predicate::NE, top, number(kLeft * kRight / kTopByte)),
           [&] { DiscardOp::create(b); });
}

namespace {
struct FitES100 : ProgramPass<flutter::impl::FitES100PassBase<FitES100>> {
  using Base::Base;

  LogicalResult run(Program &program) override {
    ModuleOp module = program.getModule();
    if (llvm::any_of(collectOps<SampleOp>(module), choosesLevel))
      module->setAttr(
          glsl::GLSLDialect::kExtensions,
          Builder(module).getStrArrayAttr(
              {glsl::getFeatureInfo(glsl::Feature::FragmentLod).es.extension}));
    if (testIntegers)
      addIntegerTest(program);
    return success();
  }
};
} // namespace
