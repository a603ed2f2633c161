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
#include "ShaderDialect/Dialect/Shader/Transforms/Transforms.h"
#include "mlir/IR/IRMapping.h"

using namespace mlir;
using namespace mlir::shader;
using namespace mlir::shader::msl;

using Constants = llvm::SetVector<SpecConstantOp>;

static SmallVector<SpecConstantOp> getAll(ModuleOp module) {
  return llvm::to_vector(module.getOps<SpecConstantOp>());
}

static void setInitializer(Operation *variable, Attribute value) {
  TypeSwitch<Operation *>(variable).Case<GlobalOp, InterfaceOp, ResourceOp>(
      [&](auto op) { op.setInitializerAttr(value); });
}

/// The constants that types name as the length of an array.
static Constants findLengths(ModuleOp module) {
  DenseSet<StringAttr> symbols;
  llvm::SmallDenseSet<Type, 32> seen;
  auto visit = [&](auto &visit, Type type) -> void {
    if (auto matrix = dyn_cast<CooperativeMatrixType>(type))
      for (Attribute extent : {matrix.getRows(), matrix.getColumns()})
        if (auto symbol = dyn_cast<FlatSymbolRefAttr>(extent))
          symbols.insert(symbol.getAttr());
    if (!isa<PointerType, ArrayType, StructType>(type) ||
        !seen.insert(type).second)
      return;
    if (auto array = dyn_cast<ArrayType>(type); array && array.getCountSymbol())
      symbols.insert(array.getCountSymbol().getAttr());
    type.walkImmediateSubElements([](Attribute) {},
                                  [&](Type part) { visit(visit, part); });
  };
  for (auto variable : module.getOps<VariableOpInterface>())
    visit(visit, variable.getType());
  forEachOp(module, [&](Operation *op) {
    for (unsigned index : llvm::seq(op->getNumResults()))
      visit(visit, op->getResult(index).getType());
  });
  Constants lengths;
  for (SpecConstantOp constant : module.getOps<SpecConstantOp>())
    if (symbols.contains(constant.getSymNameAttr()))
      lengths.insert(constant);
  return lengths;
}

/// `constants` and all that they are computed from.
static Constants withSources(ModuleOp module, Constants constants) {
  // Each constant follows its sources.
  DenseSet<StringAttr> sources;
  SmallVector<SpecConstantOp> all = getAll(module);
  for (SpecConstantOp constant : llvm::reverse(all)) {
    if (sources.contains(constant.getSymNameAttr()))
      constants.insert(constant);
    if (constants.contains(constant))
      for (auto use : constant.getBody().getOps<SpecValueOp>())
        sources.insert(use.getConstantAttr().getAttr());
  }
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
    replaceOp(&op,
              source.getValueAttr()
                  ? b.constant(type, source.getValueAttr())
                  : cloneExpression(b, getYielded(source.getBody()), copies));
  }
  simplify(constant);
  nameScalars(lowering, constant);
  simplify(constant);
  return success();
}

/// Whether `op` would print as a call of `select`, or of an array's subscript.
static bool hidesCall(Operation &op) {
  return isa<SelectOp, ModOp>(op)
             ? isa<VectorType>(op.getOperand(0).getType())
             : isa<ExtractOp>(op) && isa<ArrayType>(op.getOperand(0).getType());
}

static void scalarizeAll(Lowering &lowering, Constants wanted) {
  SmallVector<SpecConstantOp> all = getAll(lowering.getModule());
  for (SpecConstantOp constant : all)
    // No list of C's initialisers takes an array by name.
    if (llvm::any_of(constant.getBody().getOps(), hidesCall) ||
        (lowering.options.hasNativeArrays() && holdsArray(constant.getType())))
      wanted.insert(constant);
  wanted = withSources(lowering.getModule(), std::move(wanted));
  Growth growth("taking specialisation constants apart");
  for (SpecConstantOp constant : all)
    if (wanted.contains(constant) && !lowering.hasRefused())
      lowering.check(scalarize(lowering, constant, growth));
}

