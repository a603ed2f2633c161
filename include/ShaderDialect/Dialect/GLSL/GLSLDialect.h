//===- GLSLDialect.h - Versions, features and builtins of GLSL ------------===//

#ifndef SHADERDIALECT_DIALECT_GLSL_GLSLDIALECT_H
#define SHADERDIALECT_DIALECT_GLSL_GLSLDIALECT_H

#include "ShaderDialect/Dialect/Shader/ShaderOps.h"

#include "ShaderDialect/Dialect/GLSL/GLSLDialect.h.inc"

namespace mlir::shader::glsl {

enum class Feature : uint8_t {
#define GLSL_FEATURE(id, ...) id,
#include "ShaderDialect/Dialect/GLSL/Features.def"
};

/// A row of Features.def.
struct FeatureInfo {
  struct Support {
    unsigned core, firstWithExtension;
    StringLiteral extension;
  };

  StringLiteral description;
  Support es, desktop;
  bool mustBeAskedFor;
};

const FeatureInfo &getFeatureInfo(Feature feature);

/// The number tells OpenGL ES from the desktop.
struct Version {
  /// The `glsl.version` of `module`, or 450.
  static Version of(ModuleOp module);

  bool exists() const;
  bool isES() const { return number < 330; }
  bool isES100() const { return number == 100; }
  bool servesWebGL() const { return number <= 300; }
  const FeatureInfo::Support &getSupport(Feature feature) const {
    return isES() ? getFeatureInfo(feature).es
                  : getFeatureInfo(feature).desktop;
  }
  /// Whether it has `feature` with no extension.
  bool has(Feature feature) const {
    return getSupport(feature).core && number >= getSupport(feature).core;
  }
  /// As in "GLSL ES 300".
  std::string describe() const;

  unsigned number;
};

/// The `glsl.extensions` of `module`.
SmallVector<StringRef> getExtensions(ModuleOp module);

struct BuiltinSpelling {
  Builtin builtin;
  StringLiteral name;
  Feature feature = Feature::Basics;
  bool isUnsigned = false;
};

/// Null if GLSL has nothing like `builtin`.
const BuiltinSpelling *findBuiltinSpelling(Builtin builtin);

/// Whether GLSL calls `image` an image. A subpass input is a texture.
inline bool isStorage(ImageType image) {
  return image.has(ImageFlags::Storage) && image.getDim() != Dim::Subpass;
}

/// Whether `resource` is an image or a sampler that only pairs stand for.
bool isHalfOfPair(ResourceOp resource);

enum class ResourceKind { UniformBlock, StorageBlock, Texture, Image, Uniform };
ResourceKind getResourceKind(ResourceOp resource);

} // namespace mlir::shader::glsl

#endif // SHADERDIALECT_DIALECT_GLSL_GLSLDIALECT_H
