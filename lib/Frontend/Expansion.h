//===- Expansion.h - What GLSL expands to, within limits --------*- C++ -*-===//
//
// glslang cannot be stopped once it has started, not even in its preprocessor.
// So we expand the source first, only to measure it. Mistakes in the source are
// passed over, for glslang to report.
//
//===----------------------------------------------------------------------===//

#ifndef SHADERDIALECT_LIB_FRONTEND_EXPANSION_H
#define SHADERDIALECT_LIB_FRONTEND_EXPANSION_H

#include "Includes.h"
#include "Tokens.h"

namespace mlir::shader::glsl {

struct Expansion {
  /// An error at `token`.
  GLSLDiagnostic locate(const Token &token, const llvm::Twine &message) const {
    return {true, files[token.file]->path, token.line, message.str()};
  }

  std::vector<Token> tokens;
  /// The word in each `#pragma shader_stage(...)`.
  std::vector<Token> stagePragmas;
  /// Where a condition first tests each name that is no macro.
  llvm::StringMap<Token> undefinedNames;
  /// The limit that stopped the expansion, if one did.
  std::optional<GLSLDiagnostic> error;

  std::vector<const SourceFile *> files;
  llvm::BumpPtrAllocator allocator;
};

/// The value of a macro that glslang defines after the line `version`.
using PredefinedMacros = llvm::function_ref<std::optional<int32_t>(
    llvm::StringRef version, llvm::StringRef name)>;

Expansion expand(const SourceFile &preamble, const SourceFile &main,
                 IncludeFinder &includes, PredefinedMacros predefined);

/// The error for a statement that is too deep for glslang's recursion.
std::optional<GLSLDiagnostic> checkDepth(const Expansion &expansion);
/// The error for a type, or a use of one, that glslang would take apart into
/// too many pieces.
std::optional<GLSLDiagnostic> checkTypeSizes(const Expansion &expansion);

/// Gives each global variable of glslang's `module` the line that declares it.
/// If it `reorders`, they then stand in the order of their declarations.
void placeDeclarations(const Expansion &expansion, bool reorders,
                       std::vector<uint32_t> &module);

} // namespace mlir::shader::glsl

#endif // SHADERDIALECT_LIB_FRONTEND_EXPANSION_H
