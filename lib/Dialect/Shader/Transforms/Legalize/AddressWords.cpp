//===- AddressWords.cpp - Reach a block at its declared offsets -----------===//

#include "ShaderDialect/Dialect/Shader/Transforms/Accesses.h"
#include "ShaderDialect/Dialect/Shader/Transforms/Utils.h"

using namespace mlir;
using namespace mlir::shader;

constexpr unsigned kWordSize = 4;

namespace {
/// Where a scalar or vector lies among the words of a block.
class WordPlace {
public:
  WordPlace(ShaderBuilder &b, ArrayRef<Operation *> path, Value words);

  Value load(Type type);
  void store(Value value);
  /// A pointer to the word that is `further` words on.
  Value getWord(uint64_t further);

private:
  void advance(Value index, uint64_t bytes);
  /// The index of the group of `size` words that holds that word.
  Value getIndex(uint64_t further, unsigned size);
  uint64_t getDistance(Type type, unsigned component) const {
    return component *
           (rowStride ? rowStride / kWordSize : getScalarBits(type) / 32);
  }

  ShaderBuilder &b;
  Value words;
  /// The first word is `offset`, plus each index times its number of words.
  uint64_t offset = 0;
  SmallVector<std::pair<Value, uint64_t>, 2> terms;
  /// Whether the terms are whole elements of `words`.
  bool isAligned = true;
  /// Within a matrix that is stored by rows, the bytes between components.
  uint64_t rowStride = 0;
};
} // namespace

static Type getWordType(Value words) {
  return getPartType(getPointee(words), 0);
}

WordPlace::WordPlace(ShaderBuilder &b, ArrayRef<Operation *> path, Value words)
    : b(b), words(words) {
  StructMember member;
  for (Operation *step : path) {
    if (auto selection = dyn_cast<MemberOp>(step)) {
      member = selection.getMember();
      offset += member.offset.value_or(0) / kWordSize;
      continue;
    }
    Type whole = getPointee(step->getOperand(0));
    Value index = step->getOperand(1);
    if (auto array = dyn_cast<ArrayType>(whole)) {
      advance(index, array.getStride());
    } else if (auto matrix = dyn_cast<MatrixType>(whole)) {
      rowStride = member.isRowMajor() ? member.matrixStride : 0;
      advance(index, rowStride ? getScalarBits(matrix.getElementType()) / 8
                               : member.matrixStride);
    } else {
      advance(index, getDistance(whole, 1) * kWordSize);
    }
  }
}

void WordPlace::advance(Value index, uint64_t bytes) {
  uint64_t stride = bytes / kWordSize;
  if (std::optional<int64_t> number = getConstantInt(index)) {
    offset += uint32_t(*number) * stride;
    return;
  }
  terms.emplace_back(b.convert(index, b.getSIntType()), stride);
  isAligned &= stride % getWidth(getWordType(words)) == 0;
}

Value WordPlace::getIndex(uint64_t further, unsigned size) {
  auto number = [&](uint64_t count) {
    return b.integer(b.getSIntType(), count / size & INT32_MAX);
  };
  Value sum;
  for (auto [index, stride] : terms) {
    Value term = stride == size ? index : b.mul(index, number(stride));
    sum = sum ? b.add(sum, term) : term;
  }
  uint64_t rest = offset + further;
  return !sum ? number(rest) : rest < size ? sum : b.add(sum, number(rest));
}

Value WordPlace::getWord(uint64_t further) {
  unsigned size = getWidth(getWordType(words));
  if (isAligned) {
    Value element = b.element(words, getIndex(further, size));
    return size == 1 ? element : b.part(element, (offset + further) % size);
  }
  Value word = getIndex(further, 1), four = b.integer(word.getType(), size);
  Value row = b.div(word, four), element = b.element(words, row);
  return b.element(element, b.sub(word, b.mul(row, four)));
}

Value WordPlace::load(Type type) {
  unsigned size = getWidth(getWordType(words)), width = getWidth(type);
  Type word = getScalarType(getWordType(words));
  if (getScalarBits(type) == 32 && isAligned && !rowStride &&
      offset % size + width <= size) {
    Value row = b.load(b.element(words, getIndex(0, size)));
    return b.bitcast(b.slice(row, offset % size, width), type);
  }
  auto loadComponent = [&](unsigned component) {
    uint64_t first = getDistance(type, component);
    Value bits = b.load(getWord(first));
    if (getScalarBits(type) == 64)
      bits = b.construct(getVectorOrScalar(word, 2),
                         {bits, b.load(getWord(first + 1))});
    return b.bitcast(bits, getScalarType(type));
  };
  return width == 1 ? loadComponent(0) : buildParts(b, type, loadComponent);
}

void WordPlace::store(Value value) {
  Type type = value.getType();
  unsigned width = getWidth(type), count = getScalarBits(type) / 32;
  for (unsigned component : llvm::seq(width)) {
    Value bits = b.bitcast(b.slice(value, component, 1),
                           getVectorOrScalar(getWordType(words), count));
    for (unsigned half : llvm::seq(count)) {
      Value word = b.slice(bits, half, 1);
      b.store(getWord(getDistance(type, component) + half), word);
    }
  }
}

/// The length of the array that ends `block`.
static Value getLength(ShaderBuilder &b, StructType block, Value words) {
  const StructMember &last = block.getMembers().back();
  Value count = ArrayLengthOp::create(b, b.getUIntType(),
                                      words.getDefiningOp()->getOperand(0));
  Value start = b.u32(last.offset.value_or(0) / kWordSize);
  Value rest = b.sub(b.intrinsic(Intrinsic::Max, {count, start}), start);
  return b.div(rest, b.u32(cast<ArrayType>(last.type).getStride() / kWordSize));
}

void shader::addressWords(Operation *access, ArrayRef<Operation *> path,
                          Value words) {
  ShaderBuilder b(access);
  WordPlace place(b, path, words);
  Type type = getPointee(access->getOperand(0));
  if (isa<LoadOp>(access)) {
    replaceOp(access, place.load(type));
  } else if (auto store = dyn_cast<StoreOp>(access)) {
    place.store(store.getValue());
    store.erase();
  } else if (isa<ArrayLengthOp>(access)) {
    replaceOp(access, getLength(b, cast<StructType>(type), words));
  } else {
    access->setOperand(0, place.getWord(0));
  }
}
