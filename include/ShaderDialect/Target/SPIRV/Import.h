//===- Import.h - Reads SPIR-V into the spirv dialects --------------------===//

#ifndef SHADERDIALECT_TARGET_SPIRV_IMPORT_H
#define SHADERDIALECT_TARGET_SPIRV_IMPORT_H

#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/OwningOpRef.h"

#include <string>
#include <vector>

namespace mlir::shader {

/// Whether `bytes` start as a binary module of either byte order does.
bool isSPIRVBinary(StringRef bytes);
/// Whether `bytes` start, after comments, as SPIR-V assembly does.
bool isSPIRVAssembly(StringRef bytes);

/// The words of a file that holds a binary module or assembly. An error, at
/// `fileName`, says what other files seem to be.
FailureOr<std::vector<uint32_t>> readSPIRV(StringRef bytes, StringRef fileName,
                                           MLIRContext *context);

/// Which ops get a location. It costs more to make than the op itself.
enum class ImportLocations {
  All,
  /// Ops inside functions have an unknown one. Errors of the import itself are
  /// always located.
  ModuleLevel,
};

/// Builds a module of the `spirv` and `spirv_ext` dialects, which it loads, or
/// reports an error and gives null. It checks ids, operand counts, types and
/// dominance. Operand types are left to a verifier, of this level or the next:
/// `--convert-spirv-to-shader` can take the result unverified.
OwningOpRef<ModuleOp>
importSPIRV(ArrayRef<uint32_t> words, MLIRContext *context,
            ImportLocations locations = ImportLocations::All);

/// As `importSPIRV`, for reflection: entry functions are empty, and there are
/// no others. Whatever else the inputs, outputs and resources do not need is
/// left out if it cannot be read, though it is still reported.
OwningOpRef<ModuleOp> importSPIRVInterface(ArrayRef<uint32_t> words,
                                           MLIRContext *context);

/// Says where in `words` the op at `loc` came from, as in
/// `%23 = OpFAdd, instruction 57, in function "main"`; empty if not from there.
std::string describeLocation(Location loc, ArrayRef<uint32_t> words);

/// Registers `--import-spirv` with `mlir-translate`.
void registerImportSPIRV();

} // namespace mlir::shader

#endif // SHADERDIALECT_TARGET_SPIRV_IMPORT_H
