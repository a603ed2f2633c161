//===- Options.h - What the GLSL target can be asked for ------------------===//

#ifndef SHADERDIALECT_CONVERSION_SHADERTOGLSL_OPTIONS_H
#define SHADERDIALECT_CONVERSION_SHADERTOGLSL_OPTIONS_H

#include <cstdint>
#include <string>
#include <vector>

namespace mlir::shader::glsl {

struct Options {
  unsigned version = 450;
#define GLSL_FLAG(field, ...) bool field = false;
#include "ShaderDialect/Conversion/ShaderToGLSL/Options.def"
  bool flipVertY = false, fixupClipSpace = false;
  /// To require besides those that the shader needs.
  std::vector<std::string> extensions;
  /// Triples of a set, a binding and the index to give it.
  std::vector<uint32_t> indices;

  bool operator==(const Options &) const = default;
};

} // namespace mlir::shader::glsl

#endif // SHADERDIALECT_CONVERSION_SHADERTOGLSL_OPTIONS_H
