//===- Skia.cpp - Draws runtime effects in Skia ---------------------------===//
//
// tools/shader-verify/skia/draw.js describes the request and the reply.
//
//===----------------------------------------------------------------------===//

#include "SkSL/Skia.h"

#include "Node.h"
#include "llvm/ADT/bit.h"

using namespace mlir::shader::verify;
using llvm::Expected;
using llvm::StringRef;
namespace json = llvm::json;

static std::string encode(StringRef source, llvm::ArrayRef<Drawing> drawings) {
  std::string text;
  llvm::raw_string_ostream os(text);
  json::OStream out(os);
  auto writePicture = [&](const Picture &picture) {
    out.attribute("width", picture.width);
    out.attribute("height", picture.height);
    out.attribute("texels", picture.texels);
  };
  auto writeDrawing = [&](const Drawing &drawing) {
    out.attribute("size", drawing.size);
    out.attribute("origin", json::Array(drawing.origin));
    out.attribute("repaint", drawing.isRepaint);
    out.attributeArray("uniforms", [&] {
      for (float value : drawing.uniforms)
        out.value(llvm::bit_cast<uint32_t>(value));
    });
    out.attributeArray("images", [&] {
      for (const Picture &picture : drawing.images)
        out.object([&] { writePicture(picture); });
    });
  };
  out.object([&] {
    out.attribute("source", toJSONText(source));
    out.attributeArray("drawings", [&] {
      for (const Drawing &drawing : drawings)
        out.object([&] { writeDrawing(drawing); });
    });
  });
  return text;
}

Expected<std::vector<Outputs>>
mlir::shader::verify::drawInSkia(StringRef source,
                                 llvm::ArrayRef<Drawing> drawings,
                                 const Options &options) {
  Expected<json::Value> reply =
      askNode("Skia", encode(source, drawings),
              options.timeLimit * drawings.size(), options);
  if (!reply)
    return reply.takeError();
  std::vector<std::vector<uint64_t>> pictures;
  json::Path::Root root;
  if (!json::ObjectMapper(*reply, root).mapOptional("pixels", pictures))
    return root.getError();
  std::vector<Outputs> results;
  for (auto [picture, drawing] : llvm::zip(pictures, drawings))
    if (picture.size() == size_t(4) * drawing.size * drawing.size)
      results.push_back({.stage = Pixels(picture.begin(), picture.end()),
                         .finished = Bytes(picture.size() / 4, 1),
                         .missing = Bytes(4)});
  if (results.size() != drawings.size())
    return makeError("Skia did not make every drawing");
  return results;
}
