//===- shader-translate.cpp - Imports and exports MLIR --------------------===//

#include "ShaderDialect/InitAll.h"
#include "mlir/Tools/mlir-translate/MlirTranslateMain.h"

int main(int argc, char **argv) {
  mlir::shader::registerAllTranslations();
  return llvm::failed(
      mlir::mlirTranslateMain(argc, argv, "ShaderDialect translation driver"));
}
