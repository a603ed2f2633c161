//===- Patterns.cpp - The rewrite patterns of the conversion --------------===//

#include "Patterns.h"
#include "ShaderDialect/Dialect/Shader/ValueNames.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using namespace mlir::shader;
using namespace mlir::shader::from_spirv;

spv::Op Instruction::getOp() const { return static_cast<spv::Op>(rule.opcode); }

InFlightDiagnostic Instruction::error() const {
  return converter.error() << grammar::getInstructionName(rule.opcode) << ": ";
}

static bool isPhysical(Type type) {
  auto pointer = dyn_cast<PointerType>(type);
  return pointer && pointer.getSpace() == Space::Physical;
}

Value from_spirv::coerce(ShaderBuilder &b, Value value, Type type) {
  Type own = value.getType();
  if (own == type)
    return value;
  bool isSignOnly = isIntegerLike(own) && isIntegerLike(type) &&
                    withSign(own, isSignedLike(type)) == type;
  return isSignOnly || (isPhysical(own) && isPhysical(type))
             ? b.bitcast(value, type)
             : value;
}

Type from_spirv::inDomain(Type type, Domain domain) {
  if (domain < Domain::Signed || !isIntegerLike(type))
    return type;
  return withSign(type, domain == Domain::Signed);
}

//===----------------------------------------------------------------------===//
// Instructions
//===----------------------------------------------------------------------===//

/// Whether `type` is what `letter` of a `Rule::signature` asks for.
static bool fits(Type type, char letter) {
  switch (letter) {
  case 'f':
    return isFloatLike(type);
  case 'r':
    return isFloatLike(type) || isBFloatLike(type);
  case 'c':
    return isa<CooperativeMatrixType>(type);
  case 'i':
    return isIntegerLike(type);
  case 'n':
    return isNumericLike(type);
  case 'x':
    return isIntegerLike(type) && type.isInteger();
  case 'v':
    return isa<VectorType>(type);
  case 'p':
    return isa<PointerType>(type);
  case 'm':
    return isa<ImageType>(type);
  case 's':
    return isa<SampledImageType>(type);
  default:
    return true;
  }
}

static LogicalResult readTypes(Instruction &in,
                               const grammar::Instruction &info) {
  Operation *op = in.source;
  if (!spirv_ext::acceptsOperands(info, op->getNumOperands(),
                                  in.literals.size()))
    return in.error() << "has the wrong number of operands";
  const char *letter = in.rule.signature;
  if (op->getNumResults()) {
    if (!fits(in.type, *letter))
      return in.error() << "cannot give " << in.type;
  } else if (info.hasType && grammar::getSet(info.opcode) !=
                                 grammar::InstructionSet::DebugPrintf) {
    return in.error() << "expected a result";
  }
  for (Value operand : op->getOperands()) {
    letter += letter[1] != '\0';
    if (*letter != '-' && !(operand = in.converter.lookup(operand)))
      return failure();
    if (!fits(operand.getType(), *letter))
      return in.error() << "operand " << in.operands.size() << " cannot be "
                        << operand.getType();
    in.operands.push_back(operand);
  }
  return success();
}

/// Gives `attributes` to the ops after `previous`, up to the builder.
static void decorate(OpBuilder &b, Operation *previous,
                     DictionaryAttr attributes) {
  Block::iterator first = previous ? std::next(previous->getIterator())
                                   : b.getInsertionBlock()->begin();
  for (Operation &op : llvm::make_range(first, b.getInsertionPoint()))
    if (!isa<ConstantOp>(op))
      op.setDiscardableAttrs(attributes);
}

