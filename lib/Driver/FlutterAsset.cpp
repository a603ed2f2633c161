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

static bool isError(const Message &message) {
  return message.severity == Severity::Error;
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
  Result compile(Renderer renderer);
  void addMessages(std::vector<Message> messages);
  void explainFailure(Renderer renderer);
  void add(Renderer renderer, Result stage);
  void reflect();

  const Options &options;
  function_ref<Result(const Options &)> compileStage;
  std::map<Renderer, flutter::AssetStage> stages;
  Result result;
};
} // namespace

Result AssetBuilder::compile(Renderer renderer) {
  Options own = getStageOptions(options, renderer);
  Result plain = compileStage(own);
  if (plain.succeeded || renderer != Renderer::GLES ||
      own.glslOutput.wideIntegers)
    return plain;
  // If wide integers help, the first error says where they are needed.
  own.flutter.testsIntegers = true;
  Result wide = compileStage(own);
  auto cause = llvm::find_if(plain.messages, isError);
  if (wide.succeeded && cause != plain.messages.end()) {
    cause->severity = Severity::Warning;
    cause->text = "this needs integers of 32 bits, so the opengles stage tests "
                  "the GPU and draws nothing if it has none; to leave the test "
                  "out, pass --glsl-32-bit-integers";
    wide.messages.push_back(*cause);
  }
  return wide;
}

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

/// What an index or a name in Dart depends on.
static auto getIndexing(ArrayRef<flutter::Uniform> uniforms) {
  return llvm::map_to_vector(uniforms, [](const flutter::Uniform &uniform) {
    return std::pair(StringRef(uniform.name), uniform.getFloatCount());
  });
}

void AssetBuilder::add(Renderer renderer, Result stage) {
  if (stages.empty()) {
    result.reflection = std::move(stage.reflection);
    result.inputSPIRV = std::move(stage.inputSPIRV);
    result.flutterUniforms = std::move(stage.flutterUniforms);
  } else if (getIndexing(stage.flutterUniforms) !=
             getIndexing(result.flutterUniforms)) {
    say(Severity::Warning, "the source declares other uniforms for the " +
                               getStageName(renderer) + " stage than for " +
                               getStageName(stages.begin()->first) +
                               ", so their indices differ");
  }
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
    Result stage = compile(renderer);
    addMessages(std::move(stage.messages));
    for (const std::string &file : stage.includedFiles)
      if (!llvm::is_contained(result.includedFiles, file))
        result.includedFiles.push_back(file);
    if (!stage.succeeded) {
      explainFailure(renderer);
      return std::move(result);
    }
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
