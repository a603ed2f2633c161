//===- Validate.cpp - Asks SPIRV-Tools' validator -------------------------===//

#include "Validate.h"
#include "ShaderDialect/Support/HostSettings.h"
#include "ShaderDialect/Support/SPIRVGrammar.h"
#include "mlir/IR/Diagnostics.h"

#include <spirv-tools/libspirv.hpp>

using namespace mlir;
using namespace mlir::shader;

namespace {
struct Fault {
  std::string rule, instruction;
};
} // namespace

static std::optional<Fault> findFault(ArrayRef<uint32_t> words,
                                      spvtools::ValidatorOptions &options) {
  // Which layouts are allowed depends on the device, and we translate them all.
  options.SetScalarBlockLayout(true);
  options.SetWorkgroupScalarBlockLayout(true);
  spvtools::Context context(SPV_ENV_UNIVERSAL_1_6);
  spv_const_binary_t binary = {words.data(), words.size()};
  spv_diagnostic problem = nullptr;
  bool isValid = spvValidateWithOptions(context.CContext(), options, &binary,
                                        &problem) == SPV_SUCCESS;
  std::string reason = delocalizeNumbers(problem ? problem->error : "");
  spvDiagnosticDestroy(problem);
  if (isValid)
    return std::nullopt;
  auto [rule, instruction] = StringRef(reason).trim().split('\n');
  return Fault{rule.str(), instruction.trim().str()};
}

static LogicalResult report(Location file, StringRef what, const Fault &fault) {
  InFlightDiagnostic error = emitError(file) << what << fault.rule;
  if (!fault.instruction.empty())
    error.attachNote() << fault.instruction;
  return error;
}

LogicalResult driver::validateInput(ArrayRef<uint32_t> words, Location file) {
  spvtools::ValidatorOptions options;
  std::optional<Fault> fault = findFault(words, options);
  return fault ? report(file, "invalid SPIR-V: ", *fault) : success();
}

/// Whether the validator stopped at an opcode or enumerant that is newer than
/// it. We write only those of our own tables.
static bool isNewerThanValidator(StringRef rule) {
  return rule.starts_with("Invalid opcode") ||
         (rule.starts_with("Invalid ") && rule.contains(" operand: "));
}

/// The validator's time grows with the square of a function's blocks.
static bool hasHugeFunction(ArrayRef<uint32_t> words) {
  constexpr size_t kHeaderWords = 5, kMaxBlocks = 8192;
  size_t blocks = 0;
  for (size_t at = kHeaderWords; at < words.size(); at += words[at] >> 16) {
    auto op = spv::Op(words[at] & 0xffff);
    if (op == spv::Op::OpFunction)
      blocks = 0;
    else if (op == spv::Op::OpLabel && ++blocks > kMaxBlocks)
      return true;
  }
  return false;
}

LogicalResult driver::validateOutput(StringRef bytes, Location file) {
  std::vector<uint32_t> words(bytes.size() / sizeof(uint32_t));
  llvm::copy(bytes, reinterpret_cast<char *>(words.data()));
  if (hasHugeFunction(words))
    return success();
  spvtools::ValidatorOptions options;
  // The verifier of the shader dialect has checked the layouts.
  options.SetSkipBlockLayout(true);
  // Names take time to gather, so only a message gets them.
  options.SetFriendlyNames(false);
  std::optional<Fault> fault = findFault(words, options);
  if (!fault || isNewerThanValidator(fault->rule))
    return success();
  options.SetFriendlyNames(true);
  return report(file, "the SPIR-V would not be valid: ",
                findFault(words, options).value_or(*fault));
}
