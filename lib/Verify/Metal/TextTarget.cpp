//===- TextTarget.cpp - MSL that is checked, but not run ------------------===//

#include "TextTarget.h"

using namespace mlir::shader::verify::metal;
using llvm::Error;
using llvm::Expected;
using llvm::StringRef;

Error TextTarget::translate(StringRef path) {
  Expected<std::string> text = getTranslation(path, "--msl");
  if (!text)
    return text.takeError();
  Language language = Language::get(*text, options);
  source.emplace(options.source.empty() ? "<MSL>" : options.source,
                 std::move(*text), language);
  return Error::success();
}

Error TextTarget::check() {
  Expected<bool> isChecked = checkWithXcrun(*source, scratch);
  if (!isChecked)
    return isChecked.takeError();
  return *isChecked ? Error::success() : checkWithClang(*source, scratch);
}
