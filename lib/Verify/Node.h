//===- Node.h - What runs in Node.js ----------------------------*- C++ -*-===//
//
// Talks to tools/shader-verify/skia/main.js, which has Skia and a browser.
//
//===----------------------------------------------------------------------===//

#ifndef SHADERDIALECT_LIB_VERIFY_NODE_H
#define SHADERDIALECT_LIB_VERIFY_NODE_H

#include "ShaderDialect/Verify/Target.h"

#include "llvm/Support/JSON.h"

namespace mlir::shader::verify {

/// Sends a line of JSON, and returns the reply of `who`, which has `seconds`
/// once it runs. A reply with a refusal is a `TranslationFault`.
llvm::Expected<llvm::json::Value> askNode(llvm::StringRef who,
                                          llvm::StringRef request,
                                          unsigned seconds,
                                          const Options &options);

/// Returns `text` as valid UTF-8.
inline std::string toJSONText(llvm::StringRef text) {
  return llvm::json::isUTF8(text) ? text.str() : llvm::json::fixUTF8(text);
}

} // namespace mlir::shader::verify

#endif // SHADERDIALECT_LIB_VERIFY_NODE_H
