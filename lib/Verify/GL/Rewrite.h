//===- Rewrite.h - Make a GLSL text observable ------------------*- C++ -*-===//
//
// Most texts run as they are. These are the changes for values that no host can
// give a stage, or take from it.
//
//===----------------------------------------------------------------------===//

#ifndef SHADERDIALECT_LIB_VERIFY_GL_REWRITE_H
#define SHADERDIALECT_LIB_VERIFY_GL_REWRITE_H

#include "GL/Ports.h"
#include "ShaderDialect/Verify/Inputs.h"

namespace mlir::shader::verify::gl {

/// Of an evaluation stage: a uniform array with the place of each record, and
/// an output with the number of a vertex's record.
constexpr char placesName[] = "verifier_places",
               recordName[] = "verifier_record";

/// Defines the macros of the specialisation constants that `inputs` sets,
/// replaces the built-ins whose values are seeded, and works around llvmpipe in
/// ES 100.
std::string seedText(const Text &text, const Interface &original,
                     const Inputs &inputs);

/// Whether an attachment cannot show some output, or a discard.
bool needsProbe(const Text &text, llvm::ArrayRef<Port> outputs);
/// Returns a fragment stage whose colours are the bits of `outputs`, in turn.
/// ES 100 takes one, and gives it as floats.
std::string probeText(const Text &text, llvm::ArrayRef<Port> outputs);

/// Whether the text is ES 100 with one of the common extensions that Mesa
/// lacks: explicit levels in a fragment stage, and shadow samplers.
bool needsStandIns(const Text &text);
/// What a report says of such a text.
constexpr const char *standInCaveat =
    "the driver lacks its texture extensions, which had stand-ins";
/// Returns such a text as ES 100 that takes the same types but means less.
std::string standInForCheck(const Text &text);
/// Returns such a text as GLSL that means the same: for the desktop, if it
/// calls their functions.
std::string standInForRun(const Text &text);

} // namespace mlir::shader::verify::gl

#endif // SHADERDIALECT_LIB_VERIFY_GL_REWRITE_H
