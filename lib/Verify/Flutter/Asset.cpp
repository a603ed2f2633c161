//===- Asset.cpp - Flutter's asset, read back -----------------------------===//
//
// Tells the two forms apart, and reads the web's, of which its loader takes
// only the text and the sizes.
//
//===----------------------------------------------------------------------===//

#include "Flutter/Asset.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/MathExtras.h"

using namespace mlir::shader::verify;
using namespace mlir::shader::verify::flutter;
using llvm::Expected;
using llvm::SaturatingMultiply;
using llvm::StringRef;
namespace json = llvm::json;

/// Far more than any back end binds.
constexpr uint64_t maxFloats = 1 << 20;

uint64_t Uniform::getNumFloats() const {
  if (kind == Image)
    return 0;
  uint64_t each =
      layout.empty()
          ? SaturatingMultiply(SaturatingMultiply(rows, columns), bits / 32)
          : layout.size() - llvm::count(layout, 0);
  return SaturatingMultiply(each, std::max<uint64_t>(elements, 1));
}

uint64_t Stage::getNumFloats() const {
  uint64_t sum = 0;
  for (const Uniform &uniform : uniforms)
    sum = llvm::SaturatingAdd(sum, uniform.getNumFloats());
  return sum;
}

size_t Stage::count(Uniform::Kind kind) const {
  return llvm::count_if(
      uniforms, [&](const Uniform &uniform) { return uniform.kind == kind; });
}

std::vector<NamedRange> Stage::getNames() const {
  std::vector<NamedRange> names;
  uint64_t next[2] = {};
  auto add = [&](StringRef name, bool isImage, uint64_t count) {
    names.push_back({name, isImage, next[isImage], count});
    next[isImage] += count;
  };
  for (const Uniform &uniform : uniforms) {
    if (uniform.kind == Uniform::Image)
      add(uniform.name, /*isImage=*/true, 1);
    else if (uniform.members.empty())
      add(uniform.name, /*isImage=*/false, uniform.getNumFloats());
    else
      for (const auto &[name, bytes] : uniform.members)
        add(name, /*isImage=*/false, bytes / 4);
  }
  return names;
}

const Stage *Asset::find(Renderer renderer) const {
  for (const Stage &stage : stages)
    if (stage.renderer == renderer)
      return &stage;
  return nullptr;
}

static bool readUniform(const json::Value &value, Uniform &uniform,
                        json::Path path) {
  constexpr uint64_t imageType = 12;
  json::ObjectMapper entry(value, path);
  int64_t location;
  uint64_t type;
  if (!entry || !entry.map("name", uniform.name) ||
      !entry.map("location", location) || !entry.map("type", type))
    return false;
  if (type > imageType) {
    path.field("type").report("expected 0 to 12");
    return false;
  }
  uniform.kind = type == imageType ? Uniform::Image : Uniform::Value;
  return uniform.kind == Uniform::Image ||
         (entry.map("bit_width", uniform.bits) &&
          entry.map("rows", uniform.rows) &&
          entry.map("columns", uniform.columns) &&
          entry.map("array_elements", uniform.elements));
}

static Expected<Asset> readWebAsset(StringRef text) {
  Expected<json::Value> file = json::parse(text);
  if (!file)
    return makeFault("the web's asset is not JSON: " +
                     llvm::toString(file.takeError()));
  const json::Object *root = file->getAsObject();
  const json::Object *sksl = root ? root->getObject("sksl") : nullptr;
  if (!sksl || !sksl->getString("shader") || !sksl->getArray("uniforms"))
    return makeFault("the web's asset needs an object 'sksl' with a string "
                     "'shader' and a list 'uniforms'");
  Asset asset;
  asset.isForWeb = true;
  asset.format = root->getInteger("format_version").value_or(0);
  Stage &stage = asset.stages.emplace_back();
  stage.entryName = sksl->getString("entrypoint").value_or("");
  stage.code = *sksl->getString("shader");
  json::Path::Root list("sksl.uniforms");
  for (auto [index, value] : llvm::enumerate(*sksl->getArray("uniforms")))
    if (!readUniform(value, stage.uniforms.emplace_back(),
                     json::Path(list).index(index)))
      return makeFault(llvm::toString(list.getError()));
  return asset;
}

Expected<Asset> Asset::read(StringRef bytes) {
  bool isNative = bytes.substr(4, 4) == "IPLR";
  if (!isNative && !bytes.ltrim().starts_with("{"))
    return makeFault("not an asset: neither JSON, nor marked 'IPLR'");
  Expected<Asset> asset = (isNative ? readNativeAsset : readWebAsset)(bytes);
  if (!asset)
    return asset;
  if (asset->stages.empty())
    return makeFault("the asset has no stage");
  for (const Stage &stage : asset->stages)
    if (stage.getNumFloats() > maxFloats ||
        llvm::any_of(stage.uniforms, [](const Uniform &uniform) {
          return SaturatingMultiply<uint64_t>(uniform.layout.size(),
                                              uniform.elements) > 4 * maxFloats;
        }))
      return makeFault("the uniforms of the " + renderers[stage.renderer].name +
                       " stage are too large to bind");
  return asset;
}
