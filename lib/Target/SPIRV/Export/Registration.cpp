//===- Registration.cpp - The --export-spirv translation ------------------===//

#include "ShaderDialect/Dialect/Shader/ShaderTypes.h"
#include "ShaderDialect/Target/SPIRV/Export.h"
#include "mlir/Tools/mlir-translate/Translation.h"

using namespace mlir;

void shader::registerExportSPIRV() {
  static TranslateFromMLIRRegistration registration(
      "export-spirv", "Write a SPIR-V binary",
      [](ModuleOp module, raw_ostream &os) -> LogicalResult {
        FailureOr<std::vector<uint32_t>> words = exportSPIRV(module);
        if (failed(words))
          return failure();
        os << StringRef(reinterpret_cast<const char *>(words->data()),
                        words->size() * sizeof(uint32_t));
        return success();
      },
      [](DialectRegistry &registry) { registry.insert<ShaderDialect>(); });
}
