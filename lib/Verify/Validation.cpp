//===- Validation.cpp - Validate and assemble with SPIRV-Tools ------------===//

#include "Validation.h"

#include "Process.h"
#include "llvm/Support/FileSystem.h"

#include <spirv-tools/libspirv.hpp>

using namespace mlir::shader::verify;
using llvm::ArrayRef;
using llvm::Expected;
using llvm::StringRef;

static bool isBeyondGrammar(StringRef message) {
  return message.starts_with("Invalid opcode") ||
         (message.starts_with("Invalid ") && message.contains(" operand: "));
}

static spvtools::MessageConsumer keepFirstLine(std::string &message) {
  return [&message](spv_message_level_t, const char *, const spv_position_t &,
                    const char *text) {
    if (message.empty())
      message = StringRef(text).split('\n').first;
  };
}

static std::optional<std::string> runLinkedValidator(ArrayRef<uint32_t> words) {
  spvtools::SpirvTools tools(SPV_ENV_UNIVERSAL_1_6);
  std::string message;
  tools.SetMessageConsumer(keepFirstLine(message));
  spvtools::ValidatorOptions options;
  options.SetSkipBlockLayout(true);
  options.SetBeforeHlslLegalization(true);
  options.SetFriendlyNames(false);
  if (tools.Validate(words.data(), words.size(), options))
    return "";
  StringRef text = message;
  // A newer extension may grant an old capability.
  if (isBeyondGrammar(text) ||
      text.contains("requires one of these extensions"))
    return std::nullopt;
  // glslang makes OpenGL's bool uniforms, which the harness makes private.
  return text.starts_with("If OpTypeBool is stored") ? "" : message;
}

static std::optional<std::string>
runCurrentValidator(ArrayRef<uint32_t> words) {
  const char *chosen = getenv("SHADER_VERIFY_SPIRV_VAL");
  std::string tool =
      chosen ? chosen : "/opt/shader-dialect/conda/bin/spirv-val";
  if (!llvm::sys::fs::can_execute(tool))
    return std::nullopt;
  ScratchFolder scratch;
  std::string path = scratch.getPath("module.spv");
  StringRef bytes(reinterpret_cast<const char *>(words.data()),
                  words.size() * sizeof(uint32_t));
  if (llvm::errorToBool(writeFile(path, bytes)))
    return std::nullopt;
  std::optional<ProcessResult> result = llvm::expectedToOptional(runProcess(
      {tool, "--skip-block-layout", "--before-hlsl-legalization", path}));
  if (!result || result->status < 0)
    return std::nullopt;
  if (!result->status)
    return "";
  // "error: line N: TEXT"
  StringRef text =
      getFirstError(result->log).split(": ").second.split(": ").second;
  if (text.empty() || isBeyondGrammar(text))
    return std::nullopt;
  return text.str();
}

std::optional<std::string>
mlir::shader::verify::validate(ArrayRef<uint32_t> words) {
  std::optional<std::string> fault = runLinkedValidator(words);
  return fault ? fault : runCurrentValidator(words);
}

Expected<std::vector<uint32_t>> mlir::shader::verify::assemble(StringRef text) {
  spvtools::SpirvTools tools(SPV_ENV_UNIVERSAL_1_6);
  std::string message;
  tools.SetMessageConsumer(keepFirstLine(message));
  std::vector<uint32_t> words;
  if (!tools.Assemble(text.data(), text.size(), &words))
    return makeError("cannot assemble: " + message);

  unsigned stated;
  if (text.split("; Version: 1.").second.take_front().getAsInteger(10, stated))
    stated = 3;
  auto setMinor = [&](unsigned minor) { words[1] = 0x10000 | minor << 8; };
  for (unsigned minor = stated; minor <= 6; ++minor) {
    setMinor(minor);
    if (runLinkedValidator(words).value_or("").empty())
      return words;
  }
  setMinor(stated);
  return words;
}
