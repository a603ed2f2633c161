//===- FlutterAsset.cpp - From a source to a Flutter asset ----------------===//
//
// Each stage has macros of its own, so each starts from the source.
//
//===----------------------------------------------------------------------===//

#include "FlutterAsset.h"

using namespace mlir;
using namespace mlir::shader;
using namespace mlir::shader::driver;
using flutter::Renderer;
using llvm::createStringError;

llvm::Error FlutterOptions::check() const {
  bool isSkiaOnly = renderers == std::set{Renderer::Skia};
  if (renderers.empty())
    return createStringError(
        "Flutter's asset needs --sksl or a --runtime-stage flag");
  if (json && !iplr)
    return createStringError("--json needs --iplr");
  if (json && !isSkiaOnly)
    return createStringError("the web's asset holds only SkSL, so it cannot "
                             "take a --runtime-stage flag");
  if (!iplr && renderers.size() > 1)
    return createStringError("several stages need --iplr");
  if (version && !version->hasKnownFormat() && !json && (iplr || !isSkiaOnly))
    return createStringError(
        "the native asset of Flutter " + Twine(version->major) + "." +
        Twine(version->minor) +
        " is not known; --flutter-version can be 3.29 to 3.38, 3.41, or 3.44 "
        "and later");
  return llvm::Error::success();
}

static Options getStageOptions(const Options &given, Renderer renderer) {
  constexpr StringLiteral kUpright = "IMPELLER_OPENGLES_UNFLIPPED_DEPRECATED";
  Options own = given;
  own.flutter.renderers = {renderer};
  own.glsl.forImpeller = renderer != Renderer::Skia;
  if (renderer != Renderer::GLES && renderer != Renderer::GLES3)
    return own;
  flutter::Version version = given.flutter.version.value_or(flutter::Version());
  std::vector<std::string> &defines = own.glsl.defines;
  auto define = [&](StringRef name) {
    if (llvm::none_of(defines, [&](StringRef other) {
          return other.split('=').first == name;
        }))
      defines.push_back((name + "=").str());
  };
  if (version.definesGLMacro())
    define("IMPELLER_TARGET_OPENGLES");
  if (version.hasUprightTextures())
    define(kUpright);
  // Releases with one format differ in this, and a guess would turn images
  // over.
  if (!given.flutter.version)
    own.glsl.versionMacro = kUpright;
  return own;
}

namespace {
class AssetBuilder {
public:
  AssetBuilder(StringRef name, const Options &options,
               function_ref<Result(const Options &)> compileStage)
      : options(options), compileStage(compileStage) {
    result.inputName = name;
  }
  Result run();

private:
  void say(Severity severity, const Twine &text) {
    result.messages.push_back({severity, text.str(), result.inputName});
  }
  void addMessages(std::vector<Message> messages);
  void explainFailure(Renderer renderer);
  bool checkIndices(Renderer renderer, ArrayRef<flutter::Uniform> uniforms);
  void add(Renderer renderer, Result stage);
  void reflect();

  const Options &options;
  function_ref<Result(const Options &)> compileStage;
  std::map<Renderer, flutter::AssetStage> stages;
  /// The uniforms of each stage, as Dart indexes them.
  std::map<Renderer, std::vector<flutter::Uniform>> lists;
  Result result;
};
} // namespace

/// Most warnings come once for each stage.
void AssetBuilder::addMessages(std::vector<Message> messages) {
  ArrayRef<Message> earlier = result.messages;
  bool isRepeated = false;
  std::vector<Message> added;
  for (Message &message : messages) {
    if (message.severity != Severity::Note)
      isRepeated = llvm::any_of(earlier, [&](const Message &other) {
        return std::tie(other.text, other.file, other.line) ==
               std::tie(message.text, message.file, message.line);
      });
    if (!isRepeated)
      added.push_back(std::move(message));
  }
  llvm::append_range(result.messages, added);
}

void AssetBuilder::explainFailure(Renderer renderer) {
  if (options.flutter.renderers.size() == 1)
    return;
  say(Severity::Note,
      "this is about the " + getStageName(renderer) + " stage" +
          (renderer == Renderer::Skia
               ? ", which only Skia loads; --sksl asks for it"
           : renderer == Renderer::GLES
               ? ", which only a GPU without OpenGL ES 3 loads; "
                 "--runtime-stage-gles asks for it"
               : ""));
}

