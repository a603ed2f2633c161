//===- Export.h - SkSL text, and what Flutter needs beside it -------------===//

#ifndef SHADERDIALECT_TARGET_SKSL_EXPORT_H
#define SHADERDIALECT_TARGET_SKSL_EXPORT_H

#include "mlir/IR/BuiltinOps.h"
#include "llvm/Support/JSON.h"

namespace mlir::shader::sksl {

/// Prints a module that the SkSL pipeline has lowered, or nothing on failure.
LogicalResult exportSkSL(ModuleOp module, raw_ostream &os);

struct Uniform {
  enum Kind { Float, Int, Sampler };

  std::string name;
  unsigned location = 0;
  Kind kind = Float;
  unsigned rows = 1, columns = 1;
  /// 0 unless it is an array.
  unsigned arrayElements = 0;
  /// The first index for `setFloat`, or the index for `setImageSampler`.
  unsigned index = 0;
  /// Of a sampler, the float index of its width; its height follows.
  unsigned sizeIndex = 0;

  unsigned getFloatCount() const {
    return kind == Sampler ? 0 : rows * columns * std::max(arrayElements, 1u);
  }
};

/// The uniforms of a lowered module, values and samplers together, in order.
std::vector<Uniform> reflectUniforms(ModuleOp module);

/// The `sksl.uniforms` of reflection.
llvm::json::Array toJSON(ArrayRef<Uniform> uniforms);

/// Writes the JSON asset that Flutter for the web loads. `stem` is the source
/// file's name without its extension.
void writeFlutterAsset(raw_ostream &os, StringRef stem, StringRef text,
                       ArrayRef<Uniform> uniforms);

/// Registers `--export-sksl`.
void registerExport();

} // namespace mlir::shader::sksl

#endif // SHADERDIALECT_TARGET_SKSL_EXPORT_H
