//===- GLSL.cpp - Compile GLSL to SPIR-V ----------------------------------===//
//
// Drives glslang: the environment of each semantics, includes, and its log.
//
//===----------------------------------------------------------------------===//

#include "ShaderDialect/Frontend/GLSL.h"

#include "Escapes.h"
#include "Expansion.h"
#include "ShaderDialect/Frontend/GLSLLimits.h"
#include "ShaderDialect/Limits.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

#include <glslang/Public/ResourceLimits.h>
#include <glslang/Public/ShaderLang.h>
#include <glslang/SPIRV/GlslangToSpv.h>

using namespace mlir::shader;
using namespace mlir::shader::glsl;
using llvm::StringLiteral;
using llvm::StringRef;

namespace {

struct Stage {
  StringLiteral extension;
  /// As `#pragma shader_stage` spells it.
  StringLiteral word;
  EShLanguage language;
  /// Mesh shading and ray tracing are defined on SPIR-V 1.4.
  bool needsSPIRV14 = false;
};

constexpr Stage stages[] = {
    {"vert", "vertex", EShLangVertex},
    {"frag", "fragment", EShLangFragment},
    {"comp", "compute", EShLangCompute},
    {"tesc", "tesscontrol", EShLangTessControl},
    {"tese", "tesseval", EShLangTessEvaluation},
    {"geom", "geometry", EShLangGeometry},
    {"mesh", "mesh", EShLangMesh, true},
    {"task", "task", EShLangTask, true},
    {"rgen", "raygen", EShLangRayGen, true},
    {"rint", "intersect", EShLangIntersect, true},
    {"rahit", "anyhit", EShLangAnyHit, true},
    {"rchit", "closest", EShLangClosestHit, true},
    {"rmiss", "miss", EShLangMiss, true},
    {"rcall", "callable", EShLangCallable, true},
};

class Includer : public glslang::TShader::Includer {
public:
  explicit Includer(IncludeFinder &finder) : finder(finder) {}

  IncludeResult *includeLocal(const char *name, const char *includer,
                              size_t depth) override {
    return wrap(finder.findBeside(unescape(includer), unescape(name)), depth);
  }

  IncludeResult *includeSystem(const char *name, const char *includer,
                               size_t depth) override {
    return wrap(finder.findOnPath(unescape(includer), unescape(name)), depth);
  }

  void releaseInclude(IncludeResult *include) override { delete include; }

private:
  static IncludeResult *makeResult(StringRef path, StringRef text) {
    return new IncludeResult(escape(path), text.data(), text.size(), nullptr);
  }

  IncludeResult *wrap(const SourceFile *file, size_t depth) {
    if (!file)
      return nullptr;
    // glslang reports the text of a nameless result as the error. After a
    // mistake in a directive, it may take a branch that we did not measure.
    if (depth > limits::kIncludeDepth || ++numIncludes > limits::kIncludes)
      return makeResult("", "too many nested includes");
    return file->error.empty() ? makeResult(file->path, file->text)
                               : makeResult("", file->error);
  }

  IncludeFinder &finder;
  size_t numIncludes = 0;
};

/// One source, on its way through glslang.
class Compilation {
public:
  Compilation(StringRef source, StringRef path, const GLSLOptions &options);
  GLSLResult run();

private:
  bool fail(GLSLDiagnostic error) {
    result.diagnostics.push_back(std::move(error));
    return false;
  }
  bool fail(const llvm::Twine &message) {
    return fail({true, main.path, 0, message.str()});
  }
  bool forcesVersion() const {
    return options.semantics == GLSLSemantics::Flutter;
  }
  std::optional<int32_t> askForMacro(StringRef version, StringRef name) const;
  bool readStagePragmas();
  bool measure();
  /// The minor version of SPIR-V to try first. 1.3 has subgroups, and more
  /// Vulkan drivers take it than 1.4.
  unsigned getLeastVersion(const Stage &of) const {
    return of.needsSPIRV14 || StringRef(main.text).contains("GL_EXT_ray_") ? 4
                                                                           : 3;
  }
  void runGlslang(unsigned minorVersion);
  void runInLeastVersion();

