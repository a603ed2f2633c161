//===- StageTarget.cpp - One stage of an asset as a target ----------------===//

#include "Flutter/StageTarget.h"

#include "Flutter/Contract.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace mlir::shader;
using namespace mlir::shader::verify;
using namespace mlir::shader::verify::flutter;
using llvm::ArrayRef;
using llvm::Error;
using llvm::Expected;
using llvm::StringRef;

/// What Flutter can give a shader on all its back ends.
static void restrictToFlutter(InputOptions &inputs) {
  inputs.constantVaryings = inputs.defaultSpecConstants = true;
  inputs.plainImages = inputs.smallIntegers = true;
}

App::App(const Asset &asset, const Options &options)
    : numFloats(asset.stages[0].getNumFloats()),
      numImages(asset.stages[0].count(Uniform::Image)) {
  restrictToFlutter(inputOptions);
  inputOptions.size = options.size;
  inputOptions.startsWithPosition = true;
  for (const NamedRange &range : asset.stages[0].getNames()) {
    auto given = options.uniforms.find(range.name.str());
    if (range.isImage || given == options.uniforms.end())
      continue;
    for (auto [index, value] :
         llvm::enumerate(ArrayRef(given->second).take_front(range.count)))
      inputOptions.uniforms.emplace_back(
          SlotKey{.location = uint32_t(range.first + index)}, value);
  }
}

Paint App::getPaint(const Inputs &frame) const {
  Paint paint = {.frame = &frame};
  for (uint32_t i = 0; i < numFloats; ++i)
    paint.floats.push_back(llvm::bit_cast<float>(
        frame.getUniform({.location = i}, {Scalar::Float, 32})));
  for (size_t index = 0; index < numImages; ++index) {
    Picture &picture = paint.images.emplace_back(
        Picture{index % 2 ? 8u : 16u, index % 2 ? 16u : 8u, {}});
    for (unsigned i = 0; i < 4 * picture.width * picture.height; ++i)
      picture.texels.push_back(llvm::bit_cast<uint32_t>(
          float(hashValues({frame.seed, index, i}) >> 40) * 0x1p-24f));
  }
  return paint;
}

namespace {
class StageTarget : public Target {
public:
  StageTarget(Painter &painter, const Options &options)
      : Target(options), painter(painter), renderer(painter.stage.renderer) {}

  StringRef getName() const override { return renderers[renderer].language; }
  Error translate(StringRef) override { return Error::success(); }
  Error check() override { return painter.compile(); }
  Error prepare(const Shader &shader) override {
    original = &shader;
    if (!shader.interface.isFragment())
      return makeError("Flutter has only fragment shaders");
    return Error::success();
  }
  Expected<std::vector<Outputs>> run(ArrayRef<const Inputs *> runs) override;
  Precision getPrecision() const override { return painter.getPrecision(); }
  StringRef getCaveat() const override { return painter.getCaveat(); }
  bool discardsAsZero() const override { return renderer == Skia; }

protected:
  virtual Paint getPaint(const Inputs &inputs) const = 0;

  Painter &painter;
  Renderer renderer;
  const Shader *original = nullptr;
};

class SourceTarget final : public StageTarget {
public:
  using StageTarget::StageTarget;

  Expected<std::vector<uint32_t>> loadOriginal(StringRef path) const override;
  Error completeShape(StringRef path, Interface &interface) override;
  Expected<std::vector<Outputs>> run(ArrayRef<const Inputs *> runs) override;
  void restrictInputs(InputOptions &inputs) const override {
    restrictToFlutter(inputs);
    inputs.startsWithPosition = renderer != Skia;
    // So that the window's position does not pass for the local one.
    inputs.origin = {1, 2};
  }

private:
  Drawing bind(const Inputs &inputs) const {
    return bindInputs(*original, inputs,
                      renderer == Skia &&
                          options.hasCompilerFlag("--sksl-inputs-as-uniforms"));
  }
  Paint getPaint(const Inputs &inputs) const override;
};

class SiblingTarget final : public StageTarget {
public:
  SiblingTarget(Painter &painter, const Painter &vulkan, const App &app,
                const Options &options)
      : StageTarget(painter, options), vulkan(vulkan), app(app) {}

