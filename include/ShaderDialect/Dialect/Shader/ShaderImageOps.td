//===- ShaderImageOps.td - Sampling, reading and writing images -----------===//

#ifndef SHADERDIALECT_DIALECT_SHADER_SHADERIMAGEOPS_TD
#define SHADERDIALECT_DIALECT_SHADER_SHADERIMAGEOPS_TD

include "ShaderDialect/Dialect/Shader/ShaderStructureOps.td"
include "mlir/Interfaces/InferTypeOpInterface.td"

def Shader_CombineOp : Shader_Op<"combine", [Pure,
    TypesMatchWith<"result holds the image", "result", "image",
                   "::llvm::cast<SampledImageType>($_self).getImage()">]> {
  let summary = "Pairs an image with a sampler";
  let arguments = (ins Shader_ImageType:$image, Shader_SamplerType:$sampler);
  let results = (outs Shader_SampledImageType:$result);
  let assemblyFormat = "$image `,` $sampler attr-dict `:` type($result)";
}

def Shader_ImageOfOp : Shader_Op<"image_of", [Pure,
    TypesMatchWith<"result is the image", "pair", "result",
                   "::llvm::cast<SampledImageType>($_self).getImage()">]> {
  let summary = "The image of a sampled image";
  let arguments = (ins Shader_SampledImageType:$pair);
  let results = (outs Shader_ImageType:$result);
  let assemblyFormat = "$pair attr-dict `:` type($pair)";
  let hasFolder = 1;
}

// `coordinate` ends with the layer of an arrayed image, and has no component
// to spare. A `residency` result asks for a code for `texels_resident`.
class Shader_ImageOp<string mnemonic, list<string> options, list<Trait> traits>
    : Shader_Op<mnemonic, traits # [AttrSizedOperandSegments]> {
  string optionsFormat = "oilist(" # !interleave(
    !foreach(o, options, "`" # o # "` `(` $" # o # " `:` type($" # o # ") `)`"),
    " | ") # ") attr-dict `:` type($image) `,` type($coordinate)";
  let hasVerifier = 1;
}
class Shader_ImageReadOp<string mnemonic, list<string> options>
    : Shader_ImageOp<mnemonic, options, [MemoryEffects<[MemRead]>]> {
  let results = (outs Shader_Numeric:$texel, Optional<Shader_Index>:$residency);
  let assemblyFormat = "$image `[` $coordinate `]` " # optionsFormat #
                       "`->` type($texel) (`,` type($residency)^)?";
}

def Shader_SampleOp : Shader_ImageReadOp<"sample",
    ["reference", "bias", "lod", "dx", "dy", "offset", "min_lod"]> {
  let summary = "Filters texels";
  let description = [{
    The result has four components, or is the scalar outcome of comparing depth
    with `reference`. Without `lod` or the gradients `dx` and `dy`, the level
    comes from the coordinate's derivatives.

    ```mlir
    %color = shader.sample %albedo[%uv] lod(%zero : f32)
        : <<f32, d2>>, vector<2xf32> -> vector<4xf32>
    ```
  }];
  let arguments = (ins Shader_SampledImageType:$image, Shader_Float:$coordinate,
    Optional<AnyFloat>:$reference, Optional<AnyFloat>:$bias,
    Optional<AnyFloat>:$lod, Optional<Shader_Float>:$dx,
    Optional<Shader_Float>:$dy, Optional<Shader_Integer>:$offset,
    Optional<AnyFloat>:$min_lod);
}

def Shader_GatherOp : Shader_ImageReadOp<"gather",
    ["component", "reference", "offset"]> {
  let summary = "One component, or a depth comparison, of four neighbouring texels";
  let description = [{
    ```mlir
    %reds = shader.gather %albedo[%uv] component(%zero : si32)
        : <<f32, d2>>, vector<2xf32> -> vector<4xf32>
    ```
  }];
  let arguments = (ins Shader_SampledImageType:$image, Shader_Float:$coordinate,
    Optional<Shader_Index>:$component, Optional<AnyFloat>:$reference,
    Optional<Shader_Integer>:$offset);
}

def Shader_ImageLoadOp
    : Shader_ImageReadOp<"image_load", ["lod", "sample", "offset"]> {
  let summary = "Reads the four components of one texel";
  let description = [{
    A cube's third coordinate is the face plus six times the layer. A subpass
    input's coordinate is relative to the fragment.

    ```mlir
    %texel = shader.image_load %image[%xy] lod(%zero : si32)
        : <f32, d2>, vector<2xsi32> -> vector<4xf32>
    ```
  }];
  let arguments = (ins Shader_ImageType:$image, Shader_Integer:$coordinate,
    Optional<Shader_Index>:$lod, Optional<Shader_Index>:$sample,
    Optional<Shader_Integer>:$offset);
}

def Shader_ImageStoreOp
    : Shader_ImageOp<"image_store", ["lod", "sample"], [MemoryEffects<[MemWrite]>]> {
  let summary = "Writes one texel of a storage image";
  let description = [{
    ```mlir
    shader.image_store %image[%xy], %texel
        : <f32, d2, flags = storage>, vector<2xsi32>, vector<4xf32>
    ```
  }];
  let arguments = (ins Shader_ImageType:$image, Shader_Integer:$coordinate,
    Shader_Numeric:$texel, Optional<Shader_Index>:$lod,
    Optional<Shader_Index>:$sample);
  let assemblyFormat = "$image `[` $coordinate `]` `,` $texel " # optionsFormat #
                       "`,` type($texel)";
}

def Shader_TexelPointerOp : Shader_Op<"texel_pointer", [Pure]> {
  let summary = "A pointer to a texel, for `shader.atomic` alone";
  let description = [{
    ```mlir
    %texel = shader.texel_pointer %image[%x]
        : <!shader.image<ui32, buffer, flags = storage>, handle>, si32 -> <ui32, image>
    ```
  }];
  let arguments = (ins Shader_PointerType:$image, Shader_Integer:$coordinate,
                       Optional<Shader_Index>:$sample);
  let results = (outs Shader_PointerType:$result);
  let assemblyFormat = [{
    $image `[` $coordinate `]` (`sample` `(` $sample^ `:` type($sample) `)`)?
    attr-dict `:` type($image) `,` type($coordinate) `->` type($result)
  }];
  let hasVerifier = 1;
}

#endif // SHADERDIALECT_DIALECT_SHADER_SHADERIMAGEOPS_TD
