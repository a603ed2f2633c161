//===- Pipeline.cpp - The passes before an Impeller stage's target --------===//

#include "ShaderDialect/Conversion/ShaderToFlutter/Passes.h"
#include "ShaderDialect/Dialect/Shader/Transforms/Passes.h"

using namespace mlir;
using namespace mlir::shader;

void flutter::buildInterfacePipeline(OpPassManager &manager,
                                     Renderer renderer) {
  manager.addPass(createSignatureToGlobalsPass());
  manager.addPass(createSelectEntryPointPass());
  manager.addPass(createBakeConstantsPass());
  manager.addPass(createPromoteParametersPass());
  manager.addPass(createSinkVariablesPass());
  manager.addPass(createSimplifyPass());
  manager.addPass(createCheckSupportPass({renderer == Renderer::Vulkan}));
  manager.addPass(createSpecializeFunctionsPass());
  manager.addPass(createCheckGrowthPass());
  manager.addPass(createEnumerateResourcesPass({.readOnly = true}));
  manager.addPass(createPairImagesPass());
  manager.addPass(createFlattenUniformsPass({.intsAsFloats = true}));
  manager.addPass(createAdaptInterfacePass());
  // The oldest version of each language has only `discard`.
  manager.addPass(createTrackDemotionPass());
  manager.addPass(createDeferDemotionPass());
  // Shaders that were written for WebGL or Skia count on this.
  manager.addPass(createZeroMemoryPass());
}

void flutter::buildBindingPipeline(OpPassManager &manager, Renderer renderer,
                                   unsigned format) {
  switch (renderer) {
  case Renderer::Skia:
    return;
  case Renderer::Metal:
    return manager.addPass(createBindMetalPass({/*padded=*/format >= 2}));
  case Renderer::GLES:
    manager.addPass(createFitES100Pass());
    [[fallthrough]];
  case Renderer::GLES3:
    return manager.addPass(createBindGLPass());
  case Renderer::Vulkan:
    return manager.addPass(createBindVulkanPass());
  }
}
