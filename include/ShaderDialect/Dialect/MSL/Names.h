//===- Names.h - Names that hosts know ------------------------------------===//

#ifndef SHADERDIALECT_DIALECT_MSL_NAMES_H
#define SHADERDIALECT_DIALECT_MSL_NAMES_H

#include "mlir/Support/LLVM.h"

#include <string>

namespace mlir::shader::msl {

/// What a resource, input or output called `name` asks to be called in MSL.
std::string getHostName(StringRef name);

/// What a struct, function or constant asks to be called. A local would hide a
/// name of the library's; at program scope the two clash.
std::string getProgramScopeName(StringRef wanted);

/// Whether `name` is that of a texture type, such as `depth2d`. A variable may
/// hide one, since the type can be qualified.
bool isTextureType(StringRef name);

} // namespace mlir::shader::msl

#endif // SHADERDIALECT_DIALECT_MSL_NAMES_H
