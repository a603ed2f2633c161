//===- LowerArrayValues.cpp - Keep arrays in variables --------------------===//
//
// Some languages cannot build, assign, choose or return an array, or a struct
// that holds one. Each such value gets a place that holds it, and is copied by
// element. Constant tables become globals that `main` fills.
//
//===----------------------------------------------------------------------===//

#include "ShaderDialect/Dialect/Shader/Analysis/Memory.h"
#include "ShaderDialect/Dialect/Shader/Analysis/Queries.h"
#include "ShaderDialect/Dialect/Shader/Transforms/Passes.h"
#include "ShaderDialect/Dialect/Shader/Transforms/ProgramPass.h"

namespace mlir::shader {
#define GEN_PASS_DEF_LOWERARRAYVALUESPASS
#include "ShaderDialect/Dialect/Shader/Transforms/Passes.h.inc"
} // namespace mlir::shader

using namespace mlir;
using namespace mlir::shader;

/// A constant with more scalars than this is filled once, as a table.
constexpr uint64_t kMaxInlineScalars = 16;
/// How far to look for a write between a load and its use.
constexpr unsigned kMaxDistance = 32;

static void fill(ShaderBuilder &b, Value target, Attribute value) {
  storeInParts(
      b, target, value, [](Attribute, Type type) { return holdsArray(type); },
      /*isCounted=*/true);
}

/// Whether the memory that `load` reads is still the same at its one use.
static bool isUsedBeforeAnyWrite(LoadOp load, MemoryAnalysis &memory) {
  if (!load->hasOneUse() || isa<ExtractOp>(*load->user_begin()))
    return false;
  Operation *op = load->getNextNode();
  for (unsigned distance = 0; op && distance < kMaxDistance; ++distance) {
    // A store reads its value first, but a callee reads when it likes.
    bool isUser = op == *load->user_begin();
    if (op->getNumRegions() || ((!isUser || isa<CallOp>(op)) &&
                                memory.mayWrite(op, load.getPointer())))
      break;
    if (isUser)
      return true;
    op = op->getNextNode();
  }
  return false;
}

namespace {
class ArrayLowering {
public:
  ArrayLowering(Program &program, bool asInC)
      : program(program), asInC(asInC) {}
  void run();

private:
  bool isArray(Type type) const {
    return asInC ? isa<ArrayType>(type) : holdsArray(type);
  }
  bool isArrayValue(Value value) const { return isArray(value.getType()); }
  bool hasArrays(ValueRange values) const {
    return llvm::any_of(values,
                        [&](Value value) { return isArrayValue(value); });
  }
  bool isBuiltInPlace(Operation *op) const;
  void copy(ShaderBuilder &b, Value target, Value source);
  Value getTable(ShaderBuilder &b, Attribute value, Type type, StringRef name);
  bool isTable(Value pointer) const {
    auto address = getRootPointer(pointer).getDefiningOp<AddressOfOp>();
    return address &&
           tableSymbols.contains(address.getVariableAttr().getAttr());
  }
  Value getPlace(ShaderBuilder &b, Value value);
  void assign(ShaderBuilder &b, Value target, Value value);
  void lowerSignature(FuncOp function);
  void lowerVariable(VarOp variable);
  void lowerCall(CallOp call);
  void compute(ShaderBuilder &b, Operation *op, Value target);
  void lower(Operation *op);
  void setResult(ShaderBuilder &b, Operation *op, Value place);

  Program &program;
  bool asInC;
  MemoryAnalysis memory;
  /// Tables are filled before this placeholder, at the start of `main`.
  Operation *prologue = nullptr;
  DenseMap<std::pair<Attribute, Type>, GlobalOp> tables;
  DenseSet<StringAttr> tableSymbols;
  DenseMap<Value, Value> places;
  /// Where the current function puts its result, if that is an array.
  Value result;
  SmallVector<Operation *> replaced;
};
} // namespace

/// Whether `op` can build its value wherever its one user wants it.
bool ArrayLowering::isBuiltInPlace(Operation *op) const {
  return isa_and_nonnull<ConstructOp>(op) && op->hasOneUse() &&
         isArrayValue(op->getResult(0)) &&
         llvm::all_of(op->getOperands(), [&](Value part) {
           return !isArrayValue(part) || part.getDefiningOp<ConstantOp>() ||
                  isBuiltInPlace(part.getDefiningOp());
         });
}

