//===- Options.h - What the SkSL pipeline can be asked for ----------------===//

#ifndef SHADERDIALECT_CONVERSION_SHADERTOSKSL_OPTIONS_H
#define SHADERDIALECT_CONVERSION_SHADERTOSKSL_OPTIONS_H

namespace mlir::shader::sksl {

struct Options {
  /// 100 or 300.
  unsigned version = 100;
  /// Unless 0, where a loop with no provable bound stops.
  unsigned maxLoopTrips = 0;
  bool inputsAsUniforms = false;
  /// Flutter can set only floats.
  bool intsAsFloats = false;
  /// Remark on the slow rewrites that are left.
  bool reportCosts = false;
  // The approximations.
  bool discardAsTransparent = false;
  bool ignoreMipLevels = false;
  bool ignoreFloatControls = false;

  bool operator==(const Options &) const = default;
};

} // namespace mlir::shader::sksl

#endif // SHADERDIALECT_CONVERSION_SHADERTOSKSL_OPTIONS_H
