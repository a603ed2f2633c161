//===- RelaxedPlaces.cpp - Which variables can hold halves ----------------===//

#include "RelaxedPlaces.h"

using namespace mlir;
using namespace mlir::shader;

Type shader::getHalfType(Type type) {
  Type half = Float16Type::get(type.getContext());
  if (auto array = dyn_cast<ArrayType>(type)) {
    Type element = getHalfType(array.getElementType());
    return element ? array.withElement(element) : Type();
  }
  if (auto matrix = dyn_cast<MatrixType>(type))
    return matrix.getElementType().isF32()
               ? MatrixType::get(matrix.getColumns(), matrix.getRows(), half)
               : Type();
  return getScalarType(type).isF32() ? withScalar(type, half) : Type();
}

bool shader::isRelaxed(Operation *op) {
  return op && op->getDiscardableAttr(ShaderDialect::kRelaxed);
}

HalfFit shader::getHalfFit(Attribute constant) {
  HalfFit fit = HalfFit::Exact;
  if (auto number = dyn_cast<FloatAttr>(constant)) {
    APFloat half = number.getValue();
    bool losesInfo = false;
    half.convert(APFloat::IEEEhalf(), APFloat::rmNearestTiesToEven, &losesInfo);
    // A GPU may flush a subnormal, and so turn an epsilon into zero.
    if (number.getValue().isFiniteNonZero() && !half.isNormal())
      return HalfFit::OutOfRange;
    return losesInfo ? HalfFit::Rounded : HalfFit::Exact;
  }
  if (auto vector = dyn_cast<DenseElementsAttr>(constant))
    for (Attribute part : vector.getValues<Attribute>())
      fit = std::max(fit, getHalfFit(part));
  else if (auto parts = dyn_cast<ArrayAttr>(constant))
    for (Attribute part : parts)
      fit = std::max(fit, getHalfFit(part));
  else if (!isa<UnitAttr>(constant))
    return HalfFit::OutOfRange;
  return fit;
}

namespace {
/// What goes into a place, and what comes out.
struct Traffic {
  SmallVector<Value> inputs, outputs;
  SmallVector<Attribute> initializers;
};

/// Variables and pointer parameters that must have one type.
struct Group : Traffic {
  llvm::SmallSetVector<Value, 4> roots;
  llvm::SmallSetVector<GlobalOp, 1> globals;
  bool isMarked = true, canChange = true;
};

class Finder {
public:
  Finder(Program &program, RelaxedPlaces &places)
      : program(program), places(places),
        calls(collectCalls(program.getModule())),
        addresses(collectAddresses(program.getModule())) {}

  void run();

private:
  void visitVariable(Value root);
  void visitSignature(FuncOp function);
  void addSources(Group &group, Value root);
  void addUses(Group &group, Value pointer);
  bool isRelaxedValue(Value value, unsigned depth = 0) const;
  bool losesNothing(const Traffic &traffic) const;

  Program &program;
  RelaxedPlaces &places;
  CallMap calls;
  AddressMap addresses;
  DenseSet<Value> seen, chosen;
};
} // namespace

/// Simplification rebuilds the ops that only move components, without marks.
static bool movesComponents(Operation *op) {
  return isa_and_nonnull<ExtractOp, SwizzleOp, ConstructOp>(op);
}

constexpr unsigned kMaxMoves = 3;

bool Finder::isRelaxedValue(Value value, unsigned depth) const {
  Operation *op = value.getDefiningOp();
  if (auto constant = dyn_cast_or_null<ConstantOp>(op))
    return getHalfFit(constant.getValue()) == HalfFit::Exact;
  if (isRelaxed(op) || chosen.contains(value))
    return true;
  if (auto load = dyn_cast_or_null<LoadOp>(op))
    return chosen.contains(getRootPointer(load.getPointer()));
  return movesComponents(op) && depth < kMaxMoves &&
         llvm::all_of(
             op->getOperands(),
             [&](Value part) { return isRelaxedValue(part, depth + 1); });
}

static bool feedsOnlyRelaxed(Value value, unsigned depth = 0) {
  return llvm::all_of(value.getUsers(), [&](Operation *user) {
    if (movesComponents(user) && !isRelaxed(user))
      return depth < kMaxMoves &&
             feedsOnlyRelaxed(user->getResult(0), depth + 1);
    // The mark on these is about their result alone.
    return isRelaxed(user) && !isa<CallOp, SampleOp, GatherOp, VarOp>(user) &&
           user->getNumResults() && getHalfType(user->getResult(0).getType());
  });
}

static bool isConstant(Value value) {
  return value.getDefiningOp<ConstantOp>();
}

bool Finder::losesNothing(const Traffic &traffic) const {
  bool takesRelaxed = traffic.initializers.empty() &&
                      !llvm::all_of(traffic.inputs, isConstant) &&
                      llvm::all_of(traffic.inputs, [&](Value input) {
                        return isRelaxedValue(input);
                      });
  return takesRelaxed || (!traffic.outputs.empty() &&
                          llvm::all_of(traffic.outputs, [](Value output) {
                            return feedsOnlyRelaxed(output);
                          }));
}

