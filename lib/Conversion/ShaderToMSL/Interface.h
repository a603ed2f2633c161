//===- Interface.h - What a host sees of an entry function ----------------===//

#ifndef SHADERDIALECT_LIB_CONVERSION_SHADERTOMSL_INTERFACE_H
#define SHADERDIALECT_LIB_CONVERSION_SHADERTOMSL_INTERFACE_H

#include "Lowering.h"

namespace mlir::shader::msl {

/// Marks a buffer whose length the code asks for, and an input that it
/// mentions. What a host must supply for them stays when that code turns out
/// to be dead.
constexpr StringLiteral kMentioned = "msl.mentioned";

/// Gives resources, inputs and outputs the names that hosts know them by.
void nameInterface(ModuleOp module);

} // namespace mlir::shader::msl

#endif // SHADERDIALECT_LIB_CONVERSION_SHADERTOMSL_INTERFACE_H
