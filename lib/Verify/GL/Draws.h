//===- Draws.h - Draw one stage ---------------------------------*- C++ -*-===//
//
// Feeds a linked stage its seeded inputs, draws, and records its outputs.
//
//===----------------------------------------------------------------------===//

#ifndef SHADERDIALECT_LIB_VERIFY_GL_DRAWS_H
#define SHADERDIALECT_LIB_VERIFY_GL_DRAWS_H

#include "GL/Driver.h"
#include "GL/Ports.h"

namespace mlir::shader::verify::gl {

/// A program that shows some of a text's outputs. It takes several where a
/// driver cannot show all at once.
struct Pass {
  GLuint program = 0;
  std::vector<Port> inputs, outputs;
  /// The colours of a fragment stage are those of `probeText`.
  bool isProbe = false;
};

/// Draws or dispatches the current program, which is that of `pass` and has its
/// resources, and adds its records to `outputs`.
void draw(const Text &text, const Pass &pass, const Interface &original,
          const Inputs &inputs, Outputs &outputs);

} // namespace mlir::shader::verify::gl

#endif // SHADERDIALECT_LIB_VERIFY_GL_DRAWS_H
