//===- SkSLTarget.cpp - Runs SkSL in Skia ---------------------------------===//
//
// The original is given what Flutter gives a shader: a FragCoord whose z and w
// are 0, images of one level, and numbers that fit a float.
//
//===----------------------------------------------------------------------===//

#include "SkSL/Skia.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace mlir::shader;
using namespace mlir::shader::verify;
using llvm::Error;
using llvm::Expected;
using llvm::StringRef;

namespace {
/// A function that Skia's CPU back end approximates, and how far off it may be.
struct Approximation {
  StringRef name;
  /// In SkSL, from the result `r` and the arguments `x` and `y`.
  StringRef error;
  bool takesOne = true, takesTwo = false;
};
} // namespace

static const Approximation approximations[] = {
    {"sin", "2e-4"},
    {"cos", "2e-4"},
    {"tan", "2e-4 * (1.0 + abs(r))"},
    {"asin", "2e-4"},
    {"acos", "2e-4"},
    {"atan", "2e-4", true, true},
    {"log", "2e-4"},
    {"log2", "2e-4"},
    {"exp", "7e-5 * r"},
    {"exp2", "7e-5 * r"},
    // The exponent multiplies the error of a logarithm.
    {"pow", "1e-4 * (1.0 + abs(y)) * r", false, true},
};

/// Defines `rough_NAME`, which errs by `share` of what Skia's own may.
static void defineRough(llvm::raw_ostream &os, const Approximation &function,
                        double share) {
  for (StringRef type : {"float", "float2", "float3", "float4"}) {
    auto define = [&](const std::string &parameters, StringRef arguments) {
      os << llvm::formatv("{0} rough_{1}({2}) {{ {0} r = {1}({3}); "
                          "return r + {4:F3} * {5}; }\n",
                          type, function.name, parameters, arguments, share,
                          function.error);
    };
    if (function.takesOne)
      define(llvm::formatv("{0} x", type), "x");
    if (function.takesTwo)
      define(llvm::formatv("{0} x, {0} y", type), "x, y");
  }
}

/// Returns `source` with approximations that err in the `index`th way.
static std::string roughen(StringRef source, unsigned index) {
  std::string text;
  llvm::raw_string_ostream os(text);
  if (size_t version = source.find("#version"); version != StringRef::npos) {
    size_t end = std::min(source.find('\n', version), source.size());
    os << source.take_front(end) << '\n';
    source = source.drop_front(end);
  }
  for (auto [row, function] : llvm::enumerate(approximations))
    defineRough(os, function, hashValues({index, row}) % 2001 / 1000.0 - 1);

  auto isWordPart = [](char c) { return llvm::isAlnum(c) || c == '_'; };
  while (!source.empty()) {
    StringRef word = source.take_while(isWordPart);
    StringRef gap = source.drop_front(word.size()).take_until(isWordPart);
    if (gap.starts_with("(") &&
        llvm::any_of(approximations, [&](const Approximation &function) {
          return function.name == word;
        }))
      os << "rough_";
    os << word << gap;
    source = source.drop_front(word.size() + gap.size());
  }
  return text;
}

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
  Expected<std::vector<Outputs>> run(llvm::ArrayRef<Run> runs) override;

  bool supports(Variation::Kind kind) const override {
    return kind == Variation::Plain || kind == Variation::Rounding;
  }
  bool discardsAsZero() const override { return true; }
  void restrictInputs(InputOptions &inputs) const override {
    inputs.constantVaryings = inputs.defaultSpecConstants = true;
    inputs.plainImages = inputs.smallIntegers = true;
  }
  Expected<std::vector<uint32_t>> loadOriginal(StringRef path) const override;

private:
  Drawing bind(Run run) const;
  Outputs record(const Inputs &inputs, const Pixels &pixels) const;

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
    words = loadModule(path, GLSLSemantics::Vulkan);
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

Drawing SkSLTarget::bind(Run run) const {
  bool asUniforms = options.hasCompilerFlag("--sksl-inputs-as-uniforms");
  if (run.variation.kind == Variation::Plain)
    return bindInputs(*original, *run.inputs, asUniforms);
  Inputs jittered = llvm::cantFail(
      Inputs::generate(*original, run.inputs->options, run.inputs->seed,
                       run.variation.index + 1));
  Drawing drawing = bindInputs(*original, jittered, asUniforms);
  // On the edge between two texels Skia takes the first and Vulkan the second.
  for (float &side : llvm::MutableArrayRef(drawing.uniforms)
                         .take_back(2 * drawing.images.size()))
    side *= 1 + run.variation.index % 2 * 0x1p-20f;
  return drawing;
}

Outputs SkSLTarget::record(const Inputs &inputs, const Pixels &pixels) const {
  const Interface &interface = original->interface;
  Outputs outputs = Outputs::getInitial(interface, inputs);
  llvm::fill(outputs.finished, 1);
  size_t numSlots = interface.outputs.size();
  unsigned channel = 0;
  for (auto [index, slot] : llvm::enumerate(interface.outputs)) {
    if (!interface.live.contains(slot.variable))
      continue;
    outputs.missing[index] = channel == 4;
    for (size_t i = 0; channel < 4 && i < outputs.finished.size(); ++i)
      outputs.stage[i * numSlots + index] = pixels[i * 4 + channel];
    channel += channel < 4;
  }
  return outputs;
}

Expected<std::vector<Outputs>> SkSLTarget::run(llvm::ArrayRef<Run> runs) {
  std::vector<Outputs> results;
  while (!runs.empty()) {
    // Plain runs share their source, and so their request.
    Variation variation = runs.front().variation;
    bool isPlain = variation.kind == Variation::Plain;
    llvm::ArrayRef<Run> batch = isPlain ? runs.take_while([](Run run) {
      return run.variation.kind == Variation::Plain;
    })
                                        : runs.take_front();
    std::vector<Drawing> drawings;
    for (Run run : batch)
      drawings.push_back(bind(run));
    Expected<std::vector<Pixels>> pictures = drawInSkia(
        isPlain ? source : roughen(source, variation.index), drawings, options);
    if (!pictures && !isPlain)
      return makeError("with other roundings, " +
                       llvm::toString(pictures.takeError()));
    if (!pictures)
      return pictures.takeError();
    for (auto [run, pixels] : llvm::zip(batch, *pictures))
      results.push_back(record(*run.inputs, pixels));
    runs = runs.drop_front(batch.size());
  }
  return results;
}

std::unique_ptr<Target>
mlir::shader::verify::createSkSLTarget(const Options &options) {
  return std::make_unique<SkSLTarget>(options);
}