static LogicalResult rewrite(Converter &converter, Operation *op,
                             const Rule &rule, const grammar::Instruction &info,
                             ArrayRef<int32_t> literals) {
  ShaderBuilder &b = converter.b;
  Type type;
  if (op->getNumResults() &&
      !(type = converter.convertType(op->getResult(0).getType())))
    return failure();
  const Rule *elementwise = isa_and_nonnull<CooperativeMatrixType>(type)
                                ? findElementwiseRule(rule.opcode)
                                : nullptr;
  Instruction in{converter, elementwise ? *elementwise : rule, op, {}, literals,
                 type};
  if (failed(readTypes(in, info)) ||
      (converter.hasUntypedPointers && failed(typePointers(b, in))))
    return failure();
  Block *block = b.getInsertionBlock();
  Operation *previous = block->empty() ? nullptr : &block->back();
  FailureOr<Value> result = in.rule.lowering(b, in);
  if (failed(result) || !in.type)
    return result;
  if (!*result)
    return in.error() << "has no result";

  // A pointer into a `BufferBlock` or to a cyclic pointer, and a sampled image
  // of another depth than its image, keep the type that they really have.
  Value value = coerce(b, *result, in.type);
  bool isIndirect = isa<PointerType>(in.type) || isHandle(in.type);
  if (isIndirect ? value.getType().getTypeID() != in.type.getTypeID()
                 : value.getType() != in.type)
    return in.error() << "expected the result type " << value.getType()
                      << ", found " << in.type;
  if (DictionaryAttr attributes = converter.convertDecorations(op)) {
    decorate(b, previous, attributes);
    // `nonuniformEXT(x)` is a decorated copy, which leaves no op of its own.
    if (attributes.contains(ShaderDialect::kNonUniform))
      if (Operation *source = value.getDefiningOp())
        source->setAttr(ShaderDialect::kNonUniform, b.getUnitAttr());
  }
  if (!isIndirect && !op->getRawDictionaryAttrs().empty())
    inheritName(value, op, spirv_ext::SPIRVExtDialect::kName);
  converter.bind(op->getResult(0), value,
                 isIndirect && (in.getOp() != spv::Op::OpLoad ||
                                getSpace(in[0]) == Space::Handle));
  return success();
}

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
      .Case<spirv::ScopeAttr, spirv::MemorySemanticsAttr,
            spirv::GroupOperationAttr, spirv::ImageOperandsAttr,
            spirv::MemoryAccessAttr, spirv::PackedVectorFormatAttr,
            spirv::CooperativeMatrixOperandsKHRAttr>(
          [&](auto choice) { literals.push_back(int32_t(choice.getValue())); });
}

namespace {
/// Rewrites one upstream op by the rule for its instruction.
class UpstreamPattern : public RewritePattern {
public:
  UpstreamPattern(RegisteredOperationName name, const Rule &rule,
                  const grammar::Instruction &info)
      : RewritePattern(name.getStringRef(), 1,
                       name.getIdentifier().getContext()),
        rule(rule), info(info) {
    // In the order in which any instruction has them.
    static constexpr StringLiteral kLiterals[] = {
        "execution_scope", "memory_scope",         "memory_semantics",
        "semantics",       "equal_semantics",      "unequal_semantics",
        "group_operation", "image_operands",       "memory_access",
        "alignment",       "source_memory_access", "source_alignment",
        "indices",         "components",           "format",
        "matrix_operands"};
    if (!name.getAttributeNames().empty())
      for (StringLiteral literal : kLiterals)
        if (llvm::is_contained(name.getAttributeNames(), literal))
          attributes.push_back(literal);
  }

  LogicalResult matchAndRewrite(Operation *op,
                                PatternRewriter &rewriter) const override {
    SmallVector<int32_t, 4> literals;
    for (StringRef name : attributes)
      if (Attribute value = op->getInherentAttr(name).value_or(nullptr))
        appendLiterals(value, literals);
    return rewrite(static_cast<Converter &>(rewriter), op, rule, info,
                   literals);
  }

private:
  const Rule &rule;
  const grammar::Instruction &info;
  SmallVector<StringRef, 0> attributes;
};

/// Rewrites a `spirv_ext.instruction` by the rule for its opcode.
class InstructionPattern : public OpRewritePattern<spirv_ext::InstructionOp> {
public:
  InstructionPattern(MLIRContext *context, const Rules &rules)
      : OpRewritePattern(context), rules(rules) {}

