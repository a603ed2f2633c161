//===- Registration.cpp - The --export-sksl translation -------------------===//

#include "ShaderDialect/Dialect/SkSL/SkSLOps.h"
#include "ShaderDialect/Dialect/Syntax/SyntaxOps.h"
#include "ShaderDialect/Target/SkSL/Export.h"
#include "mlir/Tools/mlir-translate/Translation.h"

using namespace mlir;

void shader::sksl::registerExport() {
  static TranslateFromMLIRRegistration registration(
      "export-sksl", "Print a runtime effect for Flutter", exportSkSL,
      [](DialectRegistry &registry) {
        registry.insert<ShaderDialect, SkSLDialect, syntax::SyntaxDialect>();
      });
}
