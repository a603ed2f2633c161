//===- Backend.h - What the driver needs of a target ----------------------===//
//
// A new target is a class like this, a case of `Target`, a row of `kTargets`,
// and its rows in the table of options.
//
//===----------------------------------------------------------------------===//

#ifndef SHADERDIALECT_LIB_DRIVER_BACKEND_H
#define SHADERDIALECT_LIB_DRIVER_BACKEND_H

#include "ShaderDialect/Dialect/Shader/ShaderOps.h"
#include "ShaderDialect/Driver/Compiler.h"
#include "mlir/Pass/PassManager.h"

namespace mlir::shader::driver {

/// Runs passes on a module that has been verified, and verifies it no more.
class Pipeline : public OpPassManager {
public:
  explicit Pipeline(MLIRContext *context);

  LogicalResult run(ModuleOp module);

private:
  PassManager runner;
  bool hasLoadedDialects = false;
};

/// Lives as long as its context, so it builds its pipeline once.
class Backend {
public:
  virtual ~Backend() = default;

  /// Turns a verified module of the shader dialect into `result.output`, and
  /// adds to `result.reflection` if the options ask for it. Where the options
  /// name an entry point or a stage, no other entry point is left.
  virtual LogicalResult translate(ModuleOp module, const Options &options,
                                  Result &result) = 0;
};

/// Translates for the one renderer that the options name.
std::unique_ptr<Backend> createFlutterBackend(MLIRContext *context);
std::unique_ptr<Backend> createGLSLBackend(MLIRContext *context);
std::unique_ptr<Backend> createSkSLBackend(MLIRContext *context);
std::unique_ptr<Backend> createMSLBackend(MLIRContext *context);
std::unique_ptr<Backend> createSPIRVBackend(MLIRContext *context);

/// Renames entry points as `options` say, and returns the one that they choose.
FailureOr<EntryPointOp> chooseEntryPoint(ModuleOp module,
                                         const Options &options);
void renameVariables(ModuleOp module, const Options &options);
/// Erases the resources and inputs that no function names.
void removeUnusedVariables(ModuleOp module);
/// Fixes the constants that `options` give values for.
LogicalResult setSpecConstants(ModuleOp module, const Options &options);
/// glslang numbers Flutter's `_fragCoord` without regard to explicit locations.
/// Its name tells it, so this gives it a location that no other input has.
void setPositionApart(ModuleOp module);
/// Erases all entry points but `kept`.
void keepEntryPoint(EntryPointOp kept);

} // namespace mlir::shader::driver

#endif // SHADERDIALECT_LIB_DRIVER_BACKEND_H
