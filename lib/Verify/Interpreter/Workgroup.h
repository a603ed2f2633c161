//===- Workgroup.h - Invocations that wait for each other -------*- C++ -*-===//
//
// Lanes that diverge wait at different instructions. Those that have come least
// far go first, as in a SIMD machine that reconverges.
//
//===----------------------------------------------------------------------===//

#ifndef SHADERDIALECT_LIB_VERIFY_INTERPRETER_WORKGROUP_H
#define SHADERDIALECT_LIB_VERIFY_INTERPRETER_WORKGROUP_H

#include "Invocation.h"

namespace mlir::shader::verify::interpreter {

/// Runs `invocations`, which are sorted by index, until each has ended or waits
/// to emit a vertex.
void runWorkgroup(World &world, llvm::MutableArrayRef<Invocation> invocations);

} // namespace mlir::shader::verify::interpreter

#endif // SHADERDIALECT_LIB_VERIFY_INTERPRETER_WORKGROUP_H
