//===- Canonicalize.cpp - Shortcuts for producers' detours ----------------===//

#include "Fold.h"
#include "ShaderDialect/Dialect/Shader/Patterns.h"

using namespace mlir;
using namespace mlir::shader;

//===----------------------------------------------------------------------===//
// Arithmetic and casts
//===----------------------------------------------------------------------===//

static Value simplify(ShaderBuilder &b, NotOp op) {
  // Floats have no inverse order because of NaN.
  auto compare = op.getOperand().getDefiningOp<CompareOp>();
  if (!compare || !isEquality(compare.getPredicate()) || !compare->hasOneUse())
    return {};
  return b.compare(negate(compare.getPredicate()), compare.getLhs(),
                   compare.getRhs());
}

/// Transposed factors multiply the other way round.
static Value simplify(ShaderBuilder &b, ProductOp op) {
  Value lhs = getTransposed(op.getLhs()), rhs = getTransposed(op.getRhs());
  if ((!lhs && !rhs) || op->getDiscardableAttr(ShaderDialect::kPrecise))
    return {};
  if (isa<VectorType>(op.getType()))
    return lhs ? ProductOp::create(b, op.getType(), op.getRhs(), lhs)
               : ProductOp::create(b, op.getType(), rhs, op.getLhs());
  if (!lhs || !rhs)
    return {};
  Type swapped = cast<MatrixType>(op.getType()).transpose();
  return b.intrinsic(Intrinsic::Transpose,
                     Value(ProductOp::create(b, swapped, rhs, lhs)),
                     op.getType());
}

static Value simplify(ShaderBuilder &b, BitcastOp op) {
  Value source = op.getOperand();
  if (isa<PointerType>(source.getType()) || isa<PointerType>(op.getType()))
    return {};
  if (Value original = getReinterpreted(source))
    return b.bitcast(original, op.getType());
  std::optional<int64_t> number = getConstantInt(source);
  if (number && isIntegerLike(op.getType()) &&
      getWidth(op.getType()) == getWidth(source.getType()))
    return b.integer(op.getType(), *number);
  return {};
}

//===----------------------------------------------------------------------===//
// Taking composites apart
//===----------------------------------------------------------------------===//

static Value simplify(ShaderBuilder &b, ExtractOp op) {
  Value composite = op.getComposite();
  unsigned index = op.getIndex();
  if (auto construct = composite.getDefiningOp<ConstructOp>();
      construct && isa<VectorType>(construct.getType())) {
    auto [part, place] = findComponent(construct, index);
    return b.slice(part, place, 1);
  }
  if (auto constant = composite.getDefiningOp<ConstantOp>())
    return b.constant(op.getType(), getConstantPart(constant.getValue(),
                                                    constant.getType(), index));
  if (auto swizzle = composite.getDefiningOp<SwizzleOp>())
    return b.extract(swizzle.getVector(), swizzle.getComponents()[index]);

  // Copying a struct or array for the sake of one part is costly.
  auto load = composite.getDefiningOp<LoadOp>();
  if (!load || load.getIsVolatile() || load.getAlignment() ||
      !isa<StructType, ArrayType>(composite.getType()) ||
      !(composite.hasOneUse() || getEffect(load) == Effect::Pure))
    return {};
  if (composite.hasOneUse())
    b.setInsertionPoint(load);
  return b.load(b.part(load.getPointer(), index));
}

static Value simplify(ShaderBuilder &b, ExtractDynamicOp op) {
  std::optional<int64_t> index = getConstantInt(op.getIndex());
  if (!index || uint64_t(*index) >= getWidth(op.getVector().getType()))
    return {};
  return b.extract(op.getVector(), *index);
}

static Value simplify(ShaderBuilder &b, SwizzleOp op) {
  if (auto construct = op.getVector().getDefiningOp<ConstructOp>()) {
    // The leading components may be exactly the first part.
    Value first = construct.getOperand(0);
    if (uint32_t(*llvm::max_element(op.getComponents())) <
        getWidth(first.getType()))
      return b.swizzle(first, op.getComponents());
    // Or each may be a part of its own.
    if (construct.getNumOperands() == getWidth(construct.getType()) &&
        construct->hasOneUse())
      return b.construct(
          op.getType(),
          llvm::map_to_vector<4>(op.getComponents(), [&](int32_t index) {
            return construct.getOperand(index);
          }));
  }
  auto inner = op.getVector().getDefiningOp<SwizzleOp>();
  if (!inner)
    return {};
  SmallVector<int32_t, 4> indices;
  for (int32_t index : op.getComponents())
    indices.push_back(inner.getComponents()[index]);
  return b.swizzle(inner.getVector(), indices);
}

