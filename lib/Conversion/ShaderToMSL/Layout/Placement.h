//===- Placement.h - How a declared layout is met in Metal ----------------===//

#ifndef SHADERDIALECT_LIB_CONVERSION_SHADERTOMSL_LAYOUT_PLACEMENT_H
#define SHADERDIALECT_LIB_CONVERSION_SHADERTOMSL_LAYOUT_PLACEMENT_H

#include "ShaderDialect/Dialect/Shader/Layout.h"
#include "llvm/Support/Allocator.h"

namespace mlir::shader::msl {

/// A type whose layout in Metal is the declared layout of `logical`, and how
/// to get from the one's parts to the other's.
struct Placement {
  /// How a part is reached from a pointer to `physical`.
  enum class Step {
    Direct,
    /// As the first member of a struct that pads it to its stride.
    Padded,
    /// By its offset in bytes, since it overlaps the padding of another.
    ByOffset,
  };
  struct Part {
    const Placement *placement = nullptr;
    Step step = Step::Direct;
    /// A member's offset, or the stride of elements.
    uint64_t bytes = 0;
    /// A member's index in `physical`.
    unsigned index = 0;
  };

  Type logical, physical;
  /// A struct's members; or one entry for the elements of an array or the
  /// stored vectors of a matrix.
  SmallVector<Part, 1> parts;
  bool isRowMajor = false;
  /// A pointer to `logical` serves as it is.
  bool isSame = true;
  /// A store of the whole would write bytes that belong to no part.
  bool hasPadding = false;
  /// Its size depends on a specialisation constant or on the buffer.
  bool isUnsized = false;
};

class Placer {
public:
  /// What the place of a value says beyond its type.
  struct Context {
    /// For whatever declares no offset or stride.
    LayoutRule rule;
    /// Nothing may need more alignment than its scalars.
    bool isTight = false;
    uint32_t matrixStride = 0;
    bool isRowMajor = false;
  };

  const Placement &place(Type type, Context context);
  /// For the type of a resource, whose arrays are of descriptors.
  const Placement &placeResource(Type type, LayoutRule rule);

private:
  void placeElements(Placement &whole, Type element, ArrayType shape,
                     uint64_t stride, Context context);
  void placeMatrix(Placement &placement, MatrixType matrix, Context context);
  void placeStruct(Placement &placement, StructType type, Context context);
  Placement &create(Type type);

  llvm::SpecificBumpPtrAllocator<Placement> allocator;
  DenseMap<std::pair<Type, uint64_t>, const Placement *> known;
};

} // namespace mlir::shader::msl

#endif // SHADERDIALECT_LIB_CONVERSION_SHADERTOMSL_LAYOUT_PLACEMENT_H
