//===- SinkVariables.cpp - Declare variables where they are set -----------===//
//
//   %x = shader.var           ...           shader.store %x, %v
// becomes `%x = shader.var = %v` at the store, if every use of the variable
// follows the store in its block. A temporary that is then never written again
// is replaced by its value. Any other variable moves to just before its first
// use.
//
//===----------------------------------------------------------------------===//

#include "ShaderDialect/Dialect/Shader/Transforms/Passes.h"
#include "ShaderDialect/Dialect/Shader/Transforms/Transforms.h"
#include "ShaderDialect/Dialect/Shader/Transforms/Utils.h"

namespace mlir::shader {
#define GEN_PASS_DEF_SINKVARIABLESPASS
#include "ShaderDialect/Dialect/Shader/Transforms/Passes.h.inc"
} // namespace mlir::shader

using namespace mlir;
using namespace mlir::shader;

namespace {
/// Finds the variables whose first use is a store that all others follow.
class FirstStores {
public:
  explicit FirstStores(FuncOp function) {
    forEachOpOf<VarOp>(function, [&](Operation *op) {
      places[op] = variables.size();
      variables.push_back({cast<VarOp>(op)});
    });
    if (!variables.empty())
      scan(*function.getBody());
  }

  struct Variable {
    VarOp op;
    /// Null if the variable must stay.
    StoreOp store = nullptr;
    Operation *firstUser = nullptr;
  };
  /// In order of declaration.
  SmallVector<Variable, 16> variables;

private:
  void scan(Block &block);
  void noteUse(OpOperand &use, VarOp variable);

  llvm::SmallDenseMap<Operation *, unsigned, 32> places;
  llvm::SmallPtrSet<Block *, 8> openBlocks;
};
} // namespace

void FirstStores::noteUse(OpOperand &use, VarOp variable) {
  auto &[op, store, firstUser] = variables[places.at(variable)];
  if (!firstUser) {
    firstUser = use.getOwner();
    if (use.getOperandNumber() == 0 && !variable.getInit() &&
        getSpace(variable) != Space::Workgroup)
      store = dyn_cast<StoreOp>(use.getOwner());
  } else if (store && !openBlocks.contains(store->getBlock())) {
    store = nullptr;
  }
}

void FirstStores::scan(Block &block) {
  openBlocks.insert(&block);
  for (Operation &op : block) {
    for (OpOperand &operand : op.getOpOperands())
      if (auto variable = operand.get().getDefiningOp<VarOp>())
        noteUse(operand, variable);
    for (Region &region : op.getRegions())
      for (Block &nested : region)
        scan(nested);
  }
  openBlocks.erase(&block);
}

/// glslang copies each argument to a variable of this name.
constexpr StringLiteral kArgumentCopy = "param";

static void forwardTemporary(VarOp variable) {
  StringRef name = variable.getName().value_or("");
  bool isTemporary =
      name.empty() || name == kArgumentCopy || isHandle(getPointee(variable));
  if (!variable.getInit() || !isTemporary ||
      variable->getDiscardableAttr(ShaderDialect::kKept) ||
      !llvm::all_of(variable->getUsers(), llvm::IsaPred<LoadOp>))
    return;
  for (Operation *load : llvm::make_early_inc_range(variable->getUsers()))
    replaceOp(load, variable.getInit());
  variable.erase();
}

void shader::sinkVariables(ModuleOp module) {
  std::optional<bool> mayEscape;
  auto mayMove = [&](VarOp variable, StoreOp store) {
    if (store->getBlock() == variable->getBlock())
      return true;
    if (!mayEscape)
      mayEscape = storesLocalAddresses(module);
    return !*mayEscape;
  };
  for (FuncOp function : module.getOps<FuncOp>()) {
    FirstStores first(function);
    // This goes first, since the other loop erases users.
    for (auto [variable, store, user] : first.variables)
      if (user && !store && !variable.getInit() &&
          getSpace(variable) == Space::Function)
        variable->moveBefore(
            variable->getBlock()->findAncestorOpInBlock(*user));
    for (auto [variable, store, user] : first.variables) {
      if (store && mayMove(variable, store)) {
        variable->moveBefore(store);
        variable->setLoc(store.getLoc());
        variable.getInitMutable().assign(store.getValue());
        store.erase();
      }
      forwardTemporary(variable);
    }
  }
}

namespace {
struct SinkVariables : shader::impl::SinkVariablesPassBase<SinkVariables> {
  void runOnOperation() override { sinkVariables(getOperation()); }
};
} // namespace
