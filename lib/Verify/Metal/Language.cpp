//===- Language.cpp - A version of MSL on a platform ----------------------===//
//
// Reads and spells versions.
//
//===----------------------------------------------------------------------===//

#include "Language.h"

#include "llvm/Support/FormatVariadic.h"

using namespace mlir::shader::verify;
using namespace mlir::shader::verify::metal;
using llvm::StringRef;

std::optional<unsigned> Language::parseVersion(StringRef text) {
  auto [majorText, minorText] = text.split('.');
  uint8_t major, minor;
  if (majorText.getAsInteger(10, major) || minorText.getAsInteger(10, minor))
    return std::nullopt;
  return major * 10000 + minor * 100;
}

Language Language::get(StringRef text, const Options &options) {
  Language language;
  StringRef line = text.split('\n').first.rtrim();
  if (line.consume_front("// Metal Shading Language ")) {
    language.stated = parseVersion(line.split(' ').first);
    language.isIOS = line.contains(" for iOS");
  }
  if (unsigned version = options.getCompilerNumber("--msl-version", 0))
    language.stated = version;
  language.isIOS |= options.hasCompilerFlag("--msl-ios");
  return language;
}

static std::string spell(unsigned version) {
  return llvm::formatv("{0}.{1}", version / 10000, version / 100 % 100);
}

std::string Language::explain(const llvm::Twine &what, Since since) const {
  return llvm::formatv("{0} needs MSL {1} on {2}, not {3}", what.str(),
                       spell(isIOS ? since.iOS : since.macOS),
                       isIOS ? "iOS" : "macOS", spell(getVersion()));
}
