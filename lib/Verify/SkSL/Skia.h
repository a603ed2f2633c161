//===- Skia.h - Draws runtime effects in Skia -------------------*- C++ -*-===//
//
// Skia is CanvasKit in a Node.js process, which starts on first use and serves
// this process until it ends.
//
//===----------------------------------------------------------------------===//

#ifndef SHADERDIALECT_LIB_VERIFY_SKSL_SKIA_H
#define SHADERDIALECT_LIB_VERIFY_SKSL_SKIA_H

#include "ShaderDialect/Verify/Target.h"

namespace mlir::shader::verify {

/// The bits of red, green, blue and alpha of each pixel, row by row.
using Pixels = std::vector<uint32_t>;

struct Picture {
  unsigned width = 1, height = 1;
  Pixels texels = {0, 0, 0, 0};
};

/// What Flutter would hand to Skia for one square picture.
struct Drawing {
  unsigned size = 0;
  std::vector<float> uniforms;
  std::vector<Picture> images;
  /// The local position of the picture's corner.
  std::array<float, 2> origin = {0, 0};
  /// It takes the array of the drawing before, as Skia has left it.
  bool isRepaint = false;
  /// The first float, or the first image, of each variable that has only one
  /// kind.
  std::map<std::string, size_t> starts;
};

/// Compiles `source` and makes each drawing, whose outputs are the four
/// channels. Skia's refusal is a
/// `TranslationFault`.
llvm::Expected<std::vector<Outputs>>
drawInSkia(llvm::StringRef source, llvm::ArrayRef<Drawing> drawings,
           const Options &options);

/// Lays `inputs` out by Flutter's contract, as read from the original alone.
Drawing bindInputs(const Shader &original, const Inputs &inputs,
                   bool hasInputsAsUniforms);

/// Hands the four channels of `color` to the outputs that `original` writes.
Outputs recordColor(const Shader &original, const Inputs &inputs,
                    const Outputs &color);

} // namespace mlir::shader::verify

#endif // SHADERDIALECT_LIB_VERIFY_SKSL_SKIA_H
