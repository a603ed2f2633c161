//===- Module.cpp - Imports the header and sections of a module -----------===//

#include "Importer.h"
#include "ShaderDialect/Target/SPIRV/Import.h"
#include "llvm/ADT/StringExtras.h"

using namespace mlir;
using namespace mlir::shader;
using namespace mlir::shader::import;

static constexpr unsigned kHeaderWords = 5;

static_assert(llvm::endianness::native == llvm::endianness::little,
              "strings are read from the words in place");

StringRef import::takeString(Words &words) {
  StringRef bytes(reinterpret_cast<const char *>(words.data()),
                  4 * words.size());
  StringRef text = bytes.take_front(bytes.find('\0'));
  words = words.drop_front(std::min(words.size(), text.size() / 4 + 1));
  return text;
}

Importer::Importer(MLIRContext *context, ImportLocations locations)
    : context(context), locations(locations),
      dialect(context->getOrLoadDialect<spirv_ext::SPIRVExtDialect>()),
      builder(context), idName(getStringAttr(spirv_ext::SPIRVExtDialect::kId)),
      nameName(getStringAttr(spirv_ext::SPIRVExtDialect::kName)) {}

Location Importer::getLoc() {
  return isInBody && locations != ImportLocations::All ? builder.getUnknownLoc()
                                                       : getExactLoc();
}

Location Importer::getExactLoc() {
  Location loc = dialect->getInstructionLoc(current + 1);
  if (!line)
    return loc;
  return FusedLoc::get(context,
                       {FileLineColLoc::get(getStringAttr(line->file),
                                            line->number, line->column),
                        loc});
}

InFlightDiagnostic Importer::error() {
  InFlightDiagnostic diagnostic = emitError(getExactLoc());
  if (current < instructions.size())
    diagnostic << instructions[current].info->name << ": ";
  return diagnostic;
}

LogicalResult Importer::grow(size_t amount) {
  if ((growth += amount) <= limits::kGrowth)
    return success();
  return error() << "the module repeats more than the limit of "
                 << limits::kGrowth << " parts";
}

Definition *Importer::get(uint32_t id) {
  if (Definition *definition = find(id))
    return definition;
  return null(error() << "%" << id << " is not defined");
}

/// An older instruction of the same shape that can stand for `op`, or `op`.
static spv::Op getStandIn(spv::Op op) {
  switch (op) {
  case spv::Op::OpArithmeticFenceEXT:
    return spv::Op::OpCopyObject;
  case spv::Op::OpExtInstWithForwardRefsKHR:
    return spv::Op::OpExtInst;
  case spv::Op::OpPoisonKHR:
    return spv::Op::OpUndef;
  default:
    return op;
  }
}

LogicalResult Importer::scanInstruction(Words words) {
  uint32_t opcode = words[0] & 0xffff;
  // Nothing crosses a fence where nothing is reordered.
  isPreciseByDefault |= spv::Op(opcode) == spv::Op::OpArithmeticFenceEXT;
  const grammar::Instruction *info =
      grammar::findInstruction(uint32_t(getStandIn(spv::Op(opcode))));
  if (!info && wantsInterfaceOnly)
    info = grammar::findInstruction(uint32_t(spv::Op::OpNop));
  if (!info)
    return error() << "opcode " << opcode
                   << " is not in the grammar of SPIR-V that we know";
  Instruction &instruction = instructions.emplace_back(Instruction{info, {}});

  size_t least = 1 + info->hasType + info->hasResult + info->operands.size();

  if (words.size() < least)
    least -= llvm::count_if(info->operands, [](grammar::Operand operand) {
      return operand.quantifier != grammar::Quantifier::One;
    });
  if (words.size() < least)
    return error() << "expected at least " << least << " words, found "
                   << words.size();
  words = words.drop_front();
  if (info->hasType)
    instruction.type = words.consume_front();
  if (info->hasResult) {
    uint32_t id = instruction.result = words.consume_front();
    if (!id || id >= slots.size())
      return error() << "%" << id << " is outside the id bound of "
                     << slots.size();
    if (slots[id])
      return error() << "%" << id << " is defined twice";
    definitions.emplace_back().instruction = current;
    slots[id] = definitions.size();
  }
  instruction.operands = words;
  return success();
}

