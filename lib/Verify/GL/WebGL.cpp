//===- WebGL.cpp - Check GLSL in a browser --------------------------------===//
//
// tools/shader-verify/skia/webgl.js describes the request and the reply.
//
//===----------------------------------------------------------------------===//

#include "GL/WebGL.h"

#include "GL/Partners.h"
#include "Node.h"

using namespace mlir::shader::verify;
using llvm::Error;
namespace json = llvm::json;

Error gl::checkInWebGL(const Text &text, const Options &options) {
  if (!text.isES || text.version > 300 ||
      (!text.isFragment() && text.stage != spv::ExecutionModelVertex))
    return makeError(
        "WebGL takes vertex and fragment stages of ES 100 and 300");
  json::Array stages, extensions;
  for (const StageText &stage : addPartners(text))
    stages.push_back(
        json::Object{{"isFragment", stage.stage == spv::ExecutionModelFragment},
                     {"source", toJSONText(stage.text)}});
  for (auto [name, line] : text.extensions)
    extensions.push_back(toJSONText(name));
  json::Value request = json::Object{{"webgl", text.isES100() ? 1 : 2},
                                     {"stages", std::move(stages)},
                                     {"extensions", std::move(extensions)}};
  std::string line;
  llvm::raw_string_ostream(line) << request;
  return askNode("WebGL", line, options.timeLimit, options).takeError();
}
