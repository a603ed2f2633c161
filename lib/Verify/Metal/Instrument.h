//===- Instrument.h - Make compiled MSL report its accesses -----*- C++ -*-===//
//
// Follows each load and store that may leave the stack with a call of
// `__metal_access`. Clang's own sanitizers pass over threadgroup memory, which
// is in another address space, and say nothing of types.
//
// The type of an access is its path as alias analysis sees it: each struct with
// the offset in it, and then the scalar, as in `Outer+4/Inner+0/int`.
//
//===----------------------------------------------------------------------===//

#ifndef SHADERDIALECT_LIB_VERIFY_METAL_INSTRUMENT_H
#define SHADERDIALECT_LIB_VERIFY_METAL_INSTRUMENT_H

#include "llvm/Support/Error.h"

namespace mlir::shader::verify::metal {

/// Part of the cache's key: raise it when the added calls change.
constexpr unsigned instrumentationVersion = 1;

/// Turns unoptimised `bitcode` into instrumented LLVM assembly. Code with line
/// tables for a `.metal` file also keeps `__metal_line` up to date.
llvm::Expected<std::string> instrument(llvm::StringRef bitcode);

} // namespace mlir::shader::verify::metal

#endif // SHADERDIALECT_LIB_VERIFY_METAL_INSTRUMENT_H
