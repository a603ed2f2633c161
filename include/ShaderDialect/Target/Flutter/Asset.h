//===- Asset.h - Flutter's list of uniforms, and its assets ---------------===//

#ifndef SHADERDIALECT_TARGET_FLUTTER_ASSET_H
#define SHADERDIALECT_TARGET_FLUTTER_ASSET_H

#include "ShaderDialect/Flutter.h"
#include "mlir/Support/LLVM.h"
#include "llvm/Support/JSON.h"

#include <map>

namespace mlir {
class ModuleOp;
} // namespace mlir

namespace mlir::shader::flutter {

struct Uniform {
  enum Kind { Float, Int, Sampler, Block };

  std::string name;
  /// Of a block, its binding.
  unsigned location = 0;
  Kind kind = Float;
  unsigned rows = 1, columns = 1;
  /// 0 unless it is an array.
  unsigned arrayElements = 0;
  /// For each word of an element or a block, 1 for a value and 0 for padding.
  /// Empty if the floats are passed as they are.
  std::vector<uint8_t> words;
  /// Of a block.
  std::vector<Uniform> members;
  /// Where it is declared; the line is 0 if that is unknown.
  std::string file;
  unsigned line = 0;

  unsigned getFloatCount() const;
};

/// The resources of a module after `flutter-flatten-uniforms`, in order.
std::vector<Uniform> listUniforms(ModuleOp module);

/// The list as reflection gives it, with the indices that Dart uses.
llvm::json::Array reflectUniforms(ArrayRef<Uniform> uniforms);

/// What an asset holds for one renderer.
struct AssetStage {
  std::string entryName;
  /// Text, or the bytes of a SPIR-V module.
  std::string shader;
  std::vector<Uniform> uniforms;
};

/// The entry name that Flutter derives from the path of a source.
std::string getEntryName(StringRef path);

/// The JSON that Flutter for the web loads. `format` is as `Version` gives it.
std::string writeWebAsset(const AssetStage &stage, unsigned format);

/// The FlatBuffer that Flutter loads on all other platforms.
std::string writeNativeAsset(const std::map<Renderer, AssetStage> &stages,
                             unsigned format);

} // namespace mlir::shader::flutter

#endif // SHADERDIALECT_TARGET_FLUTTER_ASSET_H
