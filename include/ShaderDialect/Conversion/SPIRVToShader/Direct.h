//===- Direct.h - From a SPIR-V binary to the shader dialect --------------===//

#ifndef SHADERDIALECT_CONVERSION_SPIRVTOSHADER_DIRECT_H
#define SHADERDIALECT_CONVERSION_SPIRVTOSHADER_DIRECT_H

#include "ShaderDialect/Decode/Decode.h"
#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/OwningOpRef.h"

namespace mlir::shader {

/// Gives what `importSPIRV` and `--convert-spirv-to-shader` would, without
/// making a `spirv` op or loading that dialect; or reports an error and gives
/// null. The result must be verified if `words` are not trusted.
OwningOpRef<ModuleOp>
translateSPIRVToShader(ArrayRef<uint32_t> words,
                       decoded::InstructionLocations &locations,
                       DecodedParts parts = DecodedParts::All);

} // namespace mlir::shader

#endif // SHADERDIALECT_CONVERSION_SPIRVTOSHADER_DIRECT_H
