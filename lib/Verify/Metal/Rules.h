//===- Rules.h - What Apple's compiler refuses ------------------*- C++ -*-===//
//
// The groups of rules that clang does not apply by itself. Each returns the
// first fault that it finds.
//
//===----------------------------------------------------------------------===//

#ifndef SHADERDIALECT_LIB_VERIFY_METAL_RULES_H
#define SHADERDIALECT_LIB_VERIFY_METAL_RULES_H

#include "Source.h"

namespace mlir::shader::verify::metal {

/// `words` are separated by blanks.
bool isAmong(llvm::StringRef word, llvm::StringRef words);
/// Whether the regular expression covers all of the simplified `type`.
bool matches(llvm::StringRef pattern, llvm::StringRef type);

/// Each attribute suits its place and type, and each entry point its stage.
llvm::Error checkAttributes(const Source &source);

/// No declaration takes a name of the library's.
llvm::Error checkNames(const Source &source);
bool isLibraryFunction(llvm::StringRef name);

/// The language version has each name and attribute in use.
llvm::Error checkVersions(const Source &source);

/// Variables and members hold only what they can, and nothing runs before the
/// entry point does.
llvm::Error checkStorage(const Source &source);

/// Each call suits the stages that reach it.
llvm::Error checkCalls(const Source &source);

/// Judges the marks that the stand-in library puts on calls, which are the
/// warnings about the file at `path` in clang's `log`.
llvm::Error checkMarks(const Source &source, llvm::StringRef path,
                       llvm::StringRef log);

} // namespace mlir::shader::verify::metal

#endif // SHADERDIALECT_LIB_VERIFY_METAL_RULES_H
