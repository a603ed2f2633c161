//===- DebugInfo.cpp - Source lines and names -----------------------------===//
//
// They come from `OpLine`, or from NonSemantic.Shader.DebugInfo.100 and the
// later versions, which only add to it. That set has no meaning, so what is
// malformed in it is passed over.
//
//===----------------------------------------------------------------------===//

#include "Decoder.h"

using namespace mlir;
using namespace mlir::shader;
using namespace mlir::shader::decoding;

namespace {
/// Instructions of NonSemantic.Shader.DebugInfo.100.
enum DebugOp : uint32_t {
  DebugGlobalVariable = 18,
  DebugFunction = 20,
  DebugLocalVariable = 26,
  DebugDeclare = 28,
  DebugValue = 29,
  DebugSource = 35,
  DebugFunctionDefinition = 101,
  DebugLine = 103,
  DebugNoLine = 104,
};
} // namespace

Words Decoder::getDebugOperands(uint32_t id, uint32_t number, size_t count) {
  const Definition *definition = find(id);
  if (!definition)
    return {};
  const Instruction &instruction = getInstruction(*definition);
  Words words = instruction.operands;
  bool fits = instruction.getOp() == spv::Op::OpExtInst &&
              words[0] == debugSet && words[1] == number &&
              words.size() >= 2 + count;
  return fits ? words.drop_front(2) : Words();
}

LogicalResult Decoder::readLine(const Instruction &instruction) {
  spv::Op op = instruction.getOp();
  Words words = instruction.operands;
  auto setLine = [&](uint32_t fileId, uint32_t number, uint32_t column) {
    FailureOr<StringRef> file = getString(fileId);
    if (succeeded(file))
      line = {*file, number, column};
    return LogicalResult(file);
  };
  if (op == spv::Op::OpLine)
    return setLine(words[0], words[1], words[2]);
  if (op == spv::Op::OpNoLine ||
      (op == spv::Op::OpExtInst && words[0] == debugSet &&
       words[1] == DebugNoLine))
    line = {};

  words =
      debugSet ? getDebugOperands(instruction.result, DebugLine, 5) : Words();
  Words source =
      words.empty() ? words : getDebugOperands(words[0], DebugSource, 1);
  if (source.empty())
    return success();
  auto getNumber = [&](uint32_t id) {
    const Definition *constant = find(id);
    return constant && getInstruction(*constant).getOp() == spv::Op::OpConstant
               ? getInstruction(*constant).operands[0]
               : 0;
  };
  return setLine(source[0], getNumber(words[1]), getNumber(words[3]));
}

LogicalResult Decoder::readDebugNames() {
  // Each is the first operand of `described`, and `id` is what it describes.
  auto name = [&](uint32_t id, Words described) {
    const Definition *target = find(id);
    const Definition *text = described.empty() ? nullptr : find(described[0]);
    if (!target || !text ||
        getInstruction(*text).getOp() != spv::Op::OpString ||
        getInstruction(*target).getOp() == spv::Op::OpTypeStruct ||
        !getName(*target).empty())
      return success();
    Words words = getInstruction(*text).operands;
    return failed(grow(words.size() / 4))
               ? failure()
               : annotate(id, {Annotation::kName, Annotation::kWhole, words});
  };
  bool isInFunction = false;
  uint32_t firstLocal = 0;
  for (const auto &[index, instruction] : llvm::enumerate(instructions)) {
    if (instruction.getOp() == spv::Op::OpFunction &&
        !std::exchange(isInFunction, true))
      firstLocal = index;
    if (instruction.getOp() != spv::Op::OpExtInst)
      continue;
    current = index;
    uint32_t number = instruction.operands[1];
    Words words = getDebugOperands(instruction.result, number, 2);
    LogicalResult result = success();
    if (number == DebugGlobalVariable && words.size() > 7)
      result = name(words[7], words);
    else if (number == DebugFunctionDefinition && !words.empty())
      result = name(words[1], getDebugOperands(words[0], DebugFunction, 1));
    // Further operands mean a part of the variable, and a constant has other
    // uses.
    else if ((number == DebugDeclare || number == DebugValue) &&
             words.size() == 3 && find(words[1]) &&
             find(words[1])->instruction > firstLocal)
      result =
          name(words[1], getDebugOperands(words[0], DebugLocalVariable, 1));
    if (failed(result))
      return failure();
  }
  return success();
}
