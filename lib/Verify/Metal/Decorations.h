//===- Decorations.h - What a run on the CPU cannot show --------*- C++ -*-===//
//
// A run has one sample a pixel, no depth test, no second stage and no fast
// math. So what the original says of these is compared with the text.
//
//===----------------------------------------------------------------------===//

#ifndef SHADERDIALECT_LIB_VERIFY_METAL_DECORATIONS_H
#define SHADERDIALECT_LIB_VERIFY_METAL_DECORATIONS_H

#include "Program.h"

namespace mlir::shader::verify::metal {

/// The entry point has the original's types, interpolation, depth direction,
/// early tests, invariance and interlock.
llvm::Error checkDecorations(const Source &source, const Program &program,
                             const Shader &original);

/// Fast math is off if the original forbids what it does.
llvm::Error checkPrecision(const Source &source, const Program &program,
                           const Shader &original, const Options &options);

/// Whether the variable of `slot`, or a member on the way to it, is so
/// decorated.
bool isDecorated(const Module &module, const Slot &slot,
                 spv::Decoration decoration);
/// Returns the entry point's declarations of `mode`.
llvm::SmallVector<const Instruction *, 1> findModes(const Shader &shader,
                                                    spv::ExecutionMode mode);

} // namespace mlir::shader::verify::metal

#endif // SHADERDIALECT_LIB_VERIFY_METAL_DECORATIONS_H
