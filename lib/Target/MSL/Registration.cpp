//===- Registration.cpp - shader-translate --export-msl -------------------===//

#include "ShaderDialect/Dialect/MSL/MSLOps.h"
#include "ShaderDialect/InitAll.h"
#include "ShaderDialect/Target/MSL/Export.h"
#include "mlir/Tools/mlir-translate/Translation.h"

using namespace mlir;

void shader::msl::registerExportMSL() {
  TranslateFromMLIRRegistration(
      "export-msl", "Print Metal Shading Language",
      [](ModuleOp module, raw_ostream &os) { return exportMSL(module, os); },
      registerAllDialects);
}
