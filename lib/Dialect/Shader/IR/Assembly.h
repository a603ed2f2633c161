//===- Assembly.h - Custom directives of the ops' assembly ----------------===//

#ifndef SHADERDIALECT_LIB_DIALECT_SHADER_IR_ASSEMBLY_H
#define SHADERDIALECT_LIB_DIALECT_SHADER_IR_ASSEMBLY_H

#include "ShaderDialect/Dialect/Shader/ShaderOps.h"

namespace mlir::shader {

ParseResult parseConstant(OpAsmParser &parser, Attribute &value, Type &type);
void printConstant(OpAsmPrinter &printer, Operation *, Attribute value,
                   Type type);

ParseResult parseCases(OpAsmParser &parser, ArrayAttr &values,
                       IntegerAttr &defaultIndex,
                       SmallVectorImpl<std::unique_ptr<Region>> &cases);
void printCases(OpAsmPrinter &printer, Operation *, ArrayAttr values,
                IntegerAttr defaultIndex, MutableArrayRef<Region> cases);

// These derive one type from another, so they print nothing.
ParseResult parseInitType(OpAsmParser &parser,
                          std::optional<OpAsmParser::UnresolvedOperand> init,
                          Type pointer, Type &type);
ParseResult parsePartType(OpAsmParser &parser, Type composite, uint32_t index,
                          Type &type);
ParseResult parseMemberType(OpAsmParser &parser, Type base, uint32_t index,
                            Type &type);
inline void printInitType(OpAsmPrinter &, Operation *, Value, Type, Type) {}
inline void printPartType(OpAsmPrinter &, Operation *, Type, uint32_t, Type) {}
inline void printMemberType(OpAsmPrinter &, Operation *, Type, uint32_t, Type) {
}

// The same, but a target's own type is followed by `->` and the result type.
ParseResult parseElementType(OpAsmParser &parser, Type base, Type &type);
void printElementType(OpAsmPrinter &printer, Operation *, Type base, Type type);

} // namespace mlir::shader

#endif // SHADERDIALECT_LIB_DIALECT_SHADER_IR_ASSEMBLY_H
