//===- FunctionCopies.h - A copy of a function for each kind of call ------===//

#ifndef SHADERDIALECT_LIB_DIALECT_SHADER_TRANSFORMS_FUNCTIONCOPIES_H
#define SHADERDIALECT_LIB_DIALECT_SHADER_TRANSFORMS_FUNCTIONCOPIES_H

#include "ShaderDialect/Dialect/Shader/Transforms/Growth.h"
#include "ShaderDialect/Dialect/Shader/Transforms/Program.h"
#include <map>

namespace mlir::shader {

class FunctionCopies {
public:
  /// Equal for the calls of one function that can share a copy.
  struct Key {
    void add(const void *part) {
      parts.push_back(reinterpret_cast<uintptr_t>(part));
    }
    void addNumber(size_t number) { parts.push_back(number); }

    SmallVector<uintptr_t> parts;
  };

  explicit FunctionCopies(ModuleSymbols &symbols) : symbols(symbols) {}

  /// Lets `call` call the copy for `key`, which stands before the original and
  /// is given to `adapt` when it is made. With `takeOriginal`, the original
  /// serves instead.
  LogicalResult redirect(CallOp call, Key key, function_ref<void(FuncOp)> adapt,
                         bool takeOriginal = false) {
    FuncOp original = symbols.getCallee(call);
    key.add(original.getOperation());
    FuncOp &copy = copies[std::move(key.parts)];
    if (!copy) {
      if (!takeOriginal && failed(growth.addCopy(call.getLoc(), original)))
        return failure();
      copy = takeOriginal ? original
                          : symbols.adopt(cast<FuncOp>(
                                OpBuilder(original).clone(*original)));
      adapt(copy);
    }
    if (copy != original)
      call.setCallee(copy.getSymName());
    return success();
  }

private:
  ModuleSymbols &symbols;
  std::map<SmallVector<uintptr_t>, FuncOp> copies;
  /// Chains of calls can double the copies at each link.
  Growth growth{"copying functions for their different arguments"};
};

} // namespace mlir::shader

#endif // SHADERDIALECT_LIB_DIALECT_SHADER_TRANSFORMS_FUNCTIONCOPIES_H
