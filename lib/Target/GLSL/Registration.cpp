//===- Registration.cpp - The --export-glsl translation -------------------===//

#include "ShaderDialect/Dialect/GLSL/GLSLDialect.h"
#include "ShaderDialect/Dialect/Syntax/SyntaxOps.h"
#include "ShaderDialect/Target/GLSL/Export.h"
#include "mlir/Tools/mlir-translate/Translation.h"

using namespace mlir;

void shader::glsl::registerExport() {
  static TranslateFromMLIRRegistration registration(
      "export-glsl", "Print GLSL for OpenGL",
      [](ModuleOp module, raw_ostream &os) { return exportGLSL(module, os); },
      [](DialectRegistry &registry) {
        registry.insert<ShaderDialect, GLSLDialect, syntax::SyntaxDialect>();
      });
}
