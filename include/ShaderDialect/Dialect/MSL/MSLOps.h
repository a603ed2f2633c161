//===- MSLOps.h - The msl dialect -----------------------------------------===//

#ifndef SHADERDIALECT_DIALECT_MSL_MSLOPS_H
#define SHADERDIALECT_DIALECT_MSL_MSLOPS_H

#include "ShaderDialect/Dialect/Syntax/SyntaxOps.h"

#include "ShaderDialect/Dialect/MSL/MSLDialect.h.inc"
#include "ShaderDialect/Dialect/MSL/MSLEnums.h.inc"

namespace mlir::shader::msl {
/// Whether `value` is a slot, or a string that can stand between `[[` and `]]`.
bool isAnnotation(Attribute value);
/// Writes what stands there.
void printAnnotation(raw_ostream &os, Attribute annotation);

/// What hosts call the buffer of `role`.
std::string getBufferName(Role role, std::optional<uint32_t> of = {});

/// Whether `name` is a keyword, type or macro, which nothing may be called.
bool isKeyword(StringRef name);
/// Whether `name` is a keyword or a name of Metal's library.
bool isReserved(StringRef name);
/// What an entry point called `name` is called in MSL.
std::string getEntryName(StringRef name);
/// The spelling of a scalar, vector or matrix type.
void printNumericType(raw_ostream &os, Type type);
} // namespace mlir::shader::msl

#define GET_ATTRDEF_CLASSES
#include "ShaderDialect/Dialect/MSL/MSLAttributes.h.inc"

#define GET_TYPEDEF_CLASSES
#include "ShaderDialect/Dialect/MSL/MSLTypes.h.inc"

#define GET_OP_CLASSES
#include "ShaderDialect/Dialect/MSL/MSLOps.h.inc"

#endif // SHADERDIALECT_DIALECT_MSL_MSLOPS_H