//===----------------------------------------------------------------------===//
// Lengths
//===----------------------------------------------------------------------===//

/// Lets the symbol of each length that may be 0 by default stand for at
/// least 1, and gives its other uses a copy.
static void avoidEmptyArrays(Lowering &lowering, const Constants &lengths) {
  ModuleOp module = lowering.getModule();
  DenseMap<StringAttr, int64_t> defaults = evaluateDefaults(module);
  llvm::MapVector<StringAttr, SpecConstantOp> copies;
  for (SpecConstantOp length : lengths) {
    int64_t count = defaults.lookup(length.getSymNameAttr());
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
  for (SpecValueOp use : collectOps<SpecValueOp>(module))
    use.setConstantAttr(redirect(use.getConstantAttr()));
  for (auto variable : module.getOps<VariableOpInterface>())
    if (auto symbol =
            dyn_cast_or_null<FlatSymbolRefAttr>(variable.getInitializerAttr()))
      setInitializer(variable, redirect(symbol));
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
    Value isEmpty = b.compare(Predicate::LE, b.withSign(count, true),
                              b.integer(b.getSIntType(), 0));
    YieldOp::create(b, b.select(isEmpty, b.u32(1), count));
  }
}

static void markMacro(SpecConstantOp constant) {
  constant->setAttr(MSLDialect::kMacro, UnitAttr::get(constant.getContext()));
}

/// Marks each constant with an id that feeds one of `lengths`.
static void markMacroIds(ModuleOp module, const Constants &lengths) {
  DenseSet<uint64_t> ids;
  for (SpecConstantOp constant : withSources(module, lengths))
    if (std::optional<uint32_t> id = constant.getSpecId())
      ids.insert(*id);
  // Constants that share an id are set in one way.
  for (SpecConstantOp constant : module.getOps<SpecConstantOp>())
    if (constant.getSpecId() && ids.contains(*constant.getSpecId()))
      markMacro(constant);
}

void msl::chooseMacros(ModuleOp module) {
  markMacroIds(module, findLengths(module));
}

static void checkIds(Lowering &lowering) {
  for (SpecConstantOp constant : lowering.getModule().getOps<SpecConstantOp>())
    if (constant.getSpecId() > 0xffffu &&
        !constant->hasAttr(MSLDialect::kMacro))
      lowering.refuse(constant.getLoc())
          << "'" << constant.getSourceName() << "' has id "
          << *constant.getSpecId() << ", but Metal's last is 65535";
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
      b, constant.getValueAttr()
             ? b.constant(constant.getType(), constant.getValueAttr())
             : cloneExpression(b, getYielded(constant.getBody()), copies));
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
  for (SpecConstantOp constant : getAll(lowering.getModule())) {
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
    return function ? CallOp::create(b, function, ValueRange()).getResult()
                    : Value();
  };
  for (SpecValueOp use : collectOps<SpecValueOp>(lowering.getModule()))
    if (ShaderBuilder b(use); Value value = call(b, use.getConstantAttr()))
      replaceOp(use, value);
  ShaderBuilder b = lowering.getPrologue();
  for (auto variable : lowering.getModule().getOps<VariableOpInterface>()) {
    if (Value value = call(b, variable.getInitializerAttr())) {
      b.store(b.address(variable), value);
      setInitializer(variable, nullptr);
    }
  }
}

void msl::lowerSpecConstants(Lowering &lowering) {
  ModuleOp module = lowering.getModule();
  if (module.getOps<SpecConstantOp>().empty())
    return;
  Constants lengths = findLengths(module);
  // Hosts expect a macro for every part of a vector that feeds a length, so
  // this comes before the vector is taken apart.
  markMacroIds(module, lengths);
  checkIds(lowering);
  scalarizeAll(lowering, lengths);
  if (lowering.hasRefused())
    return;
  if (!lengths.empty())
    avoidEmptyArrays(lowering, lengths);
  for (SpecConstantOp constant : withSources(module, std::move(lengths)))
    markMacro(constant);
  moveIntoFunctions(lowering);
}
