//===- Reach.h - The functions and variables that a stage uses ------------===//

#ifndef SHADERDIALECT_DIALECT_SHADER_REACH_H
#define SHADERDIALECT_DIALECT_SHADER_REACH_H

#include "ShaderDialect/Dialect/Shader/ShaderOps.h"
#include "llvm/ADT/MapVector.h"

namespace mlir::shader {

/// What an entry point reaches through any depth of calls. Symbols that name
/// nothing are passed over, since the verifier builds one too.
class Reach {
public:
  /// `visit`, if given, sees each op of each function that is reached.
  Reach(EntryPointOp entry, const SymbolTable &symbols,
        function_ref<void(Operation *)> visit = nullptr);

  /// Callees stand before their callers.
  ArrayRef<FuncOp> getFunctions() const { return functions; }
  /// The variables that the entry point lists or uses, each with its uses.
  const auto &getVariables() const { return variables; }
  /// The first call that reaches `function`; null for the entry function.
  CallOp getCaller(FuncOp function) const {
    return states.lookup(function).caller;
  }
  /// A call of a function that is already running, if there is one.
  CallOp getRecursiveCall() const { return recursiveCall; }
  /// The most calls that can be under way at once.
  unsigned getCallDepth() const { return callDepth; }

private:
  struct State {
    CallOp caller;
    bool isRunning = false;
    /// The longest chain of calls from here.
    unsigned depth = 0;
  };

  void explore(FuncOp root, const SymbolTable &symbols,
               function_ref<void(Operation *)> visit);

  SmallVector<FuncOp> functions;
  llvm::SmallMapVector<Operation *, SmallVector<AddressOfOp, 2>, 16> variables;
  llvm::SmallDenseMap<Operation *, State> states;
  CallOp recursiveCall;
  unsigned callDepth = 0;
};

} // namespace mlir::shader

#endif // SHADERDIALECT_DIALECT_SHADER_REACH_H
