//===- Rewrite.cpp - Make a GLSL text observable --------------------------===//
//
// Replaces tokens and adds declarations. The driver has seen the text without
// them, so they hide no error.
//
//===----------------------------------------------------------------------===//

#include "GL/Rewrite.h"

#include "GL/Partners.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace mlir::shader::verify;
using namespace mlir::shader::verify::gl;
using llvm::ArrayRef;
using llvm::formatv;
using llvm::StringRef;

//===----------------------------------------------------------------------===//
// Inputs
//===----------------------------------------------------------------------===//

static std::string spellLiteral(const Text &text, Scalar scalar,
                                uint64_t bits) {
  if (scalar.kind == Scalar::Bool)
    return bits ? "true" : "false";
  bool isWide = scalar.bits == 64;
  if (scalar.isFloat())
    return formatv("{0:e17}{1}", scalar.decodeFloat(bits), isWide ? "lf" : "");
  bool isUnsigned = scalar.kind == Scalar::Unsigned && !text.isES100();
  return formatv("{0}{1}{2}", bits, isUnsigned ? "u" : "", isWide ? "l" : "");
}

static void specialize(Edits &edits, const Text &text,
                       const Interface &original, const Inputs &inputs) {
  for (auto [id, bits] : inputs.specValues) {
    std::string macro = formatv("SPIRV_CROSS_CONSTANT_ID_{0}", id);
    auto constant = llvm::find_if(original.specConstants,
                                  [&](auto &other) { return other.id == id; });
    if (text.source.contains(macro))
      edits.replace(text.versionLine.take_back(0),
                    "\n#define " + macro + " " +
                        spellLiteral(text, constant->scalar, bits));
  }
}

/// Makes the built-in `gl_name` a varying with these qualifiers and type.
static void makeVarying(Edits &edits, const Text &text, StringRef name,
                        const llvm::Twine &type, unsigned length = 0) {
  std::string builtIn = "gl_" + name.str(), own = (ownPrefix + name).str();
  if (!text.uses(builtIn))
    return;
  edits.rename(builtIn, own);
  edits.declare(type + " " + own +
                (length ? formatv("[{0}]", length).str() : "") + ";");
}

static void seedFragment(Edits &edits, const Text &text) {
  makeVarying(edits, text, "PointCoord",
              text.isES100() ? "varying highp vec2" : "in highp vec2");
  for (StringRef name : {"PrimitiveID", "Layer", "ViewportIndex"})
    makeVarying(edits, text, name, "flat in highp int");
  for (StringRef name : {"ClipDistance", "CullDistance"})
    makeVarying(edits, text, name, "in highp float",
                getBuiltInLength(text, "gl_" + name.str(), Direction::In));
}

/// Mesa merges the cull distances into the clip distances, and then has no name
/// to capture them by.
static void exposeCullDistances(Edits &edits, const Text &text) {
  unsigned length = getBuiltInLength(text, "gl_CullDistance", Direction::Out);
  if (!length)
    return;
  std::string own = (ownPrefix + "CullDistance").str();
  edits.declare(formatv("out highp float {0}[{1}];", own, length));
  // A member of `gl_in` stays.
  for (auto [before, token] : llvm::zip(text.code, llvm::drop_begin(text.code)))
    if (token == "gl_CullDistance" && before != ".")
      edits.replace(token, own);
}

/// The real levels are 1, so that each corner of each patch is evaluated once.
static void seedLevels(Edits &edits, const Text &text) {
  // Mesa may put a patch variable without a location on top of one with.
  unsigned free = 0;
  for (const Port &port :
       findPorts(text, text.isControl() ? Direction::Out : Direction::In))
    if (!port.key.isBuiltIn() && port.key.location < Port::unknownLocation)
      free = std::max(free, port.key.location + 1);
  auto place = [&](unsigned location) {
    return free ? formatv("layout(location = {0}) ", location).str() : "";
  };
  StringRef type =
      text.isControl() ? "patch out highp float" : "patch in highp float";
  makeVarying(edits, text, "TessLevelOuter", place(free) + type, 4);
  makeVarying(edits, text, "TessLevelInner", place(free + 4) + type, 2);
  if (text.isControl())
    edits.replace(text.mainStart, setLevelsToOne());
}

