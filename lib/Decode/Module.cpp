//===- Module.cpp - Decodes the header and sections of a module -----------===//

#include "Decoder.h"

using namespace mlir;
using namespace mlir::shader;
using namespace mlir::shader::decoding;

static_assert(llvm::endianness::native == llvm::endianness::little,
              "strings are read from the words in place");

StringRef decoding::takeString(Words &words) {
  StringRef bytes(reinterpret_cast<const char *>(words.data()),
                  4 * words.size());
  StringRef text = bytes.take_front(bytes.find('\0'));
  words = words.drop_front(std::min(words.size(), text.size() / 4 + 1));
  return text;
}

Decoder::Decoder(decoded::Consumer &consumer,
                 decoded::InstructionLocations &locations, DecodedParts parts)
    : consumer(consumer), locations(locations),
      context(locations.get(0).getContext()), builder(context),
      wantsInterfaceOnly(parts == DecodedParts::Interface) {}

Location Decoder::getLoc() {
  Location loc = locations.get(current + 1);
  if (!line)
    return loc;
  return FusedLoc::get(context,
                       {FileLineColLoc::get(getStringAttr(line->file),
                                            line->number, line->column),
                        loc});
}

InFlightDiagnostic Decoder::error() {
  InFlightDiagnostic diagnostic = emitError(getLoc());
  if (current < instructions.size())
    diagnostic << instructions[current].info->name << ": ";
  return diagnostic;
}

LogicalResult Decoder::grow(size_t amount) {
  if ((growth += amount) <= limits::kGrowth)
    return success();
  return error() << "the module repeats more than the limit of "
                 << limits::kGrowth << " parts";
}

Definition *Decoder::get(uint32_t id) {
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

LogicalResult Decoder::scanInstruction(Words words) {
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

LogicalResult Decoder::scan(Words words) {
  auto headerError = [&] { return emitError(locations.get(0)); };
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

StringRef Decoder::getSetName(uint32_t id) {
  Definition *set = find(id);
  if (!set || getInstruction(*set).getOp() != spv::Op::OpExtInstImport)
    return {};
  // Enough for any name that we know, however long this one is.
  Words words = getInstruction(*set).operands.take_front(16);
  return takeString(words);
}

FailureOr<StringRef> Decoder::getString(uint32_t id) {
  Definition *string = find(id);
  if (!string || getInstruction(*string).getOp() != spv::Op::OpString)
    return error() << "%" << id << " is not a string";
  Words words = getInstruction(*string).operands;
  if (failed(grow(words.size() / 64)))
    return failure();
  return takeString(words);
}

bool Decoder::isIgnored(const Instruction &instruction) {
  spv::Op op = instruction.getOp();
  if (op != spv::Op::OpExtInst)
    return op == spv::Op::OpNop || op == spv::Op::OpLine ||
           op == spv::Op::OpNoLine;
  StringRef set = getSetName(instruction.operands[0]);
  return (set.starts_with("NonSemantic.") || set.contains("DebugInfo")) &&
         set != grammar::getSetName(grammar::InstructionSet::DebugPrintf);
}

LogicalResult Decoder::readEntryPoint(const Instruction &instruction) {
  Words words = instruction.operands;
  uint32_t number = words.consume_front(), id = words.consume_front();
  if (!findEnumerant(grammar::Kind::ExecutionModel, number))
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
  ArrayRef<decoded::Mode> own = modes[id];
  if (failed(grow(own.size())))
    return failure();
  SmallVector<decoded::Mode, 4> all(own);
  for (int32_t width : strictWidths)
    all.push_back({getLoc(),
                   uint32_t(spv::ExecutionMode::SignedZeroInfNanPreserve),
                   {width}});
  return consumer.addEntryPoint(
      {getLoc(), number, name, cast<FlatSymbolRefAttr>(function->attribute),
       internArray(context, interface),
       builtinSize ? builtinSize : localSizes.lookup(id), all,
       wantsInterfaceOnly});
}

LogicalResult Decoder::readExecutionMode(const Instruction &instruction) {
  Words words = instruction.operands;
  uint32_t id = words.consume_front(), number = words.consume_front();
  Definition *function = declareFunction(id);
  if (!function)
    return failure();
  if (spv::ExecutionMode(number) == spv::ExecutionMode::FPFastMathDefault)
    return readFastMathDefault(words);
  const auto *mode = findEnumerant(grammar::Kind::ExecutionMode, number);
  if (!mode)
    return error() << "the execution mode " << number << " is not supported";
  if (words.size() != mode->parameters.size())
    return error() << "the execution mode " << mode->name << " takes "
                   << mode->parameters.size() << " operands, not "
                   << words.size();
  if (spv::ExecutionMode(number) == spv::ExecutionMode::LocalSizeId) {
    Definition size{current};
    size.type = keep({.kind = spv::Op::OpTypeVector,
                      .builtin = VectorType::get(3, getWordType()->builtin),
                      .element = getWordType(),
                      .number = 3});
    if (failed(readLocalSize(words, size)))
      return failure();
    localSizes[id] = size.attribute;
    return success();
  }
  modes[id].push_back({getLoc(), number, {words.begin(), words.end()}});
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

LogicalResult Decoder::readModuleLevel(const Instruction &instruction) {
  if (isIgnored(instruction))
    return readLine(instruction);
  if (!instruction.result)
    return error() << "cannot stand outside a function";
  return success(resolve(instruction.result) != nullptr);
}

bool Decoder::isBesideInterface(const Instruction &instruction) {
  using enum spv::StorageClass;
  return instruction.getOp() == spv::Op::OpVariable &&
         (findAnnotation(*find(instruction.result), spv::Decoration::BuiltIn) ||
          !llvm::is_contained({UniformConstant, Input, Uniform, Output,
                               PushConstant, StorageBuffer},
                              spv::StorageClass(instruction.operands[0])));
}

LogicalResult Decoder::readPreamble() {
  using Reader = LogicalResult (Decoder::*)(const Instruction &);
  static constexpr Reader kReaders[] = {
      &Decoder::readAnnotation, &Decoder::readModuleLevel,
      &Decoder::readExecutionMode, &Decoder::readEntryPoint};

  std::array<SmallVector<uint32_t, 64>, std::size(kReaders)> sections;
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
  for (auto [section, read] : llvm::zip_equal(sections, kReaders)) {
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
      if (failed((this->*read)(instruction)) && isNeeded)
        return failure();
    }
    if (debugSet && read == &Decoder::readAnnotation &&
        failed(readDebugNames()))
      return failure();
    if (read == &Decoder::readExecutionMode) {
      applyFastMathDefaults();
      findStrictWidths();
    }
  }
  current = end;
  return success();
}

LogicalResult Decoder::run(Words words) {
  if (failed(scan(words)) || failed(readPreamble()))
    return failure();
  for (; current < instructions.size(); ++current) {
    const Instruction &instruction = instructions[current];
    if (wantsInterfaceOnly && instruction.getOp() != spv::Op::OpFunction)
      continue;
    if (instruction.getOp() != spv::Op::OpFunction && !isIgnored(instruction))
      return error() << "cannot stand between functions";
    if (failed(instruction.getOp() == spv::Op::OpFunction
                   ? readFunction()
                   : readLine(instruction)))
      return failure();
  }
  return success();
}

LogicalResult shader::decodeSPIRV(ArrayRef<uint32_t> words,
                                  decoded::Consumer &consumer,
                                  decoded::InstructionLocations &locations,
                                  DecodedParts parts) {
  return Decoder(consumer, locations, parts).run(words);
}
