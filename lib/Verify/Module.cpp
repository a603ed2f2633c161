//===- Module.cpp - A SPIR-V module as a list -----------------------------===//
//
// Splits a binary into instructions and answers questions about its types,
// names and decorations.
//
//===----------------------------------------------------------------------===//

#include "ShaderDialect/Verify/Module.h"

#include "Grammar.h"
#include "Newer.h"
#include "Validation.h"
#include "llvm/ADT/APFloat.h"
#include "llvm/ADT/STLExtras.h"

using namespace mlir::shader::verify;
using llvm::ArrayRef;
using llvm::Expected;
using llvm::StringRef;

constexpr unsigned headerWords = 5;

std::string Instruction::getString(size_t index) const {
  ArrayRef<uint32_t> words = from(index);
  StringRef bytes(reinterpret_cast<const char *>(words.data()),
                  words.size() * 4);
  return bytes.split('\0').first.str();
}

void Instruction::encode(std::vector<uint32_t> &words) const {
  size_t count = 1 + (type != 0) + (result != 0) + operands.size();
  words.push_back(count << spv::WordCountShift | opcode);
  if (type)
    words.push_back(type);
  if (result)
    words.push_back(result);
  llvm::append_range(words, operands);
}

static const llvm::fltSemantics &getShortFormat(Scalar scalar) {
  return scalar.isBFloat ? llvm::APFloat::BFloat() : llvm::APFloat::IEEEhalf();
}

double Scalar::decodeFloat(uint64_t value) const {
  if (bits == 32)
    return llvm::bit_cast<float>(static_cast<uint32_t>(value));
  if (bits == 64)
    return llvm::bit_cast<double>(value);
  return llvm::APFloat(getShortFormat(*this), llvm::APInt(16, value & 0xffff))
      .convertToDouble();
}

uint64_t Scalar::encodeFloat(double value) const {
  if (bits == 32)
    return llvm::bit_cast<uint32_t>(static_cast<float>(value));
  if (bits == 64)
    return llvm::bit_cast<uint64_t>(value);
  llvm::APFloat half(value);
  bool inexact;
  half.convert(getShortFormat(*this), llvm::APFloat::rmNearestTiesToEven,
               &inexact);
  return half.bitcastToAPInt().getZExtValue();
}

Expected<Module> Module::parse(ArrayRef<uint32_t> words) {
  if (words.size() < headerWords || words[0] != spv::MagicNumber)
    return makeError("not a SPIR-V module");
  std::optional<std::string> fault = validate(words);
  if (fault && !fault->empty())
    return makeError("invalid SPIR-V: " + *fault);
  Module module;
  module.isValidated = fault.has_value();
  module.version = words[1];
  module.bound = words[3];
  for (words = words.drop_front(headerWords); !words.empty();) {
    Instruction instruction;
    instruction.opcode = static_cast<spv::Op>(words[0] & spv::OpCodeMask);
    // It only holds debug information.
    if (instruction.opcode == newer::OpExtInstWithForwardRefsKHR)
      instruction.opcode = spv::OpExtInst;
    auto [hasType, hasResult] = getSignature(instruction.opcode);
    size_t count = words[0] >> spv::WordCountShift;
    size_t prefix = 1 + hasType + hasResult;
    if (count < prefix || count > words.size())
      return makeError("invalid SPIR-V: an instruction is cut short");
    instruction.type = hasType ? words[1] : 0;
    instruction.result = hasResult ? words[prefix - 1] : 0;
    if (instruction.result >= module.bound)
      return makeError("invalid SPIR-V: an id exceeds the bound");
    llvm::append_range(instruction.operands,
                       words.slice(prefix, count - prefix));
    module.append(std::move(instruction));
    words = words.drop_front(count);
  }
  return module;
}

void Module::append(Instruction added) {
  unsigned position = instructions.size();
  const Instruction &op = instructions.emplace_back(std::move(added));
  if (op.result)
    definitions[op.result] = position;
  auto copyGroup = [&](Target target) {
    auto group = decorations.lookup({op[0], -1});
    llvm::append_range(decorations[target], group);
  };
  switch (op.opcode) {
  case spv::OpName:
    names[{op[0], -1}] = position;
    break;
  case spv::OpMemberName:
    names[{op[0], op[1]}] = position;
    break;
  case spv::OpDecorate:
    decorations[{op[0], -1}].push_back({op[1], op[2]});
    break;
  case spv::OpMemberDecorate:
    decorations[{op[0], op[1]}].push_back({op[2], op[3]});
    break;
  case spv::OpGroupDecorate:
    for (Id target : op.from(1))
      copyGroup({target, -1});
    break;
  case spv::OpGroupMemberDecorate:
    for (size_t i = 1; i < op.operands.size(); i += 2)
      copyGroup({op[i], op[i + 1]});
    break;
  default:
    break;
  }
}

const Instruction &Module::get(Id id) const {
  static const Instruction nothing;
  auto found = id < bound ? definitions.find(id) : definitions.end();
  return found == definitions.end() ? nothing : instructions[found->second];
}

std::optional<uint32_t> Module::getDecoration(Id id, spv::Decoration decoration,
                                              int member) const {
  auto found = decorations.find({id, member});
  if (found != decorations.end())
    for (auto [kind, value] : found->second)
      if (kind == static_cast<uint32_t>(decoration))
        return value;
  return std::nullopt;
}

