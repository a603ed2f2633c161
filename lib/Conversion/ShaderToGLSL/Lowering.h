//===- Lowering.h - What the GLSL passes share ----------------------------===//

#ifndef SHADERDIALECT_LIB_CONVERSION_SHADERTOGLSL_LOWERING_H
#define SHADERDIALECT_LIB_CONVERSION_SHADERTOGLSL_LOWERING_H

#include "ShaderDialect/Conversion/ShaderToGLSL/Passes.h"
#include "ShaderDialect/Dialect/GLSL/GLSLDialect.h"
#include "ShaderDialect/Dialect/Shader/Transforms/PatternWalk.h"
#include "ShaderDialect/Dialect/Shader/Transforms/ProgramPass.h"
#include "ShaderDialect/Dialect/Shader/Transforms/Refusals.h"
#include "ShaderDialect/Dialect/Shader/Transforms/Utils.h"
#include "ShaderDialect/Dialect/Syntax/Helpers.h"

namespace mlir::shader::glsl {

/// A program, and the version that it is lowered for.
class Lowering : public Program, public Refusals {
public:
  explicit Lowering(Program program)
      : Program(std::move(program)), version(Version::of(getModule())) {}

  /// Asks for the extension that has `feature`, if need be, or refuses with a
  /// message that ends in `advice`.
  void require(Feature feature, Location loc, StringRef advice = "");
  void addExtension(StringRef extension);
  /// Whether `require` would not refuse.
  bool canHave(Feature feature) const;
  /// Whether there is a storage buffer or image.
  bool hasStorage();

  Version version;

private:
  std::optional<bool> knownStorage;
};

/// As `ProgramPass`, for a pass that needs the version.
template <typename PassBase>
class LoweringPass : public ProgramPass<PassBase> {
public:
  using Base = LoweringPass;
  using ProgramPass<PassBase>::ProgramPass;

private:
  virtual void runOn(Lowering &lowering) = 0;

  LogicalResult run(Program &program) final {
    Lowering lowering(std::move(program));
    runOn(lowering);
    return failure(lowering.hasRefused());
  }
};

inline void mark(Operation *op, StringRef attribute) {
  setAttr(op, attribute, UnitAttr::get(op->getContext()));
}

/// Whether a case of `op`, taken as signed, is further than `limit` from 0.
bool hasCaseBeyond(SwitchOp op, int64_t limit);

} // namespace mlir::shader::glsl

#endif // SHADERDIALECT_LIB_CONVERSION_SHADERTOGLSL_LOWERING_H