  const GLSLOptions &options;
  SourceFile preamble, main;
  IncludeFinder includes;
  const Stage *stage = nullptr;
  Expansion expansion;
  GLSLResult result;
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
  if (options.isForFlutter()) {
    text += "#define IMPELLER_DEVICE\n";
    text += options.forImpeller ? "#define IMPELLER_GRAPHICS_BACKEND\n"
                                : "#define SKIA_GRAPHICS_BACKEND\n";
  }
  for (StringRef define : options.defines) {
    auto [name, value] = define.split('=');
    text +=
        ("#define " + name + " " + (define.contains('=') ? value : "1") + "\n")
            .str();
  }
  return escape(text);
}

static void setEnvironment(glslang::TShader &shader, const Stage &stage,
                           GLSLSemantics semantics, unsigned minorVersion) {
  using namespace glslang;
  shader.setAutoMapBindings(true);
  shader.setAutoMapLocations(true);
  if (semantics == GLSLSemantics::Flutter) {
    shader.setEnvInput(EShSourceGlsl, stage.language, EShClientOpenGL, 100);
    shader.setEnvClient(EShClientOpenGL, EShTargetOpenGL_450);
    shader.setEnvTarget(EShTargetSpv, EShTargetSpv_1_0);
    return;
  }
  shader.setEnvInput(EShSourceGlsl, stage.language, EShClientVulkan, 100);
  shader.setEnvClient(EShClientVulkan, minorVersion < 4 ? EShTargetVulkan_1_1
                                       : minorVersion < 6
                                           ? EShTargetVulkan_1_2
                                           : EShTargetVulkan_1_3);
  shader.setEnvTarget(EShTargetSpv, EShTargetLanguageVersion(
                                        EShTargetSpv_1_0 | minorVersion << 8));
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
    // A macro can repeat a mistake a million times.
    constexpr size_t kMaxMessages = 200;
    if (result.diagnostics.size() >= kMaxMessages + !isWarning)
      continue;
    GLSLDiagnostic &diagnostic = result.diagnostics.emplace_back();
    diagnostic.isError = !isWarning;
    diagnostic.file = path;
    splitLocation(unescape(line), diagnostic);
    if (line.contains("extension not supported:")) {
      glslang::Version own = glslang::GetVersion();
      diagnostic.message += llvm::formatv(
          "; glslang {0}.{1}.{2}, which this program was built with, may be "
          "too "
          "old for it, so compile the shader with a current glslang and give "
          "the SPIR-V instead",
          own.major, own.minor, own.patch);
    }
  }
}

constexpr int kDefaultVersion = 460;
constexpr auto kMessages =
    EShMessages(EShMsgSpvRules | EShMsgDebugInfo | EShMsgCascadingErrors);

Compilation::Compilation(StringRef source, StringRef path,
                         const GLSLOptions &options)
    : options(options), preamble{path.str(), buildPreamble(options)},
      main{path.str(), prepareText(source)}, includes(options, path) {}

std::optional<int32_t> Compilation::askForMacro(StringRef version,
                                                StringRef name) const {
  std::string question = (version + "\n=" + name + "\n").str();
  const char *text = question.c_str();
  const Stage &likelyStage = stage ? *stage : *findStage("frag");
  glslang::TShader shader(likelyStage.language);
  shader.setStrings(&text, 1);
  setEnvironment(shader, likelyStage, options.semantics,
                 getLeastVersion(likelyStage));
  std::string answer;
  glslang::TShader::ForbidIncluder includer;
  shader.preprocess(GetDefaultResources(), kDefaultVersion, ECoreProfile,
                    forcesVersion(), /*forwardCompatible=*/false, kMessages,
                    &answer, includer);
  int32_t value = 0;
  if (StringRef(answer).split('=').second.trim().getAsInteger(10, value))
    return std::nullopt;
  return value;
}

bool Compilation::readStagePragmas() {
  for (const Token &word : expansion.stagePragmas) {
    stage = llvm::find_if(stages,
                          [&](const Stage &row) { return word == row.word; });
    if (stage == std::end(stages))
      return fail(expansion.locate(
          word, "expected #pragma shader_stage(STAGE), with one of " +
                    llvm::join(llvm::map_range(stages,
                                               [](const Stage &row) {
                                                 return StringRef(row.word);
                                               }),
                               ", ")));
    if (StringRef first = expansion.stagePragmas[0].text; word != first)
      return fail(expansion.locate(
          word, "an earlier #pragma shader_stage says '" + first + "'"));
  }
  return true;
}

