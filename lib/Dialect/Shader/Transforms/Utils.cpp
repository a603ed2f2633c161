//===- Utils.cpp - Edits that many passes make ----------------------------===//

#include "ShaderDialect/Dialect/Shader/Transforms/Utils.h"

using namespace mlir;
using namespace mlir::shader;

BlockArgument shader::appendParameter(FuncOp function, Type type,
                                      ArrayRef<NamedAttribute> attributes) {
  unsigned index = function.getNumArguments();
  (void)function.insertArgument(
      index, type, DictionaryAttr::get(function.getContext(), attributes),
      function.getLoc());
  return function.getArgument(index);
}

Value shader::getInitialValue(ShaderBuilder &builder,
                              VariableOpInterface variable) {
  Attribute initializer = variable.getInitializerAttr();
  if (auto symbol = dyn_cast_or_null<FlatSymbolRefAttr>(initializer))
    return SpecValueOp::create(builder, variable.getType(), symbol);
  return initializer ? builder.constant(variable.getType(), initializer)
                     : Value();
}

void shader::returnAnything(ShaderBuilder &b, FuncOp function) {
  ArrayRef<Type> results = function.getResultTypes();
  Value result;
  if (!results.empty())
    result = isHandle(results[0]) ? UndefOp::create(b, results[0]).getResult()
                                  : b.zero(results[0]);
  ReturnOp::create(b, result);
}

StringRef shader::getTableName(VarOp variable) {
  // glslang copies a table to a variable of this name for each computed index.
  StringRef name = variable.getName().value_or("");
  return name.empty() || name == "indexable" ? "table" : name;
}
