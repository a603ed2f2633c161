//===- GLSLWords.h - Names that mean something in GLSL --------------------===//

#ifndef SHADERDIALECT_SUPPORT_GLSLWORDS_H
#define SHADERDIALECT_SUPPORT_GLSLWORDS_H

#include "llvm/ADT/StringRef.h"

namespace mlir::shader {

/// Whether `name` is a keyword or a common function of GLSL. spirv-cross puts
/// `_` before these in every language, so its hosts expect that.
bool isGLSLWord(llvm::StringRef name);

/// Whether `name` is one of GLSL's opaque types, such as `uimage2DArray`.
bool isGLSLImageType(llvm::StringRef name);

} // namespace mlir::shader

#endif // SHADERDIALECT_SUPPORT_GLSLWORDS_H