void ArrayLowering::copy(ShaderBuilder &b, Value target, Value source) {
  if (!asInC)
    return copyPlace(b, target, source);
  auto array = dyn_cast<ArrayType>(getPointee(target));
  if (!array)
    return b.store(target, b.load(source));
  auto copyElement = [&](Value index) {
    Value element = b.element(target, index);
    copy(b, element, b.element(source, index));
  };
  if (!isShort(array))
    return b.forEach(b.length(array), copyElement);
  for (unsigned index : llvm::seq(array.getCount()))
    copyElement(b.integer(b.getSIntType(), index));
}

Value ArrayLowering::getTable(ShaderBuilder &b, Attribute value, Type type,
                              StringRef name) {
  GlobalOp &table = tables[{value, type}];
  if (!table) {
    table = program.createVariable<GlobalOp>(program.getEntryPoint(),
                                             Space::Private, name, type);
    tableSymbols.insert(table.getSymNameAttr());
    ShaderBuilder start(prologue);
    fill(start, AddressOfOp::create(start, table), value);
  }
  return AddressOfOp::create(b, table);
}

Value ArrayLowering::getPlace(ShaderBuilder &b, Value value) {
  if (Value place = places.lookup(value))
    return place;
  if (auto constant = value.getDefiningOp<ConstantOp>();
      constant && isArrayValue(value))
    return asInC ? b.var(value.getType(),
                         b.constant(value.getType(), constant.getValue()),
                         "table")
                 : getTable(b, constant.getValue(), value.getType(), "table");
  Value place = b.var(value.getType());
  assign(b, place, value);
  return place;
}

void ArrayLowering::assign(ShaderBuilder &b, Value target, Value value) {
  if (!isArrayValue(value))
    return b.store(target, value);
  auto constant = value.getDefiningOp<ConstantOp>();
  if (constant && !asInC &&
      (isa<UnitAttr>(constant.getValue()) ||
       countScalars(value.getType(), kMaxInlineScalars) <= kMaxInlineScalars))
    return fill(b, target, constant.getValue());
  if (constant || places.contains(value))
    return copy(b, target, getPlace(b, value));
  compute(b, value.getDefiningOp(), target);
}

/// Leaves the result of `op` in `target`.
void ArrayLowering::compute(ShaderBuilder &b, Operation *op, Value target) {
  TypeSwitch<Operation *>(op)
      .Case([&](LoadOp load) { copy(b, target, load.getPointer()); })
      .Case([&](ConstructOp) {
        for (auto [index, part] : llvm::enumerate(op->getOperands()))
          assign(b, b.part(target, index), part);
      })
      .Case([&](InsertOp insert) {
        assign(b, target, insert.getComposite());
        assign(b, b.part(target, insert.getIndex()), insert.getPart());
      })
      .Case([&](InsertDynamicOp insert) {
        b.store(target, insert.getVector());
        b.store(b.element(target, insert.getIndex()), insert.getPart());
      })
      .Case([&](SelectOp select) {
        b.ifThen(
            select.getCondition(),
            [&] { assign(b, target, select.getTrueValue()); },
            [&] { assign(b, target, select.getFalseValue()); });
      })
      .Case([&](RelayoutOp relayout) {
        copy(b, target, getPlace(b, relayout.getOperand()));
      });
}

/// Makes `place` stand for the result of `op`.
void ArrayLowering::setResult(ShaderBuilder &b, Operation *op, Value place) {
  Value value = op->getResult(0);
  if (isArrayValue(value))
    places[value] = place;
  else
    value.replaceAllUsesWith(b.load(place));
}

void ArrayLowering::lowerVariable(VarOp variable) {
  Type type = getPointee(variable);
  ShaderBuilder b(variable);
  if (Value init = variable.getInit();
      asInC && init && init.getDefiningOp<ConstantOp>())
    return variable.getInitMutable().assign(
        b.clone(*init.getDefiningOp())->getResult(0));
  Attribute constant = asInC ? nullptr : getOnlyConstant(variable);
  if (!constant) {
    if (Value init = variable.getInit()) {
      variable.getInitMutable().clear();
      b.setInsertionPointAfter(variable);
      assign(b, variable, init);
    }
    return;
  }
  Value table = getTable(b, constant, type, getTableName(variable));
  variable.replaceAllUsesWith(table);
  setSpace(table, Space::Private);
  replaced.push_back(variable);
}

void ArrayLowering::lowerCall(CallOp call) {
  ShaderBuilder b(call);
  SmallVector<Value> arguments;
  for (Value argument : call.getOperands()) {
    if (isArrayValue(argument))
      argument = getPlace(b, argument);
    if (!asInC && isa<PointerType>(argument.getType()) &&
        getSpace(argument) != Space::Function) {
      Value local = b.var(getPointee(argument));
      copy(b, local, argument);
      argument = local;
    }
    arguments.push_back(argument);
  }
  if (!call.getResult() || !isArrayValue(call.getResult()))
    return call->setOperands(arguments);
  arguments.push_back(b.var(call.getResult().getType()));
  CallOp::create(b, Type(), call.getCalleeAttr(), arguments);
  places[call.getResult()] = arguments.back();
  replaced.push_back(call);
}

