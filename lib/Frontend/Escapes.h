//===- Escapes.h - Carries text other than ASCII through glslang *- C++ -*-===//
//
// Where `char` is signed, glslang garbles the bytes that follow any such
// character in a string of SPIR-V, be it a path or a format. So it is given
// only ASCII.
//
//===----------------------------------------------------------------------===//

#ifndef SHADERDIALECT_LIB_FRONTEND_ESCAPES_H
#define SHADERDIALECT_LIB_FRONTEND_ESCAPES_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"

#include <string>
#include <vector>

namespace mlir::shader::glsl {

std::string escape(llvm::StringRef text);
std::string unescape(llvm::StringRef text);

/// The contents of a file, escaped and without a byte-order mark.
std::string prepareText(llvm::StringRef contents);

/// To and from the words of a string in SPIR-V.
void appendString(llvm::StringRef text, std::vector<uint32_t> &words);
std::string readString(llvm::ArrayRef<uint32_t> words);

/// Unescapes the strings of a module that glslang made, and drops its copy of
/// the source.
void restoreStrings(std::vector<uint32_t> &module);

} // namespace mlir::shader::glsl

#endif // SHADERDIALECT_LIB_FRONTEND_ESCAPES_H
