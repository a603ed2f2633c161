//===- GLSL.cpp - Compile GLSL to SPIR-V ----------------------------------===//
//
// Drives glslang: the environment of each semantics, includes, and its log.
//
//===----------------------------------------------------------------------===//

#include "ShaderDialect/Frontend/GLSL.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"

#include <glslang/Public/ResourceLimits.h>
#include <glslang/Public/ShaderLang.h>
#include <glslang/SPIRV/GlslangToSpv.h>

using namespace mlir::shader;
using llvm::StringLiteral;
using llvm::StringRef;

namespace {

struct Stage {
  StringLiteral extension;
  EShLanguage language;
  /// Mesh shading and ray tracing are defined on SPIR-V 1.4.
  bool needsSPIRV14 = false;
};

constexpr Stage stages[] = {
    {"vert", EShLangVertex},         {"frag", EShLangFragment},
    {"comp", EShLangCompute},        {"tesc", EShLangTessControl},
    {"tese", EShLangTessEvaluation}, {"geom", EShLangGeometry},
    {"mesh", EShLangMesh, true},     {"task", EShLangTask, true},
    {"rgen", EShLangRayGen, true},   {"rint", EShLangIntersect, true},
    {"rahit", EShLangAnyHit, true},  {"rchit", EShLangClosestHit, true},
    {"rmiss", EShLangMiss, true},    {"rcall", EShLangCallable, true},
};

constexpr StringLiteral runtimeEffectName = "flutter/runtime_effect.glsl";
constexpr StringLiteral runtimeEffectText = R"(#ifndef RUNTIME_EFFECT_GLSL_
#define RUNTIME_EFFECT_GLSL_
vec2 FlutterFragCoord() { return gl_FragCoord.xy; }
vec2 FlutterGetInputTextureCoordinates(int index) { return vec2(0.0); }
#endif
)";

StringRef dropByteOrderMark(StringRef text) {
  text.consume_front("\xEF\xBB\xBF");
  return text;
}

/// Finds included files, and keeps their text for the whole compilation.
class Includer : public glslang::TShader::Includer {
public:
  Includer(const GLSLOptions &options, StringRef mainPath, GLSLResult &result)
      : options(options), mainPath(mainPath), result(result) {}

  IncludeResult *includeLocal(const char *name, const char *includer,
                              size_t depth) override {
    return open(llvm::sys::path::parent_path(includer), name, depth);
  }

  IncludeResult *includeSystem(const char *name, const char *,
                               size_t depth) override {
    for (StringRef dir : options.includeDirs)
      if (IncludeResult *found = open(dir, name, depth))
        return found;
    if (name == runtimeEffectName)
      return makeResult(name, runtimeEffectText);
    // Flutter always puts the shader's own folder on the path.
    if (options.semantics == GLSLSemantics::Flutter)
      return open(llvm::sys::path::parent_path(mainPath), name, depth);
    return nullptr;
  }

  void releaseInclude(IncludeResult *include) override { delete include; }

private:
  /// Stop a file that includes itself, once or many times.
  static constexpr size_t maxDepth = 64;
  static constexpr size_t maxIncludes = 1 << 14;

  static IncludeResult *makeResult(StringRef path, StringRef text) {
    return new IncludeResult(path.str(), text.data(), text.size(), nullptr);
  }

  IncludeResult *open(StringRef dir, StringRef name, size_t depth) {
    llvm::SmallString<128> path(llvm::sys::path::is_absolute(name) ? "" : dir);
    llvm::sys::path::append(path, name);
    llvm::sys::path::remove_dots(path);
    if (!llvm::sys::fs::is_regular_file(path))
      return nullptr;
    // glslang reports the text of a nameless result as the error.
    if (depth > maxDepth || ++numIncludes > maxIncludes)
      return makeResult("", "too many nested includes");

    std::unique_ptr<llvm::MemoryBuffer> &file = files[path];
    if (!file) {
      auto buffer = llvm::MemoryBuffer::getFile(path);
      if (!buffer)
        return makeResult("", "cannot read the file");
      file = std::move(*buffer);
      result.includedFiles.emplace_back(path);
    }
    return makeResult(path, dropByteOrderMark(file->getBuffer()));
  }

  const GLSLOptions &options;
  StringRef mainPath;
  GLSLResult &result;
  llvm::StringMap<std::unique_ptr<llvm::MemoryBuffer>> files;
  size_t numIncludes = 0;
};

} // namespace

static const Stage *findStage(StringRef name) {
  const Stage *stage = llvm::find_if(stages, [&](const Stage &candidate) {
    return name.equals_insensitive(candidate.extension);
  });
  return stage == std::end(stages) ? nullptr : stage;
}

std::optional<StringRef> mlir::shader::getGLSLStage(StringRef path) {
  path.consume_back_insensitive(".glsl");
  if (const Stage *stage = findStage(path.rsplit('.').second))
    return stage->extension;
  return std::nullopt;
}

bool mlir::shader::hasGLSLExtension(StringRef path) {
  return path.ends_with_insensitive(".glsl") || getGLSLStage(path);
}

static std::string buildPreamble(const GLSLOptions &options) {
  std::string text = "#extension GL_GOOGLE_include_directive : enable\n";
  if (options.semantics == GLSLSemantics::Flutter)
    text += "#define SKIA_GRAPHICS_BACKEND\n#define IMPELLER_DEVICE\n";
  for (StringRef define : options.defines) {
    auto [name, value] = define.split('=');
    text +=
        ("#define " + name + " " + (define.contains('=') ? value : "1") + "\n")
            .str();
  }
  return text;
}

