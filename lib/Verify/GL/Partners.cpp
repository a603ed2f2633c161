//===- Partners.cpp - The stages around a GLSL text -----------------------===//
//
// A partner has the text's version and extensions, and repeats its varyings
// from the other side.
//
//===----------------------------------------------------------------------===//

#include "GL/Partners.h"

#include "GL/Ports.h"
#include "ShaderDialect/Verify/Inputs.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/FormatVariadic.h"

using namespace mlir::shader::verify;
using namespace mlir::shader::verify::gl;
using llvm::ArrayRef;
using llvm::formatv;
using llvm::StringRef;

static bool isLegacy(const Text &text) { return text.version < 140; }

namespace {
class Partner {
public:
  Partner(const Text &text, spv::ExecutionModel stage)
      : text(text), stage(stage) {}

  /// Declares the other ends of the text's inputs or outputs.
  void mirror(Direction direction);
  StageText finish() const;

  std::string directives, globals, body;

private:
  std::string spellQualifiers(const Variable &variable) const;
  std::string spellTyped(const Variable &variable, ArrayRef<unsigned> lengths,
                         bool isPerVertex = false);

  const Text &text;
  spv::ExecutionModel stage;
  llvm::StringSet<> structs;
};
} // namespace

std::string Partner::spellQualifiers(const Variable &variable) const {
  std::vector<std::string> layout;
  for (StringRef key : {"location", "component"})
    if (std::optional<unsigned> value = variable.getLayout(key))
      layout.push_back(formatv("{0} = {1}", key, *value));
  std::string result =
      layout.empty() ? "" : "layout(" + llvm::join(layout, ", ") + ") ";
  // Early versions want it at both ends, and later ones refuse it on an input.
  if (text.version < (text.isES ? 300 : 420) &&
      (variable.has("invariant") ||
       llvm::is_contained(text.invariants, variable.name)))
    result += "invariant ";
  for (StringRef word :
       {"flat", "noperspective", "smooth", "centroid", "sample", "patch"})
    if (variable.has(word))
      result += word.str() + " ";
  return result;
}

/// Also declares the structs that `variable` needs.
std::string Partner::spellTyped(const Variable &variable,
                                ArrayRef<unsigned> lengths, bool isPerVertex) {
  std::string result = variable.type.str();
  if (variable.isBlock ||
      (!variable.members.empty() && structs.insert(variable.type).second)) {
    std::string members = " { ";
    for (const Variable &member : variable.members)
      members += spellQualifiers(member) + spellTyped(member, member.lengths);
    members += "}";
    if (variable.isBlock)
      result += members;
    else
      globals += "struct " + result + members + ";\n";
  }
  result += " " + variable.name.str() + (isPerVertex ? "[]" : "");
  for (unsigned length : lengths)
    result += length ? formatv("[{0}]", length).str() : "[]";
  return result + ";\n";
}

void Partner::mirror(Direction direction) {
  const char *storage = isLegacy(text)               ? "varying "
                        : direction == Direction::In ? "out "
                                                     : "in ";
  for (const Variable &variable : text.variables) {
    // Both ends must declare the same built-ins.
    if (variable.type == "gl_PerVertex" &&
        variable.has(direction == Direction::In ? "in" : "out")) {
      Variable block = variable;
      block.name = stage == spv::ExecutionModelVertex ? ""
                   : direction == Direction::In       ? "gl_out"
                                                      : "gl_in";
      globals += storage + spellTyped(block, {}, !block.name.empty());
    }
    if (!isStageVariable(variable, direction))
      continue;
    bool hasVertices = isPerVertex(text, variable);
    std::string typed =
        spellTyped(variable, ArrayRef(variable.lengths).drop_front(hasVertices),
                   hasVertices && stage != spv::ExecutionModelVertex);
    globals += spellQualifiers(variable) + storage + typed;
  }
}

StageText Partner::finish() const {
  std::string result = text.versionLine.str() + "\n";
  for (auto [name, line] : text.extensions)
    result += formatv("#ifdef {0}\n#extension {0} : enable\n#endif\n", name);
  result += directives;
  if (text.isES)
    result += "precision highp float;\nprecision highp int;\n";
  return {stage, result + globals + "void main() {\n" + body + "}\n"};
}

