//===- GLPainter.cpp - Impeller on OpenGL ES ------------------------------===//
//
// The runtime finds uniforms by name, blind to case and underscores, and says
// nothing of one that it misses. Here that is a fault.
//
//===----------------------------------------------------------------------===//

#include "Flutter/Painter.h"

#include "GL/Rewrite.h"
#include "GL/Runner.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace mlir::shader::verify;
using namespace mlir::shader::verify::flutter;
using llvm::ArrayRef;
using llvm::Error;
using llvm::Expected;
using llvm::formatv;
using llvm::StringRef;

namespace {
class GLPainter final : public Painter {
public:
  GLPainter(const Stage &stage, const Options &options)
      : Painter(stage, options), text(stage.code, spv::ExecutionModelFragment) {
  }

  Error checkContract() override;
  Error compile() override { return gl::checkText(text, options); }
  Precision getPrecision() const override { return {.relaxesToHalf = true}; }
  StringRef getCaveat() const override {
    return gl::needsStandIns(text) ? gl::standInCaveat : "";
  }

private:
  Error addUniform(const gl::Variable &variable);
  Expected<std::vector<Outputs>> paint(ArrayRef<Paint> paints) override {
    return runBound(paints, [&](ArrayRef<const Inputs *> runs) {
      return gl::runText(text, bindings, host, runs, options);
    });
  }

  gl::Text text;
  gl::Bindings bindings;
  unsigned numUnits = 0;
};
} // namespace

static std::string getKey(StringRef name) {
  std::string key = name.upper();
  llvm::erase(key, '_');
  return key;
}

/// Spells the type for which the runtime uploads `uniform`.
static std::string spellType(const Uniform &uniform) {
  if (uniform.kind == Uniform::Image)
    return "sampler2D";
  std::string type = uniform.columns > 1
                         ? formatv("mat{0}", uniform.columns).str()
                     : uniform.rows > 1 ? formatv("vec{0}", uniform.rows).str()
                                        : "float";
  if (uniform.columns > 1 && uniform.rows != uniform.columns)
    type += formatv("x{0}", uniform.rows);
  if (uniform.elements)
    type += formatv("[{0}]", uniform.elements);
  return type;
}

Error GLPainter::addUniform(const gl::Variable &variable) {
  StringRef name = variable.getHostName();
  for (const gl::Binding &other : bindings.resources)
    if (getKey(other.name) == getKey(name))
      return makeFault("the runtime cannot tell '" + name + "' from '" +
                       other.name + "'");
  // Each entry that matches is uploaded, so the last one stays.
  auto list = llvm::reverse(stage.uniforms);
  auto entry = llvm::find_if(list, [&](const Uniform &uniform) {
    return getKey(uniform.name) == getKey(name);
  });
  if (entry == list.end() || variable.isBlock)
    return makeFault("nothing in the list sets '" + name + "'");
  std::string type = variable.type.str();
  for (unsigned length : variable.lengths)
    type += formatv("[{0}]", length ? length : entry->elements);
  if (type != spellType(*entry))
    return makeFault("'" + name + "' is " + type + " in the text, and " +
                     spellType(*entry) + " in the list");
  if (entry->columns > 1 && entry->rows != entry->columns)
    return makeFault("the runtime uploads no " + type);
  bool isImage = entry->kind == Uniform::Image;
  bindings.resources.push_back(
      {.kind = isImage ? gl::Binding::Texture : gl::Binding::Flattened,
       .name = name.str(),
       .variable =
           host.interface.resources[&*entry - stage.uniforms.data()].variable,
       .index = isImage ? numUnits++ : 0});
  return Error::success();
}

Error GLPainter::checkContract() {
  // The engine's vertex stage has that version, and links with no other.
  if (!text.isES || text.version != (stage.renderer == GLES ? 100 : 300))
    return makeFault(stage.renderer == GLES ? "expected '#version 100'"
                                            : "expected '#version 300 es'");
  bindings.inputs[positionName] = {};
  for (const gl::Variable &variable : text.variables) {
    if (gl::isStageVariable(variable, gl::Direction::In) &&
        (variable.name != positionName || variable.type != "vec2" ||
         variable.has("flat")))
      return makeFault("the engine's only varying is 'vec2 " + positionName +
                       "', not '" + variable.type + " " + variable.name + "'");
    if (variable.has("uniform"))
      if (Error error = addUniform(variable))
        return error;
  }
  return Error::success();
}

std::unique_ptr<Painter> flutter::createGLPainter(const Stage &stage,
                                                  const Options &options) {
  return std::make_unique<GLPainter>(stage, options);
}