static void seedPlaces(Edits &edits, const Text &text, const Inputs &inputs) {
  constexpr unsigned maxPlaces = 64;
  edits.declare("layout(point_mode) in;");
  edits.declare(formatv("uniform highp vec3 {0}[{1}];", placesName, maxPlaces));
  edits.declare(formatv("flat out highp int {0};", recordName));
  edits.replace(text.mainStart,
                formatv("{0} = gl_PrimitiveID * {1} + int(gl_TessCoord.x) + "
                        "2 * int(gl_TessCoord.y);",
                        recordName, inputs.width));
  edits.rename("gl_TessCoord", formatv("{0}[{1}]", placesName, recordName));
  for (const Variable &mode : text.modes)
    for (auto [word, value] : mode.layout)
      if (word.starts_with("fractional_"))
        edits.replace(word, "equal_spacing");
}

/// In ES 100, llvmpipe lets a discarded fragment run on in its loops, where it
/// can use up the iterations that all fragments share.
static void endDiscardedLoops(Edits &edits, const Text &text) {
  ArrayRef<StringRef> code = text.code;
  if (!text.uses("discard") || !(text.uses("for") || text.uses("while")))
    return;
  edits.declare("bool verifier_isDiscarded = false;");
  edits.rename("discard", "if (verifier_isDiscarded = true) discard; else ");
  for (size_t i = 0; i < code.size(); ++i) {
    if (code[i] != "for" && code[i] != "while" && code[i] != "do")
      continue;
    size_t body = i + 1;
    for (int depth = 0; body < code.size() && (depth || code[body] == "(");
         ++body)
      depth += (code[body] == "(") - (code[body] == ")");
    if (body < code.size() && code[body] == "{")
      edits.replace(code[body].drop_front(),
                    "if (verifier_isDiscarded) break;");
  }
}

/// The colours of ES 100 are `mediump`, which is not the text's choice.
/// Llvmpipe keeps all bits of a product that is stored once.
static void widenColors(Edits &edits, const Text &text) {
  bool isArray = !text.uses("gl_FragColor");
  std::string builtIn = isArray ? "gl_FragData" : "gl_FragColor";
  unsigned length = getBuiltInLength(text, builtIn, Direction::Out);
  if (!length)
    return;
  edits.declare(formatv("highp vec4 verifier_colors[{0}];", length));
  edits.declare("uniform highp float verifier_zero;");
  edits.rename(builtIn, isArray ? "verifier_colors" : "verifier_colors[0]");
  edits.replace(text.mainName, "verifier_narrowMain");
  std::string body;
  for (unsigned i = 0; i < length; ++i)
    body += formatv("{0}{1} = verifier_colors[{2}] * (verifier_zero + 1.0);\n",
                    builtIn, isArray ? formatv("[{0}]", i).str() : "", i);
  edits.replace(text.source.take_back(0),
                "\nvoid main() {\nverifier_narrowMain();\n" + body + "}\n");
}

std::string gl::seedText(const Text &text, const Interface &original,
                         const Inputs &inputs) {
  Edits edits(text);
  specialize(edits, text, original, inputs);
  if (text.isFragment())
    seedFragment(edits, text);
  if (text.isFragment() && text.isES100()) {
    endDiscardedLoops(edits, text);
    widenColors(edits, text);
  }
  if (!text.isFragment() && !text.isControl())
    exposeCullDistances(edits, text);
  if (text.isControl() || text.isEvaluation())
    seedLevels(edits, text);
  if (text.isEvaluation())
    seedPlaces(edits, text, inputs);
  // Primitives are counted only if something of them is captured.
  if (text.isGeometry() && findPorts(text, Direction::Out).empty())
    edits.replace(text.mainStart, "gl_Position = vec4(0.0);");
  return edits.apply();
}

//===----------------------------------------------------------------------===//
// Outputs
//===----------------------------------------------------------------------===//

/// Such a stage marks the stencil buffer before it can discard.
static bool testsEarly(const Variable &mode) {
  return mode.getLayout("early_fragment_tests") ||
         mode.getLayout("post_depth_coverage");
}

bool gl::needsProbe(const Text &text, ArrayRef<Port> outputs) {
  return llvm::any_of(text.modes, testsEarly) ||
         llvm::any_of(outputs, [](const Port &port) {
           return port.key.isBuiltIn() || port.key.index;
         });
}

static std::string spellProbe(const Port &port, bool isES100) {
  if (isES100)
    return "vec4(" + port.spell() + ")";
  std::string words;
  for (unsigned i = 0; i < 4; ++i)
    words += (i ? ", " : "") + (i < port.size ? port.spellWord(i) : "0u");
  return "uvec4(" + words + ")";
}