//===----------------------------------------------------------------------===//
// Putting vectors together
//===----------------------------------------------------------------------===//

namespace {
/// Some components of a vector.
struct Components {
  Value vector;
  SmallVector<int32_t, 4> indices;
};
} // namespace

/// What `value` picks out of a vector, if that is all it does.
static std::optional<Components> getComponents(Value value) {
  if (auto swizzle = value.getDefiningOp<SwizzleOp>())
    return Components{swizzle.getVector(),
                      SmallVector<int32_t, 4>(swizzle.getComponents())};
  auto extract = value.getDefiningOp<ExtractOp>();
  if (extract && isa<VectorType>(extract.getComposite().getType()))
    return Components{extract.getComposite(), {int32_t(extract.getIndex())}};
  return std::nullopt;
}

/// Whether `later` reads what `first` has just read.
static bool isReload(LoadOp first, LoadOp later) {
  constexpr unsigned kMaxDistance = 8;
  return first.getPointer() == later.getPointer() &&
         getEffect(later) < Effect::Write &&
         followsWithoutWrite(first, later, kMaxDistance);
}

/// Whether two vectors are one value, though perhaps fetched twice.
static bool areSameVector(Value first, Value later) {
  if (first == later)
    return true;
  if (auto load = first.getDefiningOp<LoadOp>())
    return later.getDefiningOp<LoadOp>() &&
           isReload(load, later.getDefiningOp<LoadOp>());
  auto part = first.getDefiningOp<ExtractOp>(),
       other = later.getDefiningOp<ExtractOp>();
  return part && other && part.getIndex() == other.getIndex() &&
         part.getComposite() == other.getComposite();
}

/// As few parts as make the same vector: `float4(v.x, v.y, v.z, 1)` is
/// `float4(v, 1)`, and `float2(x, x)` a splat.
static SmallVector<Value, 4> mergeParts(ShaderBuilder &b, ValueRange given) {
  if (given.size() > 1 && llvm::all_equal(given) &&
      getWidth(given[0].getType()) == 1)
    return {b.splat(given[0], given.size())};
  SmallVector<Value, 4> parts;
  for (unsigned i = 0, size = given.size(); i < size;) {
    unsigned first = i++;
    std::optional<Components> run = getComponents(given[first]);
    for (; run && i < size; ++i) {
      std::optional<Components> next = getComponents(given[i]);
      if (!next || !areSameVector(run->vector, next->vector))
        break;
      run->indices.append(next->indices);
    }
    parts.push_back(i - first == 1 ? given[first]
                                   : b.swizzle(run->vector, run->indices));
  }
  return parts;
}

static Rewritten simplify(ShaderBuilder &b, ConstructOp op) {
  if (!isa<VectorType>(op.getType()))
    return {};
  SmallVector<Value, 4> parts = mergeParts(b, op.getParts());
  if (parts.size() == op.getNumOperands())
    return {};
  if (parts.size() == 1)
    return parts[0];
  op->setOperands(parts);
  return Rewritten::inPlace();
}

/// Inserts that replace every component of a vector build a new one.
static Value simplify(ShaderBuilder &b, InsertOp op) {
  auto type = dyn_cast<VectorType>(op.getType());
  if (!type)
    return {};
  SmallVector<Value, 4> parts(getWidth(type));
  for (size_t count = 0; count < parts.size(); ++count) {
    if (!op || parts[op.getIndex()])
      return {};
    parts[op.getIndex()] = op.getPart();
    op = op.getComposite().getDefiningOp<InsertOp>();
  }
  parts = mergeParts(b, parts);
  return parts.size() == 1 ? parts[0] : b.construct(type, parts);
}

#define CANONICALIZE(Op)                                                       \
  void Op::getCanonicalizationPatterns(RewritePatternSet &patterns,            \
                                       MLIRContext *) {                        \
    addRule<Op>(patterns,                                                      \
                [](ShaderBuilder &b, Op op) { return simplify(b, op); });      \
  }
CANONICALIZE(NotOp)
CANONICALIZE(ProductOp)
CANONICALIZE(BitcastOp)
CANONICALIZE(ExtractOp)
CANONICALIZE(ExtractDynamicOp)
CANONICALIZE(SwizzleOp)
CANONICALIZE(ConstructOp)
CANONICALIZE(InsertOp)
