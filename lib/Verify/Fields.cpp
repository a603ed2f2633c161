//===- Fields.cpp - The scalars of a buffer -------------------------------===//
//
// Walks an explicitly laid out type by its offsets and strides.
//
//===----------------------------------------------------------------------===//

#include "ShaderDialect/Verify/Interface.h"

using namespace mlir::shader::verify;
using llvm::Twine;

namespace {
struct FieldWalker {
  /// Where a value lies. Matrix decorations come from the enclosing member.
  struct Place {
    uint64_t offset = 0;
    uint32_t matrixStride = 0;
    bool isRowMajor = false;
  };

  void walk(Id type, Place place, const Twine &path);
  void walkMembers(const Instruction &type, Place place, const Twine &path);
  void add(Field field, const Twine &path) {
    size = std::max<uint64_t>(size, field.offset + field.scalar.getBytes());
    visit(field, path);
  }

  const Module &module;
  unsigned length;
  llvm::function_ref<void(Field, const Twine &)> visit;
  bool hasIntegerAddresses;
  uint64_t size = 0;
};
} // namespace

void FieldWalker::walkMembers(const Instruction &type, Place place,
                              const Twine &path) {
  for (unsigned i = 0; i < type.operands.size(); ++i) {
    auto get = [&](spv::Decoration kind) {
      return module.getDecoration(type.result, kind, i);
    };
    std::string name = module.getName(type.result, i);
    walk(type[i],
         {place.offset + get(spv::DecorationOffset).value_or(0),
          get(spv::DecorationMatrixStride).value_or(16),
          get(spv::DecorationRowMajor).has_value()},
         path + "." + (name.empty() ? Twine(i) : Twine(name)));
  }
}

void FieldWalker::walk(Id type, Place place, const Twine &path) {
  const Instruction &op = module.get(type);
  if (op.opcode == spv::OpTypeStruct)
    return walkMembers(op, place, path);
  Scalar scalar = module.getScalar(type).value_or(Scalar{Scalar::Padding});
  unsigned count = module.getNumParts(type);
  if (op.opcode == spv::OpTypePointer ||
      (hasIntegerAddresses && scalar.kind == Scalar::Unsigned &&
       scalar.bits * std::max(count, 1u) == 64))
    return add({uint32_t(place.offset), {Scalar::Address, 64}, type}, path);

  uint64_t stride = scalar.getBytes();
  switch (op.opcode) {
  case spv::OpTypeRuntimeArray:
    count = length;
    [[fallthrough]];
  case spv::OpTypeArray:
    stride = module.getDecoration(type, spv::DecorationArrayStride).value_or(0);
    size = std::max(size, place.offset + count * stride);
    break;
  case spv::OpTypeMatrix:
    if (!place.isRowMajor)
      stride = place.matrixStride;
    break;
  case spv::OpTypeVector:
    if (place.isRowMajor)
      stride = place.matrixStride;
    break;
  default:
    return add({uint32_t(place.offset), scalar, type}, path);
  }
  // The caller refuses a buffer of this size, so its scalars do not matter.
  constexpr uint64_t hugeSize = 1 << 26;
  for (unsigned i = 0; i < count && size < hugeSize;
       ++i, place.offset += stride)
    walk(op[0], place, path + "[" + Twine(i) + "]");
}

uint64_t mlir::shader::verify::forEachField(
    const Module &module, Id type, unsigned length,
    llvm::function_ref<void(Field, const Twine &)> visit,
    bool hasIntegerAddresses) {
  FieldWalker walker{module, length, visit, hasIntegerAddresses};
  walker.walk(type, {}, "");
  return walker.size;
}
