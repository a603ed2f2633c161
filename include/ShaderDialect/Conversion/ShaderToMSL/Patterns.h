//===- Patterns.h - Ops as calls of Metal's library -----------------------===//

#ifndef SHADERDIALECT_CONVERSION_SHADERTOMSL_PATTERNS_H
#define SHADERDIALECT_CONVERSION_SHADERTOMSL_PATTERNS_H

#include "ShaderDialect/Dialect/MSL/MSLOps.h"
#include "ShaderDialect/Dialect/MSL/Options.h"
#include "ShaderDialect/Dialect/Shader/Patterns.h"
#include "ShaderDialect/Dialect/Shader/Transforms/Program.h"
#include "ShaderDialect/Dialect/Shader/Transforms/Refusals.h"

namespace mlir::shader::msl {

enum class Feature {
#define MSL_FEATURE(id, ...) id,
#include "ShaderDialect/Dialect/MSL/Features.def"
};

uint32_t getFirstVersion(Feature feature, const Settings &options);

/// A program on its way to MSL.
class Lowering : public Program, public Refusals {
public:
  Lowering(Program program, const Options &options);

  /// Marks the module as lowered, writes the version to it, and drops what a
  /// pass has learnt, so that the next does as it would alone.
  void endPass();

  /// Whether the version asked for, or needed so far, has `feature`.
  bool targets(Feature feature) const;
  /// Raises the version for `feature`, or refuses if it was given as lower.
  /// The message offers `otherWay`, if there is one.
  void require(Feature feature, Location loc, StringRef otherWay = {});
  bool isInArgumentBuffer(uint32_t set) const {
    constexpr uint32_t kMaxArgumentBuffers = 8;
    return options.argumentBuffers && set < kMaxArgumentBuffers &&
           !(options.discreteSets >> set & 1);
  }
  /// The entry of the binding map for this stage, else that for all, or null.
  const Binding *findBinding(uint32_t set, uint32_t number) const;

  /// What the options say of `resource` besides its indices.
  const Descriptor &getDescriptor(ResourceOp resource) const;

  /// The default of an integer specialisation constant; 0 if it is unknown.
  int64_t getDefault(FlatSymbolRefAttr constant);

  /// Starts a computed specialisation constant at `b`, and moves `b` into it.
  SpecConstantOp createComputed(ShaderBuilder &b, const Twine &name, Type type);

  /// `annotation` is a slot or text.
  ArgumentOp createArgument(Operation *before, Space space, const Twine &name,
                            Type type, Attribute annotation);
  /// A builtin argument that no builtin of the shader dialect stands for.
  ArgumentOp createArgument(Space space, const Twine &name, Type type,
                            StringRef text) {
    return createArgument(getEntryPoint(), space, name, type,
                          internString(type.getContext(), text));
  }
  /// Puts an argument in the place of `variable`, under its symbol.
  template <typename Op>
  ArgumentOp replaceByArgument(Op variable, Space space, Type type,
                               Attribute annotation) {
    ShaderBuilder b(variable);
    auto argument = ArgumentOp::create(b, space, variable.getSymNameAttr(),
                                       TypeAttr::get(type), annotation,
                                       variable.getDebugNameAttr());
    erase(variable);
    return adopt(argument);
  }
  /// Declares the buffer of `role`, of `element`s; nothing for a null type.
  ArgumentOp createBuffer(Role role, Type element,
                          Space space = Space::Storage);
  /// The address of a table of `uint`s that the host must supply.
  Value getTable(ShaderBuilder &b, Role role);
  ArgumentOp declareTable(ShaderBuilder &b, Role role);
  Value readTable(ShaderBuilder &b, Role role, unsigned index) {
    return b.load(b.part(getTable(b, role), index));
  }

  const Options &options;

private:
  uint32_t version, storedVersion = 0;
  /// The entries of the binding map that apply, by set and binding.
  DenseMap<std::pair<uint64_t, uint64_t>, const Binding *> bindings;
  /// The symbols of the tables that have been asked for.
  llvm::SmallDenseMap<Role, FlatSymbolRefAttr> tables;
  bool isMarked = false;
  std::optional<DenseMap<StringAttr, int64_t>> defaults;
};

// The patterns of the passes of these names. Each needs what its pass does.
// Where Metal lacks something they report it through the `Lowering`, and the
// module is then of no further use.
void populateAtomicPatterns(RewritePatternSet &, ModuleState<Lowering>);
void populateCubeGradientPatterns(RewritePatternSet &, ModuleState<Lowering>);
void populateDerivativePatterns(RewritePatternSet &, ModuleState<Lowering>);
void populateImagePatterns(RewritePatternSet &, ModuleState<Lowering>);
void populateMathPatterns(RewritePatternSet &, ModuleState<Lowering>);
void populateMatrixPatterns(RewritePatternSet &, ModuleState<Lowering>);
void populatePinningPatterns(RewritePatternSet &, ModuleState<Lowering>);
void populateRayQueryPatterns(RewritePatternSet &, ModuleState<Lowering>);
void populateSubgroupPatterns(RewritePatternSet &, ModuleState<Lowering>);

} // namespace mlir::shader::msl

#endif // SHADERDIALECT_CONVERSION_SHADERTOMSL_PATTERNS_H