/// Whether no constant would turn into infinity or zero.
static bool keepsConstants(const Traffic &traffic) {
  auto fits = [](Attribute value) {
    return getHalfFit(value) != HalfFit::OutOfRange;
  };
  return llvm::all_of(traffic.initializers, fits) &&
         llvm::all_of(traffic.inputs, [&](Value input) {
           auto constant = input.getDefiningOp<ConstantOp>();
           return !constant || fits(constant.getValue());
         });
}

void Finder::addUses(Group &group, Value pointer) {
  // No op converts a whole array.
  bool isArray = isa<ArrayType>(getPointee(pointer));
  for (OpOperand &use : pointer.getUses()) {
    Operation *user = use.getOwner();
    auto store = dyn_cast<StoreOp>(user);
    auto call = dyn_cast<CallOp>(user);
    if (isa<ElementOp>(user))
      addUses(group, user->getResult(0));
    else if (isa<LoadOp>(user) && !isArray)
      group.outputs.push_back(user->getResult(0));
    else if (store && !use.getOperandNumber() &&
             (!isArray || isConstant(store.getValue())))
      group.inputs.push_back(store.getValue());
    else if (call)
      group.roots.insert(
          program.getCallee(call).getArgument(use.getOperandNumber()));
    else
      group.canChange = false;
  }
}

void Finder::addSources(Group &group, Value root) {
  if (auto parameter = dyn_cast<BlockArgument>(root)) {
    auto function = cast<FuncOp>(parameter.getOwner()->getParentOp());
    for (CallOp call : calls.lookup(function.getSymNameAttr()))
      group.roots.insert(
          getRootPointer(call.getOperand(parameter.getArgNumber())));
    return;
  }
  if (auto variable = root.getDefiningOp<VarOp>()) {
    group.isMarked &= isRelaxed(variable);
    if (Value init = variable.getInit()) {
      group.inputs.push_back(init);
      group.canChange &= !isa<ArrayType>(init.getType()) || isConstant(init);
    }
    return;
  }
  auto address = root.getDefiningOp<AddressOfOp>();
  auto global =
      address ? program.lookup<GlobalOp>(address.getVariableAttr()) : nullptr;
  if (!global || global.getSpace() != Space::Private) {
    group.canChange = false;
  } else if (group.globals.insert(global)) {
    group.isMarked &=
        bitEnumContainsAny(global.getQualifiers(), Qualifiers::Relaxed);
    if (Attribute initializer = global.getInitializerAttr())
      group.initializers.push_back(initializer);
    for (AddressOfOp other : addresses.lookup(global.getSymNameAttr()))
      group.roots.insert(other);
  }
}

void Finder::visitVariable(Value root) {
  if (!getHalfType(getPointee(root)) || seen.contains(root))
    return;
  Group group;
  group.roots.insert(root);
  // NOLINTNEXTLINE(modernize-loop-convert): the list grows.
  for (size_t i = 0; i < group.roots.size(); ++i) {
    Value member = group.roots[i];
    seen.insert(member);
    group.canChange &= bool(getHalfType(getPointee(member)));
    addSources(group, member);
    addUses(group, member);
  }
  if (!group.canChange || !keepsConstants(group) ||
      !(group.isMarked || losesNothing(group)))
    return;
  chosen.insert_range(group.roots);
  llvm::append_range(places.values, group.roots);
  llvm::append_range(places.globals, group.globals);
}

void Finder::visitSignature(FuncOp function) {
  auto callers = calls.lookup(function.getSymNameAttr());
  auto canChange = [](Type type) {
    return getHalfType(type) && !isa<ArrayType>(type);
  };
  if (callers.empty())
    return;
  for (BlockArgument parameter : function.getArguments()) {
    if (!canChange(parameter.getType()))
      continue;
    Traffic traffic;
    traffic.outputs.push_back(parameter);
    for (CallOp call : callers)
      traffic.inputs.push_back(call.getOperand(parameter.getArgNumber()));
    if (keepsConstants(traffic) && losesNothing(traffic)) {
      chosen.insert(parameter);
      places.values.push_back(parameter);
    }
  }
  if (!function.getNumResults() || !canChange(function.getResultTypes()[0]))
    return;
  Traffic traffic;
  for (ReturnOp exit : collectOps<ReturnOp>(function))
    traffic.inputs.push_back(exit.getValue());
  if (keepsConstants(traffic) &&
      (llvm::all_of(callers, isRelaxed) || losesNothing(traffic)))
    places.functions.push_back(function);
}

void Finder::run() {
  // Callers go first, since what they pass decides about parameters.
  auto functions = llvm::to_vector(program.getModule().getOps<FuncOp>());
  for (FuncOp function : llvm::reverse(functions)) {
    visitSignature(function);
    forEachOp(function, [&](Operation *op) {
      if (isa<VarOp, AddressOfOp>(op))
        visitVariable(op->getResult(0));
    });
  }
}

RelaxedPlaces::RelaxedPlaces(Program &program) { Finder(program, *this).run(); }
