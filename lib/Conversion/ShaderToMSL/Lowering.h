//===- Lowering.h - What the MSL passes share -----------------------------===//

#ifndef SHADERDIALECT_LIB_CONVERSION_SHADERTOMSL_LOWERING_H
#define SHADERDIALECT_LIB_CONVERSION_SHADERTOMSL_LOWERING_H

#include "ShaderDialect/Conversion/ShaderToMSL/Passes.h"
#include "ShaderDialect/Dialect/MSL/MSLOps.h"
#include "ShaderDialect/Dialect/MSL/Options.h"
#include "ShaderDialect/Dialect/MSL/Places.h"
#include "ShaderDialect/Dialect/Shader/Transforms/Utils.h"

namespace mlir::shader::msl {

enum class Feature {
#define MSL_FEATURE(id, ...) id,
#include "ShaderDialect/Dialect/MSL/Features.def"
};

/// A program on its way to MSL.
class Lowering : public Program {
public:
  Lowering(Program program, const Options &options);

  /// Drops what a pass has learnt, so that the next does as it would alone.
  void endPass() {
    forgetExits();
    forgetHelpers();
    defaults.reset();
  }

  /// Whether the version asked for, or needed so far, has `feature`.
  bool targets(Feature feature) const;
  /// Raises the version for `feature`, or refuses if it was given as lower.
  /// The message offers `otherWay`, if there is one.
  void require(Feature feature, Location loc, StringRef otherWay = {});
  /// Reports an error. The pass goes on, to find more, and then fails.
  InFlightDiagnostic refuse(Location loc);
  bool hasRefused() const { return refused; }
  /// Refuses unless `result` is a success; whoever failed has said why.
  void check(LogicalResult result) { refused |= failed(result); }

  /// Calls `lower` on each op of the given types with a builder before it. If
  /// it returns a value, that replaces the op.
  template <typename... Ops, typename Fn>
  void rewrite(Fn lower) {
    forEachOpOf<Ops...>(getModule(), [&](Operation *op) {
      TypeSwitch<Operation *>(op).template Case<Ops...>([&](auto match) {
        ShaderBuilder builder(op);
        if (Value result = lower(builder, match))
          replaceOp(op, result);
      });
    });
  }

  bool isInArgumentBuffer(uint32_t set) const {
    constexpr uint32_t kMaxArgumentBuffers = 8;
    return options.argumentBuffers && set < kMaxArgumentBuffers &&
           !(options.discreteSets >> set & 1);
  }
  /// The entry of the binding map for this stage, else that for all, or null.
  const Binding *findBinding(uint32_t set, uint32_t number) const;

  /// The default of an integer specialisation constant; 0 if it is unknown.
  int64_t getDefault(FlatSymbolRefAttr constant);

  /// The interface variable of a builtin, or null.
  InterfaceOp findBuiltin(Builtin builtin, Space space);
  InterfaceOp createBuiltin(Builtin builtin, Space space, Type type);
  /// Reads a builtin input as `type`, declaring it if need be.
  Value readBuiltin(ShaderBuilder &b, Builtin builtin, Type type);

  /// Puts a private variable in the place of `variable`, under its symbol.
  /// `propagateTypes` must follow.
  GlobalOp makePrivate(InterfaceOp variable);

  /// Starts a computed specialisation constant at `b`, and moves `b` into it.
  SpecConstantOp createComputed(ShaderBuilder &b, const Twine &name, Type type);

  ArgumentOp createArgument(Operation *before, Space space, const Twine &name,
                            Type type, const Twine &attribute);
  /// The first element of a buffer of `uint`s that the host must supply.
  Value getAuxiliaryBuffer(ShaderBuilder &b, StringRef name, uint32_t index);

  const Options &options;

private:
  uint32_t version;
  bool refused = false;
  std::optional<DenseMap<StringAttr, int64_t>> defaults;
};

/// Hands one `Lowering` on through a row of `LoweringPass`es.
class LoweringAnalysis {
public:
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(LoweringAnalysis)

  explicit LoweringAnalysis(ModuleOp module)
      : module(module),
        stored(module->getDiscardableAttr(MSLDialect::kOptions)),
        options(Options::get(module)) {}

