//===- InitAll.cpp - Registration for the MLIR tools ----------------------===//

#include "ShaderDialect/InitAll.h"
#include "ShaderDialect/Dialect/Shader/ShaderTypes.h"
#include "ShaderDialect/Dialect/Shader/Transforms/Passes.h"
#include "ShaderDialect/Dialect/Syntax/Passes.h"
#include "ShaderDialect/Dialect/Syntax/SyntaxOps.h"

using namespace mlir;

void shader::registerAllDialects(DialectRegistry &registry) {
  registry.insert<ShaderDialect>();
  registry.insert<syntax::SyntaxDialect>();
}

void shader::registerAllPasses() {
  // One line for each folder of passes, and one for each pipeline.
  registerShaderTransformsPasses();
  syntax::registerSyntaxPasses();
}

void shader::registerAllTranslations() {}
