//===- ShaderDialect.cpp - The dialect and its generated ops --------------===//

#include "Assembly.h"
#include "ShaderDialect/Dialect/Shader/SPIRV/ExportForm.h"
#include "ShaderDialect/Dialect/Shader/StageIO.h"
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

LogicalResult shader::detail::verifyAttribute(Operation *op,
                                              NamedAttribute attribute,
                                              std::optional<bool> fits) {
  if (!fits)
    return op->emitError() << "unknown attribute " << attribute.getName();
  if (!*fits)
    return op->emitError() << attribute.getName() << " cannot be "
                           << attribute.getValue();
  return success();
}

/// Whether `value` is an image's symbol, then any sampler's and its indices.
static bool areSources(Attribute value) {
  auto list = dyn_cast<ArrayAttr>(value);
  return list && !list.empty() &&
         llvm::all_of(llvm::enumerate(list), [](auto each) {
           return each.index() < 2 ? isa<FlatSymbolRefAttr>(each.value())
                                   : isa<IntegerAttr>(each.value());
         });
}

LogicalResult
ShaderDialect::verifyOperationAttribute(Operation *op,
                                        NamedAttribute attribute) {
  Attribute value = attribute.getValue();
  auto fits =
      llvm::StringSwitch<std::optional<bool>>(attribute.getName())
          .Cases({kName, kSPIRVVersion}, isa<StringAttr>(value))
          .Case(kSources, areSources(value))
          .Case(kInline, isa<UnitAttr>(value) && isPure(op))
          .Case(kIO, isa<IOAttr>(value))
          .Case(kInitializer, isa<FlatSymbolRefAttr>(value))
          .Cases({kPrecise, kRelaxed, kNonUniform, kRoundToEven, kOutParameter,
                  kInOutParameter, kSkipsPrimitives, kLowered, kDecorated,
                  kConstantData, kReadOnly, kAliased, kSearch, kKept},
                 isa<UnitAttr>(value))
          .Default(std::nullopt);
  return shader::detail::verifyAttribute(op, attribute, fits);
}

LogicalResult
ShaderDialect::verifyRegionArgAttribute(Operation *op, unsigned, unsigned,
                                        NamedAttribute attribute) {
  return verifyOperationAttribute(op, attribute);
}

LogicalResult
ShaderDialect::verifyRegionResultAttribute(Operation *op, unsigned, unsigned,
                                           NamedAttribute attribute) {
  return verifyOperationAttribute(op, attribute);
}
