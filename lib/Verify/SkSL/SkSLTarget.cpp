//===- SkSLTarget.cpp - Runs SkSL in Skia ---------------------------------===//
//
// The original is given what Flutter gives a shader: a FragCoord whose z and w
// are 0, images of one level, and numbers that fit a float.
//
//===----------------------------------------------------------------------===//

#include "SkSL/Skia.h"

#include "llvm/ADT/STLExtras.h"

using namespace mlir::shader;
using namespace mlir::shader::verify;
using llvm::Error;
using llvm::Expected;
using llvm::StringRef;

namespace {
class SkSLTarget : public Target {
public:
  explicit SkSLTarget(const Options &options) : Target(options) {}

  StringRef getName() const override { return "SkSL"; }
  Error translate(StringRef path) override {
    return getTranslation(path, "--sksl").moveInto(source);
  }
  Error check() override { return drawInSkia(source, {}, options).takeError(); }
  Error prepare(const Shader &shader) override {
    original = &shader;
    if (!shader.interface.isFragment())
      return makeError("SkSL has only fragment shaders");
    return Error::success();
  }
  Expected<std::vector<Outputs>>
  run(llvm::ArrayRef<const Inputs *> runs) override;

  /// Skia's CPU back end approximates these functions roughly.
  Precision getPrecision() const override {
    return {.arcError = 2e-4, .logarithmError = 2e-4, .exponentialError = 1e-4};
  }
  bool discardsAsZero() const override { return true; }
  void restrictInputs(InputOptions &inputs) const override {
    inputs.constantVaryings = inputs.defaultSpecConstants = true;
    inputs.plainImages = inputs.smallIntegers = true;
  }
  Expected<std::vector<uint32_t>> loadOriginal(StringRef path) const override;

private:
  std::string source;
  const Shader *original = nullptr;
};
} // namespace

Expected<std::vector<uint32_t>> SkSLTarget::loadOriginal(StringRef path) const {
  Expected<std::vector<uint32_t>> words =
      loadModule(path, GLSLSemantics::Flutter);
  if (!words) {
    // As in shader-cross, what is not Flutter's GLSL may be Vulkan's.
    llvm::consumeError(words.takeError());
    words = loadModule(path, GLSLSemantics::FlutterOnVulkan);
  }
  constexpr size_t headerWords = 5;
  constexpr uint32_t decorate = 4 << spv::WordCountShift | spv::OpDecorate;
  for (size_t i = headerWords; words && i + 3 < words->size();
       i += std::max((*words)[i] >> spv::WordCountShift, 1u)) {
    uint32_t *op = &(*words)[i];
    if (op[0] == decorate && op[2] == spv::DecorationBuiltIn &&
        op[3] == spv::BuiltInFragCoord) {
      op[2] = spv::DecorationLocation;
      op[3] = positionLocation;
    }
  }
  return words;
}

Expected<std::vector<Outputs>>
SkSLTarget::run(llvm::ArrayRef<const Inputs *> runs) {
  bool asUniforms = options.hasCompilerFlag("--sksl-inputs-as-uniforms");
  std::vector<Drawing> drawings;
  for (const Inputs *run : runs)
    drawings.push_back(bindInputs(*original, *run, asUniforms));
  Expected<std::vector<Outputs>> results =
      drawInSkia(source, drawings, options);
  if (results)
    for (auto [run, outputs] : llvm::zip(runs, *results))
      outputs = recordColor(*original, *run, outputs);
  return results;
}

std::unique_ptr<Target>
mlir::shader::verify::createSkSLTarget(const Options &options) {
  return std::make_unique<SkSLTarget>(options);
}
