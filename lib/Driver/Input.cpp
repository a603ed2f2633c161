//===- Input.cpp - Reads any kind of input into a module ------------------===//

#include "Input.h"
#include "Parts.h"
#include "ShaderDialect/Conversion/SPIRVToShader/Direct.h"
#include "ShaderDialect/Conversion/SPIRVToShader/Passes.h"
#include "ShaderDialect/Dialect/Shader/Verify.h"
#include "ShaderDialect/Frontend/GLSLProcess.h"
#include "ShaderDialect/Frontend/MLIRText.h"
#include "ShaderDialect/Limits.h"
#include "ShaderDialect/Target/Reflection/Reflection.h"
#include "ShaderDialect/Target/SPIRV/Import.h"
#include "Validate.h"
#include "mlir/AsmParser/AsmParser.h"
#include "mlir/IR/AsmState.h"
#include "mlir/IR/Verifier.h"
#include "mlir/Parser/Parser.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/SourceMgr.h"

using namespace mlir;
using namespace mlir::shader;
using namespace mlir::shader::driver;

static StringRef dropByteOrderMark(StringRef text) {
  text.consume_front("\xef\xbb\xbf");
  return text;
}

/// Skips the comments that GLSL and MLIR open with.
static StringRef skipComments(StringRef text) {
  for (text = text.ltrim(); text.starts_with("//") || text.starts_with("/*");)
    text = text.split(text[1] == '/' ? "\n" : "*/").second.ltrim();
  return text;
}

/// Contents decide, then the extension or a stage that is given. What is no
/// kind of shader goes to the SPIR-V reader, which says what it seems to be.
Input::Kind Input::classify(StringRef bytes, StringRef name, bool hasStage) {
  if (isSPIRVBinary(bytes) ||
      (isSPIRVAssembly(bytes) && !name.ends_with_insensitive(".mlir")))
    return Kind::SPIRV;
  StringRef text = dropByteOrderMark(bytes);
  if (text.trim().empty() || text.take_front(512).contains('\0') ||
      text.starts_with("version https://git-lfs"))
    return Kind::SPIRV;
  StringRef start = skipComments(text);
  auto startsWithAny = [&](std::initializer_list<StringRef> words) {
    return llvm::any_of(
        words, [&](StringRef word) { return start.starts_with(word); });
  };
  // A hex dump, or an array of words for C.
  if ((!start.empty() && llvm::isDigit(start[0])) ||
      (start.starts_with("#include") && name.ends_with_insensitive(".spv")))
    return Kind::SPIRV;
  if (name.ends_with_insensitive(".mlir") ||
      startsWithAny({"module", "\"builtin.", "shader.", "spirv", "!", "#loc"}))
    return Kind::MLIR;
  if (hasStage || (kReadsGLSL && hasGLSLExtension(name)) ||
      text.contains("shader_stage") ||
      startsWithAny({"#version", "#include", "precision ", "uniform "}))
    return Kind::GLSL;
  return Kind::SPIRV;
}

Input::Input(StringRef bytes, StringRef name, const Options &options,
             GLSLProcess *glslProcess)
    : bytes(bytes), name(name),
      kind(classify(bytes, name, options.stage.has_value())),
      glslProcess(glslProcess) {}

static GLSLOptions getGLSLOptions(const Options &options) {
  GLSLOptions glsl = options.glsl;
  if (options.target == Target::SkSL || options.target == Target::Flutter)
    glsl.semantics = GLSLSemantics::Flutter;
  if (options.stage && glsl.stage.empty())
    glsl.stage = getStageExtension(*options.stage);
  return glsl;
}

std::vector<std::string> driver::findIncludes(StringRef input, StringRef name,
                                              const Options &options) {
  if constexpr (kReadsGLSL)
    if (Input(input, name, options, nullptr).isGLSL())
      return findGLSLIncludes(input, name, getGLSLOptions(options));
  return {};
}

LogicalResult Input::compileSource(const Options &options, Result &result) {
  if constexpr (!kReadsGLSL)
    return failure();
  GLSLOptions glsl = getGLSLOptions(options);
  auto compile = [&] {
    return glslProcess ? glslProcess->compile(bytes, name, glsl)
                       : compileGLSL(bytes, name, glsl);
  };
  GLSLResult compiled = compile();
  if (!compiled.succeeded() && !compiled.isOverLimit &&
      glsl.semantics == GLSLSemantics::Flutter) {
    // Push constants, sets and separate samplers exist only in Vulkan's GLSL.
    glsl.semantics = GLSLSemantics::FlutterOnVulkan;
    if (GLSLResult other = compile(); other.succeeded())
      compiled = std::move(other);
  }
  for (GLSLDiagnostic &problem : compiled.diagnostics)
    result.messages.push_back(
        {problem.isError ? Severity::Error : Severity::Warning,
         std::move(problem.message),
         problem.file.empty() ? name.str() : problem.file, problem.line});
  llvm::append_range(result.includedFiles, compiled.includedFiles);
  words = std::move(compiled.spirv);
  return success(!words.empty());
}