static void setEnvironment(glslang::TShader &shader, const Stage &stage,
                           GLSLSemantics semantics, StringRef source) {
  using namespace glslang;
  shader.setAutoMapBindings(true);
  shader.setAutoMapLocations(true);
  if (semantics == GLSLSemantics::Flutter) {
    shader.setEnvInput(EShSourceGlsl, stage.language, EShClientOpenGL, 100);
    shader.setEnvClient(EShClientOpenGL, EShTargetOpenGL_450);
    shader.setEnvTarget(EShTargetSpv, EShTargetSpv_1_0);
    return;
  }
  // 1.3 has subgroups, and more Vulkan drivers take it than 1.4.
  bool needsSPIRV14 = stage.needsSPIRV14 || source.contains("GL_EXT_ray_");
  shader.setEnvInput(EShSourceGlsl, stage.language, EShClientVulkan, 100);
  shader.setEnvClient(EShClientVulkan,
                      needsSPIRV14 ? EShTargetVulkan_1_2 : EShTargetVulkan_1_1);
  shader.setEnvTarget(EShTargetSpv,
                      needsSPIRV14 ? EShTargetSpv_1_4 : EShTargetSpv_1_3);
}

/// Moves a leading `file:line: ` from the message into the location.
static void splitLocation(StringRef text, GLSLDiagnostic &diagnostic) {
  for (size_t colon = text.find(':'); colon != StringRef::npos;
       colon = text.find(':', colon + 1)) {
    StringRef rest = text.drop_front(colon + 1);
    unsigned line;
    if (rest.consumeInteger(10, line) || !rest.consume_front(": "))
      continue;
    // The preamble and the built-in declarations are numbered, not named.
    StringRef file = text.take_front(colon);
    if (!llvm::all_of(file.ltrim('-'), llvm::isDigit)) {
      diagnostic.file = file;
      diagnostic.line = line;
    }
    text = rest;
    break;
  }
  text.consume_front("'' : ");
  diagnostic.message = text.trim();
}

/// Turns the `ERROR: file:line: message` lines of a log into diagnostics.
static void parseLog(StringRef log, StringRef path, GLSLResult &result) {
  for (StringRef line : llvm::split(log, '\n')) {
    bool isWarning = line.consume_front("WARNING: ");
    if (!isWarning && !line.consume_front("ERROR: "))
      continue;
    bool isNoise = line.contains("compilation errors.  No code generated") ||
                   line.contains("'' : compilation terminated") ||
                   line.contains("(version, profile) forced");
    if (isNoise)
      continue;
    GLSLDiagnostic &diagnostic = result.diagnostics.emplace_back();
    diagnostic.isError = !isWarning;
    diagnostic.file = path;
    splitLocation(line, diagnostic);
  }
}

static void runGlslang(StringRef source, const std::string &path,
                       const Stage &stage, const GLSLOptions &options,
                       GLSLResult &result) {
  // Here and not at start-up, so that SPIR-V input pays nothing for it.
  [[maybe_unused]] static bool initialized = glslang::InitializeProcess();

  glslang::TShader shader(stage.language);
  const char *text = source.empty() ? "" : source.data(), *name = path.c_str();
  int length = source.size();
  shader.setStringsWithLengthsAndNames(&text, &length, &name, 1);
  std::string preamble = buildPreamble(options);
  shader.setPreamble(preamble.c_str());
  setEnvironment(shader, stage, options.semantics, source);

  bool forceVersion = options.semantics == GLSLSemantics::Flutter;
  auto messages =
      EShMessages(EShMsgSpvRules | EShMsgDebugInfo | EShMsgCascadingErrors);
  Includer includer(options, path, result);
  bool parsed =
      shader.parse(GetDefaultResources(), 460, ECoreProfile, forceVersion,
                   /*forwardCompatible=*/false, messages, includer);
  parseLog(shader.getInfoLog(), path, result);
  if (!parsed)
    return;

  glslang::TProgram program;
  program.addShader(&shader);
  bool linked = program.link(EShMsgDefault) && program.mapIO();
  parseLog(program.getInfoLog(), path, result);
  if (!linked)
    return;

  glslang::SpvOptions spvOptions;
  spvOptions.generateDebugInfo = true;
  spv::SpvBuildLogger logger;
  glslang::GlslangToSpv(*program.getIntermediate(stage.language), result.spirv,
                        &logger, &spvOptions);
  std::string log = logger.getAllMessages();
  for (StringRef line : llvm::split(log, '\n')) {
    if (line.starts_with("Missing functionality") ||
        line.starts_with("error")) {
      result.diagnostics.push_back({true, path, 0, line.str()});
      result.spirv.clear();
    }
  }
}

GLSLResult mlir::shader::compileGLSL(StringRef source, StringRef path,
                                     const GLSLOptions &options) {
  GLSLResult result;
  auto fail = [&](const llvm::Twine &message) {
    result.diagnostics.push_back({true, path.str(), 0, message.str()});
    return std::move(result);
  };

  StringRef stageName = options.stage;
  if (stageName.empty())
    stageName = getGLSLStage(path).value_or(
        options.semantics == GLSLSemantics::Vulkan ? "" : "frag");
  if (stageName.empty())
    return fail("the file name does not tell the shader's stage; give it an "
                "extension such as .frag, or pass --stage");
  const Stage *stage = findStage(stageName);
  if (!stage)
    return fail("unknown stage '" + stageName + "'");
  for (StringRef define : options.defines)
    if (define.find_first_of("\r\n") != StringRef::npos)
      return fail("a macro definition cannot span lines");
  if (source.size() > INT_MAX)
    return fail("the source is too large");

  runGlslang(dropByteOrderMark(source), path.str(), *stage, options, result);
  auto isError = [](const GLSLDiagnostic &entry) { return entry.isError; };
  if (!result.succeeded() && llvm::none_of(result.diagnostics, isError))
    return fail("glslang could not compile the shader");
  return result;
}
