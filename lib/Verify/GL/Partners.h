//===- Partners.h - The stages around a GLSL text ---------------*- C++ -*-===//
//
// Writes the stages without which a text does not link. They give each of its
// inputs a value, through real varyings.
//
//===----------------------------------------------------------------------===//

#ifndef SHADERDIALECT_LIB_VERIFY_GL_PARTNERS_H
#define SHADERDIALECT_LIB_VERIFY_GL_PARTNERS_H

#include "GL/Text.h"

namespace mlir::shader::verify::gl {

struct StageText {
  spv::ExecutionModel stage;
  std::string text;
};

/// Before a fragment stage. The corners are (0, 0), (2, 0) and (0, 2), in sizes
/// of the target. Float port `i` is `planes[3 * i]`, plus the next two times
/// the corner's x and y; any other is `words[i]`.
constexpr char cornerName[] = "verifier_corner",
               planesName[] = "verifier_planes", wordsName[] = "verifier_words";

/// Before the other stages: a texture with a column for each port and a row for
/// each vertex or patch.
constexpr char rowsName[] = "verifier_rows";
constexpr unsigned rowsUnit = 95;

/// After a control stage: a buffer with four words for each port of each
/// control point.
constexpr unsigned recordsBinding = 47;

/// Returns the text's own stage, and then its partners. An evaluation stage
/// gets patches of `patchSize` vertices.
std::vector<StageText> addPartners(const Text &text, unsigned patchSize = 1);

/// Returns statements that set every tessellation level to 1.
std::string setLevelsToOne();

} // namespace mlir::shader::verify::gl

#endif // SHADERDIALECT_LIB_VERIFY_GL_PARTNERS_H
