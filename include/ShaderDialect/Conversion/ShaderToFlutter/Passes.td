//===- Passes.td - Keeping the contracts of Flutter's back ends -----------===//

#ifndef SHADERDIALECT_CONVERSION_SHADERTOFLUTTER_PASSES_TD
#define SHADERDIALECT_CONVERSION_SHADERTOFLUTTER_PASSES_TD

include "mlir/Pass/PassBase.td"

// All of these require `shader-select-entry-point`.
class FlutterPass<string name> : Pass<"flutter-" # name, "::mlir::ModuleOp">;

def CheckSupportPass : FlutterPass<"check-support"> {
  let summary = "Report all that Impeller does not give a shader";
  let description = [{
    *Requires:* `shader-bake-constants`, `shader-simplify`.
  }];
  let options = [
    Option<"forVulkan", "for-vulkan", "bool", "false",
           "Also refuse the numbers and ops that a Vulkan device may lack">];
}

def PairImagesPass : FlutterPass<"pair-images"> {
  let summary = "Give each image the sampler that Flutter binds with it";
  let description = [{
    *Requires:* `flutter-check-support`, `shader-specialize-functions`.

    *Ensures:* each image is a sampled 2D image, and samplers are unused.
  }];
}

def FlattenUniformsPass : FlutterPass<"flatten-uniforms"> {
  let summary = "Turn resources into Flutter's list of uniforms";
  let description = [{
    Initialisers go, since Flutter supplies every value.

    *Requires:* `shader-specialize-functions`; images are reached by constant
    indices, and samplers are unused.

    *Ensures:* each resource is one image, or a scalar, vector or square matrix,
    or an array of those. They stand in the order of their locations.
  }];
  let options = [
    Option<"inputsAsUniforms", "inputs-as-uniforms", "bool", "false",
           "Turn user inputs into uniforms too, after all others">,
    Option<"intsAsFloats", "ints-as-floats", "bool", "false",
           "Pass signed integers as floats too">];
}

def AdaptInterfacePass : FlutterPass<"adapt-interface"> {
  let summary = "Take Impeller's one input, and write its one colour";
  let description = [{
    *Requires:* `flutter-check-support`.

    *Ensures:* the only user input is `_fragCoord`, and the only output has four
    components; both are at location 0. `frag_coord` is the window's own.
  }];
}

def BindMetalPass : FlutterPass<"bind-metal"> {
  let summary = "Give each value a buffer, and each image a texture";
  let description = [{
    If there are too few buffers, the last values share an array of floats.

    *Requires:* `flutter-flatten-uniforms` with `ints-as-floats`.

    *Ensures:* values stand before images, and each binding is a Metal index.
  }];
  let options = [
    Option<"padded", "padded", "bool", "true",
           "The engine can pad vectors of three, as it does from format 2">];
}

def BindGLPass : FlutterPass<"bind-gl"> {
  let summary = "Name the uniforms so that Impeller's GL back end finds each";
  let description = [{
    *Requires:* `flutter-flatten-uniforms`.

    *Ensures:* names differ in more than case and underscores.
  }];
}

def BindVulkanPass : FlutterPass<"bind-vulkan"> {
  let summary = "Gather the values in one block, and number the bindings";
  let description = [{
    *Requires:* `flutter-flatten-uniforms` with `ints-as-floats`.

    *Ensures:* images stand before the block, and the entry point is `main`.
  }];
}

def FitES100Pass : FlutterPass<"fit-es100"> {
  let summary = "Demand of the GPU what the shader needs beyond GLSL ES 100";
  let description = [{
    A mip level or gradients require their extension.
  }];
}

#endif // SHADERDIALECT_CONVERSION_SHADERTOFLUTTER_PASSES_TD
