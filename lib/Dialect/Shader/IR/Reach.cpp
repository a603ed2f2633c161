//===- Reach.cpp - The functions and variables that a stage uses ----------===//

#include "ShaderDialect/Dialect/Shader/Reach.h"
#include "ShaderDialect/Dialect/Shader/StageIO.h"
#include "ShaderDialect/Support/Operations.h"

using namespace mlir;
using namespace mlir::shader;

Reach::Reach(EntryPointOp entry, const SymbolTable &symbols,
             function_ref<void(Operation *)> visit) {
  if (ArrayAttr interface = entry.getInterfaceAttr())
    for (auto symbol : interface.getAsRange<FlatSymbolRefAttr>())
      if (auto variable = symbols.lookup<VariableOpInterface>(symbol.getAttr()))
        variables.try_emplace(variable);
  for (FlatSymbolRefAttr root : {dyn_cast_or_null<FlatSymbolRefAttr>(
                                     entry->getDiscardableAttr(kInitializer)),
                                 entry.getFunctionAttr()})
    if (auto function = root ? symbols.lookup<FuncOp>(root.getAttr()) : nullptr)
      explore(function, symbols, visit);
}

/// A depth-first search with its own stack, as calls can be deep.
void Reach::explore(FuncOp root, const SymbolTable &symbols,
                    function_ref<void(Operation *)> visit) {
  // Calls that are yet to be followed, under each the function that holds it.
  SmallVector<Operation *, 16> stack;
  auto scan = [&](Operation *op) {
    if (isa<CallOp>(op))
      stack.push_back(op);
    else if (auto address = dyn_cast<AddressOfOp>(op))
      if (Operation *variable =
              symbols.lookup(address.getVariableAttr().getAttr()))
        if (isa<InterfaceOp, ResourceOp, GlobalOp>(variable))
          variables[variable].push_back(address);
    if (visit)
      visit(op);
  };
  auto noteDepth = [&](CallOp caller, unsigned calleeDepth) {
    unsigned &depth = states[caller->getParentOfType<FuncOp>()].depth;
    depth = std::max(depth, calleeDepth + 1);
    callDepth = std::max(callDepth, depth);
  };
  auto enter = [&](FuncOp function, CallOp caller) {
    auto [state, isNew] = states.try_emplace(function, State{caller, true});
    if (!isNew) {
      if (state->second.isRunning)
        recursiveCall = caller;
      else if (caller)
        noteDepth(caller, state->second.depth);
      return;
    }
    stack.push_back(function);
    size_t firstCall = stack.size();
    forEachOp(function, scan);
    std::reverse(stack.begin() + firstCall, stack.end());
  };

  enter(root, nullptr);
  while (!stack.empty()) {
    Operation *next = stack.pop_back_val();
    if (auto call = dyn_cast<CallOp>(next)) {
      if (auto callee = symbols.lookup<FuncOp>(call.getCalleeAttr().getAttr()))
        enter(callee, call);
      continue;
    }
    State &state = states[next];
    state.isRunning = false;
    if (state.caller)
      noteDepth(state.caller, state.depth);
    functions.push_back(cast<FuncOp>(next));
  }
}
