//===- Registration.cpp - The --import-spirv translation ------------------===//

#include "ShaderDialect/Decode/Decode.h"
#include "ShaderDialect/Target/SPIRV/Import.h"
#include "mlir/Tools/mlir-translate/Translation.h"
#include "llvm/Support/SourceMgr.h"

using namespace mlir;

void shader::registerImportSPIRV() {
  static TranslateToMLIRRegistration registration(
      "import-spirv", "Read a SPIR-V binary or assembly",
      [](llvm::SourceMgr &sources,
         MLIRContext *context) -> OwningOpRef<Operation *> {
        const llvm::MemoryBuffer *file =
            sources.getMemoryBuffer(sources.getMainFileID());
        FailureOr<std::vector<uint32_t>> words =
            readSPIRV(file->getBuffer(), file->getBufferIdentifier(), context);
        if (failed(words))
          return nullptr;
        return importSPIRV(*words, context);
      });
}