  /// Null, after an error, unless the module has one entry point.
  Lowering *get();
  /// After any other pass, only the options are kept, if they are unchanged.
  bool isInvalidated(const AnalysisManager::PreservedAnalyses &preserved);

private:
  ModuleOp module;
  Attribute stored;
  Options options;
  std::optional<Lowering> lowering;
};

/// As `ProgramPass`, for a pass that needs Metal's options. It fails if it has
/// refused anything, and must add and erase symbols through the `Lowering`.
template <typename PassBase>
class LoweringPass : public PassBase {
  virtual void runOn(Lowering &lowering) = 0;

  void runOnOperation() final {
    Lowering *lowering = this->template getAnalysis<LoweringAnalysis>().get();
    if (lowering)
      runOn(*lowering);
    if (!lowering || lowering->hasRefused())
      return this->signalPassFailure();
    lowering->endPass();
    if (lowering->getEntryPoint())
      this->template markAnalysesPreserved<LoweringAnalysis>();
  }
};

inline SlotsAttr getSlots(Operation *resource) {
  return dyn_cast_or_null<SlotsAttr>(
      resource->getDiscardableAttr(MSLDialect::kSlots));
}

inline Type getNamedType(Builder &b, StringRef spelling) {
  return syntax::NamedType::get(b.getContext(), spelling);
}
/// A constant of Metal's library, such as an enumerator.
inline Value getWord(ShaderBuilder &b, StringRef spelling) {
  return syntax::WordOp::create(b, getNamedType(b, "auto"), spelling);
}
/// A value of a library type, such as `level(x)`.
inline Value construct(ShaderBuilder &b, StringRef type, ValueRange arguments) {
  return syntax::call(b, type, getNamedType(b, type), arguments).getResult();
}
inline Value callPure(ShaderBuilder &b, StringRef name, Type result,
                      ValueRange arguments) {
  return syntax::call(b, name, result, arguments).getResult();
}

/// The number of descriptors in a resource of `type`; 0 if it is unsized.
uint32_t getDescriptorCount(Lowering &lowering, Type type, Location loc);

/// What an unsized array of resources holds for one `descriptor` in `space`.
StructType getDescriptorSlot(const Options &options, Type descriptor,
                             Space space);

/// The size in bytes of the buffer at `index`, outside any argument buffer.
Value getBufferSize(Lowering &lowering, ShaderBuilder &b, uint32_t index);

/// The buffer index of the argument buffer of `set`.
uint32_t getArgumentBufferIndex(Lowering &lowering, uint32_t set);

/// Appends Metal's arguments for the texel at `coordinate`.
void appendTexelAddress(Lowering &lowering, ShaderBuilder &b, ImageType image,
                        Value coordinate, SmallVectorImpl<Value> &arguments);

/// The Metal attribute of a stage input or output.
std::string getStageAttribute(Lowering &lowering, Type type, IOAttr io,
                              Space space);

/// Applies the options that change the position at `pointer`.
void adjustPosition(const Options &options, ShaderBuilder &b, Value pointer);

/// Makes `access` volatile if it is a load or a store.
void makeVolatile(Operation *access);

inline Value toUInt(ShaderBuilder &b, Value value) {
  return b.convert(value, b.getUIntType(getWidth(value.getType())));
}

/// The storage images that may hold the same texels as another: those that
/// share a binding, or are marked as aliased.
DenseSet<Operation *> findAliasedImages(ModuleOp module);

/// Whether `type` is or holds a matrix.
bool holdsMatrix(Type type);

/// Whether the atomics on `image` can go through a buffer over its texels.
bool canEmulateAtomics(ResourceOp image, ArrayRef<AddressOfOp> addresses);

/// The clip distance that removes a primitive just when the cull distance
/// `distance` would.
Value getClipForCull(ShaderBuilder &b, Value distance);

/// Metal clips by at most this many distances.
constexpr unsigned kMaxDistances = 8;

// Parts of passes.
void checkFloats(Lowering &lowering, Operation *firstPrecise);
void lowerSpecConstants(Lowering &lowering);
void retypeWorkgroupMemory(Lowering &lowering);
void storeColumns(GlobalOp table, ArrayRef<AddressOfOp> addresses);
void lowerBuiltins(Lowering &lowering);
void typeImagesByUse(Lowering &lowering);

} // namespace mlir::shader::msl

#endif // SHADERDIALECT_LIB_CONVERSION_SHADERTOMSL_LOWERING_H
