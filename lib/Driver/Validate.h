//===- Validate.h - Asks SPIRV-Tools' validator ---------------------------===//

#ifndef SHADERDIALECT_LIB_DRIVER_VALIDATE_H
#define SHADERDIALECT_LIB_DRIVER_VALIDATE_H

#include "mlir/IR/Location.h"

namespace mlir::shader::driver {

LogicalResult validateInput(ArrayRef<uint32_t> words, Location file);

/// Refuses a module that we wrote and that is valid in no environment, as can
/// come of an input that is not valid either.
LogicalResult validateOutput(StringRef bytes, Location file);

} // namespace mlir::shader::driver

#endif // SHADERDIALECT_LIB_DRIVER_VALIDATE_H