  LogicalResult matchAndRewrite(spirv_ext::InstructionOp op,
                                PatternRewriter &rewriter) const override {
    auto &converter = static_cast<Converter &>(rewriter);
    auto found = rules.find(op.getOpcode());
    const auto &info = *grammar::findInstruction(op.getOpcode());
    if (found == rules.end())
      return converter.error() << grammar::describeInstruction(info.opcode)
                               << " is not supported";
    return rewrite(converter, op, found->second, info,
                   op.getLiterals().value_or(ArrayRef<int32_t>()));
  }

private:
  const Rules &rules;
};
} // namespace

static Rules collectRules() {
  Rules rules(512);
  for (ArrayRef<Rule> list :
       {getArithmeticRules(), getCompositeRules(), getImageRules(),
        getIntegerRules(), getMatrixRules(), getMemoryRules(),
        getUntypedRules()})
    for (const Rule &rule : list)
      rules.try_emplace(rule.opcode, rule);
  // In the order of `Meaning::Form`.
  static constexpr std::pair<Lowering, const char *> kForms[] = {
      {lowerArithmetic, "."},
      {lowerCompare, "."},
      {lowerIntrinsic, "."},
      {lowerAtomic, "npn"},
      {lowerReduce, "..x"}};
  for (const OpcodeRow &row : getOpcodeRows()) {
    auto [lowering, signature] = kForms[row.meaning.form];
    Rule &rule = rules.try_emplace(row.opcode, row.opcode, lowering, signature)
                     .first->second;
    if (!rule.row)
      rule.row = &row;
  }
  // A reduction that all invocations reach is one that some of them reach.
  using enum spv::Op;
  for (auto [uniform, general] :
       {std::pair(OpGroupIMulKHR, OpGroupNonUniformIMul),
        {OpGroupFMulKHR, OpGroupNonUniformFMul},
        {OpGroupBitwiseAndKHR, OpGroupNonUniformBitwiseAnd},
        {OpGroupBitwiseOrKHR, OpGroupNonUniformBitwiseOr},
        {OpGroupBitwiseXorKHR, OpGroupNonUniformBitwiseXor},
        {OpGroupLogicalAndKHR, OpGroupNonUniformLogicalAnd},
        {OpGroupLogicalOrKHR, OpGroupNonUniformLogicalOr},
        {OpGroupLogicalXorKHR, OpGroupNonUniformLogicalXor}}) {
    Rule rule = rules.at(grammar::getOpcode(general));
    rule.opcode = grammar::getOpcode(uniform);
    rules.try_emplace(rule.opcode, rule);
  }
  return rules;
}

//===----------------------------------------------------------------------===//
// Ops with a shape of their own
//===----------------------------------------------------------------------===//

/// Binds the result of an op without operands to what `create` makes.
static LogicalResult convertLeaf(Converter &converter, Operation *op,
                                 function_ref<Value(Type)> create) {
  Type type = converter.convertType(op->getResult(0).getType());
  Value value = type ? create(type) : nullptr;
  if (value)
    converter.bind(op->getResult(0), value);
  return success(value != nullptr);
}

template <typename Source>
static LogicalResult convertConstant(Converter &converter, Source op) {
  return convertLeaf(converter, op, [&](Type type) -> Value {
    Attribute value = converter.convertConstant(op.getValue(), type);
    if (!value)
      return nullptr;
    return converter.b.constant(type, value);
  });
}

template <typename Source>
static LogicalResult convertAddress(Converter &converter, Source op) {
  return convertLeaf(converter, op, [&](Type type) -> Value {
    return AddressOfOp::create(converter.b, type, op.getVariableAttr());
  });
}

static LogicalResult convertSymbolValue(Converter &converter, Operation *op,
                                        FlatSymbolRefAttr symbol) {
  return convertLeaf(converter, op, [&](Type type) -> Value {
    return SpecValueOp::create(converter.b, type, symbol);
  });
}

