//===- SpecConstants.cpp - Gives specialisation constants their values ----===//
//
// A constant without a `spec_id` is one that no host can change, so every
// target treats its value as final.
//
//===----------------------------------------------------------------------===//

#include "Backend.h"
#include "ShaderDialect/Dialect/Shader/Transforms/Evaluate.h"
#include "ShaderDialect/Target/Reflection/Reflection.h"
#include "mlir/IR/AttrTypeSubElements.h"
#include "mlir/IR/Verifier.h"

using namespace mlir;
using namespace mlir::shader;

static Attribute parseFloat(StringRef text, FloatType type) {
  APFloat value(type.getFloatSemantics());
  llvm::Expected<APFloat::opStatus> status =
      value.convertFromString(text, APFloat::rmNearestTiesToEven);
  if (llvm::errorToBool(status.takeError()) || *status & APFloat::opOverflow)
    return nullptr;
  return FloatAttr::get(type, value);
}

static Attribute parseInteger(StringRef text, IntegerType type) {
  unsigned bits = type.getWidth();
  if (bits == 1 && (text == "true" || text == "false"))
    return BoolAttr::get(type.getContext(), text == "true");
  bool isNegative = type.isSigned() && text.consume_front("-");
  unsigned radix = text.consume_front_insensitive("0x") ? 16 : 10;
  uint64_t size = 0;
  if (text.getAsInteger(radix, size) ||
      size > llvm::maxUIntN(bits - type.isSigned()) + isNegative)
    return nullptr;
  APInt value(bits, size);
  return IntegerAttr::get(type, isNegative ? -value : value);
}

static LogicalResult setValue(SpecConstantOp constant, StringRef text) {
  Attribute value;
  if (auto real = dyn_cast<FloatType>(constant.getType()))
    value = parseFloat(text, real);
  else if (auto integer = dyn_cast<IntegerType>(constant.getType()))
    value = parseInteger(text, integer);
  if (!value)
    return emitError(constant.getLoc())
           << "specialisation constant " << *constant.getSpecId() << " ('"
           << constant.getSourceName() << "') is of type "
           << getReflectedType(constant.getType()) << ", which '" << text
           << "' is not";
  constant.setValueAttr(value);
  constant.removeSpecIdAttr();
  return success();
}

/// Arrays whose length is now fixed get it as a number, and are then arrays
/// like any other to layouts, bindings and reflection.
static LogicalResult
fixLengths(ModuleOp module, const DenseMap<Attribute, SpecConstantOp> &fixed) {
  LogicalResult result = success();
  auto getFixed = [&](Attribute symbol) -> std::optional<uint32_t> {
    SpecConstantOp length = fixed.lookup(symbol);
    auto value =
        length ? dyn_cast<IntegerAttr>(length.getValueAttr()) : nullptr;
    if (!value)
      return std::nullopt;
    uint64_t count = value.getValue().getLimitedValue();
    if (count && count <= INT32_MAX)
      return count;
    result = emitError(length.getLoc())
             << "'" << length.getSourceName()
             << "' is the length of an array, so it must be positive";
    return std::nullopt;
  };
  AttrTypeReplacer replacer;
  replacer.addReplacement([&](ArrayType array) -> Type {
    std::optional<uint32_t> count = getFixed(array.getCountSymbol());
    return count ? ArrayType::get(array.getElementType(), *count,
                                  array.getStride())
                 : array;
  });
  replacer.addReplacement([&](CooperativeMatrixType matrix) -> Type {
    auto fix = [&](Attribute extent) -> Attribute {
      std::optional<uint32_t> count = getFixed(extent);
      return count ? Builder(module).getI32IntegerAttr(*count) : extent;
    };
    return CooperativeMatrixType::get(
        matrix.getContext(), fix(matrix.getRows()), fix(matrix.getColumns()),
        matrix.getElementType(), matrix.getUse());
  });
  replacer.recursivelyReplaceElementsIn(module, /*replaceAttrs=*/true,
                                        /*replaceLocs=*/false,
                                        /*replaceTypes=*/true);
  return success(succeeded(result) && succeeded(verify(module)));
}

LogicalResult driver::setSpecConstants(ModuleOp module,
                                       const Options &options) {
  std::map<uint32_t, std::string> unused = options.specConstants;
  if (unused.empty())
    return success();
  DenseMap<Attribute, SpecConstantOp> fixed;
  for (auto constant : module.getOps<SpecConstantOp>()) {
    auto symbol = FlatSymbolRefAttr::get(constant.getSymNameAttr());
    if (SpecConstantOp source = fixed.lookup(getCastSource(constant)))
      fixed[symbol] = source;
    std::optional<uint32_t> id = constant.getSpecId();
    if (!id || !options.specConstants.contains(*id))
      continue;
    if (failed(setValue(constant, options.specConstants.at(*id))))
      return failure();
    fixed[symbol] = constant;
    unused.erase(*id);
  }
  for (uint32_t id : llvm::make_first_range(unused))
    emitWarning(module.getLoc())
        << "the module has no specialisation constant " << id;
  return fixLengths(module, fixed);
}
