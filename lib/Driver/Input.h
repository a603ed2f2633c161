//===- Input.h - Reads any kind of input into a module --------------------===//

#ifndef SHADERDIALECT_LIB_DRIVER_INPUT_H
#define SHADERDIALECT_LIB_DRIVER_INPUT_H

#include "ShaderDialect/Driver/Compiler.h"
#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/OwningOpRef.h"

namespace mlir::shader::decoded {
class InstructionLocations;
} // namespace mlir::shader::decoded

namespace mlir::shader::driver {

class Input {
public:
  Input(StringRef bytes, StringRef name, const Options &options,
        GLSLProcess *glslProcess);

  /// A module of the shader dialect, not yet verified; null after an error.
  OwningOpRef<ModuleOp> read(MLIRContext *context, const Options &options,
                             Result &result,
                             decoded::InstructionLocations &locations);

  /// After `read`, the interface alone of the SPIR-V that it found, or null.
  OwningOpRef<ModuleOp>
  readInterface(decoded::InstructionLocations &locations) const;

  /// Whether `read` parses IR, which can break any rule, or has the importer
  /// build it.
  bool isMLIR() const { return kind == Kind::MLIR; }
  /// The SPIR-V that `read` imported, if any.
  ArrayRef<uint32_t> getWords() const { return words; }

  size_t size() const { return bytes.size(); }
  bool isGLSL() const { return kind == Kind::GLSL; }
  /// Adds `diagnostic` and its notes to `result`, placed in this input.
  void record(const Diagnostic &diagnostic, Result &result) const;
  /// Looks up the source line of each message.
  void quoteSource(Result &result) const;

private:
  enum class Kind { SPIRV, GLSL, MLIR };

  static Kind classify(StringRef bytes, StringRef name, bool hasStage);
  LogicalResult checkBuildCanRead(MLIRContext *context,
                                  const Options &options) const;
  LogicalResult compileSource(const Options &options, Result &result);

  StringRef bytes;
  StringRef name;
  Kind kind;
  GLSLProcess *glslProcess;
  std::vector<uint32_t> words;
};

/// Refuses a verified module of the shader dialect that is beyond the limits of
/// import, or holds ops that no target knows.
LogicalResult checkFromMLIR(ModuleOp module);

/// Runs `work` on a stack that is deep enough for any accepted module made from
/// `input`: the caller's own, if little can nest. Fails if there is no memory
/// for one.
LogicalResult runWithStackFor(StringRef input, function_ref<void()> work);

} // namespace mlir::shader::driver

#endif // SHADERDIALECT_LIB_DRIVER_INPUT_H
