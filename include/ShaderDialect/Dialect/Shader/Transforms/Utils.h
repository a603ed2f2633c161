//===- Utils.h - What passes over whole stages share ----------------------===//

#ifndef SHADERDIALECT_DIALECT_SHADER_TRANSFORMS_UTILS_H
#define SHADERDIALECT_DIALECT_SHADER_TRANSFORMS_UTILS_H

#include "ShaderDialect/Dialect/Shader/ShaderBuilder.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/TypeSwitch.h"

namespace mlir::shader {

/// Marks a `shader.global` that is initialised and never written.
constexpr StringLiteral kConstantData = "shader.constant_data";

/// A module that has one entry point, with its symbols.
class Program {
public:
  /// Reports an error that names the missing pass unless there is exactly one.
  static FailureOr<Program> get(ModuleOp module);

  ModuleOp getModule() const { return module; }
  EntryPointOp getEntryPoint() const { return entryPoint; }
  FuncOp getEntryFunction() const { return entryFunction; }
  Stage getStage() const { return getEntryPoint().getStage(); }

  template <typename Op>
  Op lookup(FlatSymbolRefAttr symbol) const {
    return dyn_cast_or_null<Op>(symbols.lookup(symbol.getAttr()));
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
    auto op = createOp<Op>(builder, nullptr);
    op.setSpace(space);
    op.setSymNameAttr(builder.getStringAttr(name));
    op.setTypeAttr(internTypeAttr(type));
    return adopt(op);
  }
  /// Creates a private boolean that starts as false.
  GlobalOp createFlag(const Twine &name);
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
  /// Builds at the very start of the entry function.
  ShaderBuilder getPrologue();
  /// Builds at its very end. If it returns early, its body first moves to a
  /// function of its own.
  ShaderBuilder getEpilogue();
  /// Erases a symbol op that nothing uses.
  void erase(Operation *symbol);

protected:
  /// Must follow whatever may have added a return to the entry function.
  void forgetExits() { hasOneExit = false; }

private:
  Program() = default;
  StringAttr insert(Operation *symbol);

  ModuleOp module;
  EntryPointOp entryPoint;
  FuncOp entryFunction;
  llvm::SmallDenseMap<StringAttr, Operation *, 32> symbols;
  unsigned suffix = 0;
  bool hasOneExit = false;
};

/// The `shader.address_of` ops of each variable, by its symbol.
using AddressMap =
    llvm::SmallDenseMap<StringAttr, SmallVector<AddressOfOp, 2>, 16>;
AddressMap collectAddresses(ModuleOp module);

/// The calls of each function, by its symbol.
using CallMap = DenseMap<StringAttr, SmallVector<CallOp, 2>>;
CallMap collectCalls(ModuleOp module);

inline void replaceOp(Operation *op, ValueRange values) {
  op->replaceAllUsesWith(values);
  op->erase();
}
inline void replaceOp(Operation *op, Value value) {
  op->getResult(0).replaceAllUsesWith(value);
  op->erase();
}

/// Appends a parameter with the given attributes.
BlockArgument appendParameter(FuncOp function, Type type,
                              ArrayRef<NamedAttribute> attributes);

/// The value that `variable` starts with, or null if it has no initialiser.
Value getInitialValue(ShaderBuilder &builder, VariableOpInterface variable);

/// Leaves `function`, with a zero if it has a result.
void returnAnything(ShaderBuilder &b, FuncOp function);

/// Whether `op` is in the continuing region of a loop, where nothing may
/// return.
bool isInContinuing(Operation *op);

/// Whether `op` compares values of neighbouring invocations, as a derivative or
/// an implicit level of detail does.
bool takesDerivatives(Operation *op);

/// Whether `op` is float arithmetic that must not be contracted or reordered.
bool isPrecise(Operation *op);

/// Whether an op in `module` gives or takes floats of `width` bits, other than
/// to move them.
bool computesWithFloats(ModuleOp module, unsigned width);

/// Does to one function what `--shader-simplify` does to all.
void simplifyFunction(Operation *function);

/// Whether anything but loads is done through `pointer`. Calls are followed
/// if `program` is given, and count as writes otherwise.
bool mayBeWritten(Value pointer, const Program *program = nullptr);

/// After the type or space of a variable has changed, updates all that is
/// derived from it, and copies functions whose calls no longer agree. Callees
/// must stand before their callers.
LogicalResult propagateTypes(Program &program);

/// Whether an array is better copied element by element than in a loop.
bool isShort(ArrayType array);

} // namespace mlir::shader

#endif // SHADERDIALECT_DIALECT_SHADER_TRANSFORMS_UTILS_H