LogicalResult Importer::scan(Words words) {
  auto headerError = [&] { return emitError(dialect->getInstructionLoc(0)); };
  if (words.size() < kHeaderWords || words[0] != spv::MagicNumber)
    return headerError() << "expected the header of a SPIR-V module";
  if (words[1] < 0x10000 || words[1] > 0x10600)
    return headerError() << "SPIR-V " << (words[1] >> 16) << "."
                         << (words[1] >> 8 & 0xff) << " is not supported";
  if (words[3] > limits::kIdBound)
    return headerError() << "the id bound " << words[3]
                         << " is above the limit of " << limits::kIdBound;
  if (4 * words.size() > limits::kFileBytes)
    return headerError() << "the module is larger than the limit of "
                         << (limits::kFileBytes >> 20) << " MB";
  slots.resize(words[3]);
  instructions.reserve(words.size() / 3);
  definitions.reserve(std::min(slots.size(), words.size() / 2));

  for (words = words.drop_front(kHeaderWords); !words.empty(); ++current) {
    uint32_t count = words[0] >> 16;
    if (!count)
      return error() << "an instruction has a word count of 0";
    if (count > words.size())
      return error() << "the module is cut short in "
                     << grammar::getInstructionName(words[0] & 0xffff);
    if (failed(scanInstruction(words.take_front(count))))
      return failure();
    words = words.drop_front(count);
  }
  return success();
}

StringRef Importer::getSetName(uint32_t id) {
  Definition *set = find(id);
  if (!set || getInstruction(*set).getOp() != spv::Op::OpExtInstImport)
    return {};
  // Enough for any name that we know, however long this one is.
  Words words = getInstruction(*set).operands.take_front(16);
  return takeString(words);
}

FailureOr<StringRef> Importer::getString(uint32_t id) {
  Definition *string = find(id);
  if (!string || getInstruction(*string).getOp() != spv::Op::OpString)
    return error() << "%" << id << " is not a string";
  Words words = getInstruction(*string).operands;
  if (failed(grow(words.size() / 64)))
    return failure();
  return takeString(words);
}

bool Importer::isIgnored(const Instruction &instruction) {
  spv::Op op = instruction.getOp();
  if (op != spv::Op::OpExtInst)
    return op == spv::Op::OpNop || op == spv::Op::OpLine ||
           op == spv::Op::OpNoLine;
  StringRef set = getSetName(instruction.operands[0]);
  return (set.starts_with("NonSemantic.") || set.contains("DebugInfo")) &&
         set != grammar::getSetName(grammar::InstructionSet::DebugPrintf);
}

LogicalResult Importer::importEntryPoint(const Instruction &instruction) {
  Words words = instruction.operands;
  uint32_t number = words.consume_front(), id = words.consume_front();
  const auto *model = findEnumerant(grammar::Kind::ExecutionModel, number);
  if (!model)
    return error() << "execution model " << number << " is not supported";
  Definition *function = declareFunction(id);
  if (!function)
    return failure();
  // The verifier goes through all that each entry point reaches.
  if (failed(grow(instructions.size() / 256)))
    return failure();
  StringAttr name = getStringAttr(takeString(words));

  SmallVector<Attribute> interface;
  llvm::SmallDenseSet<uint32_t, 32> listed;
  for (uint32_t variableId : words) {
    Definition *variable = find(variableId);
    if (variable &&
        (variable->kind == Definition::Heap ||
         (wantsInterfaceOnly && variable->kind == Definition::Unread)))
      continue;
    if (!variable || variable->kind != Definition::Variable)
      return error() << "%" << variableId << " is not a global variable";
    if (listed.insert(variableId).second)
      interface.push_back(variable->attribute);
  }
  auto modes = newerModes.find(id);
  spirv_ext::EntryPointOp::create(
      builder, getLoc(), getStringAttr(model->name), name,
      cast<FlatSymbolRefAttr>(function->attribute),
      internArray(context, interface),
      builtinSize ? builtinSize : localSizes.lookup(id),
      modes == newerModes.end() ? nullptr
                                : builder.getDenseI32ArrayAttr(modes->second));
  return success();
}

