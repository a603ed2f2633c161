//===- SPIRVExt.cpp - The companion of MLIR's spirv dialect ---------------===//

#include "ShaderDialect/Dialect/SPIRVExt/SPIRVExt.h"
#include "ShaderDialect/Support/Intern.h"
#include "mlir/Dialect/SPIRV/IR/SPIRVDialect.h"
#include "mlir/Dialect/SPIRV/IR/SPIRVOps.h"
#include "mlir/IR/DialectImplementation.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using namespace mlir::spirv_ext;
namespace grammar = shader::grammar;

static ParseResult parseOpcode(AsmParser &parser, int32_t &opcode) {
  SMLoc loc = parser.getCurrentLocation();
  std::string name;
  if (parser.parseString(&name))
    return failure();
  const grammar::Instruction *instruction = grammar::findInstruction(name);
  if (!instruction)
    return parser.emitError(loc) << "unknown instruction '" << name << "'";
  opcode = instruction->opcode;
  return success();
}

static void printOpcode(AsmPrinter &printer, Operation *, uint32_t opcode) {
  printer.printString(grammar::getInstructionName(opcode));
}

static OptionalParseResult parseLiterals(AsmParser &parser,
                                         DenseI32ArrayAttr &literals) {
  if (failed(parser.parseOptionalLSquare()))
    return std::nullopt;
  literals = cast_or_null<DenseI32ArrayAttr>(
      DenseI32ArrayAttr::parseWithoutBraces(parser, {}));
  return literals ? parser.parseRSquare() : ParseResult(failure());
}

static void printLiterals(AsmPrinter &printer, Operation *,
                          DenseI32ArrayAttr literals) {
  literals.print(printer);
}

#include "ShaderDialect/Dialect/SPIRVExt/SPIRVExtDialect.cpp.inc"

#define GET_ATTRDEF_CLASSES
#include "ShaderDialect/Dialect/SPIRVExt/SPIRVExtAttributes.cpp.inc"

#define GET_OP_CLASSES
#include "ShaderDialect/Dialect/SPIRVExt/SPIRVExtOps.cpp.inc"

static constexpr StringLiteral kBinaryName = "<SPIR-V>";

void SPIRVExtDialect::initialize() {
  addAttributes<StructInfoAttr>();
  addOperations<
#define GET_OP_LIST
#include "ShaderDialect/Dialect/SPIRVExt/SPIRVExtOps.cpp.inc"
      >();
  binaryName = StringAttr::get(getContext(), kBinaryName);
}

std::unique_lock<std::mutex> SPIRVExtDialect::lockCaches() {
  if (getContext()->isMultithreadingEnabled())
    return std::unique_lock(mutex);
  return {};
}

Location SPIRVExtDialect::getInstructionLoc(uint32_t number) {
  std::unique_lock lock = lockCaches();
  if (number >= instructionLocs.size())
    instructionLocs.resize(2 * size_t(number) + 1);
  LocationAttr &loc = instructionLocs[number];
  if (!loc)
    loc = FileLineColLoc::get(binaryName, number, 0);
  return loc;
}

IntegerAttr SPIRVExtDialect::getNumberAttr(uint32_t number) {
  std::unique_lock lock = lockCaches();
  IntegerAttr large;
  IntegerAttr &known = number < numbers.size() ? numbers[number] : large;
  if (!known)
    known = Builder(getContext()).getI32IntegerAttr(number);
  return known;
}

std::optional<uint32_t> spirv_ext::getInstructionNumber(Location loc) {
  std::optional<uint32_t> number;
  loc->walk([&](Location part) {
    auto place = dyn_cast<FileLineColLoc>(part);
    if (!place || place.getFilename() != kBinaryName)
      return WalkResult::advance();
    number = place.getLine();
    return WalkResult::interrupt();
  });
  return number;
}

//===----------------------------------------------------------------------===//
// Names
//===----------------------------------------------------------------------===//

static constexpr std::pair<spv::Decoration, StringLiteral> kDecorations[] = {
    {spv::Decoration::RelaxedPrecision, "relaxed_precision"},
    {spv::Decoration::SpecId, "spec_id"},
    {spv::Decoration::NoPerspective, "no_perspective"},
    {spv::Decoration::Flat, "flat"},
    {spv::Decoration::Patch, "patch"},
    {spv::Decoration::Centroid, "centroid"},
    {spv::Decoration::Sample, "sample"},
    {spv::Decoration::Invariant, "invariant"},
    {spv::Decoration::Restrict, "restrict"},
    {spv::Decoration::Aliased, "aliased"},
    {spv::Decoration::Volatile, "volatile"},
    {spv::Decoration::Coherent, "coherent"},
    {spv::Decoration::NonWritable, "non_writable"},
    {spv::Decoration::NonReadable, "non_readable"},
    {spv::Decoration::Component, "component"},
    {spv::Decoration::Index, "index"},
    {spv::Decoration::FPRoundingMode, "rounding_mode"},
    {spv::Decoration::NoContraction, "no_contraction"},
    {spv::Decoration::InputAttachmentIndex, "input_attachment_index"},
    {spv::Decoration::PerPrimitiveEXT, "per_primitive_ext"},
    {spv::Decoration::PerVertexKHR, "per_vertex_khr"},
    {spv::Decoration::NonUniform, "non_uniform"},
};

StringRef spirv_ext::getDecorationName(spv::Decoration decoration) {
  for (auto [candidate, name] : kDecorations)
    if (candidate == decoration)
      return name;
  return {};
}

std::optional<spv::Decoration> spirv_ext::getDecoration(StringRef name) {
  for (auto [decoration, candidate] : kDecorations)
    if (candidate == name)
      return decoration;
  return std::nullopt;
}