/// Covers the target at `fragmentDepth`. All of its numbers are powers of two,
/// so that interpolation does not round.
static StageText writeCover(const Text &text) {
  Partner partner(text, spv::ExecutionModelVertex);
  partner.mirror(Direction::In);
  std::vector<Port> ports = findPorts(text, Direction::In);
  partner.globals += formatv(
      "{0} vec2 {1};\nuniform vec4 {2}[{3}];\nuniform ivec4 {4}[{5}];\n",
      isLegacy(text) ? "attribute" : "in", cornerName, planesName,
      3 * ports.size() + 1, wordsName, ports.size() + 1);
  partner.body =
      formatv("gl_Position = vec4({0} * 2.0 - 1.0, {1:f}, 1.0) / {2:f};\n",
              cornerName, 2 * fragmentDepth - 1, fragmentInverseW);
  for (auto [index, port] : llvm::enumerate(ports)) {
    std::string value = formatv("{0}[{1}]", wordsName, index);
    if (port.kind == Scalar::Float)
      value =
          formatv("{0}[{2}] + {0}[{3}] * {1}.x + {0}[{4}] * {1}.y", planesName,
                  cornerName, 3 * index, 3 * index + 1, 3 * index + 2);
    partner.body +=
        formatv("{0} = {1}({2});\n", port.spell(), port.type, value);
  }
  return partner.finish();
}

/// Gives the inputs of `text` their values from the texture of rows.
static void feed(Partner &partner, const Text &text, StringRef vertexRow) {
  partner.mirror(Direction::In);
  partner.globals += formatv("uniform highp usampler2D {0};\n", rowsName);
  for (auto [index, port] : llvm::enumerate(findPorts(text, Direction::In))) {
    StringRef row = port.isPerVertex ? vertexRow : "gl_PrimitiveID";
    Port target = port;
    if (port.head == "gl_in")
      target.head = "gl_out";
    if (!text.isEvaluation()) {
      target.isPerVertex = false;
      if (port.head == "gl_in")
        target = {.head = port.hostName};
    }
    partner.body +=
        formatv("{0} = {1}({2}(texelFetch({3}, ivec2({4}, {5}), 0)));\n",
                target.spell("gl_InvocationID"), port.type,
                port.kind == Scalar::Float ? "uintBitsToFloat" : "", rowsName,
                index, row);
  }
}

static StageText writeRecorder(const Text &text) {
  Partner partner(text, spv::ExecutionModelTessellationEvaluation);
  if (!text.isES)
    partner.directives =
        "#extension GL_ARB_shader_storage_buffer_object : require\n"
        "#extension GL_ARB_shading_language_420pack : require\n";
  partner.mirror(Direction::Out);
  partner.globals +=
      formatv("layout(isolines) in;\n"
              "layout(std430, binding = {0}) buffer verifier_Records {{\n"
              "  uint verifier_records[];\n};\n",
              recordsBinding);
  std::vector<Port> ports = findPorts(text, Direction::Out);
  partner.body = formatv(
      "for (int verifier_i = 0; verifier_i < gl_PatchVerticesIn; ++verifier_i)"
      " {{\nint verifier_at = "
      "(gl_PrimitiveID * gl_PatchVerticesIn + verifier_i) * {0};\n",
      4 * ports.size());
  for (auto [index, port] : llvm::enumerate(ports)) {
    if (port.head == "gl_out")
      port.head = "gl_in";
    for (unsigned i = 0; i < port.size; ++i)
      partner.body += formatv("verifier_records[verifier_at + {0}] = {1};\n",
                              4 * index + i, port.spellWord(i, "verifier_i"));
  }
  partner.body += "}\n";
  return partner.finish();
}

std::string gl::setLevelsToOne() {
  std::string code;
  for (unsigned i = 0; i < 6; ++i)
    code += formatv("gl_TessLevel{0}[{1}] = 1.0;\n", i < 4 ? "Outer" : "Inner",
                    i % 4);
  return code;
}

std::vector<StageText> gl::addPartners(const Text &text, unsigned patchSize) {
  std::vector<StageText> stages = {{text.stage, text.source.str()}};
  if (text.stage == spv::ExecutionModelGLCompute)
    return stages;
  if (text.isFragment()) {
    stages.push_back(writeCover(text));
    return stages;
  }
  stages.push_back(Partner(text, spv::ExecutionModelFragment).finish());
  if (text.stage == spv::ExecutionModelVertex)
    return stages;

  Partner vertex(text, spv::ExecutionModelVertex);
  if (text.isEvaluation()) {
    Partner control(text, spv::ExecutionModelTessellationControl);
    control.globals = formatv("layout(vertices = {0}) out;\n", patchSize);
    control.body = setLevelsToOne();
    feed(control, text,
         formatv("gl_PrimitiveID * {0} + gl_InvocationID", patchSize).str());
    stages.push_back(control.finish());
  } else {
    feed(vertex, text,
         formatv("gl_InstanceID * {0} + gl_VertexID", Draw::maxVertices).str());
  }
  stages.push_back(vertex.finish());
  if (text.isControl())
    stages.push_back(writeRecorder(text));
  return stages;
}