/// Settles the stage, and returns whether glslang can be trusted with the text.
bool Compilation::measure() {
  for (StringRef define : options.defines)
    if (define.find_first_of("\r\n") != StringRef::npos)
      return fail("a macro definition cannot span lines");
  stage = findStage(!options.stage.empty()
                        ? StringRef(options.stage)
                        : getGLSLStage(main.path).value_or(
                              options.isForFlutter() ? "frag" : ""));
  if (!stage && !options.stage.empty())
    return fail("unknown stage '" + options.stage + "'");

  expansion =
      expand(preamble, main, includes, [&](StringRef version, StringRef name) {
        return askForMacro(version, name);
      });
  std::optional<GLSLDiagnostic> excess = expansion.error;
  for (auto check : {checkDepth, checkTypeSizes})
    excess = excess ? excess : check(expansion);
  result.isOverLimit = excess.has_value();
  if (excess)
    return fail(*excess);
  if (Token test = expansion.undefinedNames.lookup(options.versionMacro))
    return fail(expansion.locate(
        test, "whether " + options.versionMacro +
                  " is defined depends on the release of Flutter; pass "
                  "--flutter-version"));
  if (options.stage.empty() && !readStagePragmas())
    return false;
  return stage || fail("the file name does not tell the shader's stage; give "
                       "it an extension such as .frag or a #pragma "
                       "shader_stage, or pass --stage");
}

void Compilation::runGlslang(unsigned minorVersion) {
  const std::string &path = main.path;
  std::string escapedPath = escape(path);
  glslang::TShader shader(stage->language);
  const char *text = main.text.c_str(), *name = escapedPath.c_str();
  int length = main.text.size();
  shader.setStringsWithLengthsAndNames(&text, &length, &name, 1);
  shader.setPreamble(preamble.text.c_str());
  setEnvironment(shader, *stage, options.semantics, minorVersion);

  Includer includer(includes);
  bool parsed = shader.parse(GetDefaultResources(), kDefaultVersion,
                             ECoreProfile, forcesVersion(),
                             /*forwardCompatible=*/false, kMessages, includer);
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
  glslang::GlslangToSpv(*program.getIntermediate(stage->language), result.spirv,
                        &logger, &spvOptions);
  restoreStrings(result.spirv);
  std::string log = logger.getAllMessages();
  for (StringRef line : llvm::split(log, '\n')) {
    if (line.starts_with("Missing functionality") ||
        line.starts_with("error")) {
      result.diagnostics.push_back({true, path, 0, line.str()});
      result.spirv.clear();
    }
  }
}

/// Only glslang knows what needs which version, and it says so by refusing.
void Compilation::runInLeastVersion() {
  constexpr unsigned kLastVersion = 6;
  auto asksForNewer = [](const GLSLDiagnostic &entry) {
    // From 1.5 on, a broadcast can choose its lane as it runs.
    StringRef text = entry.message;
    return entry.isError &&
           (text.contains("SPIR-V") ||
            text.starts_with("'id' : argument must be compile-time constant"));
  };
  for (unsigned version = getLeastVersion(*stage);; ++version) {
    runGlslang(version);
    if (version == kLastVersion || forcesVersion() ||
        llvm::none_of(result.diagnostics, asksForNewer))
      return;
    result.diagnostics.clear();
  }
}

GLSLResult Compilation::run() {
  // Here and not at start-up, so that SPIR-V input pays nothing for it.
  [[maybe_unused]] static bool initialized = glslang::InitializeProcess();
  if (measure())
    runInLeastVersion();
  if (result.succeeded())
    placeDeclarations(expansion, options.isForFlutter(), result.spirv);
  if (result.spirv.size() * sizeof(uint32_t) > limits::kFileBytes) {
    result.spirv = {};
    result.isOverLimit = true;
    fail("the shader's SPIR-V is larger than the limit of " +
         llvm::Twine(limits::kFileBytes >> 20) + " MB");
  }
  auto isError = [](const GLSLDiagnostic &entry) { return entry.isError; };
  if (!result.succeeded() && llvm::none_of(result.diagnostics, isError))
    fail("glslang could not compile the shader");
  result.includedFiles = includes.getPaths();
  return std::move(result);
}

GLSLResult mlir::shader::compileGLSL(StringRef source, StringRef path,
                                     const GLSLOptions &options) {
  if (source.size() <= limits::kFileBytes)
    return Compilation(source, path, options).run();
  GLSLResult result;
  result.diagnostics.push_back({true, path.str(), 0,
                                "the file is larger than the limit of " +
                                    llvm::utostr(limits::kFileBytes >> 20) +
                                    " MB"});
  return result;
}
