//===- TypeMapper.h - A type as each kind of memory holds it --------------===//

#ifndef SHADERDIALECT_LIB_CONVERSION_SHADERTOSPIRV_TYPEMAPPER_H
#define SHADERDIALECT_LIB_CONVERSION_SHADERTOSPIRV_TYPEMAPPER_H

#include "ShaderDialect/Dialect/Shader/ShaderOps.h"

namespace mlir::shader {

/// Gives the versions of a type that SPIR-V keeps apart.
class TypeMapper {
public:
  /// For values and ordinary variables: without layout, locations and blocks.
  Type getPlain(Type type) { return map(type, Kind::Plain); }
  /// For a buffer: with all offsets and strides, and a block at the top.
  Type getBuffer(Type type, Space space);
  /// For an input or output: with locations and flags, but without layout.
  Type getInterface(Type type) { return map(type, Kind::Interface); }
  /// With offsets and strides, by the rule of `space` where it has none.
  Type getLaidOut(Type type, Space space, bool isBlock);

private:
  enum class Kind { Plain, Interface, Buffer };

  Type map(Type type, Kind kind);
  StructType mapStruct(StructType type, Kind kind);
  Type mapPointer(PointerType type);

  DenseMap<std::pair<Type, Kind>, Type> cache;
};

} // namespace mlir::shader

#endif // SHADERDIALECT_LIB_CONVERSION_SHADERTOSPIRV_TYPEMAPPER_H
