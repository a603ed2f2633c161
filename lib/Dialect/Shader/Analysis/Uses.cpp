//===- Uses.cpp - Where variables and functions are used ------------------===//

#include "ShaderDialect/Dialect/Shader/Analysis/Uses.h"

using namespace mlir;
using namespace mlir::shader;

AddressMap shader::collectAddresses(ModuleOp module) {
  AddressMap addresses;
  forEachOpOf<AddressOfOp>(module, [&](Operation *op) {
    auto address = cast<AddressOfOp>(op);
    addresses[address.getVariableAttr().getAttr()].push_back(address);
  });
  return addresses;
}

CallMap shader::collectCalls(ModuleOp module) {
  CallMap calls;
  for (CallOp call : collectOps<CallOp>(module))
    calls[call.getCalleeAttr().getAttr()].push_back(call);
  return calls;
}
