//===- SinkVariables.cpp - Declare variables where they are set -----------===//
//
//   %x = shader.var           ...           shader.store %x, %v
// becomes `%x = shader.var = %v` at the store, if every use of the variable
// follows the store in its block. A temporary that is then never written again
// is replaced by its value.
//
//===----------------------------------------------------------------------===//

#include "ShaderDialect/Dialect/Shader/Transforms/Passes.h"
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
  explicit FirstStores(FuncOp function) { scan(*function.getBody()); }

  /// In order of declaration; null where a variable must stay.
  llvm::MapVector<Operation *, StoreOp> stores;

private:
  void scan(Block &block);
  void noteUse(OpOperand &use, VarOp variable);

  DenseSet<Operation *> used;
  llvm::SmallPtrSet<Block *, 8> openBlocks;
};
} // namespace

void FirstStores::noteUse(OpOperand &use, VarOp variable) {
  StoreOp &store = stores[variable];
  if (used.insert(variable).second) {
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
    if (isa<VarOp>(op))
      stores[&op] = nullptr;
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
      !llvm::all_of(variable->getUsers(), llvm::IsaPred<LoadOp>))
    return;
  for (Operation *load : llvm::make_early_inc_range(variable->getUsers()))
    replaceOp(load, variable.getInit());
  variable.erase();
}

namespace {
struct SinkVariables : shader::impl::SinkVariablesPassBase<SinkVariables> {
  void runOnOperation() override {
    for (FuncOp function : getOperation().getOps<FuncOp>()) {
      for (auto [op, store] : FirstStores(function).stores) {
        auto variable = cast<VarOp>(op);
        if (store) {
          variable->moveBefore(store);
          variable.getInitMutable().assign(store.getValue());
          store.erase();
        }
        forwardTemporary(variable);
      }
    }
  }
};
} // namespace
