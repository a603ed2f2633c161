//===- FunctionPatterns.cpp - Patterns for the ops of a block -------------===//

#include "../Rules.h"
#include "Records.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using namespace mlir::shader;
using namespace mlir::shader::from_spirv;

/// Appends what an attribute of an upstream op says as literals.
static void appendLiterals(Attribute attribute,
                           SmallVectorImpl<int32_t> &literals) {
  TypeSwitch<Attribute>(attribute)
      .Case([&](ArrayAttr list) {
        for (Attribute element : list)
          appendLiterals(element, literals);
      })
      .Case([&](IntegerAttr number) {
        literals.push_back(number.getValue().getSExtValue());
      })
      .Case<spirv::ScopeAttr, spirv::StorageClassAttr,
            spirv::MemorySemanticsAttr, spirv::GroupOperationAttr,
            spirv::ImageOperandsAttr, spirv::MemoryAccessAttr,
            spirv::PackedVectorFormatAttr,
            spirv::CooperativeMatrixOperandsKHRAttr>(
          [&](auto choice) { literals.push_back(int32_t(choice.getValue())); });
}

/// What the attributes of an upstream op say, in the order of any instruction.
static SmallVector<int32_t> getLiterals(Operation *op) {
  static constexpr StringLiteral kLiterals[] = {
      "execution_scope",  "memory_scope",    "memory_semantics",
      "semantics",        "equal_semantics", "unequal_semantics",
      "group_operation",  "image_operands",  "memory_access",
      "memory_operand",   "alignment",       "source_memory_access",
      "source_alignment", "indices",         "components",
      "format",           "matrix_operands", "storage_class"};
  SmallVector<int32_t> literals;
  if (!op->getName().getAttributeNames().empty())
    for (StringRef name : kLiterals)
      if (Attribute value = op->getInherentAttr(name).value_or(nullptr))
        appendLiterals(value, literals);
  return literals;
}

/// Creates the leaf where the whole function or constant can see it.
static Value createLeaf(Records &records, Operation *user,
                        decoded::Leaf::Kind kind, Type type, Attribute value) {
  const DataType *record = records.describe(type);
  if (!record)
    return nullptr;
  OpBuilder::InsertionGuard guard(records.converter.b);
  if (auto graph = dyn_cast<spirv_ext::GraphOp>(user->getParentOp()))
    records.converter.b.setInsertionPoint(graph);
  return records.converter.convertLeaf({kind, user->getLoc(), *record, value});
}

/// In a module, an op may use a value that has yet to be converted, or its own.
static bool isAtModuleLevel(Operation *op) {
  return isa<ModuleOp>(op->getParentOp());
}

namespace {
struct LeafPattern : RecordPattern {
  LeafPattern(const SPIRVToShaderTypeConverter &types, StringRef name,
              decoded::Leaf::Kind kind, StringRef attribute)
      : RecordPattern(types, name), kind(kind), attribute(attribute) {}

  FailureOr<Value> convert(Operation *op, ArrayRef<Value>,
                           ConversionPatternRewriter &) const override {
    if (isAtModuleLevel(op))
      return failure();
    Value leaf = createLeaf(records, op, kind, op->getResult(0).getType(),
                            op->getInherentAttr(attribute).value_or(nullptr));
    if (!leaf)
      return failure();
    return leaf;
  }

  decoded::Leaf::Kind kind;
  StringRef attribute;
};

/// Converts an op by the rule for its instruction.
struct InstructionPattern : RecordPattern {
  /// `info` is null for `spirv_ext.instruction`.
  InstructionPattern(const SPIRVToShaderTypeConverter &types, StringRef name,
                     const grammar::Instruction *info)
      : RecordPattern(types, name), info(info) {}

