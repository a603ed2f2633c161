//===- RelaxedToHalf.cpp - Medium precision as f16 ------------------------===//
//
// Places change their types first. Then one walk changes ops: a value that has
// become a half is widened only for a user that stays with floats, and a float
// is narrowed once for all users that do not.
//
//===----------------------------------------------------------------------===//

#include "RelaxedPlaces.h"
#include "ShaderDialect/Dialect/Shader/Transforms/Passes.h"
#include "ShaderDialect/Dialect/Shader/Transforms/ProgramPass.h"

namespace mlir::shader {
#define GEN_PASS_DEF_RELAXEDTOHALFPASS
#include "ShaderDialect/Dialect/Shader/Transforms/Passes.h.inc"
} // namespace mlir::shader

using namespace mlir;
using namespace mlir::shader;

static Attribute narrowConstant(Attribute value) {
  Builder b(value.getContext());
  if (auto number = dyn_cast<FloatAttr>(value))
    return b.getFloatAttr(b.getF16Type(), number.getValueAsDouble());
  if (auto parts = dyn_cast<ArrayAttr>(value))
    return b.getArrayAttr(llvm::map_to_vector(parts, narrowConstant));
  auto vector = dyn_cast<DenseElementsAttr>(value);
  if (!vector)
    return value;
  return DenseElementsAttr::get(
      vector.getType().clone(b.getF16Type()),
      llvm::map_to_vector(vector.getValues<Attribute>(), narrowConstant));
}

/// Converts a scalar, vector or matrix, or a constant of any type.
static Value convertFloats(ShaderBuilder &b, Value value, Type type) {
  if (auto constant = value.getDefiningOp<ConstantOp>())
    return b.constant(type, narrowConstant(constant.getValue()));
  return convertParts(b, value, type);
}

/// Whether `op` computes floats from floats of the same type, whichever it is.
static bool isArithmetic(Operation *op) {
  auto intrinsic = dyn_cast<IntrinsicOp>(op);
  // A remainder is left out, since it keeps all the rounding of a large
  // dividend.
  if (!intrinsic)
    return isa<NegOp, AddOp, SubOp, MulOp, DivOp, ProductOp>(op);
  using enum Slot;
  const IntrinsicInfo &info = intrinsic.getInfo();
  auto follows = [](Slot slot) {
    return llvm::is_contained({Number, Signed, Float, FloatVector, Float3,
                               Matrix, Square, Component, Column, Row,
                               Transposed, FloatScalar},
                              slot);
  };
  return intrinsic.getKind() != Intrinsic::QuantizeToF16 &&
         !info.results.empty() && llvm::all_of(info.results, follows) &&
         llvm::all_of(info.operands, follows);
}

/// Whether `op` gives the same on halves as on the floats that they widen to.
static bool isExact(Operation *op) {
  if (auto intrinsic = dyn_cast<IntrinsicOp>(op))
    return intrinsic.getKind() == Intrinsic::IsNan ||
           intrinsic.getKind() == Intrinsic::IsInf;
  return isa<ExtractOp, InsertOp, ExtractDynamicOp, InsertDynamicOp, SwizzleOp,
             ConstructOp, SelectOp, CompareOp>(op);
}

namespace {
class Narrower {
public:
  explicit Narrower(Program &program) : program(program) {}
  void run();

private:
  void visit(Operation *op);
  bool shouldNarrow(Operation *op) const;
  /// Makes `value` a half, or a pointer to halves.
  void retype(Value value);
  /// Converts `operand` to a half or back to a float, if it is not that yet.
  void adapt(OpOperand &operand, bool wantsHalf);
  /// Whether `use` is an operand of an op that puts it into a place of halves.
  bool goesToHalves(OpOperand &use) const;

  Program &program;
  /// The type that each retyped value had.
  DenseMap<Value, Type> oldTypes;
  DenseMap<Value, Value> conversions;
  DenseSet<Operation *> halfResults;
};
} // namespace

void Narrower::retype(Value value) {
  Type type = oldTypes[value] = value.getType();
  if (auto pointer = dyn_cast<PointerType>(type))
    value.setType(PointerType::get(getHalfType(pointer.getPointee()),
                                   pointer.getSpace()));
  else
    value.setType(getHalfType(type));
}

