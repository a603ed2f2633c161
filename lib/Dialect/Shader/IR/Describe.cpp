//===- Describe.cpp - What messages call a variable -----------------------===//

#include "ShaderDialect/Dialect/Shader/Describe.h"
#include "llvm/Support/FormatVariadic.h"

using namespace mlir;
using namespace mlir::shader;

std::string shader::describe(VariableOpInterface variable) {
  StringRef name = variable.getSourceName();
  auto block = dyn_cast<StructType>(stripArrays(variable.getType()));
  if (name.empty() && block)
    name = block.getSourceName();
  if (!name.empty())
    return ("'" + name + "'").str();
  if (variable.getSpace() == Space::PushConstant)
    return "the block of push constants";
  if (auto resource = dyn_cast<ResourceOp>(*variable);
      resource && resource.getBinding())
    return llvm::formatv("the resource at set {0}, binding {1}",
                         resource.getSet().value_or(0), *resource.getBinding());
  if (auto port = dyn_cast<InterfaceOp>(*variable);
      port && port.getIoAttr() && port.getIoAttr().getLocation())
    return llvm::formatv("the {0} at location {1}",
                         stringifySpace(port.getSpace()),
                         *port.getIoAttr().getLocation());
  return ("the unnamed variable @" + variable.getSymNameAttr().getValue())
      .str();
}
