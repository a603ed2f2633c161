//===- MarkAliases.cpp - Say which parameters may share memory ------------===//

#include "ShaderDialect/Conversion/ShaderToSPIRV/Passes.h"
#include "ShaderDialect/Dialect/Shader/Analysis/Memory.h"
#include "ShaderDialect/Dialect/Shader/SPIRV/ExportForm.h"
#include "ShaderDialect/Dialect/Shader/Transforms/Utils.h"

namespace mlir::shader {
#define GEN_PASS_DEF_MARKALIASESPASS
#include "ShaderDialect/Conversion/ShaderToSPIRV/Passes.h.inc"
} // namespace mlir::shader

using namespace mlir;
using namespace mlir::shader;

static bool mayAliasOther(CallOp call, unsigned index) {
  auto pointer = dyn_cast<PointerType>(call.getOperand(index).getType());
  return pointer && !isReadOnly(pointer.getSpace()) &&
         pointer.getSpace() != Space::Physical &&
         (pointer.getSpace() != Space::Function ||
          hasAliasingArgument(call, index));
}

namespace {
struct MarkAliases : shader::impl::MarkAliasesPassBase<MarkAliases> {
  void runOnOperation() override {
    ModuleSymbols symbols(getOperation());
    llvm::SmallDenseSet<Space> passed;
    for (CallOp call : collectOps<CallOp>(getOperation())) {
      for (auto [index, argument] : llvm::enumerate(call.getOperands())) {
        if (!mayAliasOther(call, index))
          continue;
        symbols.getCallee(call).setArgAttr(index, kAliased,
                                           UnitAttr::get(&getContext()));
        passed.insert(getSpace(argument));
      }
    }
    for (Operation &op : *getOperation().getBody())
      TypeSwitch<Operation *>(&op).Case<GlobalOp, ResourceOp>(
          [&](auto variable) {
            if (passed.contains(variable.getSpace()))
              variable.setQualifiers(variable.getQualifiers() |
                                     Qualifiers::Aliased);
          });
  }
};
} // namespace
