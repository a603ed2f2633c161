//===- Slots.h - What a host binds where ------------------------*- C++ -*-===//
//
// Numbers the original's resources as spirv-cross does, around the slots that
// the options give.
//
//===----------------------------------------------------------------------===//

#ifndef SHADERDIALECT_LIB_VERIFY_METAL_SLOTS_H
#define SHADERDIALECT_LIB_VERIFY_METAL_SLOTS_H

#include "Program.h"

namespace mlir::shader::verify::metal {

/// Fills the bindings and the argument buffers of `program`, whose conventions
/// and vertex layout are chosen.
llvm::Error assignSlots(Program &program, const Source &source,
                        const Interface &interface, const Options &options);

/// Whether a texture of `type` can be a view of `image`.
bool suits(llvm::StringRef type, const ImageType &image);

} // namespace mlir::shader::verify::metal

#endif // SHADERDIALECT_LIB_VERIFY_METAL_SLOTS_H
