//===- Registration.cpp - The --export-spirv translation ------------------===//

#include "ShaderDialect/Dialect/Shader/ShaderTypes.h"
#include "ShaderDialect/Target/SPIRV/Export.h"
#include "mlir/Tools/mlir-translate/Translation.h"

using namespace mlir;

void shader::registerExportSPIRV() {
  static TranslateFromMLIRRegistration registration(
      "export-spirv", "Write a SPIR-V binary",
      [](ModuleOp module, raw_ostream &os) { return exportSPIRV(module, os); },
      [](DialectRegistry &registry) { registry.insert<ShaderDialect>(); });
}