bool spirv_ext::isUntypedPointer(Type type) {
  auto pointer = dyn_cast<spirv::PointerType>(type);
  auto pointee =
      pointer ? dyn_cast<spirv::StructType>(pointer.getPointeeType()) : nullptr;
  return pointee && !pointee.getNumElements() &&
         pointee.getIdentifier() == kUntyped;
}

static std::string getUpstreamName(const grammar::Instruction &instruction) {
  StringRef name = instruction.name;
  name.consume_front("Op");
  // Upstream puts the vendor first, with one exception.
  StringRef vendor = name.take_back(3);
  if ((vendor == "KHR" || vendor == "EXT") && !name.contains("Rotate"))
    return ("spirv." + vendor + "." + name.drop_back(3)).str();
  return ("spirv." + name).str();
}

const grammar::Instruction *spirv_ext::findInstruction(OperationName name) {
  StringRef rest = name.getStringRef();
  if (!name.isRegistered() || !rest.consume_front("spirv."))
    return nullptr;
  auto [prefix, stem] = rest.split('.');
  if (prefix == "GL" || prefix == "CL")
    return grammar::findInstruction(rest);
  const grammar::Instruction *found =
      grammar::findInstruction(("Op" + stem + prefix).str());
  return found && getUpstreamName(*found) == name.getStringRef() ? found
                                                                 : nullptr;
}

std::optional<RegisteredOperationName>
SPIRVExtDialect::getUpstreamOp(const grammar::Instruction &instruction) {
  std::unique_lock lock = lockCaches();
  auto [entry, isNew] = upstreamOps.try_emplace(instruction.opcode);
  if (isNew)
    entry->second = RegisteredOperationName::lookup(
        getUpstreamName(instruction), getContext());
  return entry->second;
}

//===----------------------------------------------------------------------===//
// Verifiers
//===----------------------------------------------------------------------===//

bool spirv_ext::acceptsOperands(const grammar::Instruction &instruction,
                                size_t values, size_t literals) {
  size_t leastValues = 0, leastLiterals = 0;
  bool takesMoreValues = false;
  for (auto [kind, quantifier] : instruction.operands) {
    bool isValue = kind == grammar::Kind::IdRef;
    if (quantifier == grammar::Quantifier::One)
      ++(isValue ? leastValues : leastLiterals);
    else
      takesMoreValues |= isValue;
    takesMoreValues |= kind == grammar::Kind::ImageOperands;
  }
  // Its first operand is the text.
  if (grammar::getSet(instruction.opcode) ==
      grammar::InstructionSet::DebugPrintf)
    leastValues = 0;
  return literals >= leastLiterals &&
         (takesMoreValues ? values >= leastValues : values == leastValues);
}

LogicalResult InstructionOp::verify() {
  const grammar::Instruction *instruction =
      grammar::findInstruction(getOpcode());
  if (!instruction)
    return emitOpError() << "has the unknown opcode " << getOpcode();
  size_t literals = getLiterals() ? getLiterals()->size() : 0;
  if (!acceptsOperands(*instruction, getNumOperands(), literals))
    return emitOpError() << instruction->name << " cannot take "
                         << getNumOperands() << " values and " << literals
                         << " literals";
  if (getResult() && !instruction->hasType)
    return emitOpError() << instruction->name << " has no result";
  return success();
}

template <typename Op>
static Op lookup(Operation *user, Attribute symbol,
                 SymbolTableCollection &symbols) {
  return symbols.lookupNearestSymbolFrom<Op>(
      user, cast<FlatSymbolRefAttr>(symbol).getAttr());
}

LogicalResult AddressOfOp::verifySymbolUses(SymbolTableCollection &symbols) {
  auto variable =
      lookup<spirv::GlobalVariableOp>(*this, getVariableAttr(), symbols);
  if (variable && variable.getType() == getType())
    return success();
  return emitOpError() << getVariableAttr() << " is not a variable of type "
                       << getType();
}

LogicalResult SpecConstantOp::verify() {
  if (getBody().empty() == !getValueAttr())
    return emitOpError("needs either a value or a region");
  if (getValueAttr())
    return success();
  Block &body = getBody().front();
  auto yield = body.empty() ? nullptr : dyn_cast<YieldOp>(body.back());
  if (body.getNumArguments() || !yield ||
      yield.getValue().getType() != getType())
    return emitOpError() << "expected the region to yield " << getType();
  return success();
}

LogicalResult SpecValueOp::verifySymbolUses(SymbolTableCollection &symbols) {
  auto constant = lookup<SpecConstantOp>(*this, getConstantAttr(), symbols);
  if (constant && constant.getType() == getType())
    return success();
  return emitOpError() << getConstantAttr()
                       << " is not a specialisation constant of type "
                       << getType();
}

LogicalResult EntryPointOp::verifySymbolUses(SymbolTableCollection &symbols) {
  if (!lookup<spirv::FuncOp>(*this, getFunctionAttr(), symbols))
    return emitOpError() << getFunctionAttr() << " is not a function";
  for (Attribute variable : getInterface())
    if (!lookup<spirv::GlobalVariableOp>(*this, variable, symbols))
      return emitOpError() << variable << " is not a variable";
  return success();
}

LogicalResult SwitchOp::verify() {
  if (getTargets().size() != getValues().size() + 1)
    return emitOpError("needs a default and a target for each value");
  SmallVector<Type> types;
  for (Block *target : getTargets())
    llvm::append_range(types, target->getArgumentTypes());
  if (!llvm::equal(types, getArguments().getTypes()))
    return emitOpError("arguments do not match those of the targets");
  return success();
}

LogicalResult MergeOp::verify() {
  Operation *next = (*this)->getNextNode();
  if (!next || !next->getNumSuccessors())
    return emitOpError("must stand just before a branch");
  return success();
}
