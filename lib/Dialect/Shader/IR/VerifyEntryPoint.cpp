//===- VerifyEntryPoint.cpp - Rules that span a whole stage ---------------===//

#include "ShaderDialect/Dialect/Shader/ShaderOps.h"

using namespace mlir;
using namespace mlir::shader;

LogicalResult EntryPointOp::verifySymbolUses(SymbolTableCollection &symbols) {
  SymbolTable &table = symbols.getSymbolTable((*this)->getParentOp());
  if (!table.lookup<FuncOp>(getFunctionAttr().getAttr()))
    return emitOpError() << getFunctionAttr() << " is not a function";
  if (ArrayAttr interface = getInterfaceAttr())
    for (auto symbol : interface.getAsRange<FlatSymbolRefAttr>())
      if (!table.lookup<VariableOpInterface>(symbol.getAttr()))
        return emitOpError() << symbol << " is not a variable";
  if (auto size =
          dyn_cast_or_null<FlatSymbolRefAttr>(getModel().getWorkgroupSize())) {
    auto constant = table.lookup<SpecConstantOp>(size.getAttr());
    if (!constant || !isIntegerLike(constant.getType()) ||
        getWidth(constant.getType()) != 3)
      return emitOpError()
             << size << " is not a specialisation constant of three integers";
  }
  return success();
}
