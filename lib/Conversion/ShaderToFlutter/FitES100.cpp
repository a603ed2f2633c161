//===- FitES100.cpp - Demand what ES 100 does not promise -----------------===//
//
// Every Android build asks for this stage, though only a GPU without OpenGL ES
// 3 loads it. As with impellerc, the text names the extension that it needs.
//
//===----------------------------------------------------------------------===//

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

namespace {
struct FitES100 : ProgramPass<flutter::impl::FitES100PassBase<FitES100>> {
  LogicalResult run(Program &program) override {
    ModuleOp module = program.getModule();
    if (llvm::any_of(collectOps<SampleOp>(module), choosesLevel))
      module->setAttr(
          glsl::GLSLDialect::kExtensions,
          Builder(module).getStrArrayAttr(
              {glsl::getFeatureInfo(glsl::Feature::FragmentLod).es.extension}));
    return success();
  }
};
} // namespace