static LogicalResult convertReference(Converter &converter,
                                      spirv::ReferenceOfOp op) {
  return convertSymbolValue(converter, op, op.getSpecConstAttr());
}

static LogicalResult convertSpecValue(Converter &converter,
                                      spirv_ext::SpecValueOp op) {
  return convertSymbolValue(converter, op, op.getConstantAttr());
}

static LogicalResult convertUndef(Converter &converter, spirv::UndefOp op) {
  return convertLeaf(converter, op, [&](Type type) -> Value {
    return UndefOp::create(converter.b, type);
  });
}

static LogicalResult convertVariable(Converter &converter,
                                     spirv::VariableOp op) {
  auto pointer = cast_or_null<PointerType>(converter.convertType(op.getType()));
  Value first;
  if (!pointer ||
      (op.getInitializer() && !(first = converter.lookup(op.getInitializer()))))
    return failure();
  auto name = dyn_cast_or_null<StringAttr>(
      op->getDiscardableAttr(spirv_ext::SPIRVExtDialect::kName));
  Value variable;
  if (converter.isOutermost()) {
    variable = VarOp::create(converter.b, pointer.getPointee(), name, first,
                             pointer.getSpace());
  } else {
    variable = converter.createVariable(pointer.getPointee(), name);
    if (first)
      converter.b.store(variable, first);
  }
  if (op->getRawDictionaryAttrs().size() > size_t(name != nullptr))
    if (DictionaryAttr attributes = converter.convertDecorations(op))
      variable.getDefiningOp()->setDiscardableAttrs(attributes);
  converter.bind(op, variable);
  return success();
}

static FailureOr<SmallVector<Value>> lookupOperands(Converter &converter,
                                                    Operation *op) {
  SmallVector<Value> values;
  for (Value operand : op->getOperands())
    if (!values.emplace_back(converter.lookup(operand)))
      return failure();
  return values;
}

static LogicalResult convertCall(Converter &converter,
                                 spirv::FunctionCallOp op) {
  FailureOr<SmallVector<Value>> arguments = lookupOperands(converter, op);
  Type type;
  if (failed(arguments) ||
      (op.getReturnValue() &&
       !(type = converter.convertType(op.getReturnValue().getType()))))
    return failure();
  for (auto [index, argument] : llvm::enumerate(*arguments))
    if (converter.isCoherentParameter(op.getCalleeAttr().getAttr(), index) &&
        isa<PointerType, ImageType>(argument.getType()))
      converter.qualify(argument, Qualifiers::Coherent);
  auto call = CallOp::create(converter.b, type, op.getCalleeAttr(), *arguments);
  if (DictionaryAttr attributes = converter.convertDecorations(op))
    call->setDiscardableAttrs(attributes);
  if (type)
    converter.bind(op.getReturnValue(), call.getResult());
  return success();
}

static LogicalResult
convertMatrixLength(Converter &converter,
                    spirv::KHRCooperativeMatrixLengthOp op) {
  return convertLeaf(converter, op, [&](Type type) -> Value {
    ShaderBuilder &b = converter.b;
    auto matrix = cast_or_null<CooperativeMatrixType>(
        converter.convertType(op.getCooperativeMatrixType()));
    return matrix
               ? b.convert(MatrixLengthOp::create(b, b.getUIntType(), matrix),
                           type)
               : nullptr;
  });
}

/// Upstream has the layout as an attribute, where SPIR-V has an operand.
template <typename Source>
static LogicalResult convertMatrixAccess(Converter &converter, Source op) {
  FailureOr<SmallVector<Value>> x = lookupOperands(converter, op);
  if (failed(x))
    return failure();
  ShaderBuilder &b = converter.b;
  Value layout = b.u32(uint32_t(op.getMatrixLayout()));
  SmallVector<int32_t, 2> literals;
  if (op.getMemoryOperand())
    literals = {int32_t(*op.getMemoryOperand()),
                int32_t(op.getAlignment().value_or(0))};
  ArrayRef<int32_t> rest = literals;
  if (!op->getNumResults()) {
    Access(rest).applyTo(converter,
                         MatrixStoreOp::create(b, (*x)[0], (*x)[1], (*x)[2],
                                               layout, false, nullptr));
    return success();
  }
  return convertLeaf(converter, op, [&](Type type) -> Value {
    auto load =
        MatrixLoadOp::create(b, type, (*x)[0], (*x)[1], layout, false, nullptr);
    Access(rest).applyTo(converter, load);
    return load;
  });
}

