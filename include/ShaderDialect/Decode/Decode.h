//===- Decode.h - Reads and checks SPIR-V ---------------------------------===//

#ifndef SHADERDIALECT_DECODE_DECODE_H
#define SHADERDIALECT_DECODE_DECODE_H

#include "ShaderDialect/Decode/DecodedSPIRV.h"

#include <string>
#include <vector>

namespace mlir::shader {

/// Whether `bytes` start as a binary module of either byte order does.
bool isSPIRVBinary(StringRef bytes);
/// `text` without the comments that it opens with.
StringRef skipAssemblyComments(StringRef text);
/// Whether `bytes` start, after comments, as SPIR-V assembly does.
bool isSPIRVAssembly(StringRef bytes);

/// The words of a file that holds a binary module or assembly. An error, at
/// `fileName`, says what other files seem to be.
FailureOr<std::vector<uint32_t>> readSPIRV(StringRef bytes, StringRef fileName,
                                           MLIRContext *context);

/// Likewise for a binary alone, which needs no SPIRV-Tools.
FailureOr<std::vector<uint32_t>>
readSPIRVBinary(StringRef bytes, StringRef fileName, MLIRContext *context);

enum class DecodedParts {
  All,
  /// For reflection: entry functions are empty, and there are no others.
  /// Whatever else the inputs, outputs and resources do not need is left out if
  /// it cannot be read, though it is still reported.
  Interface,
};

/// Hands the module in `words` to `consumer`, or reports an error. It checks
/// ids, operand counts, types and dominance, and leaves operand types to a
/// verifier.
LogicalResult decodeSPIRV(ArrayRef<uint32_t> words, decoded::Consumer &consumer,
                          decoded::InstructionLocations &locations,
                          DecodedParts parts = DecodedParts::All);

/// Says where in `words` the op at `loc` came from, as in
/// `%23 = OpFAdd, instruction 57, in function "main"`; empty if not from there.
std::string describeLocation(Location loc, ArrayRef<uint32_t> words);

} // namespace mlir::shader

#endif // SHADERDIALECT_DECODE_DECODE_H
