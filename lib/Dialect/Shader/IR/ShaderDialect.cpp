//===- ShaderDialect.cpp - The dialect and its generated ops --------------===//

#include "Assembly.h"
#include "mlir/IR/DialectImplementation.h"

using namespace mlir;
using namespace mlir::shader;

#include "ShaderDialect/Dialect/Shader/ShaderDialect.cpp.inc"
#include "ShaderDialect/Dialect/Shader/ShaderOpInterfaces.cpp.inc"

#define GET_OP_CLASSES
#include "ShaderDialect/Dialect/Shader/ShaderOps.cpp.inc"

namespace {
/// Prints each struct once, under its name.
struct StructAliases : OpAsmDialectInterface {
  using OpAsmDialectInterface::OpAsmDialectInterface;

  AliasResult getAlias(Type type, raw_ostream &os) const override {
    auto structType = dyn_cast<StructType>(type);
    if (!structType)
      return AliasResult::NoAlias;
    StringRef name = structType.getSourceName();
    if (name.empty() || !llvm::isAlpha(name.front()))
      os << "struct";
    for (char c : name)
      os << (llvm::isAlnum(c) ? c : '_');
    return AliasResult::FinalAlias;
  }
};
} // namespace

void ShaderDialect::initialize() {
  registerAttributes();
  registerTypes();
  attachLayoutModels();
  addOperations<
#define GET_OP_LIST
#include "ShaderDialect/Dialect/Shader/ShaderOps.cpp.inc"
      >();
  addInterfaces<StructAliases>();
}
