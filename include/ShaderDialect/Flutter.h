//===- Flutter.h - Flutter's back ends and releases -----------------------===//

#ifndef SHADERDIALECT_FLUTTER_H
#define SHADERDIALECT_FLUTTER_H

#include "llvm/ADT/StringRef.h"

#include <compare>

namespace mlir::shader::flutter {

/// An asset has a stage for any of these. All but the first are Impeller's.
enum class Renderer { Skia, Metal, GLES, GLES3, Vulkan };

/// What the asset calls the stage.
constexpr llvm::StringLiteral getStageName(Renderer renderer) {
  constexpr llvm::StringLiteral kNames[] = {"sksl", "metal", "opengles",
                                            "opengles3", "vulkan"};
  return kNames[unsigned(renderer)];
}

/// A release of Flutter.
struct Version {
  /// The `format_version` that it demands, or 0 if it has no such field.
  unsigned getFormat() const {
    return *this >= Version{3, 44} ? 2 : *this >= Version{3, 41} ? 1 : 0;
  }
  /// The format changed during the betas that are left out.
  bool hasKnownFormat() const {
    return *this >= Version{3, 44} || *this == Version{3, 41} ||
           (*this >= Version{3, 29} && *this <= Version{3, 38});
  }
  bool definesGLMacro() const { return *this >= Version{3, 35}; }
  /// Whether the textures that the engine renders on GL are the right way up.
  bool hasUprightTextures() const { return *this >= Version{3, 46}; }
  auto operator<=>(const Version &) const = default;

  unsigned major = 3, minor = 44;
};

/// The one input that Impeller gives a shader.
constexpr llvm::StringLiteral kPosition = "_fragCoord";

// Attributes of a resource, for its entry in the asset's list.

/// The name in the list, where the shader has another.
constexpr llvm::StringLiteral kListedName = "flutter.name";
/// The type in the list, where the shader declares only its floats.
constexpr llvm::StringLiteral kListedType = "flutter.type";
/// For each word of an element or a block, whether it holds a value.
constexpr llvm::StringLiteral kWords = "flutter.words";

} // namespace mlir::shader::flutter

#endif // SHADERDIALECT_FLUTTER_H