std::string Module::getName(Id id, int member) const {
  auto found = names.find({id, member});
  if (found == names.end())
    return "";
  return instructions[found->second].getString(member < 0 ? 1 : 2);
}

static std::optional<uint64_t> fold(spv::Op opcode, ArrayRef<int64_t> values) {
  int64_t a = values[0], b = values[1];
  switch (opcode) {
  case spv::OpIAdd:
    return uint64_t(a) + b;
  case spv::OpISub:
    return uint64_t(a) - b;
  case spv::OpIMul:
    return uint64_t(a) * b;
  case spv::OpSDiv:
  case spv::OpUDiv:
    return b > 0 ? std::optional(a / b) : std::nullopt;
  case spv::OpSMod:
  case spv::OpSRem:
  case spv::OpUMod:
    return b > 0 ? std::optional(a % b) : std::nullopt;
  case spv::OpShiftLeftLogical:
    return uint64_t(a) << (b & 63);
  case spv::OpShiftRightLogical:
  case spv::OpShiftRightArithmetic:
    return a >> (b & 63);
  case spv::OpBitwiseAnd:
  case spv::OpLogicalAnd:
    return a & b;
  case spv::OpBitwiseOr:
  case spv::OpLogicalOr:
    return a | b;
  case spv::OpBitwiseXor:
    return a ^ b;
  case spv::OpIEqual:
    return a == b;
  case spv::OpINotEqual:
    return a != b;
  case spv::OpSLessThan:
  case spv::OpULessThan:
    return a < b;
  case spv::OpSGreaterThan:
  case spv::OpUGreaterThan:
    return a > b;
  case spv::OpSelect:
    return a ? b : values[2];
  case spv::OpSConvert:
  case spv::OpUConvert:
    return a;
  default:
    return std::nullopt;
  }
}

std::optional<uint64_t> Module::evaluate(Id id) const {
  const Instruction &op = get(id);
  switch (op.opcode) {
  case spv::OpConstant:
  case spv::OpSpecConstant:
    return op[0] | uint64_t(op[1]) << 32;
  case spv::OpConstantTrue:
  case spv::OpSpecConstantTrue:
    return 1;
  case spv::OpConstantFalse:
  case spv::OpSpecConstantFalse:
  case spv::OpConstantNull:
    return 0;
  case spv::OpSpecConstantOp:
    break;
  default:
    return std::nullopt;
  }
  if (op[0] == spv::OpCompositeExtract) {
    // A replicated composite names its part once.
    const Instruction &whole = get(op[1]);
    return evaluate(whole[whole.operands.size() == 1 ? 0 : op[2]]);
  }
  if (op[0] == newer::OpCooperativeMatrixLengthKHR)
    return getNumParts(op[1]);
  int64_t values[3] = {};
  for (auto [value, operand] : llvm::zip(values, op.from(1))) {
    std::optional<uint64_t> known = evaluate(operand);
    if (!known)
      return std::nullopt;
    value = static_cast<int32_t>(*known);
  }
  return fold(static_cast<spv::Op>(op[0]), values);
}

std::optional<Scalar> Module::getScalar(Id type) const {
  const Instruction &op = get(type);
  if (op.opcode == newer::OpTypeCooperativeMatrixKHR)
    return getScalar(op[0]);
  switch (op.opcode) {
  case spv::OpTypeBool:
    return Scalar{Scalar::Bool, 32};
  case spv::OpTypeInt:
    return Scalar{op[1] ? Scalar::Signed : Scalar::Unsigned, uint8_t(op[0])};
  case spv::OpTypeFloat:
    return Scalar{Scalar::Float, uint8_t(op[0]),
                  /*isBFloat=*/op[0] == 16 && op.operands.size() > 1};
  case spv::OpTypeVector:
  case spv::OpTypeMatrix:
    return getScalar(op[0]);
  default:
    return std::nullopt;
  }
}

unsigned Module::getNumParts(Id type) const {
  const Instruction &op = get(type);
  if (op.opcode == newer::OpTypeCooperativeMatrixKHR)
    return evaluate(op[2]).value_or(0) * evaluate(op[3]).value_or(0) /
           matrixSubgroupSize;
  switch (op.opcode) {
  case spv::OpTypeVector:
  case spv::OpTypeMatrix:
    return op[1];
  case spv::OpTypeArray:
    return evaluate(op[1]).value_or(0);
  case spv::OpTypeStruct:
    return op.operands.size();
  default:
    return 0;
  }
}

Id Module::getPartType(Id type, unsigned index) const {
  const Instruction &op = get(type);
  return op[op.opcode == spv::OpTypeStruct ? index : 0];
}

bool Module::hasCapability(spv::Capability capability) const {
  for (const Instruction &op : instructions) {
    if (op.opcode != spv::OpCapability)
      break;
    if (op[0] == static_cast<uint32_t>(capability))
      return true;
  }
  return false;
}

bool Module::hasExtension(StringRef name) const {
  for (const Instruction &op : instructions) {
    if (op.opcode == spv::OpMemoryModel)
      break;
    if (op.opcode == spv::OpExtension && op.getString(0) == name)
      return true;
  }
  return false;
}
