//===- Assemble.cpp - Reads SPIR-V assembly -------------------------------===//

#include "ShaderDialect/Decode/Decode.h"
#include "ShaderDialect/Limits.h"
#include "ShaderDialect/Support/HostSettings.h"
#include "mlir/IR/Diagnostics.h"
#include "llvm/ADT/ScopeExit.h"

#include <spirv-tools/libspirv.h>

using namespace mlir;
using namespace mlir::shader;
using Words = std::vector<uint32_t>;

static constexpr unsigned kHeaderWords = 5;

/// The version in a disassembler's comment, or else 1.3, raised to what the
/// instructions need.
static uint32_t chooseVersion(StringRef comments, ArrayRef<uint32_t> words) {
  StringRef minor = comments.split("; Version: 1.").second;
  uint32_t version = 0x10300;
  if (!minor.empty() && minor[0] >= '0' && minor[0] <= '6')
    version = 0x10000 | (minor[0] - '0') << 8;
  for (size_t at = kHeaderWords; at < words.size() && words[at] >> 16;
       at += words[at] >> 16)
    if (const auto *instruction =
            grammar::findInstruction(words[at] & 0xffff)) {
      const grammar::Requirements &needs = instruction->requirements;
      if (needs.extensions.empty() && needs.version != grammar::kNeverCore)
        version = std::max(version, needs.version);
    }
  return version;
}

/// What to add to the assembler's `complaint`, if it is about a word that it is
/// too old to know.
static std::string explainAge(StringRef complaint) {
  StringRef word = complaint.split('\'').second.split('\'').first;
  bool isKnown = complaint.starts_with("Invalid Opcode name")
                     ? grammar::findInstruction(word) != nullptr
                     : complaint.starts_with("Invalid capability") &&
                           findEnumerant(grammar::Kind::Capability, word);
  if (!isKnown)
    return "";
  return std::string(" It is newer than SPIRV-Tools ") +
         spvSoftwareVersionString() +
         ", which this program was built with; assemble the file with a "
         "current "
         "spirv-as, and give the binary instead";
}

static FailureOr<Words> assemble(StringRef text, StringAttr fileName) {
  text.consume_front("\xef\xbb\xbf");
  spv_context context = spvContextCreate(SPV_ENV_UNIVERSAL_1_6);
  spv_binary binary = nullptr;
  spv_diagnostic problem = nullptr;
  llvm::scope_exit release([&] {
    spvDiagnosticDestroy(problem);
    spvBinaryDestroy(binary);
    spvContextDestroy(context);
  });
  std::string localized = localizeNumbers(text);
  if (spvTextToBinaryWithOptions(context, localized.data(), localized.size(),
                                 SPV_TEXT_TO_BINARY_OPTION_PRESERVE_NUMERIC_IDS,
                                 &binary, &problem) != SPV_SUCCESS) {
    spv_position_t at = problem ? problem->position : spv_position_t();
    return emitError(FileLineColLoc::get(fileName, at.line + 1, at.column + 1),
                     problem ? delocalizeNumbers(problem->error) +
                                   explainAge(problem->error)
                             : "invalid SPIR-V assembly");
  }
  Words words(binary->code, binary->code + binary->wordCount);
  words[1] =
      chooseVersion(text.drop_back(skipAssemblyComments(text).size()), words);
  return words;
}

FailureOr<Words> shader::readSPIRV(StringRef bytes, StringRef fileName,
                                   MLIRContext *context) {
  if (bytes.size() <= limits::kFileBytes && isSPIRVAssembly(bytes))
    return assemble(bytes, StringAttr::get(context, fileName));
  return readSPIRVBinary(bytes, fileName, context);
}
