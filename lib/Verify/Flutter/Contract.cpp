//===- Contract.cpp - What Flutter asks of an asset -----------------------===//

#include "Flutter/Contract.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"

using namespace mlir::shader::verify;
using namespace mlir::shader::verify::flutter;
using llvm::Error;
using llvm::formatv;
using llvm::StringRef;

constexpr unsigned maxMetalBuffers = 31, maxMetalSamplers = 16;

std::pair<unsigned, unsigned> flutter::getRelease(const Options &options) {
  std::pair<unsigned, unsigned> release = {3, 44};
  for (StringRef text : options.getCompilerValues("--flutter-version"))
    if (!text.consumeInteger(10, release.first) && text.consume_front("."))
      text.consumeInteger(10, release.second);
  return release;
}

bool flutter::asksForWeb(const Options &options) {
  return options.hasCompilerFlag("--json") ||
         options.hasCompilerFlag("--sksl-asset");
}

Error flutter::checkAsset(const Asset &asset, const Options &options) {
  bool isOwn = options.source.empty();
  if (asksForWeb(options) ? !asset.isForWeb : isOwn && asset.isForWeb)
    return makeFault(asset.isForWeb ? "the asset is the web's, not a native one"
                                    : "the asset is native, not the web's");
  auto release = getRelease(options);
  unsigned format =
      (release >= std::pair(3u, 41u)) + (release >= std::pair(3u, 44u));
  // Nothing checks the web's version, nor any before there was one.
  bool isChecked = format && !asset.isForWeb &&
                   !options.getCompilerValues("--flutter-version").empty();
  if ((isChecked || (isOwn && !asset.isForWeb)) && asset.format != format)
    return makeFault(
        formatv("the format version is {0}, and Flutter {1}.{2} takes only {3}",
                asset.format, release.first, release.second, format));
  for (auto [renderer, info] : llvm::enumerate(renderers))
    if (options.hasCompilerFlag(info.flag) &&
        !asset.find(static_cast<Renderer>(renderer)))
      return makeFault("the asset has no " + info.name + " stage");
  return Error::success();
}

static std::string getEntryName(StringRef path, const Options &options) {
  std::string name;
  for (std::string &prefix : options.getCompilerValues("--entry-point-prefix"))
    name = std::move(prefix);
  StringRef stem = llvm::sys::path::stem(path);
  if (stem.empty() || !llvm::isAlpha(stem[0]))
    name += "i_";
  llvm::copy_if(stem, std::back_inserter(name),
                [](char c) { return llvm::isAlnum(c) || c == '_'; });
  return name + "_fragment_main";
}

/// Returns what is wrong with an entry of a native list, if anything.
static StringRef findProblem(const Uniform &uniform, Renderer renderer,
                             uint64_t format) {
  if (uniform.name.empty())
    return "has no name";
  if (uniform.kind == Uniform::Image)
    return "";
  if ((uniform.kind == Uniform::Block) != (renderer == Vulkan))
    return renderer == Vulkan ? "is outside the block"
                              : "is a block, which only Vulkan binds";
  if (llvm::any_of(uniform.layout, [](uint8_t word) { return word > 1; }))
    return "has a padding layout that is not of zeros and ones";
  if (uniform.kind == Uniform::Block) {
    uint64_t bytes = 0;
    for (const auto &[name, size] : uniform.members)
      bytes += size;
    return format >= 2 && bytes != 4 * uniform.getNumFloats()
               ? "has members that do not add up to its padding layout"
               : "";
  }
  if (uniform.bits != 32 || !uniform.rows || uniform.rows > 4 ||
      !uniform.columns || uniform.columns > 4)
    return "is no 32-bit scalar, vector or matrix";
  if (uniform.layout.empty())
    return "";
  if (renderer != Metal || format < 2)
    return "has a padding layout, which only Metal takes, from format 2";
  return uint64_t(llvm::count(uniform.layout, 1)) ==
                 uniform.rows * uniform.columns
             ? ""
             : "has a padding layout that does not fit its type";
}

Error flutter::checkStage(const Asset &asset, const Stage &stage,
                          StringRef path, const Options &options) {
  // Metal's name need only be its function's, which may not take every name.
  if (std::string name = getEntryName(path, options);
      !path.empty() && stage.renderer != Metal && stage.entryName != name)
    return makeFault("the entry name is '" + stage.entryName + "', not '" +
                     name + "'");
  if (asset.isForWeb)
    return Error::success();
  if (!stage.isFragment)
    return makeFault("it is not marked as a fragment stage");
  if (stage.entryName.empty())
    return makeFault("the entry name is empty");
  for (const Uniform &uniform : stage.uniforms)
    if (StringRef problem = findProblem(uniform, stage.renderer, asset.format);
        !problem.empty())
      return makeFault("the uniform '" + uniform.name + "' " + problem);
  if (stage.count(Uniform::Block) > 1)
    return makeFault("the list has more than one block");
  if (stage.renderer == Metal &&
      (stage.count(Uniform::Value) > maxMetalBuffers ||
       stage.count(Uniform::Image) > maxMetalSamplers))
    return makeFault(formatv(
        "the list has {0} values and {1} images, and Metal binds {2} and {3}",
        stage.count(Uniform::Value), stage.count(Uniform::Image),
        maxMetalBuffers, maxMetalSamplers));
  return Error::success();
}