  Expected<std::vector<uint32_t>> loadOriginal(StringRef) const override {
    return getWords(vulkan.stage);
  }
  void restrictInputs(InputOptions &inputs) const override {
    inputs = app.inputOptions;
    inputs.amend = [this](Inputs &seeded) { bindOriginal(seeded); };
  }

private:
  void bindOriginal(Inputs &inputs) const;
  Paint getPaint(const Inputs &inputs) const override {
    return app.getPaint(inputs);
  }

  const Painter &vulkan;
  const App &app;
};
} // namespace

Expected<std::vector<Outputs>> StageTarget::run(ArrayRef<const Inputs *> runs) {
  std::vector<Paint> paints;
  for (const Inputs *inputs : runs)
    paints.push_back(getPaint(*inputs));
  Expected<std::vector<Outputs>> results = painter.paintTwice(paints);
  if (results)
    for (auto [inputs, outputs] : llvm::zip(runs, *results))
      outputs = recordColor(*original, *inputs, outputs);
  return results;
}

Expected<std::vector<uint32_t>>
SourceTarget::loadOriginal(StringRef path) const {
  if (renderer == Skia)
    return createSkSLTarget(options)->loadOriginal(path);
  GLSLOptions glsl;
  glsl.forImpeller = true;
  if (renderer == GLES || renderer == GLES3) {
    if (getRelease(options) >= std::pair(3u, 35u))
      glsl.defines.push_back("IMPELLER_TARGET_OPENGLES=");
    if (getRelease(options) >= std::pair(3u, 46u))
      glsl.defines.push_back("IMPELLER_OPENGLES_UNFLIPPED_DEPRECATED=");
  }
  Expected<std::vector<uint32_t>> words =
      loadModule(path, GLSLSemantics::Flutter, glsl);
  if (words)
    return words;
  llvm::consumeError(words.takeError());
  return loadModule(path, GLSLSemantics::FlutterOnVulkan, glsl);
}

/// Another input may have taken location 0 from the header's.
Error SourceTarget::completeShape(StringRef, Interface &interface) {
  for (Slot &slot : interface.inputs)
    if (renderer != Skia &&
        StringRef(slot.name).split('.').first == positionName)
      slot.key.location = positionLocation;
  return Error::success();
}

Paint SourceTarget::getPaint(const Inputs &inputs) const {
  Drawing drawing = bind(inputs);
  // The sizes of the images are not the app's.
  drawing.uniforms.resize(drawing.uniforms.size() - 2 * drawing.images.size());
  return {std::move(drawing.uniforms), std::move(drawing.images), &inputs};
}

/// No picture shows where a name leads an app.
Expected<std::vector<Outputs>>
SourceTarget::run(ArrayRef<const Inputs *> runs) {
  Expected<std::vector<Outputs>> results = StageTarget::run(runs);
  if (!results)
    return results;
  Drawing drawing = bind(*runs[0]);
  for (const NamedRange &range : painter.stage.getNames())
    if (auto own = drawing.starts.find(range.name.str());
        own != drawing.starts.end() && own->second != range.first)
      return makeFault(llvm::formatv(
          "the name '{0}' leads to {1} {2}, and in the original to {3}",
          range.name, range.isImage ? "image" : "float", range.first,
          own->second));
  return results;
}

/// Gives the Vulkan stage, as the original, what the runtime would.
void SiblingTarget::bindOriginal(Inputs &inputs) const {
  Paint paint = app.getPaint(inputs);
  Inputs bound = bindPaint(vulkan.host, vulkan.stage.uniforms, paint);
  for (Memory &memory : inputs.memory) {
    Memory &given =
        bound.memory[*vulkan.host.interface.findResource(*memory.resource)];
    if (memory.isBuffer())
      given.bytes.resize(memory.bytes.size());
    memory.bytes = given.bytes;
    memory.shape = given.shape;
  }
}

std::unique_ptr<Target> flutter::createStageTarget(Painter &painter,
                                                   const Options &options) {
  return std::make_unique<SourceTarget>(painter, options);
}

std::unique_ptr<Target> flutter::createStageTarget(Painter &painter,
                                                   const Painter &vulkan,
                                                   const App &app,
                                                   const Options &options) {
  return std::make_unique<SiblingTarget>(painter, vulkan, app, options);
}
