//===- LowerSpecConstants.cpp - What program scope can compute ------------===//
//
// The length of an array is a constant expression, in which no component of a
// `constant` vector can stand, and is at least 1. No other constant can be
// built by a call either, since a library has no global constructors.
//
//===----------------------------------------------------------------------===//

#include "Lowering.h"
#include "ShaderDialect/Dialect/Shader/Transforms/Evaluate.h"
#include "ShaderDialect/Dialect/Shader/Transforms/Growth.h"
#include "mlir/IR/IRMapping.h"

using namespace mlir;
using namespace mlir::shader;
using namespace mlir::shader::msl;

using Constants = llvm::SetVector<SpecConstantOp>;

static SmallVector<SpecConstantOp> getAll(Lowering &lowering) {
  return llvm::to_vector(lowering.getModule().getOps<SpecConstantOp>());
}

/// The constants that types name as the length of an array.
static Constants findLengths(Lowering &lowering) {
  Constants lengths;
  llvm::SmallDenseSet<Type, 32> seen;
  auto visit = [&](auto &visit, Type type) -> void {
    if (!isa<PointerType, ArrayType, StructType>(type) ||
        !seen.insert(type).second)
      return;
    if (auto array = dyn_cast<ArrayType>(type); array && array.getCountSymbol())
      if (auto length = lowering.lookup<SpecConstantOp>(array.getCountSymbol()))
        lengths.insert(length);
    type.walkImmediateSubElements([](Attribute) {},
                                  [&](Type part) { visit(visit, part); });
  };
  for (auto variable : lowering.getModule().getOps<VariableOpInterface>())
    visit(visit, variable.getType());
  forEachOp(lowering.getModule(), [&](Operation *op) {
    for (unsigned index : llvm::seq(op->getNumResults()))
      visit(visit, op->getResult(index).getType());
  });
  return lengths;
}

/// `constants` and all that they are computed from.
static Constants withSources(Lowering &lowering, Constants constants) {
  // NOLINTNEXTLINE(modernize-loop-convert): the list grows.
  for (size_t next = 0; next < constants.size(); ++next)
    for (auto use :
         SpecConstantOp(constants[next]).getBody().getOps<SpecValueOp>())
      if (auto source = lowering.lookup<SpecConstantOp>(use.getConstantAttr()))
        constants.insert(source);
  return constants;
}

//===----------------------------------------------------------------------===//
// Computing with scalars alone
//===----------------------------------------------------------------------===//

/// The same value as `op` gives, built from its parts; null if it already is.
static Value splitIntoParts(ShaderBuilder &b, Operation *op) {
  Type type = op->getResult(0).getType();
  unsigned count = getPartCount(type);
  auto swizzle = dyn_cast<SwizzleOp>(op);
  bool isByParts = llvm::all_of(op->getOperandTypes(), [&](Type operand) {
    return getPartCount(operand) == count ||
           (isa<SelectOp>(op) && operand.isInteger(1));
  });
  if (!count || !op->getNumOperands() || isa<ConstructOp, ExtractOp>(op) ||
      !(swizzle || isByParts))
    return {};
  return b.construct(
      type, llvm::map_to_vector(llvm::seq(count), [&](unsigned index) -> Value {
        if (swizzle)
          return b.extract(swizzle.getVector(), swizzle.getComponents()[index]);
        IRMapping parts;
        for (Value operand : op->getOperands())
          if (getPartCount(operand.getType()))
            parts.map(operand, b.extract(operand, index));
        Operation *part = b.clone(*op, parts);
        part->getResult(0).setType(getPartType(type, index));
        Value whole = splitIntoParts(b, part);
        return whole ? whole : part->getResult(0);
      }));
}

static Value cloneExpression(ShaderBuilder &b, Value value, IRMapping &copies) {
  if (Value known = copies.lookupOrNull(value))
    return known;
  for (Value operand : value.getDefiningOp()->getOperands())
    cloneExpression(b, operand, copies);
  return b.clone(*value.getDefiningOp(), copies)->getResult(0);
}

