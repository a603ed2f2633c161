//===- GLSLTarget.cpp - Runs GLSL on OpenGL -------------------------------===//
//
// The compiler's own text is bound by its reflection, and any other by its
// names.
//
//===----------------------------------------------------------------------===//

#include "GL/Decorations.h"
#include "GL/Rewrite.h"
#include "GL/Runner.h"
#include "GL/WebGL.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"

using namespace mlir::shader;
using namespace mlir::shader::verify;
using namespace mlir::shader::verify::gl;
using llvm::ArrayRef;
using llvm::Error;
using llvm::Expected;
using llvm::StringRef;

namespace {
class GLSLTarget : public Target {
public:
  explicit GLSLTarget(const Options &options) : Target(options) {}

  StringRef getName() const override { return "GLSL"; }
  Error translate(StringRef path) override;
  Error check() override {
    return (options.usesWebGL ? checkInWebGL : checkText)(*text, options);
  }
  Error completeShape(StringRef path, Interface &interface) override;
  Error prepare(const Shader &shader) override;
  Expected<std::vector<Outputs>> run(ArrayRef<const Inputs *> runs) override;

  Precision getPrecision() const override {
    // Llvmpipe estimates the level of a cube more roughly than lavapipe.
    return {.cubeLodError = 1, .relaxesToHalf = text->isES};
  }
  StringRef getCaveat() const override {
    return needsStandIns(*text) && !options.usesWebGL ? standInCaveat : "";
  }
  void restrictInputs(InputOptions &inputs) const override;
  Expected<std::vector<uint32_t>> loadOriginal(StringRef path) const override;

private:
  Expected<spv::ExecutionModel> findStage(StringRef path) const;
  void restorePosition(Outputs &outputs) const;

  std::string source, reflection;
  std::optional<Text> text;
  const Shader *original = nullptr;
  Bindings bindings;
};
} // namespace

Expected<std::vector<uint32_t>> GLSLTarget::loadOriginal(StringRef path) const {
  Expected<std::vector<uint32_t>> words =
      loadModule(path, GLSLSemantics::Vulkan);
  if (words)
    return words;
  // What is not Vulkan's GLSL may have uniforms outside a block.
  llvm::consumeError(words.takeError());
  return loadModule(path, GLSLSemantics::Flutter);
}

/// A text does not say which stage it is. Without an input, its name does.
Expected<spv::ExecutionModel> GLSLTarget::findStage(StringRef path) const {
  static const StringRef names[] = {"vert", "tesc", "tese",
                                    "geom", "frag", "comp"};
  if (options.stage)
    return *options.stage;
  if (path.empty()) {
    for (StringRef part :
         llvm::split(llvm::sys::path::filename(options.source), '.'))
      if (const StringRef *name = llvm::find(names, part);
          name != std::end(names))
        return static_cast<spv::ExecutionModel>(name - names);
    return makeError("cannot tell the stage of the text; give --stage");
  }
  Expected<std::vector<uint32_t>> words = loadOriginal(path);
  if (!words)
    return words.takeError();
  constexpr size_t headerWords = 5;
  for (size_t i = headerWords; i < words->size();) {
    size_t size = std::max((*words)[i] >> spv::WordCountShift, 1u);
    ArrayRef<uint32_t> op = ArrayRef(*words).drop_front(i).take_front(size);
    i += size;
    if ((op[0] & spv::OpCodeMask) != spv::OpEntryPoint)
      continue;
    Instruction entry = {.operands = llvm::to_vector<4>(op.drop_front())};
    if (options.entry.empty() || entry.getString(2) == options.entry)
      return static_cast<spv::ExecutionModel>(entry[0]);
  }
  return makeError("the module has no such entry point");
}

Error GLSLTarget::translate(StringRef path) {
  if (Error error = getTranslation(path, "--glsl").moveInto(source))
    return error;
  Expected<spv::ExecutionModel> stage = findStage(path);
  if (!stage)
    return stage.takeError();
  if (*stage > spv::ExecutionModelGLCompute)
    return makeError("OpenGL has no such stage");
  text.emplace(source, *stage);
  return Error::success();
}

