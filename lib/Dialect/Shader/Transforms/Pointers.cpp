//===- Pointers.cpp - Following and repeating access paths ----------------===//

#include "ShaderDialect/Dialect/Shader/Transforms/Pointers.h"
#include "llvm/ADT/SetVector.h"

using namespace mlir;
using namespace mlir::shader;

SmallVector<Operation *, 4> shader::getAccessPath(Value pointer) {
  SmallVector<Operation *, 4> path;
  for (Operation *op = pointer.getDefiningOp();
       isa_and_nonnull<MemberOp, ElementOp>(op);
       op = op->getOperand(0).getDefiningOp())
    path.push_back(op);
  std::reverse(path.begin(), path.end());
  return path;
}

Value shader::repeatAccess(ShaderBuilder &b, Operation *step, Value base) {
  if (auto member = dyn_cast<MemberOp>(step))
    return b.part(base, member.getIndex());
  return b.element(base, cast<ElementOp>(step).getIndex());
}

void shader::eraseUnusedPath(Value pointer) {
  SmallVector<Operation *, 4> path = getAccessPath(pointer);
  for (Operation *step : llvm::reverse(path)) {
    if (!step->use_empty())
      return;
    step->erase();
  }
}

void shader::setSpace(Value pointer, Space space) {
  SmallVector<Value> pending = {pointer};
  while (!pending.empty()) {
    Value next = pending.pop_back_val();
    next.setType(PointerType::get(getPointee(next), space));
    for (Operation *user : next.getUsers())
      if (isa<MemberOp, ElementOp, OffsetOp>(user))
        pending.push_back(user->getResult(0));
  }
}

bool shader::mayBeWritten(Value pointer, const Program *program) {
  SmallVector<Value> pending = {pointer};
  llvm::SmallDenseSet<Value, 4> parameters;
  while (!pending.empty()) {
    for (OpOperand &use : pending.pop_back_val().getUses()) {
      Operation *user = use.getOwner();
      if (isa<MemberOp, ElementOp, OffsetOp>(user)) {
        pending.push_back(user->getResult(0));
      } else if (auto call = dyn_cast<CallOp>(user); call && program) {
        Value parameter =
            program->getCallee(call).getArgument(use.getOperandNumber());
        if (parameters.insert(parameter).second)
          pending.push_back(parameter);
      } else if (!isa<LoadOp, ArrayLengthOp>(user)) {
        return true;
      }
    }
  }
  return false;
}

/// Stricter than `!mayBeWritten`, since `const` would lose an access's
/// `volatile`, and each callee's parameter must have it too.
static bool canBeConst(const ModuleSymbols &symbols, Value pointer) {
  return llvm::all_of(pointer.getUses(), [&](OpOperand &use) {
    Operation *user = use.getOwner();
    if (auto call = dyn_cast<CallOp>(user))
      return symbols.getCallee(call).getArgAttr(
                 use.getOperandNumber(), ShaderDialect::kReadOnly) != nullptr;
    if (auto load = dyn_cast<LoadOp>(user))
      return !load.getIsVolatile() || getSpace(pointer) == Space::Function;
    return isa<MemberOp, ElementOp>(user) &&
           canBeConst(symbols, user->getResult(0));
  });
}

void shader::markReadOnlyParameters(const ModuleSymbols &symbols,
                                    ArrayRef<Space> spaces) {
  for (FuncOp function : symbols.getModule().getOps<FuncOp>())
    for (BlockArgument parameter : function.getArguments())
      if (isa<PointerType>(parameter.getType()) &&
          llvm::is_contained(spaces, getSpace(parameter)) &&
          canBeConst(symbols, parameter))
        function.setArgAttr(parameter.getArgNumber(), ShaderDialect::kReadOnly,
                            UnitAttr::get(function.getContext()));
}

bool shader::storesLocalAddresses(ModuleOp module) {
  auto isLocalAddress = [](Type type) {
    auto pointer = dyn_cast<PointerType>(type);
    return pointer && llvm::is_contained({Space::Function, Space::Private,
                                          Space::Input, Space::Output},
                                         pointer.getSpace());
  };
  llvm::SmallDenseSet<Type, 8> seen;
  bool found = false;
  forEachOpOf<StoreOp>(module, [&](Operation *op) {
    Type type = cast<StoreOp>(op).getValue().getType();
    found = found || (!isScalarOrVector(type) && seen.insert(type).second &&
                      holds(type, isLocalAddress));
  });
  return found;
}

Attribute shader::getOnlyConstant(VarOp variable) {
  llvm::SmallSetVector<Attribute, 2> values;
  auto note = [&](Value value) {
    auto constant = value.getDefiningOp<ConstantOp>();
    values.insert(constant ? constant.getValue() : Attribute());
  };
  if (variable.getInit())
    note(variable.getInit());
  for (Operation *user : variable->getUsers()) {
    if (auto store = dyn_cast<StoreOp>(user))
      note(store.getValue());
    else if (!isa<LoadOp>(user) && (!isa<MemberOp, ElementOp>(user) ||
                                    mayBeWritten(user->getResult(0))))
      return nullptr;
  }
  return values.size() == 1 ? values.front() : nullptr;
}
