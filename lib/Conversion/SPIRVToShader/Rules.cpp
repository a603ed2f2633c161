//===- Rules.cpp - Finds and applies the rule for an instruction ----------===//

#include "Rules.h"
#include "ShaderDialect/Dialect/Shader/Verify.h"

using namespace mlir;
using namespace mlir::shader;
using namespace mlir::shader::from_spirv;

spv::Op Instruction::getOp() const { return static_cast<spv::Op>(rule.opcode); }

InFlightDiagnostic Instruction::error() const {
  return converter.error() << grammar::getInstructionName(rule.opcode) << ": ";
}

Value from_spirv::coerce(ShaderBuilder &b, Value value, Type type) {
  Type own = value.getType();
  if (own == type)
    return value;
  bool isSignOnly = isIntegerLike(own) && isIntegerLike(type) &&
                    withSign(own, isSignedLike(type)) == type;
  return isSignOnly || (isPhysicalPointer(own) && isPhysicalPointer(type))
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

static LogicalResult checkTypes(const Instruction &in) {
  const grammar::Instruction &info = in.source.info;
  if (!decoded::acceptsOperands(info, in.operands.size(), in.literals.size()))
    return in.error() << "has the wrong number of operands";
  const char *letter = in.rule.signature;
  if (in.type && !fits(in.type, *letter))
    return in.error() << "cannot give " << in.type;
  if (!in.type && info.hasType && !decoded::startsWithText(info))
    return in.error() << "expected a result";
  for (auto [index, operand] : llvm::enumerate(in.operands)) {
    letter += letter[1] != '\0';
    if (!fits(operand.getType(), *letter))
      return in.error() << "operand " << index << " cannot be "
                        << operand.getType();
  }
  return success();
}

DictionaryAttr Converter::convertDecorations(decoded::Decorations decorations) {
  using spv::Decoration;
  static constexpr std::pair<Decoration, StringLiteral> kKept[] = {
      {Decoration::NoContraction, ShaderDialect::kPrecise},
      {Decoration::FPRoundingMode, ShaderDialect::kRoundToEven},
      {Decoration::RelaxedPrecision, ShaderDialect::kRelaxed},
      {Decoration::NonUniform, ShaderDialect::kNonUniform}};
  unsigned bits = 0;
  for (auto [index, kept] : llvm::enumerate(kKept))
    bits |= unsigned(decorations.has(kept.first)) << index;
  if (bits && !decorationSets[bits]) {
    NamedAttrList list;
    for (auto [decoration, name] : kKept)
      if (decorations.has(decoration))
        list.append(name, b.getUnitAttr());
    decorationSets[bits] = list.getDictionary(b.getContext());
  }
  return decorationSets[bits];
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

/// `nonuniformEXT(x)` is a decorated copy, which leaves no op of its own.
static Value markNonUniform(ShaderBuilder &b, Value value) {
  auto argument = dyn_cast<BlockArgument>(value);
  if (argument && !argument.getOwner()->isEntryBlock())
    value = b.load(b.var(value.getType(), value));
  if (Operation *source = value.getDefiningOp())
    source->setAttr(ShaderDialect::kNonUniform, b.getUnitAttr());
  return value;
}

FailureOr<Value>
Converter::convertInstruction(const decoded::Instruction &source) {
  b.setLoc(source.loc);
  const Rule *rule = findRule(source.info.opcode);
  if (!rule)
    return error() << grammar::describeInstruction(source.info.opcode)
                   << " is not supported";
  Type type;
  if (source.type && !(type = convertType(*source.type)))
    return failure();
  if (isa_and_nonnull<CooperativeMatrixType>(type))
    if (const Rule *elementwise = findElementwiseRule(rule->opcode))
      rule = elementwise;
  Instruction in{*this,           *rule,
                 source,          SmallVector<Value, 4>(source.operands),
                 source.literals, type};
  if (failed(checkTypes(in)) ||
      (source.untypedOperands && failed(typePointers(b, in))))
    return failure();
  Block::iterator next = b.getInsertionPoint();
  Operation *previous =
      next == b.getInsertionBlock()->begin() ? nullptr : &*std::prev(next);
  FailureOr<Value> result = rule->lowering(b, in);
  if (failed(result))
    return failure();
  if (!type)
    return Value();
  if (!*result)
    return in.error() << "has no result";

  // A pointer into a `BufferBlock` or to a cyclic pointer, and a sampled image
  // of another depth than its image, keep the type that they really have.
  Value value = coerce(b, *result, type);
  auto isIndirect = [&] { return isa<PointerType>(type) || isHandle(type); };
  if (value.getType() != type &&
      (!isIndirect() || value.getType().getTypeID() != type.getTypeID()))
    return in.error() << "expected the result type " << value.getType()
                      << ", found " << type;
  // A plain access chain is no longer than its type is deep.
  if (isa<PointerType>(type) &&
      spv::Op(rule->opcode) != spv::Op::OpAccessChain &&
      failed(checkPointerSteps(value, [&] { return in.error(); })))
    return failure();
  if (DictionaryAttr attributes =
          source.decorations.empty() ? nullptr
                                     : convertDecorations(source.decorations)) {
    decorate(b, previous, attributes);
    if (source.decorations.has(spv::Decoration::NonUniform))
      value = markNonUniform(b, value);
  }
  if (!source.name.empty() && !isIndirect())
    if (Operation *op = value.getDefiningOp(); op && !isa<ConstantOp>(op))
      setAttr(op, ShaderDialect::kName, b.getStringAttr(source.name));
  return value;
}

Value Converter::convertLeaf(const decoded::Leaf &leaf) {
  b.setLoc(leaf.loc);
  Type type = convertType(leaf.type);
  if (!type)
    return nullptr;
  if (leaf.kind == decoded::Leaf::Variable)
    return b.make<AddressOfOp>(type, {}, [&](AddressOfOp address) {
      address.setVariableAttr(cast<FlatSymbolRefAttr>(leaf.value));
    });
  if (leaf.kind == decoded::Leaf::SpecConstant)
    return SpecValueOp::create(b, type, cast<FlatSymbolRefAttr>(leaf.value));
  if (leaf.kind == decoded::Leaf::Undefined)
    return UndefOp::create(b, type);
  Attribute value = convertConstant(leaf.value, type);
  return value ? b.constant(type, value) : Value();
}

//===----------------------------------------------------------------------===//
// The table
//===----------------------------------------------------------------------===//

using Rules = DenseMap<uint64_t, Rule>;

static Rules collectRules() {
  Rules rules(512);
  for (ArrayRef<Rule> list :
       {getArithmeticRules(), getCompositeRules(), getFunctionRules(),
        getImageRules(), getIntegerRules(), getMatrixRules(), getMemoryRules(),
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

const Rule *from_spirv::findRule(grammar::Opcode opcode) {
  static const Rules kRules = collectRules();
  auto found = kRules.find(opcode);
  return found == kRules.end() ? nullptr : &found->second;
}
