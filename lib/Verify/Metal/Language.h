//===- Language.h - A version of MSL on a platform --------------*- C++ -*-===//
//
// What a text is to be compiled as.
//
//===----------------------------------------------------------------------===//

#ifndef SHADERDIALECT_LIB_VERIFY_METAL_LANGUAGE_H
#define SHADERDIALECT_LIB_VERIFY_METAL_LANGUAGE_H

#include "ShaderDialect/Verify/Target.h"

namespace mlir::shader::verify::metal {

/// The first versions that have a feature, as `--msl-version` writes them.
struct Since {
  unsigned macOS, iOS;
};

struct Language {
  static constexpr unsigned newest = 40000;

  /// Reads the first line of `text`, which `options` override.
  static Language get(llvm::StringRef text, const Options &options);
  /// Reads a version such as "2.3".
  static std::optional<unsigned> parseVersion(llvm::StringRef text);

  unsigned getVersion() const { return stated.value_or(newest); }
  bool has(Since since) const {
    return getVersion() >= (isIOS ? since.iOS : since.macOS);
  }
  /// Says which version `what` needs.
  std::string explain(const llvm::Twine &what, Since since) const;

  std::optional<unsigned> stated;
  bool isIOS = false;
};

} // namespace mlir::shader::verify::metal

#endif // SHADERDIALECT_LIB_VERIFY_METAL_LANGUAGE_H