std::string gl::probeText(const Text &text, ArrayRef<Port> outputs) {
  Edits edits(text);
  for (const Variable &mode : text.modes)
    if (testsEarly(mode))
      edits.replace(mode.spelling, "");
  for (const Variable &variable : text.variables) {
    if (!isStageVariable(variable, Direction::Out))
      continue;
    std::string global = formatv("highp {0} {1}", variable.type, variable.name);
    for (unsigned length : variable.lengths)
      global += formatv("[{0}]", length);
    edits.replace(variable.spelling, global + ";");
  }
  edits.replace(text.mainName, "verifier_main");
  std::string body;
  for (auto [index, port] : llvm::enumerate(outputs)) {
    std::string color = formatv("verifier_color{0}", index);
    if (text.isES100())
      color = text.uses("gl_FragColor") ? "gl_FragColor" : "gl_FragData[0]";
    else
      edits.declare(
          formatv("layout(location = {0}) out highp uvec4 {1};", index, color));
    body += color + " = " + spellProbe(port, text.isES100()) + ";\n";
  }
  if (text.uses("gl_SampleMask"))
    body += "gl_SampleMask[0] = -1;\n";
  return edits.apply() + "\nvoid main() {\nverifier_main();\n" + body + "}\n";
}

//===----------------------------------------------------------------------===//
// Extensions that Mesa lacks
//===----------------------------------------------------------------------===//

namespace {
struct StandIn {
  StringRef extension, name, desktopName;
  /// Its parameters after the sampler, for each overload.
  StringRef sampler, parameters[2];
};
} // namespace

constexpr llvm::StringLiteral levels = "GL_EXT_shader_texture_lod",
                              shadows = "GL_EXT_shadow_samplers";

static const StandIn standIns[] = {
    {levels, "texture2DLodEXT", "textureLod", "sampler2D", {"vec2, float"}},
    {levels,
     "texture2DProjLodEXT",
     "textureProjLod",
     "sampler2D",
     {"vec3, float", "vec4, float"}},
    {levels, "textureCubeLodEXT", "textureLod", "samplerCube", {"vec3, float"}},
    {levels,
     "texture2DGradEXT",
     "textureGrad",
     "sampler2D",
     {"vec2, vec2, vec2"}},
    {levels,
     "texture2DProjGradEXT",
     "textureProjGrad",
     "sampler2D",
     {"vec3, vec2, vec2", "vec4, vec2, vec2"}},
    {levels,
     "textureCubeGradEXT",
     "textureGrad",
     "samplerCube",
     {"vec3, vec3, vec3"}},
    {shadows, "shadow2DEXT", "texture", "sampler2D", {"vec3"}},
    {shadows, "shadow2DProjEXT", "textureProj", "sampler2D", {"vec4"}},
};

static bool asksFor(const Text &text, StringRef extension) {
  return llvm::is_contained(llvm::make_first_range(text.extensions), extension);
}

bool gl::needsStandIns(const Text &text) {
  return text.isES100() && (asksFor(text, levels) || asksFor(text, shadows));
}

std::string gl::standInForCheck(const Text &text) {
  // All goes on existing lines, so that messages keep their line numbers.
  Edits edits(text);
  for (auto [name, line] : text.extensions)
    if (name == levels || name == shadows)
      edits.replace(line,
                    name == levels ? "" : "#define sampler2DShadow sampler2D");
  for (const StandIn &standIn : standIns) {
    bool isShadow = standIn.extension == shadows;
    // Only a fragment stage gets the functions with explicit levels.
    if (!asksFor(text, standIn.extension) ||
        (!text.isFragment() && standIn.name.contains("Lod")))
      continue;
    for (StringRef parameters : standIn.parameters) {
      if (parameters.empty())
        continue;
      std::string list = standIn.sampler.str() + " s";
      for (StringRef type : llvm::split(parameters, ','))
        list += formatv(", highp {0} p{1}", type, list.size());
      edits.replace(text.firstDeclaration,
                    formatv("highp {0} {1}({2}) {{ return {0}(0.0); } ",
                            isShadow ? "float" : "vec4", standIn.name, list));
    }
  }
  return edits.apply();
}

std::string gl::standInForRun(const Text &text) {
  if (llvm::none_of(standIns,
                    [&](auto &other) { return text.uses(other.name); }))
    return standInForCheck(text);
  Edits edits(text);
  edits.replace(text.versionLine, "#version 130");
  for (auto [name, line] : text.extensions)
    edits.replace(line, name == "GL_EXT_draw_instanced"
                            ? "#extension GL_ARB_draw_instanced : require"
                            : "");
  edits.rename("gl_InstanceIDEXT", "gl_InstanceIDARB");
  for (const StandIn &standIn : standIns)
    edits.rename(standIn.name, standIn.desktopName);
  edits.rename("gl_FragDepthEXT", "gl_FragDepth");
  return edits.apply();
}