template <typename Source, typename Target>
static LogicalResult convertExit(Converter &converter, Source op) {
  FailureOr<SmallVector<Value>> operands = lookupOperands(converter, op);
  if (succeeded(operands))
    Target::create(converter.b, TypeRange(), *operands);
  return operands;
}

namespace {
/// Rewrites an op by `convert`, which takes it as its own type.
template <typename Source, LogicalResult (*convert)(Converter &, Source)>
struct OwnPattern : OpRewritePattern<Source> {
  using OpRewritePattern<Source>::OpRewritePattern;
  LogicalResult matchAndRewrite(Source op,
                                PatternRewriter &rewriter) const override {
    return convert(static_cast<Converter &>(rewriter), op);
  }
};

struct OwnRow {
  TypeID source;
  std::unique_ptr<RewritePattern> (*create)(MLIRContext *);
};
} // namespace

template <typename Source, LogicalResult (*convert)(Converter &, Source)>
static OwnRow row() {
  return {TypeID::get<Source>(),
          [](MLIRContext *context) -> std::unique_ptr<RewritePattern> {
            return std::make_unique<OwnPattern<Source, convert>>(context);
          }};
}

template <typename Source, typename Target>
static OwnRow exitRow() {
  return row<Source, convertExit<Source, Target>>();
}

Patterns::Patterns() : rules(collectRules()) {}

std::unique_ptr<RewritePattern> Patterns::create(OperationName name) const {
  const OwnRow rows[] = {
      row<spirv::ConstantOp, convertConstant>(),
      row<spirv_ext::ConstantOp, convertConstant>(),
      row<spirv::AddressOfOp, convertAddress>(),
      row<spirv_ext::AddressOfOp, convertAddress>(),
      row<spirv::ReferenceOfOp, convertReference>(),
      row<spirv_ext::SpecValueOp, convertSpecValue>(),
      row<spirv::UndefOp, convertUndef>(),
      row<spirv::VariableOp, convertVariable>(),
      row<spirv::FunctionCallOp, convertCall>(),
      row<spirv::KHRCooperativeMatrixLengthOp, convertMatrixLength>(),
      row<spirv::KHRCooperativeMatrixLoadOp, convertMatrixAccess>(),
      row<spirv::KHRCooperativeMatrixStoreOp, convertMatrixAccess>(),
      exitRow<spirv::ReturnOp, ReturnOp>(),
      exitRow<spirv::ReturnValueOp, ReturnOp>(),
      exitRow<spirv::KillOp, DiscardOp>(),
      exitRow<spirv::UnreachableOp, UnreachableOp>(),
      exitRow<spirv_ext::UnreachableOp, UnreachableOp>(),
      exitRow<spirv_ext::YieldOp, YieldOp>(),
  };
  MLIRContext *context = name.getContext();
  for (const OwnRow &own : rows)
    if (own.source == name.getTypeID())
      return own.create(context);
  if (name.getTypeID() == TypeID::get<spirv_ext::InstructionOp>())
    return std::make_unique<InstructionPattern>(context, rules);

  const grammar::Instruction *info = spirv_ext::findInstruction(name);
  auto rule = info ? rules.find(info->opcode) : rules.end();
  if (rule == rules.end())
    return nullptr;
  return std::make_unique<UpstreamPattern>(*name.getRegisteredInfo(),
                                           rule->second, *info);
}

const RewritePattern *Patterns::find(OperationName name) {
  auto [entry, isNew] = known.try_emplace(name);
  if (isNew)
    entry->second = create(name);
  return entry->second.get();
}
