//===- NameShuffles.cpp - Keep Skia from shuffling a variable in place ----===//
//
// Skia's CPU back end runs `v = float2(v.y, v.x)` as one copy after another, so
// the second reads what the first has written. Such a value gets a name.
//
// Skia simplifies and inlines first, so a copy may hide in `v.y * 1.0`, in a
// `?:` or in a call.
//
//===----------------------------------------------------------------------===//

#include "Lowering.h"
#include "ShaderDialect/Dialect/Shader/Analysis/Memory.h"

namespace mlir::shader::sksl {
#define GEN_PASS_DEF_NAMESHUFFLESPASS
#include "ShaderDialect/Conversion/ShaderToSkSL/Passes.h.inc"
} // namespace mlir::shader::sksl

using namespace mlir;
using namespace mlir::shader;
using namespace mlir::shader::sksl;

/// Whether `value` is a literal that arithmetic may drop: zeros and ones.
static bool isNeutral(Value value) {
  auto isZeroOrOne = [](const APFloat &number) {
    return number.isZero() || abs(number).isExactlyValue(1);
  };
  auto constant = value.getDefiningOp<ConstantOp>();
  if (!constant)
    return isa_and_nonnull<ConstructOp>(value.getDefiningOp()) &&
           llvm::all_of(value.getDefiningOp()->getOperands(), [](Value part) {
             return part.getDefiningOp<ConstantOp>();
           });
  return TypeSwitch<Attribute, bool>(constant.getValue())
      .Case([&](FloatAttr real) { return isZeroOrOne(real.getValue()); })
      .Case([](IntegerAttr whole) { return whole.getValue().abs().ule(1); })
      .Case([&](DenseFPElementsAttr all) {
        return llvm::all_of(all, isZeroOrOne);
      })
      .Default([](Attribute) { return true; });
}

/// Whether Skia may reduce `op` to copies of parts of its operands.
static bool mayOnlyCopy(Operation *op) {
  if (isa<AddOp, SubOp, MulOp, DivOp, ProductOp, AndOp, OrOp, XorOp>(op))
    return llvm::any_of(op->getOperands(), isNeutral);
  if (isa<NegOp, NotOp>(op))
    return isa_and_nonnull<NegOp, NotOp>(op->getOperand(0).getDefiningOp());
  return isa<ConstructOp, ExtractOp, SwizzleOp, ConvertOp, BitcastOp, CallOp,
             HelperOp, LoadOp, SelectOp, syntax::ConditionalOp>(op);
}

namespace {
class ShuffleNamer {
public:
  /// Callees must come first.
  void run(FuncOp function);

private:
  bool anyCopy(Value value, bool isMoved,
               function_ref<bool(Operation *)> test) const;
  bool shufflesItself(StoreOp store) const;

  /// The functions whose result may be put together from copies.
  DenseSet<StringAttr> builders;
};
} // namespace

/// Whether `test` holds for an op in the expression `value` whose result may be
/// copied to another position, as all are if `isMoved`.
bool ShuffleNamer::anyCopy(Value value, bool isMoved,
                           function_ref<bool(Operation *)> test) const {
  llvm::SmallSetVector<llvm::PointerIntPair<Operation *, 1, bool>, 8> parts;
  auto add = [&](Value part, bool moved) {
    if (Operation *op = part.getDefiningOp(); op && mayOnlyCopy(op))
      parts.insert({op, moved});
  };
  add(value, isMoved);
  // NOLINTNEXTLINE(modernize-loop-convert): the list grows.
  for (size_t next = 0; next < parts.size(); ++next) {
    Operation *op = parts[next].getPointer();
    auto call = dyn_cast<CallOp>(op);
    bool moved = parts[next].getInt() || isa<ConstructOp>(op) ||
                 (call && builders.contains(call.getCalleeAttr().getAttr()));
    if (moved && test(op))
      return true;
    if (!isa<LoadOp>(op))
      for (Value operand : op->getOperands())
        add(operand, moved);
    for (Region &arm : op->getRegions())
      add(getYielded(arm), moved);
  }
  return false;
}

bool ShuffleNamer::shufflesItself(StoreOp store) const {
  Type type = store.getValue().getType();
  if (type.isIntOrFloat())
    return false;
  Value pointer = store.getPointer();
  auto components = pointer.getDefiningOp<syntax::ComponentsOp>();
  bool isGlobal = getSpace(pointer) == Space::Private;
  return anyCopy(store.getValue(), components != nullptr, [&](Operation *op) {
    return (isGlobal && isa<CallOp>(op)) ||
           llvm::any_of(op->getOperands(), [&](Value operand) {
             return isa<PointerType>(operand.getType()) &&
                    mayAlias(operand, pointer);
           });
  });
}

void ShuffleNamer::run(FuncOp function) {
  forEachOpOf<StoreOp, ReturnOp>(function, [&](Operation *op) {
    if (auto store = dyn_cast<StoreOp>(op)) {
      if (!shufflesItself(store))
        return;
      ShaderBuilder b(store);
      Value value = store.getValue();
      store.getValueMutable().assign(
          syntax::LetOp::create(b, value.getType(), value, StringAttr()));
    } else if (op->getNumOperands() &&
               anyCopy(op->getOperand(0), false,
                       [](Operation *) { return true; })) {
      builders.insert(function.getSymNameAttr());
    }
  });
}

namespace {
struct NameShuffles : sksl::impl::NameShufflesPassBase<NameShuffles> {
  void runOnOperation() override {
    if (isVersion300(getOperation()))
      return;
    ShuffleNamer namer;
    for (FuncOp function : getOperation().getOps<FuncOp>())
      namer.run(function);
  }
};
} // namespace