static OwningOpRef<ModuleOp> parseMLIR(StringRef text, FileLineColLoc file) {
  MLIRContext *context = file.getContext();
  if (failed(checkMLIRNesting(text, file.getFilename())))
    return nullptr;
  DialectRegistry registry;
  registry.insert<ShaderDialect>();
  registerSPIRVDialects(registry);
  context->appendDialectRegistry(registry);

  llvm::SourceMgr sources;
  sources.AddNewSourceBuffer(
      llvm::MemoryBuffer::getMemBufferCopy(text, file.getFilename().getValue()),
      SMLoc());
  Block block;
  ParserConfig config(context, /*verifyAfterParse=*/false);
  if (failed(parseAsmSourceFile(sources, &block, config)))
    return nullptr;
  OwningOpRef<ModuleOp> module =
      mlir::detail::constructContainerOpForParserIfNecessary<ModuleOp>(
          &block, context, file);
  if (!module || failed(checkIsUnlowered(*module)) ||
      failed(checkBeforeVerifying(*module)) ||
      failed(checkParameters(*module)) || failed(checkEntryPoints(*module)) ||
      failed(verify(*module)) || failed(convertSPIRVToShader(*module)))
    return nullptr;
  return module;
}

static OwningOpRef<ModuleOp> importAndConvert(ArrayRef<uint32_t> words,
                                              MLIRContext *context) {
  OwningOpRef<ModuleOp> module = importSPIRV(words, context);
  if (!module || failed(convertSPIRVToShader(*module)))
    return nullptr;
  return module;
}

/// Of a module that the decoder has accepted.
static uint32_t findSourceLanguage(ArrayRef<uint32_t> words) {
  for (size_t at = 5; at + 1 < words.size(); at += words[at] >> 16)
    if (spv::Op(words[at] & 0xffff) == spv::Op::OpSource)
      return words[at + 1];
  return 0; // Unknown.
}

static void noteLanguage(ModuleOp module, ArrayRef<uint32_t> words) {
  module->setAttr(kSourceLanguage,
                  Builder(module).getI32IntegerAttr(findSourceLanguage(words)));
}

LogicalResult Input::checkBuildCanRead(MLIRContext *context,
                                       const Options &options) const {
  auto lacks = [&](StringRef part, StringRef what) -> LogicalResult {
    return emitError(FileLineColLoc::get(context, name, 0, 0))
           << what << " needs a build with " << part << " in SHADER_INPUTS";
  };
  if (kind == Kind::MLIR)
    return kReadsMLIR ? success() : lacks("MLIR", "MLIR input");
  if (!kReadsMLIR && options.viaSPIRVDialect)
    return lacks("MLIR", "--via-spirv-dialect");
  if (!kReadsGLSL && kind == Kind::GLSL)
    return lacks("GLSL", "GLSL input");
  if (!kReadsAssembly && (options.validate || isSPIRVAssembly(bytes)))
    return lacks("Assembly",
                 options.validate ? "--validate" : "SPIR-V assembly");
  return success();
}

OwningOpRef<ModuleOp> Input::read(MLIRContext *context, const Options &options,
                                  Result &result,
                                  decoded::InstructionLocations &locations) {
  auto file = [&] { return FileLineColLoc::get(context, name, 0, 0); };
  if (bytes.size() > limits::kFileBytes) {
    emitError(file()) << "the file is larger than the limit of "
                      << (limits::kFileBytes >> 20) << " MB";
    return nullptr;
  }
  if (failed(checkBuildCanRead(context, options)))
    return nullptr;
  if (kReadsMLIR && kind == Kind::MLIR)
    return parseMLIR(dropByteOrderMark(bytes), file());
  if (kReadsGLSL && kind == Kind::GLSL) {
    if (failed(compileSource(options, result)))
      return nullptr;
  } else {
    FailureOr<std::vector<uint32_t>> found =
        (kReadsAssembly ? readSPIRV : readSPIRVBinary)(bytes, name, context);
    if (failed(found))
      return nullptr;
    words = std::move(*found);
  }
  if (options.keepInputSPIRV)
    result.inputSPIRV = words;
  // The decoder goes first, since its limits protect the validator too.
  OwningOpRef<ModuleOp> module = kReadsMLIR && options.viaSPIRVDialect
                                     ? importAndConvert(words, context)
                                     : translateSPIRVToShader(words, locations);
  if (kReadsAssembly && module && options.validate &&
      failed(validateInput(words, file())))
    return nullptr;
  if (module && options.reflect)
    noteLanguage(*module, words);
  return module;
}

OwningOpRef<ModuleOp>
Input::readInterface(decoded::InstructionLocations &locations) const {
  OwningOpRef<ModuleOp> module =
      words.empty()
          ? nullptr
          : translateSPIRVToShader(words, locations, DecodedParts::Interface);
  if (module)
    noteLanguage(*module, words);
  return module;
}
