//===- Simplify.cpp - Remove dead code and detours ------------------------===//
//
// Each rule looks at one op, whose operands are already simple, and gives a
// value to use in its place. A backward sweep then drops what is unused.
//
//===----------------------------------------------------------------------===//

#include "ShaderDialect/Dialect/Shader/Transforms/Passes.h"
#include "ShaderDialect/Dialect/Shader/Transforms/Transforms.h"
#include "ShaderDialect/Support/Locality.h"

namespace mlir::shader {
#define GEN_PASS_DEF_SIMPLIFYPASS
#include "ShaderDialect/Dialect/Shader/Transforms/Passes.h.inc"
} // namespace mlir::shader

using namespace mlir;
using namespace mlir::shader;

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
  if (first.getPointer() != later.getPointer())
    return false;
  Operation *op = first;
  for (unsigned i = 0; op && i < kMaxDistance; ++i, op = op->getNextNode()) {
    if (op->getNumRegions() || getEffect(op) >= Effect::Write)
      return false;
    if (op == later)
      return true;
  }
  return false;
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

static Value extractFromConstruct(ShaderBuilder &b, ConstructOp construct,
                                  unsigned index) {
  if (!isa<VectorType>(construct.getType()))
    return construct.getOperand(index);
  for (Value part : construct.getParts()) {
    if (index < getWidth(part.getType()))
      return b.slice(part, index, 1);
    index -= getWidth(part.getType());
  }
  return construct.getOperand(0);
}

