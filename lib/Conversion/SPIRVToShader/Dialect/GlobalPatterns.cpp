//===- GlobalPatterns.cpp - Patterns for the module level -----------------===//

#include "Records.h"

using namespace mlir;
using namespace mlir::shader;
using namespace mlir::shader::from_spirv;
using spirv_ext::SPIRVExtDialect;

static FailureOr<Value> noResultIf(bool hasSucceeded) {
  if (!hasSucceeded)
    return failure();
  return Value();
}

namespace {
struct VariablePattern : OpRecordPattern<spirv::GlobalVariableOp> {
  using OpRecordPattern::OpRecordPattern;

  FailureOr<Value> convert(Operation *op, ArrayRef<Value>,
                           ConversionPatternRewriter &) const override {
    using spv::Decoration;
    auto source = cast<spirv::GlobalVariableOp>(op);
    std::optional<uint32_t> builtin;
    if (std::optional<StringRef> name = source.getBuiltIn()) {
      if (std::optional<spirv::BuiltIn> known = spirv::symbolizeBuiltIn(*name))
        builtin = uint32_t(*known);
      else if (name->getAsInteger(10, builtin.emplace()))
        return converter.error() << "unknown builtin '" << *name << "'";
    }
    SmallVector<decoded::Decoration> inherent = {
        {Decoration::BuiltIn, builtin},
        {Decoration::Location, source.getLocation()},
        {Decoration::Binding, source.getBinding()},
        {Decoration::DescriptorSet, source.getDescriptorSet()}};
    llvm::erase_if(inherent,
                   [](decoded::Decoration each) { return !each.argument; });
    Attribute initializer =
        op->getDiscardableAttr(SPIRVExtDialect::kInitializer);
    decoded::Variable variable{
        records.identify(op, inherent), records.describe(source.getType()),
        initializer ? initializer : source.getInitializerAttr(),
        getNumber(op, SPIRVExtDialect::kHeap),
        op->getDiscardableAttr(SPIRVExtDialect::kStride)};
    return noResultIf(variable.type &&
                      succeeded(converter.convertVariable(variable)));
  }
};

/// Converts the three ops that are specialisation constants.
template <typename Op>
struct SpecConstantPattern : OpRecordPattern<Op> {
  using OpRecordPattern<Op>::OpRecordPattern;

  FailureOr<Value> convert(Operation *op, ArrayRef<Value>,
                           ConversionPatternRewriter &rewriter) const override {
    return noResultIf(succeeded(define(cast<Op>(op), rewriter)));
  }

  SpecConstantOp create(Operation *op, Type type, Attribute value) const {
    const DataType *record = this->records.describe(type);
    return record ? this->converter.convertSpecConstant(
                        this->records.identify(op), *record, value)
                  : nullptr;
  }

  LogicalResult define(spirv::SpecConstantOp op, RewriterBase &) const {
    TypedAttr value = op.getDefaultValue();
    return success(create(op, value.getType(), value) != nullptr);
  }

  LogicalResult define(spirv_ext::SpecConstantOp op,
                       RewriterBase &rewriter) const {
    SpecConstantOp constant = create(op, op.getType(), op.getValueAttr());
    if (constant)
      rewriter.inlineRegionBefore(op.getBody(), constant.getBody(),
                                  constant.getBody().end());
    return success(constant != nullptr);
  }

  LogicalResult define(spirv::SpecConstantCompositeOp op,
                       RewriterBase &) const {
    ShaderBuilder &b = this->b;
    SpecConstantOp constant = create(op, op.getType(), nullptr);
    if (!constant)
      return failure();
    b.createBlock(&constant.getBody());
    SmallVector<Value> parts;
    for (auto symbol : op.getConstituents().getAsRange<SymbolRefAttr>()) {
      auto part = dyn_cast_or_null<SpecConstantOp>(
          this->converter.findSymbol(symbol.getRootReference()));
      if (!part)
        return this->converter.error()
               << symbol << " is not an earlier specialisation constant";
      parts.push_back(
          SpecValueOp::create(b, part.getType(), part.getSymName()));
    }
    YieldOp::create(b, b.construct(constant.getType(), parts));
    return success();
  }
};

struct UpstreamEntryPattern : OpRecordPattern<spirv::EntryPointOp> {
  using OpRecordPattern::OpRecordPattern;