/// Gives each computed scalar of a composite a constant of its own, so that its
/// users need not repeat it.
static void nameScalars(Lowering &lowering, SpecConstantOp composite) {
  for (ConstructOp construct : composite.getBody().getOps<ConstructOp>()) {
    for (OpOperand &part : construct->getOpOperands()) {
      Type type = part.get().getType();
      if (getPartCount(type) ||
          isa<ConstantOp, SpecValueOp>(part.get().getDefiningOp()))
        continue;
      ShaderBuilder b(composite);
      SpecConstantOp scalar =
          lowering.createComputed(b, composite.getSourceName() + "_part", type);
      IRMapping copies;
      YieldOp::create(b, cloneExpression(b, part.get(), copies));
      b.setInsertionPoint(construct);
      part.set(SpecValueOp::create(b, type, scalar.getSymName()));
    }
  }
}

/// Rewrites `constant` so that it takes no part of another constant, and does
/// nothing to a composite but build it. Its sources must be done.
static LogicalResult scalarize(Lowering &lowering, SpecConstantOp constant,
                               Growth &growth) {
  for (Operation &op :
       llvm::make_early_inc_range(constant.getBody().getOps())) {
    if (op.getNumResults() != 1)
      continue;
    ShaderBuilder b(&op);
    Type type = op.getResult(0).getType();
    auto use = dyn_cast<SpecValueOp>(op);
    if (!use || !getPartCount(type)) {
      if (Value whole = splitIntoParts(b, &op))
        replaceOp(&op, whole);
      continue;
    }
    auto source = lowering.lookup<SpecConstantOp>(use.getConstantAttr());
    if (failed(growth.addCopy(op.getLoc(), source)))
      return failure();
    IRMapping copies;
    replaceOp(&op, source.getValueAttr()
                       ? b.constant(type, source.getValueAttr())
                       : cloneExpression(
                             b, syntax::getYielded(source.getBody()), copies));
  }
  simplifyFunction(constant);
  nameScalars(lowering, constant);
  simplifyFunction(constant);
  return success();
}

/// Whether `op` would print as a call of `select`, or of an array's subscript.
static bool hidesCall(Operation &op) {
  return isa<SelectOp, ModOp>(op)
             ? isa<VectorType>(op.getOperand(0).getType())
             : isa<ExtractOp>(op) && isa<ArrayType>(op.getOperand(0).getType());
}

static void scalarizeAll(Lowering &lowering, Constants wanted) {
  SmallVector<SpecConstantOp> all = getAll(lowering);
  for (SpecConstantOp constant : all)
    if (llvm::any_of(constant.getBody().getOps(), hidesCall))
      wanted.insert(constant);
  wanted = withSources(lowering, std::move(wanted));
  Growth growth("taking specialisation constants apart");
  for (SpecConstantOp constant : all)
    if (wanted.contains(constant) && !lowering.hasRefused())
      lowering.check(scalarize(lowering, constant, growth));
}

//===----------------------------------------------------------------------===//
// Lengths
//===----------------------------------------------------------------------===//

/// Lets the symbol of each length that is 0 by default stand for at least 1,
/// and gives its other uses a copy.
static void avoidEmptyArrays(Lowering &lowering, const Constants &lengths) {
  ModuleOp module = lowering.getModule();
  DenseMap<StringAttr, int64_t> defaults = evaluateDefaults(module);
  llvm::MapVector<StringAttr, SpecConstantOp> copies;
  for (SpecConstantOp length : lengths) {
    int64_t count = defaults.lookup_or(length.getSymNameAttr(), 1);
    if (count == 0)
      copies[length.getSymNameAttr()] = lowering.adopt(
          cast<SpecConstantOp>(OpBuilder(length).clone(*length)));
    else if (count < 0 || count > INT32_MAX)
      lowering.refuse(length.getLoc())
          << "the length of an array is negative by default; give it a value "
             "with --spec-constant";
  }
  if (copies.empty())
    return;

  auto redirect = [&](FlatSymbolRefAttr symbol) {
    SpecConstantOp copy = copies.lookup(symbol.getAttr());
    return copy ? FlatSymbolRefAttr::get(copy.getSymNameAttr()) : symbol;
  };
  forEachOp(module, [&](Operation *op) {
    if (auto use = dyn_cast<SpecValueOp>(op))
      use.setConstantAttr(redirect(use.getConstantAttr()));
    else if (auto symbol =
                 isa<GlobalOp, InterfaceOp>(op)
                     ? op->getAttrOfType<FlatSymbolRefAttr>("initializer")
                     : nullptr)
      op->setAttr("initializer", redirect(symbol));
  });
  for (auto [symbol, copy] : copies) {
    auto length =
        lowering.lookup<SpecConstantOp>(FlatSymbolRefAttr::get(symbol));
    length.setDebugName("length_or_1");
    length.removeSpecIdAttr();
    length.removeValueAttr();
    length.getBody().getBlocks().clear();
    ShaderBuilder b(length);
    b.createBlock(&length.getBody());
    Value count = SpecValueOp::create(b, copy.getType(), copy.getSymName());
    Value isEmpty = b.compare(Predicate::EQ, count, b.u32(0));
    YieldOp::create(b, b.select(isEmpty, b.u32(1), count));
  }
}

