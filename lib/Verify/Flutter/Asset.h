//===- Asset.h - Flutter's asset, read back ---------------------*- C++ -*-===//
//
// What the loaders find in a file, whoever wrote it. Nothing here knows the
// compiler's schema.
//
//===----------------------------------------------------------------------===//

#ifndef SHADERDIALECT_LIB_VERIFY_FLUTTER_ASSET_H
#define SHADERDIALECT_LIB_VERIFY_FLUTTER_ASSET_H

#include "ShaderDialect/Verify/Target.h"

namespace mlir::shader::verify::flutter {

/// In the order of their slots.
enum Renderer : unsigned { Skia, Metal, GLES, GLES3, Vulkan, NumRenderers };

struct RendererInfo {
  /// As reports name the stage and its language, and the flag that asks for it.
  llvm::StringRef name, language, flag;
};
constexpr RendererInfo renderers[NumRenderers] = {
    {"sksl", "SkSL", "--sksl"},
    {"metal", "MSL", "--runtime-stage-metal"},
    {"gles", "GLSL", "--runtime-stage-gles"},
    {"gles3", "GLSL", "--runtime-stage-gles3"},
    {"vulkan", "SPIR-V", "--runtime-stage-vulkan"}};

/// One entry of a stage's list.
struct Uniform {
  /// Counts what it takes of the app's array.
  uint64_t getNumFloats() const;

  enum Kind : uint32_t { Value, Image, Block };
  Kind kind = Value;
  std::string name;
  uint64_t location = 0, bits = 0, rows = 0, columns = 0, elements = 0;
  /// For each word of an element, whether it is a value and not padding.
  Bytes layout;
  /// Of a block in format 2: the name and the bytes of each member.
  std::vector<std::pair<std::string, uint64_t>> members;
};

/// What an app finds under a name: some of the floats, or an image.
struct NamedRange {
  llvm::StringRef name;
  bool isImage;
  uint64_t first, count;
};

struct Stage {
  uint64_t getNumFloats() const;
  size_t count(Uniform::Kind kind) const;
  std::vector<NamedRange> getNames() const;

  Renderer renderer = Skia;
  bool isFragment = true;
  std::string entryName, code;
  std::vector<Uniform> uniforms;
};

struct Asset {
  /// Reads either form. What no loader takes is a `TranslationFault`.
  static llvm::Expected<Asset> read(llvm::StringRef bytes);

  const Stage *find(Renderer renderer) const;

  bool isForWeb = false;
  /// 0 if the file has no version.
  uint64_t format = 0;
  std::vector<Stage> stages;
};

llvm::Expected<Asset> readNativeAsset(llvm::StringRef bytes);

inline llvm::Error makeFault(const llvm::Twine &text) {
  return llvm::make_error<TranslationFault>(text);
}

} // namespace mlir::shader::verify::flutter

#endif // SHADERDIALECT_LIB_VERIFY_FLUTTER_ASSET_H
