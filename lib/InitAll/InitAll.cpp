//===- InitAll.cpp - Registration for the MLIR tools ----------------------===//

#include "ShaderDialect/InitAll.h"
#include "ShaderDialect/Conversion/SPIRVToShader/Passes.h"
#include "ShaderDialect/Conversion/ShaderToFlutter/Passes.h"
#include "ShaderDialect/Conversion/ShaderToGLSL/Passes.h"
#include "ShaderDialect/Conversion/ShaderToMSL/Passes.h"
#include "ShaderDialect/Conversion/ShaderToSPIRV/Passes.h"
#include "ShaderDialect/Conversion/ShaderToSkSL/Passes.h"
#include "ShaderDialect/Dialect/GLSL/GLSLDialect.h"
#include "ShaderDialect/Dialect/MSL/MSLOps.h"
#include "ShaderDialect/Dialect/Shader/ShaderTypes.h"
#include "ShaderDialect/Dialect/Shader/Transforms/Passes.h"
#include "ShaderDialect/Dialect/SkSL/SkSLOps.h"
#include "ShaderDialect/Dialect/Syntax/Passes.h"
#include "ShaderDialect/Dialect/Syntax/SyntaxOps.h"
#include "ShaderDialect/Target/GLSL/Export.h"
#include "ShaderDialect/Target/MSL/Export.h"
#include "ShaderDialect/Target/SPIRV/Export.h"
#include "ShaderDialect/Target/SPIRV/Import.h"
#include "ShaderDialect/Target/SkSL/Export.h"
#include "mlir/Transforms/Passes.h"

using namespace mlir;

void shader::registerAllDialects(DialectRegistry &registry) {
  registerSPIRVDialects(registry);
  registry.insert<glsl::GLSLDialect>();
  registry.insert<msl::MSLDialect>();
  registry.insert<ShaderDialect>();
  registry.insert<sksl::SkSLDialect>();
  registry.insert<syntax::SyntaxDialect>();
}

void shader::registerAllPasses() {
  registerCanonicalizerPass();
  registerCSEPass();
  // One line for each folder of passes, and one for each pipeline.
  flutter::registerShaderToFlutterPasses();
  glsl::registerPipeline();
  glsl::registerShaderToGLSLPasses();
  msl::registerPipeline();
  msl::registerShaderToMSLPasses();
  registerShaderTransformsPasses();
  registerSPIRVToShaderPasses();
  registerShaderToSPIRV();
  sksl::registerPipeline();
  sksl::registerShaderToSkSLPasses();
  syntax::registerSyntaxPasses();
}

void shader::registerAllTranslations() {
  // One line for each importer and exporter.
  glsl::registerExport();
  msl::registerExportMSL();
  registerImportSPIRV();
  registerExportSPIRV();
  sksl::registerExport();
}
