//===- ShaderTypes.h - Types and attributes of the dialect ----------------===//

#ifndef SHADERDIALECT_DIALECT_SHADER_SHADERTYPES_H
#define SHADERDIALECT_DIALECT_SHADER_SHADERTYPES_H

#include "ShaderDialect/Dialect/Shader/ShaderEnums.h"
#include "ShaderDialect/Support/Intern.h"
#include "mlir/IR/BuiltinTypes.h"
#include "mlir/IR/Dialect.h"

#include "ShaderDialect/Dialect/Shader/ShaderDialect.h.inc"

#define GET_ATTRDEF_CLASSES
#include "ShaderDialect/Dialect/Shader/ShaderAttributes.h.inc"

namespace mlir::shader {

/// Marks a type of another dialect that a value in a shader can have.
template <typename ConcreteType>
struct ValueType : TypeTrait::TraitBase<ConcreteType, ValueType> {};

enum class LayoutRule { Std140, Std430, Scalar, Metal };

/// In bytes.
struct Layout {
  uint64_t size;
  uint64_t alignment;
};

struct StructMember {
  StringAttr name;
  Type type;
  std::optional<uint32_t> offset = {};
  /// Of the matrices in this member, through any arrays; 0 if not declared.
  uint32_t matrixStride = 0;
  Qualifiers qualifiers = Qualifiers::None;
  IOAttr io = {};

  bool isRowMajor() const {
    return bitEnumContainsAny(qualifiers, Qualifiers::RowMajor);
  }
  bool operator==(const StructMember &) const = default;
};

// NOLINTNEXTLINE(readability-identifier-naming): LLVM's hashing finds it.
llvm::hash_code hash_value(const StructMember &member);

} // namespace mlir::shader

#include "ShaderDialect/Dialect/Shader/ShaderTypeInterfaces.h.inc"

#define GET_TYPEDEF_CLASSES
#include "ShaderDialect/Dialect/Shader/ShaderTypes.h.inc"

namespace mlir::shader {

/// The component type of a vector, and any other type itself.
inline Type getScalarType(Type type) {
  auto vector = dyn_cast<VectorType>(type);
  return vector ? vector.getElementType() : type;
}
/// The number of components of a vector, and 1 for any other type.
inline unsigned getWidth(Type type) {
  auto vector = dyn_cast<VectorType>(type);
  if (!vector)
    return 1;
  ArrayRef<int64_t> shape = vector.getShape();
  return shape.size() == 1 ? shape[0] : vector.getNumElements();
}
inline unsigned getScalarBits(Type type) {
  Type scalar = getScalarType(type);
  return isa<Float32Type>(scalar) ? 32 : scalar.getIntOrFloatBitWidth();
}
/// A vector of `width` scalars, or the scalar itself for a width of 1.
inline Type getVectorOrScalar(Type scalar, unsigned width) {
  return width == 1 ? scalar : internVector(scalar, width);
}
/// The shape of `type` with `scalar` components.
inline Type withScalar(Type type, Type scalar) {
  return getVectorOrScalar(scalar, getWidth(type));
}
inline Type getPointee(Value pointer) {
  return cast<PointerType>(pointer.getType()).getPointee();
}
inline Space getSpace(Value pointer) {
  return cast<PointerType>(pointer.getType()).getSpace();
}

// The "like" predicates hold for a scalar and for a vector of two to four.
bool isBoolLike(Type type);
bool isIntegerLike(Type type);
bool isFloatLike(Type type);
bool isNumericLike(Type type);
bool isScalarOrVector(Type type);
/// A `bf16` is only moved, and converted to and from `f32`, so it counts as
/// neither a float nor a number.
inline bool isBFloatLike(Type type) { return getScalarType(type).isBF16(); }
inline bool isSignedLike(Type type) {
  return getScalarType(type).isSignedInteger();
}
/// Whether a value can have `type`: one of ours, or a `ValueType`.
bool isValueType(Type type);
/// Whether `type` is an image, a sampler or a scene.
bool isHandle(Type type);

/// Whether a variable of `type` in `space` has a declared layout, and shares
/// its bytes with all others of its kind.
inline bool isWorkgroupBlock(Space space, Type type) {
  auto block = dyn_cast<StructType>(type);
  return space == Space::Workgroup && block && block.getIsBlock();
}

Type getBoolLike(Type type);
/// The integer scalar or vector of the size of `type` with the given sign.
Type withSign(Type type, bool isSigned);
/// Whether `type`, or an element or member at any depth, is `wanted`.
bool holds(Type type, function_ref<bool(Type)> wanted);

inline bool isPhysicalPointer(Type type) {
  auto pointer = dyn_cast<PointerType>(type);
  return pointer && pointer.getSpace() == Space::Physical;
}

inline bool isImage(Type type) {
  return isa<ImageType, SampledImageType>(type);
}
/// The image of an image or sampled image type, or null.
inline ImageType getImageType(Type type) {
  auto pair = dyn_cast<SampledImageType>(type);
  return pair ? pair.getImage() : dyn_cast<ImageType>(type);
}
/// The innermost element of nested arrays, and any other type itself.
Type stripArrays(Type type);
/// `type` with `element` in place of `stripArrays(type)`.
Type withInnermost(Type type, Type element);

/// The number of components, columns, elements or members of a composite; 0
/// for other types and for arrays whose length is not a number.
unsigned getPartCount(Type type);
/// The type of part `index`, or null if there is none.
Type getPartType(Type type, unsigned index);

} // namespace mlir::shader

/// Lets walks and replacements see through the members of a struct.
template <>
struct mlir::AttrTypeSubElementHandler<mlir::shader::StructMember> {
  static void walk(const shader::StructMember &member,
                   AttrTypeImmediateSubElementWalker &walker) {
    walker.walk(member.type);
  }
  static shader::StructMember replace(shader::StructMember member,
                                      AttrSubElementReplacements &,
                                      TypeSubElementReplacements &types) {
    member.type = types.take_front(1)[0];
    return member;
  }
};

#endif // SHADERDIALECT_DIALECT_SHADER_SHADERTYPES_H
