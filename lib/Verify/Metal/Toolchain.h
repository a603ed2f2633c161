//===- Toolchain.h - Compile MSL with clang ---------------------*- C++ -*-===//
//
// Checks MSL, or turns it into a shared object, against the stand-in library.
// The library is precompiled on first use, into the user's cache.
//
//===----------------------------------------------------------------------===//

#ifndef SHADERDIALECT_LIB_VERIFY_METAL_TOOLCHAIN_H
#define SHADERDIALECT_LIB_VERIFY_METAL_TOOLCHAIN_H

#include "Process.h"
#include "Source.h"

namespace mlir::shader::verify::metal {

/// Type-checks with clang.
llvm::Error checkWithClang(const Source &source, ScratchFolder &scratch);

/// What `clang -O2` makes of `source`.
llvm::Expected<OptimizedCode> countInstructions(const Source &source,
                                                ScratchFolder &scratch);

/// Type-checks with Apple's compiler. Returns false where there is none.
llvm::Expected<bool> checkWithXcrun(const Source &source,
                                    ScratchFolder &scratch);

/// Compiles `source` followed by `glue`, loads the stand-in library into this
/// process, and returns the path of the shader's shared object. If it
/// `isWatched`, it reports its loads and stores.
llvm::Expected<std::string> compile(const Source &source, llvm::StringRef glue,
                                    bool isWatched, ScratchFolder &scratch);

/// Returns the path of a library that comes with clang.
llvm::Expected<std::string> findInClang(const llvm::Twine &file);

} // namespace mlir::shader::verify::metal

#endif // SHADERDIALECT_LIB_VERIFY_METAL_TOOLCHAIN_H
