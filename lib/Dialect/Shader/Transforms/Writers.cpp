//===- Writers.cpp - Which ops write memory, calls included ---------------===//

#include "ShaderDialect/Dialect/Shader/Transforms/Writers.h"
#include "mlir/IR/BuiltinOps.h"

using namespace mlir;
using namespace mlir::shader;

bool Writers::contains(Operation *op) {
  auto call = dyn_cast<CallOp>(op);
  if (!call)
    return getEffect(op) >= Effect::Write;
  auto callee = symbols.lookupSymbolIn<FuncOp>(op->getParentOfType<ModuleOp>(),
                                               call.getCalleeAttr());
  if (functions.try_emplace(callee, true).second) {
    bool writes = writesOutside(callee);
    functions[callee] = writes;
  }
  return functions.lookup(callee);
}

/// Whether a caller cannot tell that `op` ran. The ops in its regions speak for
/// themselves.
static bool staysInFunction(Operation *op) {
  if (auto store = dyn_cast<StoreOp>(op)) {
    Value root = getRootPointer(store.getPointer());
    return root.getDefiningOp<VarOp>() && getSpace(root) != Space::Workgroup;
  }
  return op->getNumRegions() || isa<VarOp>(op) ||
         (op == &op->getBlock()->back() && !isa<DiscardOp>(op));
}

bool Writers::writesOutside(FuncOp function) {
  // Calls are followed after the walk, so that the depths do not multiply.
  SmallVector<Operation *> suspects;
  function.getBody()->walk([&](Operation *op) {
    if (!staysInFunction(op))
      suspects.push_back(op);
  });
  return llvm::any_of(suspects, [&](Operation *op) { return contains(op); });
}
