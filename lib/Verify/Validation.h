//===- Validation.h - Whether a module is valid -----------------*- C++ -*-===//
//
// The linked validator judges what it can parse, and a current `spirv-val` the
// rest.
//
//===----------------------------------------------------------------------===//

#ifndef SHADERDIALECT_LIB_VERIFY_VALIDATION_H
#define SHADERDIALECT_LIB_VERIFY_VALIDATION_H

#include "ShaderDialect/Verify/Module.h"

namespace mlir::shader::verify {

/// Returns why `words` are invalid, which is empty if they are valid; or
/// nothing if no validator at hand is new enough to tell.
std::optional<std::string> validate(llvm::ArrayRef<uint32_t> words);

} // namespace mlir::shader::verify

#endif // SHADERDIALECT_LIB_VERIFY_VALIDATION_H
