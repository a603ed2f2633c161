//===- Read.cpp - Finds the SPIR-V words in a file ------------------------===//

#include "ShaderDialect/Limits.h"
#include "ShaderDialect/Support/HostSettings.h"
#include "ShaderDialect/Support/SPIRVGrammar.h"
#include "ShaderDialect/Target/SPIRV/Import.h"
#include "mlir/IR/Diagnostics.h"
#include "llvm/ADT/ScopeExit.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Endian.h"

#include <spirv-tools/libspirv.h>

using namespace mlir;
using namespace mlir::shader;
using Words = std::vector<uint32_t>;

static constexpr StringLiteral kLittleMagic = "\x03\x02\x23\x07";
static constexpr StringLiteral kBigMagic = "\x07\x23\x02\x03";
static constexpr StringLiteral kByteOrderMark = "\xef\xbb\xbf";
static constexpr unsigned kHeaderWords = 5;

bool shader::isSPIRVBinary(StringRef bytes) {
  return bytes.starts_with(kLittleMagic) || bytes.starts_with(kBigMagic);
}

/// Splits assembly into its opening comments and the rest.
static std::pair<StringRef, StringRef> splitComments(StringRef text) {
  text.consume_front(kByteOrderMark);
  StringRef rest = text.ltrim();
  while (rest.starts_with(";"))
    rest = rest.drop_until([](char c) { return c == '\n'; }).ltrim();
  return {text.drop_back(rest.size()), rest};
}

bool shader::isSPIRVAssembly(StringRef bytes) {
  StringRef text = splitComments(bytes).second;
  return text.starts_with("%") ||
         (text.consume_front("Op") && !text.empty() && llvm::isUpper(text[0]));
}

static StringRef guessContents(StringRef bytes) {
  static constexpr std::pair<StringLiteral, StringLiteral> kSignatures[] = {
      {"version https://git-lfs", "a Git LFS pointer; try 'git lfs pull'"},
      {"\xff\xfe", "UTF-16 text"},
      {"\xfe\xff", "UTF-16 text"},
      {"DXBC", "DXIL or DXBC; compile with 'dxc -spirv'"},
      {"MTLB", "a compiled Metal library"},
      {"BC\xc0\xde", "LLVM bitcode"},
      {"ML\xefR", "MLIR bytecode"},
      {"\177ELF", "an ELF object"},
      {"\x1f\x8b", "compressed with gzip"},
      {"PK\x03\x04", "a zip archive"},
      {"LOMS", "compressed with SMOL-V"}};
  for (auto [signature, contents] : kSignatures)
    if (bytes.starts_with(signature))
      return contents;

  StringRef start = bytes.take_front(512);
  if (start.size() >= 4 && bool(start[0]) != bool(start[1]) &&
      bool(start[0]) == bool(start[2]) && bool(start[1]) == bool(start[3]))
    return "UTF-16 text";
  std::string digits = start.lower();
  llvm::erase_if(digits, [](char c) { return llvm::isSpace(c) || c == ','; });
  for (StringRef magic :
       {"07230203", "03022307", "02030723", "0x030x020x230x07"})
    if (StringRef(digits).contains(magic))
      return "a hex dump of SPIR-V";
  if (start.contains("#version"))
    return start.contains('\0') ? "GLSL source with a zero byte in it"
                                : "GLSL source";
  bool isText = llvm::all_of(
      start, [](unsigned char c) { return c >= ' ' || llvm::isSpace(c); });
  return isText ? "other text" : "other binary data";
}

static FailureOr<Words> readBinary(StringRef bytes, Location file) {
  if (bytes.take_back(bytes.size() % 4).find_first_not_of('\0') !=
      StringRef::npos)
    return emitError(file)
           << "the module is cut short, or has something after its end: "
           << bytes.size() << " bytes are not a whole number of words";
  auto order = bytes.starts_with(kBigMagic) ? llvm::endianness::big
                                            : llvm::endianness::little;
  Words words(bytes.size() / 4);
  std::memcpy(words.data(), bytes.data(), 4 * words.size());
  if (order != llvm::endianness::native)
    for (uint32_t &word : words)
      word = llvm::byteswap(word);
  // A module ends with OpFunctionEnd, so zeros after it are padding.
  while (words.size() > kHeaderWords && !words.back())
    words.pop_back();
  return words;
}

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
  text.consume_front(kByteOrderMark);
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
  words[1] = chooseVersion(splitComments(text).first, words);
  return words;
}

FailureOr<Words> shader::readSPIRV(StringRef bytes, StringRef fileName,
                                   MLIRContext *context) {
  auto file = FileLineColLoc::get(context, fileName, 0, 0);
  if (bytes.size() > limits::kFileBytes)
    return emitError(file) << "the file is larger than the limit of "
                           << (limits::kFileBytes >> 20) << " MB";
  if (isSPIRVBinary(bytes))
    return readBinary(bytes, file);
  if (isSPIRVAssembly(bytes))
    return assemble(bytes, file.getFilename());
  if (bytes.trim().empty())
    return emitError(file) << "expected SPIR-V, but the file is empty";
  return emitError(file) << "expected SPIR-V, but the file seems to be "
                         << guessContents(bytes);
}
