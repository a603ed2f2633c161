//===- Program.cpp - A module, its symbols and its entry point ------------===//

#include "ShaderDialect/Dialect/Shader/Transforms/Program.h"
#include "ShaderDialect/Dialect/Shader/StageIO.h"
#include "ShaderDialect/Dialect/Shader/Transforms/Utils.h"
#include "mlir/IR/PatternMatch.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using namespace mlir::shader;

//===----------------------------------------------------------------------===//
// ModuleSymbols
//===----------------------------------------------------------------------===//

static StringAttr getSymbol(Operation *op) {
  return TypeSwitch<Operation *, StringAttr>(op)
      .Case<InterfaceOp, ResourceOp, FuncOp, GlobalOp, SpecConstantOp>(
          [](auto symbol) { return symbol.getSymNameAttr(); })
      .Default([](Operation *op) {
        auto variable = dyn_cast<VariableOpInterface>(op);
        return variable ? variable.getSymNameAttr() : nullptr;
      });
}

DenseMap<StringAttr, Operation *> &
ModuleSymbols::getTable(Operation *ignored) const {
  constexpr unsigned kTypicalSymbols = 24;
  if (table)
    return *table;
  table.emplace(kTypicalSymbols);
  for (Operation &op : *module->getRegion(0).begin())
    if (StringAttr symbol = &op == ignored ? nullptr : getSymbol(&op))
      (*table)[symbol] = &op;
  return *table;
}

StringAttr ModuleSymbols::insert(Operation *symbol) {
  StringAttr wanted = getSymbol(symbol), name = wanted;
  while (!getTable(symbol).try_emplace(name, symbol).second)
    name = StringAttr::get(name.getContext(),
                           wanted.getValue() + "_" + Twine(suffix++));
  if (name != wanted)
    SymbolTable::setSymbolName(symbol, name);
  return name;
}

InterfaceOp ModuleSymbols::createBuiltinBefore(Operation *before,
                                               Builtin builtin, Space space,
                                               Type type) {
  auto variable = createVariable<InterfaceOp>(before, space,
                                              stringifyBuiltin(builtin), type);
  variable.setIoAttr(IOAttr::get(type.getContext(), builtin));
  return variable;
}

FuncOp ModuleSymbols::createFunction(Operation *before, const Twine &name,
                                     TypeRange inputs, TypeRange results) {
  ShaderBuilder builder(before);
  return adopt(FuncOp::create(builder, builder.getStringAttr(name),
                              builder.getFunctionType(inputs, results)));
}

void ModuleSymbols::remove(Operation *symbol) {
  if (table)
    table->erase(getSymbol(symbol));
  if (isa<FuncOp>(symbol))
    helpers.clear();
  symbol->erase();
}

Value ModuleSymbols::callHelper(ShaderBuilder &b, StringLiteral signature,
                                ValueRange arguments, HelperBody body) {
  Operation *user = b.getInsertionBlock()->getParentOp();
  // A constant's initialiser cannot call a function.
  if (isa<SpecConstantOp>(user))
    return body(b, arguments);

  FunctionType inputs = b.getFunctionType(arguments.getTypes(), {});
  Operation *outermost = module.getBody()->findAncestorOpInBlock(*user);
  FuncOp helper = helpers.lookup({signature, inputs});
  OpBuilder::InsertPoint callPlace = b.saveInsertionPoint();
  if (!helper) {
    SmallVector<StringRef, 4> names;
    signature.split(names, ' ');
    b.setInsertionPoint(outermost);
    helper = adopt(FuncOp::create(b, outermost->getLoc(),
                                  b.getStringAttr(names[0]), inputs));
    b.setInsertionPointToEnd(helper.getBody());
    Value result = body(b, helper.getArguments());
    ReturnOp::create(b, result);
    IRRewriter(b).modifyOpInPlace(helper, [&] {
      for (auto [index, name] : llvm::enumerate(llvm::drop_begin(names)))
        helper.setArgAttr(index, ShaderDialect::kName, b.getStringAttr(name));
      helper.setFunctionType(
          b.getFunctionType(inputs.getInputs(), result.getType()));
    });
    helpers[{signature, inputs}] = helper;
  } else if (outermost->isBeforeInBlock(helper)) {
    // Callees stand before their callers, in whatever order a driver goes.
    IRRewriter(b).moveOpBefore(helper, outermost);
  }
  b.restoreInsertionPoint(callPlace);
  return CallOp::create(b, helper, arguments).getResult();
}

//===----------------------------------------------------------------------===//
// Program
//===----------------------------------------------------------------------===//

Program::Program(EntryPointOp entryPoint)
    : ModuleSymbols(cast<ModuleOp>(entryPoint->getParentOp())),
      entryPoint(entryPoint) {
  // It stands last, or nearly.
  for (Operation &op : llvm::reverse(*entryPoint->getBlock()))
    if ((entryFunction = dyn_cast<FuncOp>(op)) &&
        entryFunction.getSymNameAttr() ==
            entryPoint.getFunctionAttr().getAttr())
      break;
}