LogicalResult Importer::importExecutionMode(const Instruction &instruction) {
  Words words = instruction.operands;
  uint32_t id = words.consume_front(), number = words.consume_front();
  Definition *function = declareFunction(id);
  if (!function)
    return failure();
  if (spv::ExecutionMode(number) == spv::ExecutionMode::FPFastMathDefault)
    return importFastMathDefault(words);
  std::optional<spirv::ExecutionMode> mode =
      spirv::symbolizeExecutionMode(number);
  if (!mode && words.empty() &&
      findEnumerant(grammar::Kind::ExecutionMode, number)) {
    if (!llvm::is_contained(newerModes[id], number))
      newerModes[id].push_back(number);
    return success();
  }
  if (!mode)
    return error() << "the execution mode "
                   << describeEnumerant(grammar::Kind::ExecutionMode, number)
                   << " is not supported";
  if (mode == spirv::ExecutionMode::LocalSizeId) {
    Definition size{current};
    size.type = VectorType::get(3, builder.getIntegerType(32, false));
    if (failed(importLocalSize(words, size)))
      return failure();
    localSizes[id] = size.attribute;
    return success();
  }
  SmallVector<int32_t> values(words.begin(), words.end());
  spirv::ExecutionModeOp::create(builder, getLoc(),
                                 cast<FlatSymbolRefAttr>(function->attribute),
                                 spirv::ExecutionModeAttr::get(context, *mode),
                                 builder.getI32ArrayAttr(values));
  return success();
}

namespace {
/// Each is read in a pass of its own, in this order, after what it refers to.
enum class Section { Annotations, Definitions, Modes, EntryPoints, None };
} // namespace

static Section getSection(spv::Op op) {
  switch (op) {
  case spv::Op::OpCapability:
  case spv::Op::OpMemoryModel:
  case spv::Op::OpName:
  case spv::Op::OpMemberName:
  case spv::Op::OpDecorate:
  case spv::Op::OpDecorateId:
  case spv::Op::OpDecorateString:
  case spv::Op::OpMemberDecorate:
  case spv::Op::OpMemberDecorateIdEXT:
  case spv::Op::OpMemberDecorateString:
  case spv::Op::OpGroupDecorate:
  case spv::Op::OpGroupMemberDecorate:
    return Section::Annotations;
  case spv::Op::OpExecutionMode:
  case spv::Op::OpExecutionModeId:
    return Section::Modes;
  case spv::Op::OpEntryPoint:
    return Section::EntryPoints;
  case spv::Op::OpExtension:
  case spv::Op::OpExtInstImport:
  case spv::Op::OpNop:
  case spv::Op::OpString:
  case spv::Op::OpSource:
  case spv::Op::OpSourceContinued:
  case spv::Op::OpSourceExtension:
  case spv::Op::OpModuleProcessed:
  case spv::Op::OpDecorationGroup:
  case spv::Op::OpTypeForwardPointer:
    return Section::None;
  default:
    return Section::Definitions;
  }
}

LogicalResult Importer::importModuleLevel(const Instruction &instruction) {
  if (isIgnored(instruction))
    return importLine(instruction);
  if (!instruction.result)
    return error() << "cannot stand outside a function";
  return success(resolve(instruction.result) != nullptr);
}

bool Importer::isBesideInterface(const Instruction &instruction) {
  using enum spv::StorageClass;
  spv::Op op = instruction.getOp();
  if (op == spv::Op::OpVariable)
    return findAnnotation(*find(instruction.result),
                          spv::Decoration::BuiltIn) ||
           !llvm::is_contained({UniformConstant, Input, Uniform, Output,
                                PushConstant, StorageBuffer},
                               spv::StorageClass(instruction.operands[0]));
  // The other stages have modes that the size of their arrays must agree with.
  return op == spv::Op::OpExecutionMode &&
         (instruction.operands[1] == uint32_t(spv::ExecutionMode::Xfb) ||
          !spirv::symbolizeExecutionMode(instruction.operands[1]));
}

