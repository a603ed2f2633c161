//===- Program.h - A module, its symbols and its entry point --------------===//

#ifndef SHADERDIALECT_DIALECT_SHADER_TRANSFORMS_PROGRAM_H
#define SHADERDIALECT_DIALECT_SHADER_TRANSFORMS_PROGRAM_H

#include "ShaderDialect/Dialect/Shader/ShaderBuilder.h"

namespace mlir::shader {

/// The symbols of a module, for as long as they come and go through here.
class ModuleSymbols {
public:
  explicit ModuleSymbols(ModuleOp module) : module(module) {}

  ModuleOp getModule() const { return module; }

  template <typename Op>
  Op lookup(FlatSymbolRefAttr symbol) const {
    return dyn_cast_or_null<Op>(getTable().lookup(symbol.getAttr()));
  }
  FuncOp getCallee(CallOp call) const {
    return lookup<FuncOp>(call.getCalleeAttr());
  }
  VariableOpInterface getVariable(AddressOfOp address) const {
    return lookup<VariableOpInterface>(address.getVariableAttr());
  }

  /// Creates a symbol op before `before`, named `name` in the source.
  template <typename Op>
  Op createVariable(Operation *before, Space space, const Twine &name,
                    Type type) {
    ShaderBuilder builder(before);
    return adopt(Op::create(builder, space, builder.getStringAttr(name), type));
  }
  InterfaceOp createBuiltinBefore(Operation *before, Builtin builtin,
                                  Space space, Type type);
  FuncOp createFunction(Operation *before, const Twine &name, TypeRange inputs,
                        TypeRange results);
  /// Enters `op` in the symbol table, changing its symbol if that is taken.
  template <typename Op>
  Op adopt(Op op) {
    StringAttr name = op.getSymNameAttr();
    if (insert(op) != name && !op.getDebugNameAttr())
      op.setDebugNameAttr(name);
    return op;
  }

  using HelperBody = function_ref<Value(ShaderBuilder &, ValueRange)>;
  /// Calls a function that `body` builds once for these argument types.
  /// `signature` is its name and those of its parameters, as in "mod x y".
  Value callHelper(ShaderBuilder &b, StringLiteral signature,
                   ValueRange arguments, HelperBody body);

protected:
  void remove(Operation *symbol);
  void forgetHelpers() { helpers.clear(); }

private:
  DenseMap<StringAttr, Operation *> &
  getTable(Operation *ignored = nullptr) const;
  StringAttr insert(Operation *symbol);

  ModuleOp module;
  /// Filled when it is first needed.
  mutable std::optional<DenseMap<StringAttr, Operation *>> table;
  DenseMap<std::pair<StringRef, Type>, FuncOp> helpers;
  unsigned suffix = 0;
};

/// A module that has one entry point.
class Program : public ModuleSymbols {
public:
  /// Reports an error that names the missing pass unless there is exactly one.
  static FailureOr<Program> get(ModuleOp module);

  EntryPointOp getEntryPoint() const { return entryPoint; }
  FuncOp getEntryFunction() const { return entryFunction; }
  /// The function that `shader.initializer` names, or null.
  FuncOp getInitializer() const;
  Stage getStage() const { return getEntryPoint().getStage(); }

  /// The interface variable of a builtin, or null.
  InterfaceOp findBuiltin(Builtin builtin, Space space) const;
  InterfaceOp createBuiltin(Builtin builtin, Space space, Type type) {
    return createBuiltinBefore(entryPoint, builtin, space, type);
  }
  /// Reads a builtin input as `type`, by default a `ui32`, declaring it if need
  /// be.
  Value readBuiltin(ShaderBuilder &b, Builtin builtin, Type type = {});
  /// Puts a private variable in the place of `variable`, under its symbol.
  /// `propagateTypes` must follow.
  GlobalOp makePrivate(InterfaceOp variable);

  /// The same for each input of `builtin`.
  SmallVector<GlobalOp, 1> makeInputsPrivate(Builtin builtin);
  /// Turns each input of `builtin` into a private variable, which the prologue
  /// sets to what `compute` gives for its type. That may read the builtin anew.
  /// Returns whether there were any; if so, `propagateTypes` must follow.
  bool replaceInput(Builtin builtin,
                    function_ref<Value(ShaderBuilder &, Type)> compute);

  /// Lets the prologue store the initialiser of `variable`, which then has
  /// none.
  void storeInitializer(VariableOpInterface variable);

  /// Creates a private boolean that starts as false.
  GlobalOp createFlag(const Twine &name);
  /// Builds at the very start of the entry function.
  ShaderBuilder getPrologue();
  /// Builds at its very end. If it returns early, its body first moves to a
  /// function of its own.
  ShaderBuilder getEpilogue();
  /// Erases a symbol op that nothing uses. The entry point loses its list of
  /// unused variables.
  void erase(Operation *symbol);
  /// After this, `getEntryPoint` gives null.
  void eraseEntryPoint() { std::exchange(entryPoint, {}).erase(); }

protected:
  /// Must follow whatever may have added a return to the entry function.
  void forgetExits() { hasOneExit = false; }

private:
  explicit Program(EntryPointOp entryPoint);

  EntryPointOp entryPoint;
  FuncOp entryFunction;
  /// The inputs that `readBuiltin` has read.
  llvm::SmallDenseMap<Builtin, InterfaceOp> builtins;
  bool hasOneExit = false;
};

} // namespace mlir::shader

#endif // SHADERDIALECT_DIALECT_SHADER_TRANSFORMS_PROGRAM_H
