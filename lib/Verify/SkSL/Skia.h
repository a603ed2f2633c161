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
};

/// Compiles `source` and makes each drawing. Skia's refusal is a
/// `TranslationFault`.
llvm::Expected<std::vector<Pixels>> drawInSkia(llvm::StringRef source,
                                               llvm::ArrayRef<Drawing> drawings,
                                               const Options &options);

/// Lays `inputs` out by Flutter's contract, as read from the original alone.
Drawing bindInputs(const Shader &original, const Inputs &inputs,
                   bool hasInputsAsUniforms);

} // namespace mlir::shader::verify

#endif // SHADERDIALECT_LIB_VERIFY_SKSL_SKIA_H