LogicalResult Importer::importPreamble() {
  using Import = LogicalResult (Importer::*)(const Instruction &);
  static constexpr Import kImports[] = {
      &Importer::importAnnotation, &Importer::importModuleLevel,
      &Importer::importExecutionMode, &Importer::importEntryPoint};

  std::array<SmallVector<uint32_t, 64>, std::size(kImports)> sections;
  uint32_t end = 0;
  for (; end < instructions.size(); ++end) {
    spv::Op op = instructions[end].getOp();
    if (op == spv::Op::OpFunction)
      break;
    if (op == spv::Op::OpExtInstImport &&
        getSetName(instructions[end].result)
            .starts_with("NonSemantic.Shader.DebugInfo."))
      debugSet = instructions[end].result;
    if (Section section = getSection(op); section != Section::None)
      sections[static_cast<unsigned>(section)].push_back(end);
  }
  for (auto [section, import] : llvm::zip_equal(sections, kImports)) {
    line = {};
    for (uint32_t index : section) {
      const Instruction &instruction = instructions[current = index];
      if (wantsInterfaceOnly && isBesideInterface(instruction))
        continue;
      // What the interface needs of the rest fails again where it is used.
      bool isNeeded = !wantsInterfaceOnly ||
                      llvm::is_contained({spv::Op::OpVariable,
                                          spv::Op::OpUntypedVariableKHR,
                                          spv::Op::OpEntryPoint},
                                         instruction.getOp());
      if (failed((this->*import)(instruction)) && isNeeded)
        return failure();
    }
    if (debugSet && import == &Importer::importAnnotation &&
        failed(importDebugNames()))
      return failure();
  }
  current = end;
  return success();
}

OwningOpRef<ModuleOp> Importer::run(Words words) {
  if (failed(scan(words)))
    return nullptr;
  module = ModuleOp::create(dialect->getInstructionLoc(0));
  builder.setInsertionPointToEnd(module->getBody());
  if (failed(importPreamble()))
    return nullptr;
  applyFastMathDefaults();
  for (; current < instructions.size(); ++current) {
    const Instruction &instruction = instructions[current];
    if (wantsInterfaceOnly && instruction.getOp() != spv::Op::OpFunction)
      continue;
    if (instruction.getOp() != spv::Op::OpFunction && !isIgnored(instruction))
      return null(error() << "cannot stand between functions");
    if (failed(instruction.getOp() == spv::Op::OpFunction
                   ? importFunction()
                   : importLine(instruction)))
      return nullptr;
  }
  addFastMathModes();
  return std::move(module);
}

OwningOpRef<ModuleOp> Importer::runOnInterface(Words words) {
  wantsInterfaceOnly = true;
  return run(words);
}

OwningOpRef<ModuleOp> shader::importSPIRVInterface(ArrayRef<uint32_t> words,
                                                   MLIRContext *context) {
  return Importer(context, ImportLocations::ModuleLevel).runOnInterface(words);
}

OwningOpRef<ModuleOp> shader::importSPIRV(ArrayRef<uint32_t> words,
                                          MLIRContext *context,
                                          ImportLocations locations) {
  return Importer(context, locations).run(words);
}

/// Calls `visit` with each whole instruction, until it gives false.
static void forEachInstruction(Words words, function_ref<bool(Words)> visit) {
  words = words.drop_front(std::min<size_t>(words.size(), kHeaderWords));
  while (!words.empty()) {
    uint32_t count = words[0] >> 16;
    if (!count || count > words.size() || !visit(words.take_front(count)))
      return;
    words = words.drop_front(count);
  }
}

/// The name of `id` in quotes, or else `%id`.
static std::string describeId(Words module, uint32_t id) {
  std::string text = "%" + std::to_string(id);
  forEachInstruction(module, [&](Words words) {
    if (spv::Op(words[0] & 0xffff) != spv::Op::OpName || words.size() < 3 ||
        words[1] != id || !(words[2] & 0xff))
      return true;
    words = words.drop_front(2);
    text = "\"";
    llvm::raw_string_ostream stream(text);
    llvm::printEscapedString(takeString(words), stream);
    stream << '"';
    return false;
  });
  return text;
}

std::string shader::describeLocation(Location loc, ArrayRef<uint32_t> words) {
  uint32_t number = spirv_ext::getInstructionNumber(loc).value_or(0);
  if (!number)
    return {};
  uint32_t seen = 0, function = 0;
  Words found;
  forEachInstruction(words, [&](Words instruction) {
    if (spv::Op(instruction[0] & 0xffff) == spv::Op::OpFunction &&
        instruction.size() > 2)
      function = instruction[2];
    if (++seen == number)
      found = instruction;
    return found.empty();
  });

  std::string text;
  if (const auto *info = found.empty()
                             ? nullptr
                             : grammar::findInstruction(found[0] & 0xffff)) {
    if (unsigned at = 1 + info->hasType; info->hasResult && at < found.size())
      text = describeId(words, found[at]) + " = ";
    text += info->name.str() + ", ";
  }
  text += "instruction " + std::to_string(number);
  if (function)
    text += ", in function " + describeId(words, function);
  return text;
}
