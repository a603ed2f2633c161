//===- Options.h - What the SkSL pipeline can be asked for ----------------===//

#ifndef SHADERDIALECT_CONVERSION_SHADERTOSKSL_OPTIONS_H
#define SHADERDIALECT_CONVERSION_SHADERTOSKSL_OPTIONS_H

namespace mlir::shader::sksl {

struct Options {
  /// 100 or 300.
  unsigned version = 100;
  /// Where a loop with no provable bound stops.
  unsigned maxLoopTrips = 99999;
  bool inputsAsUniforms = false;

  bool operator==(const Options &) const = default;
};

} // namespace mlir::shader::sksl

#endif // SHADERDIALECT_CONVERSION_SHADERTOSKSL_OPTIONS_H
