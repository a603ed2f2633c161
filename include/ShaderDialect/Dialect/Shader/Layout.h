//===- Layout.h - Sizes, strides and offsets ------------------------------===//
//
// The only place that knows how values lie in memory: as a rule would place
// them, and as their types declare.
//
//===----------------------------------------------------------------------===//

#ifndef SHADERDIALECT_DIALECT_SHADER_LAYOUT_H
#define SHADERDIALECT_DIALECT_SHADER_LAYOUT_H

#include "ShaderDialect/Dialect/Shader/ShaderTypes.h"

namespace mlir::shader {

/// Whether `type` and all its parts implement `LayoutTypeInterface`.
bool hasLayout(Type type);

/// An array whose length is not a number counts as one element.
inline Layout getLayout(Type type, LayoutRule rule, bool rowMajor = false) {
  return cast<LayoutTypeInterface>(type).getLayout(rule, rowMajor);
}
/// The distance between elements of an array of `element`.
uint64_t getArrayStride(Type element, LayoutRule rule, bool rowMajor = false);
/// The distance between the columns of a matrix, or its rows if `rowMajor`.
uint64_t getMatrixStride(MatrixType type, LayoutRule rule, bool rowMajor);
SmallVector<uint64_t> getMemberOffsets(StructType type, LayoutRule rule);

/// `type` with the offsets and strides of `rule` wherever it declares none.
Type declareLayout(Type type, LayoutRule rule, bool rowMajor = false);

/// The bytes from the start of a member to its end, by declared offsets and
/// strides. An array whose length is not a number counts as empty.
uint64_t getDeclaredSize(const StructMember &member);
uint64_t getDeclaredSize(StructType type);

} // namespace mlir::shader

#endif // SHADERDIALECT_DIALECT_SHADER_LAYOUT_H