/// The first values, or else images, that have one index and yet differ.
static std::pair<const flutter::Uniform *, const flutter::Uniform *>
findRivals(ArrayRef<flutter::Uniform> ours, ArrayRef<flutter::Uniform> theirs) {
  for (bool images : {false, true}) {
    auto isCounted = [&](const flutter::Uniform &uniform) {
      return (uniform.kind == flutter::Uniform::Sampler) == images;
    };
    for (auto [our, their] : llvm::zip(make_filter_range(ours, isCounted),
                                       make_filter_range(theirs, isCounted)))
      if (our.name != their.name ||
          our.getFloatCount() != their.getFloatCount())
        return {&our, &their};
  }
  return {};
}

/// An app cannot ask which stage it has, so an index must mean one thing. A
/// stage may still lack the last uniforms, as a stub for Skia does.
bool AssetBuilder::checkIndices(Renderer renderer,
                                ArrayRef<flutter::Uniform> uniforms) {
  for (const auto &[other, list] : lists) {
    auto [our, their] = findRivals(uniforms, list);
    if (!our)
      continue;
    auto sayAt = [&](const flutter::Uniform &uniform, Severity severity,
                     const Twine &text) {
      result.messages.push_back({severity, text.str(),
                                 uniform.line ? uniform.file : result.inputName,
                                 uniform.line});
    };
    sayAt(
        *our, Severity::Error,
        "'" + our->name + "' of the " + getStageName(renderer) + " stage has " +
            (our->name == their->name ? "another size"
                                      : "the index of '" + their->name + "'") +
            " in the " + getStageName(other) +
            " stage, so an app cannot set both; declare the same uniforms "
            "for every stage");
    sayAt(*their, Severity::Note,
          "the " + getStageName(other) + " stage declares this");
    return false;
  }
  return true;
}

void AssetBuilder::add(Renderer renderer, Result stage) {
  if (stages.empty()) {
    result.reflection = std::move(stage.reflection);
    result.inputSPIRV = std::move(stage.inputSPIRV);
  }
  if (stage.flutterUniforms.size() > result.flutterUniforms.size())
    result.flutterUniforms = stage.flutterUniforms;
  lists[renderer] = std::move(stage.flutterUniforms);
  stage.flutterStage.shader = std::move(stage.output);
  stages[renderer] = std::move(stage.flutterStage);
}

void AssetBuilder::reflect() {
  llvm::json::Array names;
  for (Renderer renderer : options.flutter.renderers)
    names.push_back(getStageName(renderer));
  result.reflection["target"] = "flutter";
  result.reflection["flutter"] = llvm::json::Object{
      {"format_version", options.flutter.getFormat()},
      {"stages", std::move(names)},
      {"uniforms", flutter::reflectUniforms(result.flutterUniforms)}};
}

Result AssetBuilder::run() {
  const FlutterOptions &wanted = options.flutter;
  if (llvm::Error error = wanted.check()) {
    say(Severity::Error, toString(std::move(error)));
    return std::move(result);
  }
  for (Renderer renderer : wanted.renderers) {
    Result stage = compileStage(getStageOptions(options, renderer));
    addMessages(std::move(stage.messages));
    for (const std::string &file : stage.includedFiles)
      if (!llvm::is_contained(result.includedFiles, file))
        result.includedFiles.push_back(file);
    if (!stage.succeeded) {
      explainFailure(renderer);
      return std::move(result);
    }
    if (!checkIndices(renderer, stage.flutterUniforms))
      return std::move(result);
    add(renderer, std::move(stage));
  }
  if (options.reflect && !wanted.json)
    reflect();
  flutter::AssetStage &first = stages.begin()->second;
  result.output = wanted.json   ? writeWebAsset(first, wanted.getFormat())
                  : wanted.iplr ? writeNativeAsset(stages, wanted.getFormat())
                                : std::move(first.shader);
  result.succeeded = true;
  return std::move(result);
}

Result
driver::buildFlutterAsset(StringRef name, const Options &options,
                          function_ref<Result(const Options &)> compileStage) {
  return AssetBuilder(name, options, compileStage).run();
}
