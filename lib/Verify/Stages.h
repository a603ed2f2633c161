//===- Stages.h - Stages that work on patches and primitives ----*- C++ -*-===//
//
// What reflection and the choice of inputs need for tessellation, geometry,
// task and mesh stages.
//
//===----------------------------------------------------------------------===//

#ifndef SHADERDIALECT_LIB_VERIFY_STAGES_H
#define SHADERDIALECT_LIB_VERIFY_STAGES_H

#include "ShaderDialect/Verify/Inputs.h"

namespace mlir::shader::verify {

/// Whether `variable` has an element for each vertex or primitive.
bool isArrayed(const Module &module, spv::ExecutionModel stage,
               const Instruction &variable);

/// Fills in the shape, and adds the slots of counts and of the payload.
llvm::Error reflectStage(const Module &module, Interface &interface);

/// Sets the draw and the records of `inputs`. `grid` is from 0 (fewest
/// invocations) to 2. Returns the number of invocations.
unsigned chooseDraw(const Interface &interface, unsigned grid, Inputs &inputs);

/// Names the vertex, patch or primitive that an output of a record is of.
std::string describeRecord(const Interface &interface, const Slot *slot,
                           unsigned x, unsigned y);

} // namespace mlir::shader::verify

#endif // SHADERDIALECT_LIB_VERIFY_STAGES_H
