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
void assignSlots(Program &program, const Source &source,
                 const Interface &interface, const Options &options);

} // namespace mlir::shader::verify::metal

#endif // SHADERDIALECT_LIB_VERIFY_METAL_SLOTS_H