  FailureOr<Value> convert(Operation *op, ArrayRef<Value>,
                           ConversionPatternRewriter &) const override {
    auto source = cast<spirv::EntryPointOp>(op);
    FlatSymbolRefAttr function = source.getFnAttr();
    return noResultIf(succeeded(converter.convertEntryPoint(
        {op->getLoc(), uint32_t(source.getExecutionModel()), function.getAttr(),
         function, source.getInterface(), nullptr, records.modes[function]})));
  }
};

struct EntryPattern : OpRecordPattern<spirv_ext::EntryPointOp> {
  using OpRecordPattern::OpRecordPattern;

  FailureOr<Value> convert(Operation *op, ArrayRef<Value>,
                           ConversionPatternRewriter &) const override {
    auto source = cast<spirv_ext::EntryPointOp>(op);
    const auto *model =
        findEnumerant(grammar::Kind::ExecutionModel, source.getModel());
    if (!model)
      return converter.error()
             << "unknown execution model " << source.getModelAttr();
    SmallVector<decoded::Mode> modes =
        records.modes.lookup(source.getFunctionAttr());
    for (uint32_t number : source.getModes().value_or(ArrayRef<int32_t>()))
      modes.push_back({op->getLoc(), number});
    return noResultIf(succeeded(converter.convertEntryPoint(
        {op->getLoc(), model->value, source.getNameAttr(),
         source.getFunctionAttr(), source.getInterface(),
         source.getWorkgroupSizeAttr(), modes})));
  }
};

/// Its entry point has taken it over.
struct ModePattern : OpRecordPattern<spirv::ExecutionModeOp> {
  using OpRecordPattern::OpRecordPattern;

  FailureOr<Value> convert(Operation *, ArrayRef<Value>,
                           ConversionPatternRewriter &) const override {
    return Value();
  }
};

struct FunctionPattern : OpRecordPattern<spirv::FuncOp> {
  using OpRecordPattern::OpRecordPattern;

  FuncOp createFunction(spirv::FuncOp source) const {
    if (source.isExternal())
      return null(converter.error()
                  << "a function without a body is not supported");
    SmallVector<decoded::Parameter> parameters;
    for (BlockArgument value : source.getArguments()) {
      auto name = source.getArgAttrOfType<StringAttr>(value.getArgNumber(),
                                                      SPIRVExtDialect::kName);
      parameters.push_back({value.getLoc(), records.describe(value.getType()),
                            name ? name.getValue() : ""});
      if (!parameters.back().type)
        return nullptr;
    }
    decoded::Function function{records.identify(source), parameters};
    if (source.getNumResults() &&
        !(function.result = records.describe(source.getResultTypes()[0])))
      return nullptr;
    return converter.convertFunction(function);
  }

  FailureOr<Value> convert(Operation *op, ArrayRef<Value>,
                           ConversionPatternRewriter &rewriter) const override {
    auto source = cast<spirv::FuncOp>(op);
    FuncOp function = createFunction(source);
    if (!function)
      return failure();
    b.setInsertionPointToEnd(function.getBody());
    Region &graph = spirv_ext::GraphOp::create(b).getBody();
    UnreachableOp::create(b);
    rewriter.inlineRegionBefore(source.getBody(), graph, graph.end());
    TypeConverter::SignatureConversion entry(function.getNumArguments());
    for (BlockArgument value : function.getArguments())
      entry.remapInput(value.getArgNumber(), ArrayRef<Value>(value));
    return noResultIf(
        succeeded(rewriter.convertRegionTypes(&graph, types, &entry)));
  }
};
} // namespace

void from_spirv::populateGlobalPatterns(const SPIRVToShaderTypeConverter &types,
                                        RewritePatternSet &patterns) {
  patterns
      .add<VariablePattern, SpecConstantPattern<spirv::SpecConstantOp>,
           SpecConstantPattern<spirv::SpecConstantCompositeOp>,
           SpecConstantPattern<spirv_ext::SpecConstantOp>, UpstreamEntryPattern,
           EntryPattern, ModePattern, FunctionPattern>(types);
}