void Narrower::adapt(OpOperand &operand, bool wantsHalf) {
  Value value = operand.get();
  Type type = wantsHalf ? getHalfType(value.getType()) : oldTypes.lookup(value);
  if (!type || isa<PointerType>(type))
    return;
  Value &converted = conversions[value];
  if (!converted) {
    ShaderBuilder b(operand.getOwner());
    b.setInsertionPointAfterValue(value);
    converted = convertFloats(b, value, type);
  }
  operand.set(converted);
}

bool Narrower::goesToHalves(OpOperand &use) const {
  return TypeSwitch<Operation *, bool>(use.getOwner())
      .Case(
          [&](StoreOp store) { return oldTypes.contains(store.getPointer()); })
      .Case([&](VarOp variable) { return oldTypes.contains(variable); })
      .Case([&](CallOp call) {
        return oldTypes.contains(
            program.getCallee(call).getArgument(use.getOperandNumber()));
      })
      .Case([&](ReturnOp exit) {
        return halfResults.contains(exit->getParentOfType<FuncOp>());
      })
      .Default([](Operation *) { return false; });
}

bool Narrower::shouldNarrow(Operation *op) const {
  bool computes = isArithmetic(op);
  if (computes ? !isRelaxed(op) : !isExact(op))
    return false;
  auto isPlain = [](Type type) {
    return isScalarOrVector(type) || isa<MatrixType>(type);
  };
  if (!llvm::all_of(op->getOperandTypes(), isPlain) ||
      !llvm::all_of(op->getResultTypes(), isPlain))
    return false;
  // An op that has no mark may round neither a float nor a constant, unless
  // it compares with a value that is no more precise.
  bool mayRound = isRelaxed(op) && !isa<CompareOp>(op);
  if (!computes && !mayRound && !op->use_empty())
    mayRound = llvm::all_of(op->getUses(), [&](OpOperand &use) {
      return goesToHalves(use) ||
             (isRelaxed(use.getOwner()) && isArithmetic(use.getOwner()));
    });
  HalfFit worst =
      mayRound || isa<CompareOp>(op) ? HalfFit::Rounded : HalfFit::Exact;
  bool hasHalf = false, hasFloat = false;
  for (Value operand : op->getOperands()) {
    hasHalf |= oldTypes.contains(operand);
    if (!getHalfType(operand.getType()))
      continue;
    hasFloat = true;
    auto constant = operand.getDefiningOp<ConstantOp>();
    if (constant ? getHalfFit(constant.getValue()) > worst
                 : !mayRound && !(isa<CompareOp>(op) &&
                                  isRelaxed(operand.getDefiningOp())))
      return false;
  }
  return hasHalf || (computes && hasFloat);
}

void Narrower::visit(Operation *op) {
  if (auto convert = dyn_cast<ConvertOp>(op)) {
    // It takes a half as it is, and can give one.
    if (isRelaxed(op) && getHalfType(convert.getType()))
      retype(convert);
    return;
  }
  bool narrows = shouldNarrow(op);
  for (OpOperand &operand : op->getOpOperands())
    adapt(operand, narrows || goesToHalves(operand));
  if (auto call = dyn_cast<CallOp>(op))
    narrows = halfResults.contains(program.getCallee(call));
  if (isa<ElementOp, LoadOp>(op) && oldTypes.contains(op->getOperand(0)))
    return retype(op->getResult(0));
  for (Value result : op->getResults())
    if (narrows && getHalfType(result.getType()))
      retype(result);
}

void Narrower::run() {
  RelaxedPlaces places(program);
  for (Value value : places.values)
    retype(value);
  for (GlobalOp global : places.globals) {
    global.setType(getHalfType(global.getType()));
    if (Attribute initializer = global.getInitializerAttr())
      global.setInitializerAttr(narrowConstant(initializer));
  }
  for (FuncOp function : places.functions) {
    halfResults.insert(function);
    function.setFunctionType(
        FunctionType::get(function.getContext(), function.getArgumentTypes(),
                          getHalfType(function.getResultTypes()[0])));
  }
  for (FuncOp function : program.getModule().getOps<FuncOp>()) {
    function.syncArgumentTypes();
    // Conversions are put in behind the walk, and must not be met by it.
    SmallVector<Operation *> ops;
    forEachOp(function, [&](Operation *op) { ops.push_back(op); });
    for (Operation *op : ops)
      visit(op);
  }
}

namespace {
struct RelaxedToHalf
    : ProgramPass<shader::impl::RelaxedToHalfPassBase<RelaxedToHalf>> {
  LogicalResult run(Program &program) override {
    Narrower(program).run();
    return success();
  }
};
} // namespace