void ArrayLowering::lower(Operation *op) {
  if (auto variable = dyn_cast<VarOp>(op)) {
    if (isArray(getPointee(variable)))
      lowerVariable(variable);
    return;
  }
  if ((asInC ||
       !isa<InsertOp, InsertDynamicOp, ExtractDynamicOp, RelayoutOp>(op)) &&
      !hasArrays(op->getOperands()) && !hasArrays(op->getResults()))
    return;
  if (auto constant = dyn_cast<SpecValueOp>(op)) {
    ShaderBuilder b(op->getNextNode());
    places[constant] = ViewOp::create(
        b, PointerType::get(constant.getType(), Space::Uniform), constant);
    return;
  }
  if (auto call = dyn_cast<CallOp>(op))
    return lowerCall(call);

  replaced.push_back(op);
  ShaderBuilder b(op);
  auto load = dyn_cast<LoadOp>(op);
  if (auto store = dyn_cast<StoreOp>(op)) {
    if (!isTable(store.getPointer()))
      assign(b, store.getPointer(), store.getValue());
  } else if (isa<ReturnOp>(op)) {
    assign(b, result, op->getOperand(0));
    ReturnOp::create(b);
  } else if (auto extract = dyn_cast<ExtractOp>(op)) {
    setResult(b, op,
              b.part(getPlace(b, extract.getComposite()), extract.getIndex()));
  } else if (auto component = dyn_cast<ExtractDynamicOp>(op)) {
    setResult(
        b, op,
        b.element(getPlace(b, component.getVector()), component.getIndex()));
  } else if (load &&
             (getEffect(load) == Effect::Pure || isTable(load.getPointer()) ||
              isUsedBeforeAnyWrite(load, memory))) {
    setResult(b, op, load.getPointer());
  } else if (!isa<ConstantOp>(op) && !isBuiltInPlace(op)) {
    Value place = b.var(op->getResult(0).getType());
    compute(b, op, place);
    setResult(b, op, place);
  }
}

void ArrayLowering::lowerSignature(FuncOp function) {
  ShaderBuilder b(&function.getBody()->front());
  for (BlockArgument parameter : function.getArguments()) {
    if (!isArrayValue(parameter))
      continue;
    parameter.setType(PointerType::get(parameter.getType(), Space::Function));
    function.setArgAttr(parameter.getArgNumber(), ShaderDialect::kReadOnly,
                        b.getUnitAttr());
    auto value = LoadOp::create(b, parameter);
    parameter.replaceAllUsesExcept(value, value);
    places[value] = parameter;
    replaced.push_back(value);
  }
  function.syncArgumentTypes();
  ArrayRef<Type> results = function.getResultTypes();
  if (results.empty() || !isArray(results[0]))
    return;
  result = appendParameter(
      function, PointerType::get(results[0], Space::Function),
      b.getNamedAttr(ShaderDialect::kName, b.getStringAttr("result")));
  (void)function.eraseResult(0);
}

void ArrayLowering::run() {
  ShaderBuilder start = program.getPrologue();
  prologue = start.boolean(false).getDefiningOp();
  replaced.push_back(prologue);
  ModuleOp module = program.getModule();
  for (FuncOp function : module.getOps<FuncOp>()) {
    SmallVector<Operation *> ops;
    forEachOp(function, [&](Operation *op) { ops.push_back(op); });
    lowerSignature(function);
    llvm::for_each(ops, [&](Operation *op) { lower(op); });
  }
  for (GlobalOp global : module.getOps<GlobalOp>()) {
    if (asInC || !global.getInitializer() || isScalarOrVector(global.getType()))
      continue;
    ShaderBuilder b(prologue);
    fill(b, AddressOfOp::create(b, global), global.removeInitializerAttr());
  }
  for (Operation *op : llvm::reverse(replaced))
    op->erase();
}

namespace {
struct LowerArrayValues
    : ProgramPass<shader::impl::LowerArrayValuesPassBase<LowerArrayValues>> {
  using Base::Base;

  LogicalResult run(Program &program) override {
    if (ifNested && !usesType(program.getModule(), isNestedArray))
      return success();
    ArrayLowering(program, asInC).run();
    // An array is now passed where it lies, in whichever space.
    return asInC ? propagateTypes(program) : success();
  }
};
} // namespace