static Value simplify(ShaderBuilder &b, ExtractOp op) {
  Value composite = op.getComposite();
  unsigned index = op.getIndex();
  if (auto construct = composite.getDefiningOp<ConstructOp>())
    return extractFromConstruct(b, construct, index);
  if (auto constant = composite.getDefiningOp<ConstantOp>())
    return b.constant(op.getType(), getConstantPart(constant.getValue(),
                                                    constant.getType(), index));
  if (auto swizzle = composite.getDefiningOp<SwizzleOp>())
    return b.extract(swizzle.getVector(), swizzle.getComponents()[index]);
  if (auto insert = composite.getDefiningOp<InsertOp>();
      insert && insert.getIndex() == index)
    return insert.getPart();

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

static Value simplify(ShaderBuilder &b, SwizzleOp op) {
  if (llvm::equal(op.getComponents(),
                  llvm::seq<int32_t>(getWidth(op.getVector().getType()))))
    return op.getVector();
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

/// `float4(v.x, v.y, v.z, 1)` is `float4(v, 1)`, and `float2(x, x)` a splat.
static Value simplify(ShaderBuilder &b, ConstructOp op) {
  if (!isa<VectorType>(op.getType()))
    return {};
  OperandRange operands = op.getParts();
  if (operands.size() == 1)
    return operands[0].getType() == op.getType() ? operands[0] : Value();
  if (llvm::all_equal(operands) && getWidth(operands[0].getType()) == 1)
    return b.splat(operands[0], operands.size());

  SmallVector<Value, 4> parts;
  for (unsigned i = 0, size = operands.size(); i < size;) {
    unsigned first = i++;
    std::optional<Components> run = getComponents(operands[first]);
    for (; run && i < size; ++i) {
      std::optional<Components> next = getComponents(operands[i]);
      if (!next || !areSameVector(run->vector, next->vector))
        break;
      run->indices.append(next->indices);
    }
    parts.push_back(i - first == 1 ? operands[first]
                                   : b.swizzle(run->vector, run->indices));
  }
  if (parts.size() == 1)
    return parts[0];
  if (parts.size() != operands.size())
    op->setOperands(parts);
  return {};
}

/// Inserts that replace every component of a vector build a new one.
static Value simplify(ShaderBuilder &b, InsertOp op) {
  if (!isa<VectorType>(op.getType()))
    return {};
  SmallVector<Value, 4> parts(getWidth(op.getType()));
  for (size_t count = 0; count < parts.size(); ++count) {
    if (!op || parts[op.getIndex()])
      return {};
    parts[op.getIndex()] = op.getPart();
    op = op.getComposite().getDefiningOp<InsertOp>();
  }
  Value built =
      b.construct(VectorType::get(parts.size(), parts[0].getType()), parts);
  Value simpler = simplify(b, built.getDefiningOp<ConstructOp>());
  return simpler ? simpler : built;
}

/// What `value` is a cast of, if that keeps its bits; or null.
static Value getReinterpreted(Value value) {
  Operation *op = value.getDefiningOp();
  if (!isa_and_nonnull<BitcastOp, ConvertOp>(op))
    return {};
  Value source = op->getOperand(0);
  Type from = source.getType(), to = value.getType();
  bool keepsBits =
      isa<BitcastOp>(op)
          ? isNumericLike(from)
          : isIntegerLike(to) && from == withSign(to, !isSignedLike(to));
  return keepsBits ? source : Value();
}

static Value simplify(ShaderBuilder &b, BitcastOp op) {
  Value source = op.getOperand();
  if (isa<PointerType>(source.getType()) || isa<PointerType>(op.getType()))
    return source.getType() == op.getType() ? source : Value();
  if (Value original = getReinterpreted(source))
    return b.bitcast(original, op.getType());
  if (source.getType() == op.getType() || getConstantInt(source))
    return b.bitcast(source, op.getType());
  return {};
}

/// Two changes of sign alone cancel.
static Value simplify(ShaderBuilder &, ConvertOp op) {
  Type from = op.getOperand().getType(), to = op.getType();
  if (from == to)
    return op.getOperand();
  Value original = getReinterpreted(op.getOperand());
  return original && original.getType() == to && getReinterpreted(op) ? original
                                                                      : Value();
}

static Value simplify(ShaderBuilder &b, NotOp op) {
  if (auto inner = op.getOperand().getDefiningOp<NotOp>())
    return inner.getOperand();
  // Floats have no inverse order because of NaN.
  auto compare = op.getOperand().getDefiningOp<CompareOp>();
  if (!compare || compare.getPredicate() > Predicate::NE ||
      !compare->hasOneUse())
    return {};
  return b.compare(compare.getPredicate() == Predicate::EQ ? Predicate::NE
                                                           : Predicate::EQ,
                   compare.getLhs(), compare.getRhs());
}

static Value simplify(ShaderBuilder &b, ExtractDynamicOp op) {
  std::optional<int64_t> index = getConstantInt(op.getIndex());
  if (!index || uint64_t(*index) >= getWidth(op.getVector().getType()))
    return {};
  return b.extract(op.getVector(), *index);
}

/// The matrix that `value` is the transpose of, or null.
static Value getTransposed(Value value) {
  auto intrinsic = value.getDefiningOp<IntrinsicOp>();
  if (!intrinsic || intrinsic.getKind() != Intrinsic::Transpose)
    return {};
  return intrinsic.getOperand(0);
}

static Value simplify(ShaderBuilder &, IntrinsicOp op) {
  return op.getKind() == Intrinsic::Transpose ? getTransposed(op.getOperand(0))
                                              : Value();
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

static Value simplify(ShaderBuilder &, ImageOfOp op) {
  auto combine = op.getPair().getDefiningOp<CombineOp>();
  return combine ? combine.getImage() : Value();
}

static Value simplify(ShaderBuilder &, RelayoutOp op) {
  return op.getOperand().getType() == op.getType() ? op.getOperand() : Value();
}

template <typename... Ops>
static void simplifyEach(Operation *function) {
  forEachOpOf<Ops...>(function, [](Operation *op) {
    ShaderBuilder builder(op);
    if (Value simpler = TypeSwitch<Operation *, Value>(op).Case<Ops...>(
            [&](auto match) { return simplify(builder, match); }))
      replaceOp(op, simpler);
  });
}

namespace {
class DeadCode {
public:
  void erase(Block &block);

private:
  bool isDead(Operation *op);
  bool isOnlyStoredTo(VarOp variable);

  /// The answers that took long to find.
  DenseMap<Operation *, bool> known;
};
} // namespace

bool DeadCode::isOnlyStoredTo(VarOp variable) {
  constexpr unsigned kManyUses = 32;
  if (auto found = known.find(variable); found != known.end())
    return found->second;
  unsigned count = 0;
  bool answer =
      llvm::all_of(variable.getResult().getUses(), [&](OpOperand &use) {
        ++count;
        return isa<StoreOp>(use.getOwner()) && use.getOperandNumber() == 0;
      });
  if (count > kManyUses)
    known[variable] = answer;
  return answer;
}

bool DeadCode::isDead(Operation *op) {
  if (op->getNumResults())
    return isUnused(op) && getEffect(op) < Effect::Write;
  auto store = dyn_cast<StoreOp>(op);
  auto variable = store ? store.getPointer().getDefiningOp<VarOp>() : nullptr;
  return variable && isOnlyStoredTo(variable);
}

void DeadCode::erase(Block &block) {
  for (Operation &op : llvm::make_early_inc_range(llvm::reverse(block))) {
    prefetchAhead(&op, Direction::Backward);
    for (Region &region : op.getRegions())
      for (Block &nested : region)
        erase(nested);
    if (isDead(&op))
      op.erase();
  }
}

void shader::simplifyFunction(Operation *function) {
  simplifyEach<ExtractOp, SwizzleOp, ConstructOp, BitcastOp, ConvertOp,
               InsertOp, NotOp, ExtractDynamicOp, ImageOfOp, RelayoutOp,
               ProductOp, IntrinsicOp>(function);
  for (Block &body : function->getRegion(0))
    DeadCode().erase(body);
}

void shader::simplifyModule(ModuleOp module) {
  for (Operation &op : *module.getBody())
    if (isa<FuncOp, SpecConstantOp>(op))
      simplifyFunction(&op);
}

namespace {
struct Simplify : shader::impl::SimplifyPassBase<Simplify> {
  void runOnOperation() override { simplifyModule(getOperation()); }
};
} // namespace
