//===- Sanitizer.h - Run MSL under AddressSanitizer -----------------------===//
//
// The sanitizer's runtime must be in a process from its start, so the verifier
// starts again with it. Only the MSL and the stand-in library are instrumented.
//
//===----------------------------------------------------------------------===//

#ifndef SHADERDIALECT_LIB_VERIFY_METAL_SANITIZER_H
#define SHADERDIALECT_LIB_VERIFY_METAL_SANITIZER_H

#include "llvm/ADT/ArrayRef.h"

namespace mlir::shader::verify::metal {

/// Whether `startSanitizer` has succeeded.
bool isSanitizing();

/// Sends each report to `handler`, which does not return.
void catchSanitizerReports(void (*handler)(const char *kind));

/// Makes any access to `bytes` a report, or allows it again.
void setPoisoned(llvm::ArrayRef<uint8_t> bytes, bool isPoisoned);

} // namespace mlir::shader::verify::metal

#endif // SHADERDIALECT_LIB_VERIFY_METAL_SANITIZER_H
