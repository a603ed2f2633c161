//===- Lowering.h - What the MSL passes share -----------------------------===//

#ifndef SHADERDIALECT_LIB_CONVERSION_SHADERTOMSL_LOWERING_H
#define SHADERDIALECT_LIB_CONVERSION_SHADERTOMSL_LOWERING_H

#include "ShaderDialect/Conversion/ShaderToMSL/Passes.h"
#include "ShaderDialect/Conversion/ShaderToMSL/Patterns.h"
#include "ShaderDialect/Dialect/Shader/StageIO.h"
#include "ShaderDialect/Dialect/Shader/Transforms/PatternWalk.h"
#include "ShaderDialect/Dialect/Shader/Transforms/Utils.h"

namespace mlir::shader::msl {

/// The options of a module, for as long as its attribute stays.
struct OptionsAnalysis {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(OptionsAnalysis)

  explicit OptionsAnalysis(ModuleOp module)
      : module(module),
        stored(module->getDiscardableAttr(MSLDialect::kOptions)),
        options(Options::get(module)) {}
  bool isInvalidated(const AnalysisManager::PreservedAnalyses &preserved) const;

  ModuleOp module;
  Attribute stored;
  Options options;
};

/// Hands one `Lowering` on through a row of `LoweringPass`es.
struct LoweringAnalysis {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(LoweringAnalysis)

  LoweringAnalysis(ModuleOp module, AnalysisManager &analyses) {
    if (FailureOr<Program> program = Program::get(module); succeeded(program))
      lowering.emplace(
          std::move(*program),
          analyses.getAnalysis<OptionsAnalysis, ModuleOp>().options);
  }

  /// Empty, after an error, unless the module has one entry point.
  std::optional<Lowering> lowering;
};

inline bool OptionsAnalysis::isInvalidated(
    const AnalysisManager::PreservedAnalyses &preserved) const {
  return !preserved.isPreserved<LoweringAnalysis>() &&
         stored != module->getDiscardableAttr(MSLDialect::kOptions);
}

/// As `ProgramPass`, for a pass that needs Metal's options. It fails if it has
/// refused anything, and must add and erase symbols through the `Lowering`.
template <typename PassBase>
class LoweringPass : public PassBase {
  virtual void runOn(Lowering &lowering) = 0;

  void runOnOperation() final {
    auto &lowering = this->template getAnalysis<LoweringAnalysis>().lowering;
    if (lowering)
      runOn(*lowering);
    if (!lowering || lowering->hasRefused())
      return this->signalPassFailure();
    lowering->endPass();
    if (lowering->getEntryPoint())
      this->template markAnalysesPreserved<LoweringAnalysis>();
  }
};

/// A `LoweringPass` that applies the patterns of `populate`.
template <typename PassBase,
          void (*populate)(RewritePatternSet &, ModuleState<Lowering>)>
class LoweringPatternPass : public LoweringPass<PassBase> {
protected:
  void runOn(Lowering &lowering) override {
    walk.apply(lowering.getModule(), lowering, populate);
  }

private:
  PatternWalkWith<Lowering> walk;
};

inline SlotsAttr getSlots(Operation *resource) {
  return dyn_cast_or_null<SlotsAttr>(
      resource->getDiscardableAttr(MSLDialect::kSlots));
}

/// What is known of the adjacent stage. Each part of it may be null.
inline AdjacentAttr getAdjacent(Operation *module) {
  auto known = module->getAttrOfType<AdjacentAttr>(MSLDialect::kAdjacent);
  return known ? known : AdjacentAttr::get(module->getContext(), {}, {}, {});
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

/// What the resources have in common that stand for the same descriptors: a set
/// and a binding, or a heap.
using DescriptorPlace = std::pair<uint64_t, uint64_t>;
inline std::optional<DescriptorPlace> getDescriptorPlace(ResourceOp resource) {
  constexpr uint64_t kHeaps = 1ULL << 32;
  if (HeapViewAttr view = resource.getHeapAttr())
    return {{kHeaps, uint64_t(view.getHeap())}};
  if (!resource.getBinding())
    return std::nullopt;
  return {{resource.getSet().value_or(0), *resource.getBinding()}};
}

/// The number of descriptors in a resource of `type`; 0 if it is unsized.
uint32_t getDescriptorCount(Lowering &lowering, Type type, Location loc);

/// The buffer index of the argument buffer of `set`.
uint32_t getArgumentBufferIndex(Lowering &lowering, uint32_t set);

/// Appends Metal's arguments for the texel at `coordinate`.
void appendTexelAddress(Lowering &lowering, ShaderBuilder &b, ImageType image,
                        Value coordinate, SmallVectorImpl<Value> &arguments);

/// Lets the thread see its own writes to `texture`.
void fenceTexture(Lowering &lowering, ShaderBuilder &b, Value texture);

/// The Metal attribute of a stage input or output.
Attribute getStageAttribute(Lowering &lowering, Type type, IOAttr io,
                            Space space);
/// Gives each member of `type` its attribute, in an op that stands `before`.
void annotateMembers(Lowering &lowering, Operation *before, StructType type,
                     Space space);

inline bool isInterpolation(Operation *op) {
  auto intrinsic = dyn_cast<IntrinsicOp>(op);
  return intrinsic &&
         llvm::is_contained(intrinsic.getInfo().operands, Slot::Interpolant);
}

inline bool isUnsized(Type type) {
  auto array = dyn_cast<ArrayType>(type);
  return array && array.isRuntime();
}

/// Whether `image` may be written; a subpass input only says that it is.
inline bool isStorageImage(ImageType image) {
  return image && image.has(ImageFlags::Storage) &&
         image.getDim() != Dim::Subpass;
}

/// The bytes of a descriptor in an unsized array: a handle, and if it `isRich`,
/// a size.
constexpr uint32_t getDescriptorBytes(bool isRich) { return isRich ? 16 : 8; }

/// Whether `type` is or holds a matrix.
bool holdsMatrix(Type type);

/// Whether the atomics on `image` can go through a buffer over its texels.
bool canEmulateAtomics(ResourceOp image, ArrayRef<AddressOfOp> addresses);

// Parts of passes.
void checkFloats(Lowering &lowering, Operation *firstPrecise);
void layOutHeaps(Lowering &lowering, const AddressMap &addresses);
void lowerSpecConstants(Lowering &lowering);
void storeColumns(GlobalOp table, ArrayRef<AddressOfOp> addresses);
void lowerBuiltins(Lowering &lowering);
void nameInterface(ModuleOp module);

} // namespace mlir::shader::msl

#endif // SHADERDIALECT_LIB_CONVERSION_SHADERTOMSL_LOWERING_H
