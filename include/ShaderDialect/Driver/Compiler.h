//===- Compiler.h - From the bytes of a shader to its translation ---------===//

#ifndef SHADERDIALECT_DRIVER_COMPILER_H
#define SHADERDIALECT_DRIVER_COMPILER_H

#include "ShaderDialect/Driver/Options.h"
#include "ShaderDialect/Target/Flutter/Asset.h"
#include "llvm/Support/JSON.h"

namespace mlir::shader {
class GLSLProcess;
} // namespace mlir::shader

namespace mlir::shader::driver {

enum class Severity { Error, Warning, Note };

struct Message {
  Severity severity = Severity::Error;
  std::string text;
  /// The source file if the module names one, and else the input.
  std::string file;
  /// One-based; 0 if unknown.
  unsigned line = 0;
  unsigned column = 0;
  /// The SPIR-V instruction and its function, if it is about one.
  std::string instruction = {};
  /// The text of `line`, if `file` is the input or was included by it.
  std::string sourceLine = {};
};

/// Prints `message` as compilers do, in colour if `os` has colours enabled.
/// Control characters that came from the input are escaped.
void printMessage(raw_ostream &os, const Message &message);

struct Result {
  bool succeeded = false;
  /// Text, or the bytes of SPIR-V or an asset. Empty unless it succeeded.
  std::string output;
  /// As docs/reflection.schema.json describes, if the options ask for it.
  llvm::json::Object reflection;
  /// Notes follow the error or warning that they belong to.
  std::vector<Message> messages;
  /// The files that GLSL included.
  std::vector<std::string> includedFiles;
  std::string inputName;
  /// The module that the input is or was compiled to, if the options ask.
  std::vector<uint32_t> inputSPIRV;
  /// For Flutter, the uniforms that Dart indexes.
  std::vector<flutter::Uniform> flutterUniforms;
  /// On the way to an asset, all of one stage but its shader.
  flutter::AssetStage flutterStage;
};

/// Keeps a context and the pipelines from one translation to the next. A result
/// never depends on earlier ones. One thread may use an object at a time.
class Compiler {
public:
  /// GLSL is compiled in `glslProcess`, if there is one, and else in this.
  explicit Compiler(GLSLProcess *glslProcess = nullptr);
  ~Compiler();

  /// `input` is SPIR-V, its assembly, GLSL or MLIR. `name` stands for it in
  /// messages, and gives GLSL its stage and the folder of its includes.
  Result compile(StringRef input, StringRef name, const Options &options);

private:
  class Session;
  Result compileOnce(StringRef input, StringRef name, const Options &options);

  std::unique_ptr<Session> session;
  GLSLProcess *glslProcess;
};

/// The files that `input` may include, if it is GLSL.
std::vector<std::string> findIncludes(StringRef input, StringRef name,
                                      const Options &options);

/// The version of the project, as `1.2.3`.
const char *getVersion();

} // namespace mlir::shader::driver

#endif // SHADERDIALECT_DRIVER_COMPILER_H