Error GLSLTarget::completeShape(StringRef path, Interface &interface) {
  StageShape &shape = interface.shape;
  if (interface.isEvaluation() && shape.domain == spv::ExecutionModeMax)
    shape.domain = text->getMode("quads")      ? spv::ExecutionModeQuads
                   : text->getMode("isolines") ? spv::ExecutionModeIsolines
                                               : spv::ExecutionModeTriangles;
  if (interface.isControl() && !shape.outputVertices)
    shape.outputVertices = text->getMode("vertices").value_or(0);
  if (!options.source.empty())
    return Error::success();
  if (Error error = getReflection(path, "--glsl").moveInto(reflection))
    return error;
  std::vector<uint32_t> fixed = getFixedConstants(reflection);
  for (SpecConstant &constant : interface.specConstants)
    constant.isStructural |= llvm::is_contained(fixed, constant.id);
  return Error::success();
}

Error GLSLTarget::prepare(const Shader &shader) {
  original = &shader;
  if (!options.source.empty())
    bindings = Bindings::fromConventions(*text, shader);
  else if (Error error = Bindings::fromReflection(reflection, *text, shader)
                             .moveInto(bindings))
    return error;
  Error error = checkDecorations(*text, bindings, shader);
  if (!error)
    return error;
  // A text that does not compile may have been misread.
  if (Error refusal = check()) {
    llvm::consumeError(std::move(error));
    return refusal;
  }
  return error;
}

void GLSLTarget::restrictInputs(InputOptions &inputs) const {
  const Interface &interface = original->interface;
  auto isInteger = [](const Slot &slot) {
    return !slot.key.isBuiltIn() && !slot.scalar.isFloat();
  };
  auto isRelaxed = [](const Instruction &op) {
    return (op.opcode == spv::OpDecorate &&
            op[1] == spv::DecorationRelaxedPrecision) ||
           (op.opcode == spv::OpMemberDecorate &&
            op[2] == spv::DecorationRelaxedPrecision);
  };
  inputs.nonNegativeIntegers =
      text->isES100() && !options.hasCompilerFlag("--glsl-32-bit-integers");
  // ES 100 passes integers as floats, and `mediump` ones may have 16 bits.
  inputs.smallIntegers =
      inputs.nonNegativeIntegers ||
      (text->isES100() && (llvm::any_of(interface.inputs, isInteger) ||
                           llvm::any_of(interface.outputs, isInteger))) ||
      (text->isES && llvm::any_of(original->module.instructions, isRelaxed));
}

/// Undoes `--flip-vert-y` and `--fixup-clipspace`.
void GLSLTarget::restorePosition(Outputs &outputs) const {
  const Interface &interface = original->interface;
  std::optional<unsigned> first = interface.findOutput({spv::BuiltInPosition});
  if (!first || interface.isControl())
    return;
  bool flipsY = options.hasCompilerFlag("--flip-vert-y");
  bool remapsDepth = options.hasCompilerFlag("--fixup-clipspace");
  for (size_t at = *first; at < outputs.stage.size();
       at += interface.outputs.size()) {
    uint32_t *position = &outputs.stage[at];
    auto get = [&](unsigned i) { return llvm::bit_cast<float>(position[i]); };
    if (flipsY)
      position[1] = llvm::bit_cast<uint32_t>(-get(1));
    if (remapsDepth)
      position[2] = llvm::bit_cast<uint32_t>((get(2) + get(3)) / 2);
  }
}

Expected<std::vector<Outputs>> GLSLTarget::run(ArrayRef<const Inputs *> runs) {
  Expected<std::vector<Outputs>> results =
      runText(*text, bindings, *original, runs, options);
  if (results)
    for (Outputs &outputs : *results)
      restorePosition(outputs);
  return results;
}

std::unique_ptr<Target>
mlir::shader::verify::createGLSLTarget(const Options &options) {
  return std::make_unique<GLSLTarget>(options);
}