  FailureOr<Value> convert(Operation *op, ArrayRef<Value> operands,
                           ConversionPatternRewriter &) const override {
    if (isAtModuleLevel(op))
      return failure();
    auto general = dyn_cast<spirv_ext::InstructionOp>(op);
    SmallVector<Value> values(operands);
    SmallVector<int32_t> literals;
    Attribute text;
    if (general) {
      llvm::append_range(literals,
                         general.getLiterals().value_or(ArrayRef<int32_t>()));
      text = general.getTextAttr();
    } else if (auto call = dyn_cast<spirv::FunctionCallOp>(op)) {
      text = call.getCalleeAttr();
      literals = records.coherentParameters.lookup(text);
    } else {
      literals = getLiterals(op);
    }
    // Upstream has attributes for these operands.
    if (auto length = dyn_cast<spirv::KHRCooperativeMatrixLengthOp>(op);
        length && !values.emplace_back(
                      createLeaf(records, op, decoded::Leaf::Undefined,
                                 length.getCooperativeMatrixType(), nullptr)))
      return failure();
    if (auto layout = dyn_cast_or_null<spirv::CooperativeMatrixLayoutKHRAttr>(
            op->getInherentAttr("matrix_layout").value_or(nullptr)))
      values.insert(std::prev(values.end()),
                    b.u32(uint32_t(layout.getValue())));

    const DataType *type = nullptr;
    if (op->getNumResults() &&
        !(type = records.describe(op->getResult(0).getType())))
      return failure();
    uint32_t untyped = 0;
    for (auto [index, operand] :
         llvm::enumerate(op->getOperands().take_front(2)))
      untyped |= uint32_t(spirv_ext::isUntypedPointer(operand.getType()))
                 << index;
    return converter.convertInstruction(
        {op->getLoc(),
         general ? *grammar::findInstruction(general.getOpcode()) : *info, type,
         values, literals, text, untyped, records.getDecorations(op),
         getSourceName(op)});
  }

  const grammar::Instruction *info;
};

struct YieldPattern : OpRecordPattern<spirv_ext::YieldOp> {
  using OpRecordPattern::OpRecordPattern;

  FailureOr<Value> convert(Operation *, ArrayRef<Value> operands,
                           ConversionPatternRewriter &) const override {
    YieldOp::create(b, operands[0]);
    return Value();
  }
};

/// Each kind of branch has its selector, if any, and then all its arguments.
struct BranchPattern : RecordPattern {
  using RecordPattern::RecordPattern;

  /// The values of either kind of switch, extended by the selector's sign.
  DenseI64ArrayAttr getCaseValues(Operation *op) const {
    if (auto wide = dyn_cast<spirv_ext::SwitchOp>(op))
      return wide.getValuesAttr();
    auto narrow = dyn_cast<spirv::SwitchOp>(op);
    if (!narrow)
      return nullptr;
    SmallVector<int64_t> values;
    bool isSigned = isSignedLike(narrow.getSelector().getType());
    if (auto literals = narrow.getLiterals())
      for (APInt value : *literals)
        values.push_back(isSigned ? value.getSExtValue()
                                  : value.getZExtValue());
    return b.getDenseI64ArrayAttr(values);
  }

  FailureOr<Value> convert(Operation *op, ArrayRef<Value> operands,
                           ConversionPatternRewriter &) const override {
    Value selector =
        isa<spirv::BranchOp>(op) ? nullptr : operands.consume_front();
    spirv_ext::BranchOp::create(b, selector, getCaseValues(op), operands,
                                op->getSuccessors());
    return Value();
  }
};
} // namespace

void from_spirv::populateFunctionPatterns(
    const SPIRVToShaderTypeConverter &types, RewritePatternSet &patterns) {
  using enum decoded::Leaf::Kind;
  for (auto [name, kind, attribute] :
       {std::tuple(spirv::ConstantOp::getOperationName(), Constant, "value"),
        {spirv_ext::ConstantOp::getOperationName(), Constant, "value"},
        {spirv::AddressOfOp::getOperationName(), Variable, "variable"},
        {spirv_ext::AddressOfOp::getOperationName(), Variable, "variable"},
        {spirv::ReferenceOfOp::getOperationName(), SpecConstant, "spec_const"},
        {spirv_ext::SpecValueOp::getOperationName(), SpecConstant, "constant"},
        {spirv::UndefOp::getOperationName(), Undefined, ""}})
    patterns.add<LeafPattern>(types, name, kind, attribute);
  for (StringRef name : {spirv::BranchOp::getOperationName(),
                         spirv::BranchConditionalOp::getOperationName(),
                         spirv::SwitchOp::getOperationName(),
                         spirv_ext::SwitchOp::getOperationName()})
    patterns.add<BranchPattern>(types, name);
  patterns.add<YieldPattern>(types);

  patterns.add<InstructionPattern>(
      types, spirv_ext::InstructionOp::getOperationName(), nullptr);
  patterns.add<InstructionPattern>(
      types, spirv_ext::UnreachableOp::getOperationName(),
      grammar::findInstruction(grammar::getOpcode(spv::Op::OpUnreachable)));
  for (RegisteredOperationName name :
       patterns.getContext()->getRegisteredOperationsByDialect("spirv"))
    if (const grammar::Instruction *info = spirv_ext::findInstruction(name);
        info && findRule(info->opcode))
      patterns.add<InstructionPattern>(types, name.getStringRef(), info);
}
