//===- Untyped.h - Untyped pointers as typed ones ---------------*- C++ -*-===//
//
// Reflection and the interpreter know only typed pointers, and arrays of
// descriptors.
//
//===----------------------------------------------------------------------===//

#ifndef SHADERDIALECT_LIB_VERIFY_UNTYPED_H
#define SHADERDIALECT_LIB_VERIFY_UNTYPED_H

#include "ShaderDialect/Verify/Module.h"

namespace mlir::shader::verify {

struct Options;

/// Makes each untyped pointer one to a runtime array of words, which is cast
/// wherever an instruction names another type. Each type that a descriptor heap
/// is read as becomes an unsized array of its own, after the other variables.
/// The result is not valid SPIR-V, and no driver may see it.
llvm::Expected<Module> giveTypes(Module module, const Options &options);

/// Whether a size follows each descriptor of the resource heap.
bool hasRichDescriptors(const Options &options);

} // namespace mlir::shader::verify

#endif // SHADERDIALECT_LIB_VERIFY_UNTYPED_H
