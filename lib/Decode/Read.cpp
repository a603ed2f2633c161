//===- Read.cpp - Finds the SPIR-V words in a file ------------------------===//

#include "ShaderDialect/Decode/Decode.h"
#include "ShaderDialect/Limits.h"
#include "mlir/IR/Diagnostics.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Endian.h"

using namespace mlir;
using namespace mlir::shader;
using Words = std::vector<uint32_t>;

static constexpr StringLiteral kLittleMagic = "\x03\x02\x23\x07";
static constexpr StringLiteral kBigMagic = "\x07\x23\x02\x03";
static constexpr unsigned kHeaderWords = 5;

bool shader::isSPIRVBinary(StringRef bytes) {
  return bytes.starts_with(kLittleMagic) || bytes.starts_with(kBigMagic);
}

StringRef shader::skipAssemblyComments(StringRef text) {
  text.consume_front("\xef\xbb\xbf");
  text = text.ltrim();
  while (text.starts_with(";"))
    text = text.drop_until([](char c) { return c == '\n'; }).ltrim();
  return text;
}

bool shader::isSPIRVAssembly(StringRef bytes) {
  StringRef text = skipAssemblyComments(bytes);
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

FailureOr<Words> shader::readSPIRVBinary(StringRef bytes, StringRef fileName,
                                         MLIRContext *context) {
  auto file = FileLineColLoc::get(context, fileName, 0, 0);
  if (bytes.size() > limits::kFileBytes)
    return emitError(file) << "the file is larger than the limit of "
                           << (limits::kFileBytes >> 20) << " MB";
  if (isSPIRVBinary(bytes))
    return readBinary(bytes, file);
  if (bytes.trim().empty())
    return emitError(file) << "expected SPIR-V, but the file is empty";
  return emitError(file) << "expected SPIR-V, but the file seems to be "
                         << guessContents(bytes);
}
