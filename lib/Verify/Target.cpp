//===- Target.cpp - A translation that can be run -------------------------===//
//
// What the targets share: reading the original, asking shader-cross for a
// translation, and checking that it compiles.
//
//===----------------------------------------------------------------------===//

#include "ShaderDialect/Verify/Target.h"

#include "Process.h"
#include "ShaderDialect/Frontend/GLSLProcess.h"
#include "ShaderDialect/Verify/Verify.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/FormatVariadic.h"

#include <cstring>

namespace mlir::shader::verify {
using llvm::Expected;
using llvm::StringRef;

const TargetInfo *findTarget(StringRef name) {
  for (const TargetInfo &target : getTargets())
    if (target.name == name)
      return &target;
  return nullptr;
}

bool isShaderFile(StringRef path) {
  return path.ends_with(".spv") || path.ends_with(".spvasm") ||
         getGLSLStage(path);
}

bool Options::hasCompilerFlag(StringRef flag) const {
  return llvm::is_contained(compilerArguments, flag);
}

std::vector<std::string> Options::getCompilerValues(StringRef flag) const {
  std::vector<std::string> values;
  for (size_t i = 0; i < compilerArguments.size(); ++i) {
    StringRef rest = compilerArguments[i];
    if (!rest.consume_front(flag))
      continue;
    if (rest.empty() && i + 1 < compilerArguments.size())
      values.push_back(compilerArguments[++i]);
    else if (rest.consume_front("=") || !flag.starts_with("--"))
      values.push_back(rest.str());
  }
  return values;
}

unsigned Options::getCompilerNumber(StringRef flag, unsigned fallback) const {
  unsigned number = fallback;
  for (StringRef value : getCompilerValues(flag))
    value.getAsInteger(0, number);
  return number;
}

Outputs Outputs::getInitial(const Interface &interface, const Inputs &inputs) {
  Outputs outputs;
  for (const Memory &memory : inputs.memory)
    outputs.memory.push_back(memory.bytes);
  if (!interface.isCompute())
    outputs.finished.resize(inputs.getNumRecords());
  outputs.stage.resize(outputs.finished.size() * interface.outputs.size());
  outputs.missing.resize(interface.outputs.size());
  return outputs;
}

Target::~Target() = default;

Expected<std::vector<uint32_t>> Target::loadOriginal(StringRef path) const {
  return loadModule(path, GLSLSemantics::Vulkan);
}

Expected<std::vector<uint32_t>> Target::loadModule(StringRef path,
                                                   GLSLSemantics semantics,
                                                   GLSLOptions glsl) const {
  Expected<std::string> contents = readFile(path);
  if (!contents)
    return contents.takeError();
  if (path.ends_with(".spvasm"))
    return assemble(*contents);
  std::vector<uint32_t> words(contents->size() / 4);
  std::memcpy(words.data(), contents->data(), words.size() * 4);
  bool isGLSL = hasGLSLExtension(path) ||
                !options.getCompilerValues("--stage").empty() ||
                !options.getCompilerValues("--input-type").empty() ||
                StringRef(*contents).contains("shader_stage");
  if (!isGLSL || (!words.empty() && words[0] == spv::MagicNumber))
    return words;

  glsl.semantics = semantics;
  for (StringRef flag : {"-I", "--include"})
    llvm::append_range(glsl.includeDirs, options.getCompilerValues(flag));
  for (StringRef flag : {"-D", "--define"})
    llvm::append_range(glsl.defines, options.getCompilerValues(flag));
  for (const std::string &stage : options.getCompilerValues("--stage"))
    glsl.stage = stage;
  static GLSLProcess process;
  GLSLResult result = process.compile(*contents, path, glsl);
  for (const GLSLDiagnostic &problem : result.diagnostics)
    if (problem.isError)
      return makeError(problem.file + ":" + llvm::Twine(problem.line) + ": " +
                       problem.message);
  return std::move(result.spirv);
}

Expected<std::string> runCompiler(const Options &options, StringRef path,
                                  std::vector<std::string> flags,
                                  std::string *warnings) {
  ScratchFolder scratch;
  std::string output = scratch.getPath("result");
  std::vector<std::string> command = {options.compiler, path.str()};
  llvm::move(flags, std::back_inserter(command));
  command.push_back(output);
  llvm::append_range(command, options.compilerArguments);
  Expected<ProcessResult> result = runProcess(command);
  if (!result)
    return result.takeError();
  if (result->status < 0)
    return makeError("shader-cross crashed");
  if (result->status)
    return makeError("shader-cross: " + getFirstError(result->log));
  if (warnings)
    *warnings = result->log;
  return readFile(output);
}

Expected<std::string> Target::getTranslation(StringRef path, StringRef flag,
                                             std::string *warnings) const {
  if (options.text)
    return *options.text;
  if (!options.source.empty())
    return readFile(options.source);
  return runCompiler(options, path, {flag.str(), "--output"}, warnings);
}

Expected<std::string> Target::getReflection(StringRef path,
                                            StringRef flag) const {
  ScratchFolder scratch;
  return runCompiler(options, path,
                     {flag.str(), "--output", scratch.getPath("translation"),
                      "--reflect-output"},
                     nullptr);
}

Report makeReport(llvm::Error error, const char *category) {
  bool isFault = error.isA<TranslationFault>();
  return {isFault ? Verdict::Different : Verdict::Inconclusive,
          isFault ? "invalid translation" : category,
          llvm::toString(std::move(error)), std::nullopt};
}

Report checkTranslation(StringRef path, Target &target,
                        const Options &options) {
  if (llvm::Error error = target.translate(path))
    return makeReport(std::move(error), "not translated");
  if (options.countInstructions) {
    Expected<OptimizedCode> code = target.countInstructions();
    if (!code)
      return makeReport(code.takeError(), "could not check");
    return {Verdict::Equal, "",
            llvm::formatv("{0} LLVM instructions, digest {1:x-16}",
                          code->numInstructions, code->digest),
            std::nullopt};
  }
  if (llvm::Error error = target.check())
    return makeReport(std::move(error), "could not check");
  return {Verdict::Equal, "", target.getCaveat().str(), std::nullopt};
}

} // namespace mlir::shader::verify