/// A function constant cannot be the length of an array, but a macro can.
static void markMacros(Lowering &lowering, const Constants &macros) {
  DenseSet<uint64_t> macroIds;
  for (SpecConstantOp constant : macros)
    if (std::optional<uint32_t> id = constant.getSpecId())
      macroIds.insert(*id);
  for (SpecConstantOp constant : getAll(lowering)) {
    // Constants that share an id are set in one way.
    std::optional<uint32_t> id = constant.getSpecId();
    if (macros.contains(constant) || (id && macroIds.contains(*id)))
      constant->setAttr(MSLDialect::kMacro,
                        UnitAttr::get(constant.getContext()));
    else if (id > 0xffffu)
      lowering.refuse(constant.getLoc())
          << "'" << constant.getSourceName() << "' has id " << *id
          << ", but Metal's last is 65535";
  }
}

//===----------------------------------------------------------------------===//
// Constants that need code to run
//===----------------------------------------------------------------------===//

static FuncOp makeFunction(Lowering &lowering, SpecConstantOp constant) {
  FuncOp function = lowering.createFunction(constant, constant.getSourceName(),
                                            {}, constant.getType());
  ShaderBuilder b(constant.getLoc(), function.getBody(),
                  function.getBody()->end());
  IRMapping copies;
  ReturnOp::create(
      b,
      constant.getValueAttr()
          ? b.constant(constant.getType(), constant.getValueAttr())
          : cloneExpression(b, syntax::getYielded(constant.getBody()), copies));
  return function;
}

/// No call or matrix constructor can run at program scope.
static void moveIntoFunctions(Lowering &lowering) {
  DenseMap<StringAttr, FuncOp> functions;
  auto needsCode = [&](Operation &op) {
    auto use = dyn_cast<SpecValueOp>(op);
    return isa<IntrinsicOp>(op) ||
           llvm::any_of(op.getResultTypes(), holdsMatrix) ||
           (use && functions.contains(use.getConstantAttr().getAttr()));
  };
  for (SpecConstantOp constant : getAll(lowering)) {
    if (!holdsMatrix(constant.getType()) &&
        llvm::none_of(constant.getBody().getOps(), needsCode))
      continue;
    if (constant->hasAttr(MSLDialect::kMacro) || constant.getSpecId()) {
      lowering.refuse(constant.getLoc())
          << "Metal cannot compute '" << constant.getSourceName()
          << "' before the shader runs";
      return;
    }
    functions[constant.getSymNameAttr()] = makeFunction(lowering, constant);
    lowering.erase(constant);
  }
  if (functions.empty())
    return;

  auto call = [&](ShaderBuilder &b, Attribute constant) -> Value {
    auto symbol = dyn_cast_or_null<FlatSymbolRefAttr>(constant);
    FuncOp function = symbol ? functions.lookup(symbol.getAttr()) : nullptr;
    return function ? CallOp::create(b, function.getResultTypes()[0],
                                     function.getSymName(), ValueRange())
                          .getResult()
                    : Value();
  };
  lowering.rewrite<SpecValueOp>([&](ShaderBuilder &b, SpecValueOp use) {
    return call(b, use.getConstantAttr());
  });
  ShaderBuilder b = lowering.getPrologue();
  for (auto variable : lowering.getModule().getOps<VariableOpInterface>()) {
    if (Value value = call(b, variable.getInitializerAttr())) {
      b.store(b.address(variable), value);
      variable->removeAttr("initializer");
    }
  }
}

void msl::lowerSpecConstants(Lowering &lowering) {
  if (lowering.getModule().getOps<SpecConstantOp>().empty())
    return;
  Constants lengths = findLengths(lowering);
  scalarizeAll(lowering, lengths);
  if (lowering.hasRefused())
    return;
  if (!lengths.empty())
    avoidEmptyArrays(lowering, lengths);
  markMacros(lowering, withSources(lowering, std::move(lengths)));
  moveIntoFunctions(lowering);
}
