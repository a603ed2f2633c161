//===- Layout.cpp - Sizes, strides and offsets ----------------------------===//

#include "ShaderDialect/Dialect/Shader/Layout.h"

using namespace mlir;
using namespace mlir::shader;

static Layout getVectorLayout(uint64_t scalar, unsigned width,
                              LayoutRule rule) {
  uint64_t padded = scalar * (width == 3 ? 4 : width);
  return {rule == LayoutRule::Metal ? padded : scalar * width,
          rule == LayoutRule::Scalar ? scalar : padded};
}

/// std140 aligns arrays and structs like a vector of four floats.
static uint64_t getAggregateAlignment(uint64_t alignment, LayoutRule rule) {
  return rule == LayoutRule::Std140 ? std::max<uint64_t>(alignment, 16)
                                    : alignment;
}

static Layout getArrayLayout(Layout element, uint64_t count, LayoutRule rule) {
  uint64_t alignment = getAggregateAlignment(element.alignment, rule);
  return {
      llvm::SaturatingMultiply(llvm::alignTo(element.size, alignment), count),
      alignment};
}

static Layout getStructLayout(StructType type, LayoutRule rule,
                              SmallVectorImpl<uint64_t> *offsets) {
  uint64_t end = 0, alignment = getAggregateAlignment(1, rule);
  for (const StructMember &member : type.getMembers()) {
    Layout layout = getLayout(member.type, rule, member.isRowMajor());
    end = llvm::alignTo(end, layout.alignment);
    if (offsets)
      offsets->push_back(end);
    end += layout.size;
    alignment = std::max(alignment, layout.alignment);
  }
  // As in C++, an empty struct of Metal takes a byte.
  if (rule == LayoutRule::Metal)
    end = std::max<uint64_t>(end, 1);
  return {llvm::alignTo(end, alignment), alignment};
}

namespace {
/// The layout of MLIR's own scalars and vectors.
template <typename T>
struct PrimitiveLayout
    : LayoutTypeInterface::ExternalModel<PrimitiveLayout<T>, T> {
  Layout getLayout(Type type, LayoutRule rule, bool) const {
    unsigned bits = getScalarBits(type);
    if (bits == 1)
      bits = rule == LayoutRule::Metal ? 8 : 32;
    return getVectorLayout(bits / 8, getWidth(type), rule);
  }
};
} // namespace

template <typename... Types>
static void attachPrimitiveLayouts(MLIRContext &context) {
  (Types::template attachInterface<PrimitiveLayout<Types>>(context), ...);
}

void ShaderDialect::attachLayoutModels() {
  attachPrimitiveLayouts<IntegerType, BFloat16Type, Float16Type, Float32Type,
                         Float64Type, VectorType>(*getContext());
}

Layout MatrixType::getLayout(LayoutRule rule, bool rowMajor) const {
  unsigned vectors = getColumns(), width = getRows();
  if (rowMajor)
    std::swap(vectors, width);
  uint64_t scalar = getScalarBits(getElementType()) / 8;
  return getArrayLayout(getVectorLayout(scalar, width, rule), vectors, rule);
}

Layout ArrayType::getLayout(LayoutRule rule, bool rowMajor) const {
  return getArrayLayout(shader::getLayout(getElementType(), rule, rowMajor),
                        std::max(getCount(), 1u), rule);
}

Layout StructType::getLayout(LayoutRule rule, bool) const {
  return getStructLayout(*this, rule, nullptr);
}

Layout PointerType::getLayout(LayoutRule, bool) const { return {8, 8}; }

bool shader::hasLayout(Type type) {
  type = stripArrays(type);
  if (auto structType = dyn_cast<StructType>(type))
    return llvm::all_of(
        structType.getMembers(),
        [](const StructMember &member) { return hasLayout(member.type); });
  return isa<LayoutTypeInterface>(type);
}

uint64_t shader::getArrayStride(Type element, LayoutRule rule, bool rowMajor) {
  return getArrayLayout(getLayout(element, rule, rowMajor), 1, rule).size;
}

uint64_t shader::getMatrixStride(MatrixType type, LayoutRule rule,
                                 bool rowMajor) {
  return type.getLayout(rule, rowMajor).size /
         (rowMajor ? type.getRows() : type.getColumns());
}

SmallVector<uint64_t> shader::getMemberOffsets(StructType type,
                                               LayoutRule rule) {
  SmallVector<uint64_t> offsets;
  getStructLayout(type, rule, &offsets);
  return offsets;
}

Type shader::declareLayout(Type type, LayoutRule rule, bool rowMajor) {
  if (auto array = dyn_cast<ArrayType>(type)) {
    Type element = array.getElementType();
    return array.withElement(declareLayout(element, rule, rowMajor),
                             array.getStride()
                                 ? array.getStride()
                                 : getArrayStride(element, rule, rowMajor));
  }
  auto structType = dyn_cast<StructType>(type);
  if (!structType)
    return type;
  SmallVector<StructMember> members(structType.getMembers());
  SmallVector<uint64_t> offsets;
  if (!members.empty() && !members.front().offset)
    offsets = getMemberOffsets(structType, rule);
  for (auto [index, member] : llvm::enumerate(members)) {
    if (!member.offset)
      member.offset = offsets[index];
    auto matrix = dyn_cast<MatrixType>(stripArrays(member.type));
    if (matrix && !member.matrixStride)
      member.matrixStride = getMatrixStride(matrix, rule, member.isRowMajor());
    member.type = declareLayout(member.type, rule, member.isRowMajor());
  }
  return structType.withMembers(members);
}

uint64_t shader::getDeclaredSize(const StructMember &member) {
  if (auto structType = dyn_cast<StructType>(member.type))
    return getDeclaredSize(structType);
  if (auto array = dyn_cast<ArrayType>(member.type))
    return uint64_t(array.getStride()) * array.getCount();
  if (auto matrix = dyn_cast<MatrixType>(member.type))
    return uint64_t(member.matrixStride) *
           (member.isRowMajor() ? matrix.getRows() : matrix.getColumns());
  return getLayout(member.type, LayoutRule::Scalar).size;
}

uint64_t shader::getDeclaredSize(StructType type) {
  uint64_t end = 0;
  for (const StructMember &member : type.getMembers())
    end = std::max(end, member.offset.value_or(0) + getDeclaredSize(member));
  return end;
}