FailureOr<Program> Program::get(ModuleOp module) {
  auto entryPoints =
      llvm::to_vector<1>(module.getBody()->getOps<EntryPointOp>());
  if (entryPoints.size() != 1)
    return emitError(module.getLoc())
           << "expected one entry point, found " << entryPoints.size()
           << "; run --convert-spirv-to-shader and --shader-select-entry-point";
  return Program(entryPoints.front());
}

FuncOp Program::getInitializer() const {
  auto symbol = dyn_cast_or_null<FlatSymbolRefAttr>(
      entryPoint->getDiscardableAttr(kInitializer));
  return symbol ? lookup<FuncOp>(symbol) : nullptr;
}

static bool isBuiltin(InterfaceOp variable, Builtin builtin, Space space) {
  return variable.getSpace() == space && variable.getIoAttr() &&
         variable.getIoAttr().getBuiltin() == builtin;
}

InterfaceOp Program::findBuiltin(Builtin builtin, Space space) const {
  for (InterfaceOp variable : getModule().getOps<InterfaceOp>())
    if (isBuiltin(variable, builtin, space))
      return variable;
  return nullptr;
}

Value Program::readBuiltin(ShaderBuilder &b, Builtin builtin, Type type) {
  if (!type)
    type = b.getUIntType();
  InterfaceOp &variable = builtins[builtin];
  if (!variable)
    variable = findBuiltin(builtin, Space::Input);
  if (!variable) {
    variable = createBuiltin(builtin, Space::Input, type);
    b.announce(variable);
  }
  return b.convert(b.load(b.address(variable)), type);
}

GlobalOp Program::makePrivate(InterfaceOp variable) {
  ShaderBuilder b(variable);
  auto copy = GlobalOp::create(b, Space::Private, variable.getSymNameAttr(),
                               variable.getType());
  copy.setDebugNameAttr(variable.getDebugNameAttr());
  copy.setInitializerAttr(variable.getInitializerAttr());
  erase(variable);
  return adopt(copy);
}

SmallVector<GlobalOp, 1> Program::makeInputsPrivate(Builtin builtin) {
  SmallVector<GlobalOp, 1> copies;
  for (InterfaceOp input : llvm::to_vector(getModule().getOps<InterfaceOp>()))
    if (isBuiltin(input, builtin, Space::Input))
      copies.push_back(makePrivate(input));
  return copies;
}

bool Program::replaceInput(Builtin builtin,
                           function_ref<Value(ShaderBuilder &, Type)> compute) {
  SmallVector<GlobalOp, 1> copies = makeInputsPrivate(builtin);
  for (GlobalOp copy : copies) {
    ShaderBuilder b = getPrologue();
    Value value = b.convert(compute(b, copy.getType()), copy.getType());
    b.store(b.address(copy), value);
  }
  return !copies.empty();
}

void Program::storeInitializer(VariableOpInterface variable) {
  ShaderBuilder b = getPrologue();
  Value value = getInitialValue(b, variable);
  b.store(b.address(variable), value);
  TypeSwitch<Operation *>(variable).Case<GlobalOp, InterfaceOp, ResourceOp>(
      [](auto op) { op.removeInitializerAttr(); });
}

GlobalOp Program::createFlag(const Twine &name) {
  Builder builder(entryPoint);
  auto flag = createVariable<GlobalOp>(entryPoint, Space::Private, name,
                                       builder.getI1Type());
  flag.setInitializerAttr(builder.getBoolAttr(false));
  return flag;
}

ShaderBuilder Program::getPrologue() {
  ShaderBuilder builder(&entryFunction.getBody()->front());
  builder.setLoc(entryFunction.getLoc());
  return builder;
}

ShaderBuilder Program::getEpilogue() {
  Block *body = entryFunction.getBody();
  if (!std::exchange(hasOneExit, true) &&
      (!isa<ReturnOp>(body->back()) ||
       collectOps<ReturnOp>(entryFunction).size() > 1)) {
    FuncOp inner = createFunction(
        entryFunction, entryFunction.getSourceName() + "_body", {}, {});
    inner.getBody()->getOperations().splice(inner.getBody()->end(),
                                            body->getOperations());
    auto builder = ImplicitLocOpBuilder::atBlockEnd(inner.getLoc(), body);
    CallOp::create(builder, inner);
    ReturnOp::create(builder);
  }
  return ShaderBuilder(&body->back());
}

void Program::erase(Operation *symbol) {
  // The list only keeps unused variables alive until the entry point is chosen,
  // and editing it for each erasure would be quadratic.
  entryPoint.removeInterfaceAttr();
  if (isa<InterfaceOp>(symbol))
    builtins.clear();
  remove(symbol);
}
