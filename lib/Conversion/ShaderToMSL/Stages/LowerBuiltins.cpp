//===- LowerBuiltins.cpp - Fit builtins to Metal's ------------------------===//
//
// A builtin that Metal lacks, or has in another type, becomes a private
// variable that the entry function's prologue sets or its epilogue reads.
//
//===----------------------------------------------------------------------===//

#include "Distances.h"

using namespace mlir;
using namespace mlir::shader;
using namespace mlir::shader::msl;

namespace {
class BuiltinLowering {
public:
  explicit BuiltinLowering(Lowering &lowering)
      : lowering(lowering), model(lowering.getEntryPoint().getModel()),
        context(model.getContext()) {}
  void run();

private:
  SmallVector<InterfaceOp> getBuiltins(Space space);
  ArrayRef<AddressOfOp> getAddresses(InterfaceOp variable);
  GlobalOp makePrivate(InterfaceOp variable);
  /// Lets `compute` stand for each read of an input.
  void replaceInput(InterfaceOp variable,
                    function_ref<Value(ShaderBuilder &)> compute);
  Value getSamplePosition(ShaderBuilder &b);
  Value getSubgroupMask(ShaderBuilder &b, Builtin builtin);
  bool runsPerSample();
  void computeInput(InterfaceOp variable, Builtin builtin);
  void retypeInput(InterfaceOp variable, Builtin builtin);
  InterfaceOp createDistance(InterfaceOp like, Builtin builtin, unsigned index);
  void lowerDistances(InterfaceOp variable, Builtin builtin);
  void writeClipDistances();
  void lowerOutput(InterfaceOp variable, Builtin builtin);
  void requireFeature(InterfaceOp variable, Builtin builtin);

  Lowering &lowering;
  ModelAttr model;
  MLIRContext *context;
  std::optional<AddressMap> addresses;
  /// Where the stage leaves these outputs.
  GlobalOp clipDistances, cullDistances;
  bool changedTypes = false;
};
} // namespace

static Builtin getBuiltin(InterfaceOp variable) {
  return *variable.getIoAttr().getBuiltin();
}

SmallVector<InterfaceOp> BuiltinLowering::getBuiltins(Space space) {
  SmallVector<InterfaceOp> variables;
  for (InterfaceOp variable : lowering.getModule().getOps<InterfaceOp>())
    if (variable.getSpace() == space && variable.getIoAttr().getBuiltin())
      variables.push_back(variable);
  return variables;
}

ArrayRef<AddressOfOp> BuiltinLowering::getAddresses(InterfaceOp variable) {
  if (!addresses)
    addresses = collectAddresses(lowering.getModule());
  return (*addresses)[variable.getSymNameAttr()];
}

GlobalOp BuiltinLowering::makePrivate(InterfaceOp variable) {
  changedTypes = true;
  return lowering.makePrivate(variable);
}

void BuiltinLowering::replaceInput(
    InterfaceOp variable, function_ref<Value(ShaderBuilder &)> compute) {
  SmallVector<AddressOfOp> uses(getAddresses(variable));
  GlobalOp copy = makePrivate(variable);
  bool isOnlyLoaded = llvm::all_of(uses, [](AddressOfOp address) {
    return llvm::all_of(address->getUsers(), llvm::IsaPred<LoadOp>);
  });
  if (isOnlyLoaded) {
    for (AddressOfOp address : uses) {
      for (Operation *load : llvm::make_early_inc_range(address->getUsers())) {
        ShaderBuilder b(load);
        replaceOp(load, b.convert(compute(b), copy.getType()));
      }
      address.erase();
    }
    lowering.erase(copy);
  } else {
    ShaderBuilder b = lowering.getPrologue();
    Value value = b.convert(compute(b), copy.getType());
    b.store(b.address(copy), value);
  }
  addresses.reset();
}

Value BuiltinLowering::getSamplePosition(ShaderBuilder &b) {
  return callPure(b, "get_sample_position", VectorType::get(2, b.getF32Type()),
                  lowering.readBuiltin(b, Builtin::SampleId));
}

Value BuiltinLowering::getSubgroupMask(ShaderBuilder &b, Builtin builtin) {
  using enum Builtin;
  Value lane = lowering.readBuiltin(b, SubgroupLocalInvocationId),
        next = b.add(lane, b.u32(1));
  Value first = builtin == SubgroupLeMask || builtin == SubgroupLtMask
                    ? b.u32(0)
                : builtin == SubgroupGtMask ? next
                                            : lane;
  Value end = builtin == SubgroupLtMask ? lane
              : builtin == SubgroupLeMask || builtin == SubgroupEqMask
                  ? next
                  : lowering.readBuiltin(b, SubgroupSize);
  // Word by word, since below MSL 2.3 no function takes 64 bits.
  Value zero = b.u32(0), wordSize = b.u32(32);
  auto getBits = [&](Value from, Value to) {
    return b.intrinsic(Intrinsic::BitFieldInsert,
                       {zero, b.u32(~0u), from, b.sub(to, from)});
  };
  Value lowFirst = b.intrinsic(Intrinsic::Min, {first, wordSize});
  Value lowEnd = b.intrinsic(Intrinsic::Min, {end, wordSize});
  Value low = getBits(lowFirst, lowEnd), highFirst = b.sub(first, lowFirst);
  return b.construct(b.getUIntType(4),
                     {low, getBits(highFirst, b.sub(end, lowEnd)), zero, zero});
}

bool BuiltinLowering::runsPerSample() {
  return llvm::any_of(lowering.getModule().getOps<InterfaceOp>(),
                      [](InterfaceOp variable) {
                        IOAttr io = variable.getIoAttr();
                        return variable.getSpace() == Space::Input &&
                               (io.has(IOFlags::Sample) ||
                                io.getBuiltin() == Builtin::SampleId ||
                                io.getBuiltin() == Builtin::SamplePosition);
                      });
}

void BuiltinLowering::computeInput(InterfaceOp variable, Builtin builtin) {
  Type type = variable.getType();
  std::string name = variable.getSourceName().str();
  // Declares Metal's own builtin once the original has made way.
  InterfaceOp native;
  auto readNative = [&](ShaderBuilder &b, Type nativeType) {
    if (!native) {
      native = lowering.createBuiltin(builtin, Space::Input, nativeType);
      native.setDebugName(name);
    }
    return b.load(b.address(native));
  };
  switch (builtin) {
  case Builtin::ClipDistance:
  case Builtin::CullDistance:
    return lowerDistances(variable, builtin);
  case Builtin::DeviceIndex:
  case Builtin::ViewIndex:
  // Without a rate map, Metal shades each pixel: rate 0.
  case Builtin::ShadingRate:
    return replaceInput(variable,
                        [&](ShaderBuilder &b) { return b.zero(type); });
  case Builtin::DrawIndex:
    return replaceInput(variable, [&](ShaderBuilder &b) {
      return lowering.readTable(b, Role::DrawIndex, 0);
    });
  case Builtin::HelperInvocation:
    return replaceInput(variable, [&](ShaderBuilder &b) {
      return b.intrinsic(Intrinsic::IsHelper, {}, type);
    });
  case Builtin::SamplePosition:
    return replaceInput(variable,
                        [&](ShaderBuilder &b) { return getSamplePosition(b); });
  case Builtin::SubgroupEqMask:
  case Builtin::SubgroupGeMask:
  case Builtin::SubgroupGtMask:
  case Builtin::SubgroupLeMask:
  case Builtin::SubgroupLtMask:
    return replaceInput(variable, [&](ShaderBuilder &b) {
      return getSubgroupMask(b, builtin);
    });
  case Builtin::SampleMask: {
    // Under sample shading, Metal's mask still covers the whole fragment.
    bool isPerSample = runsPerSample();
    return replaceInput(variable, [&](ShaderBuilder &b) {
      Value mask = readNative(b, b.getUIntType());
      if (isPerSample)
        mask = b.bitAnd(
            mask, b.shl(b.u32(1), lowering.readBuiltin(b, Builtin::SampleId)));
      SmallVector<Value, 1> words(std::max(getPartCount(type), 1u),
                                  b.zero(stripArrays(type)));
      words[0] = b.convert(mask, stripArrays(type));
      return isa<ArrayType>(type) ? b.construct(type, words) : words[0];
    });
  }
  case Builtin::FragCoord:
    if (model.has(Mode::OriginLowerLeft) || model.has(Mode::PixelCenterInteger))
      lowering.refuse(variable.getLoc())
          << "Metal's fragment coordinates start at the upper left, with pixel "
             "centres at one half";
    if (!runsPerSample())
      return;
    // Metal's position stays at the pixel's centre.
    return replaceInput(variable, [&](ShaderBuilder &b) {
      Value centre = readNative(b, type);
      Value shift = b.sub(getSamplePosition(b), b.real(b.getF32Type(), 0.5));
      return b.construct(
          type, {b.add(b.slice(centre, 0, 2), shift), b.slice(centre, 2, 2)});
    });
  default:
    return;
  }
}

void BuiltinLowering::requireFeature(InterfaceOp variable, Builtin builtin) {
  static constexpr std::pair<Builtin, Feature> kFeatures[] = {
      {Builtin::Layer, Feature::Layer},
      {Builtin::ViewportIndex, Feature::ViewportIndex},
      {Builtin::PrimitiveId, Feature::PrimitiveId},
      {Builtin::BaryCoord, Feature::Barycentrics},
      {Builtin::BaryCoordNoPersp, Feature::Barycentrics},
      {Builtin::FragStencilRef, Feature::StencilExport},
      {Builtin::SubgroupSize, Feature::Subgroups},
      {Builtin::SubgroupLocalInvocationId, Feature::Subgroups},
      {Builtin::SubgroupId, Feature::Subgroups},
      {Builtin::NumSubgroups, Feature::Subgroups}};
  for (auto [needs, feature] : kFeatures) {
    if (needs != builtin)
      continue;
    lowering.require(feature, variable.getLoc());
    if (feature == Feature::Subgroups && lowering.getStage() == Stage::Fragment)
      lowering.require(Feature::FragmentSubgroups, variable.getLoc());
    if (feature == Feature::Subgroups && lowering.getStage() == Stage::Vertex)
      lowering.refuse(variable.getLoc())
          << "Metal tells a vertex function nothing about its subgroup";
  }
  if ((builtin == Builtin::BaryCoord || builtin == Builtin::BaryCoordNoPersp) &&
      variable.getIoAttr().has(IOFlags::Centroid | IOFlags::Sample))
    lowering.refuse(variable.getLoc())
        << "Metal has barycentric coordinates only at the pixel's centre";
  if (!*getBuiltinInfo(builtin).Metal)
    lowering.refuse(variable.getLoc())
        << "Metal has no " << stringifyBuiltin(builtin) << " builtin, which '"
        << variable.getSourceName() << "' is";
}

/// Metal's integer builtins are unsigned, and each is declared once.
void BuiltinLowering::retypeInput(InterfaceOp variable, Builtin builtin) {
  requireFeature(variable, builtin);
  Type type = variable.getType();
  if (isSignedLike(type))
    type = withSign(type, false);
  InterfaceOp native = lowering.findBuiltin(builtin, Space::Input);
  if (native == variable) {
    if (type == variable.getType())
      return;
    native = lowering.createVariable<InterfaceOp>(
        variable, Space::Input, variable.getSourceName(), type);
    native.setIoAttr(variable.getIoAttr());
  }
  replaceInput(variable,
               [&](ShaderBuilder &b) { return b.load(b.address(native)); });
}

InterfaceOp BuiltinLowering::createDistance(InterfaceOp like, Builtin builtin,
                                            unsigned index) {
  auto varying = lowering.createVariable<InterfaceOp>(
      like, like.getSpace(),
      (builtin == Builtin::ClipDistance ? "gl_ClipDistance_"
                                        : "gl_CullDistance_") +
          Twine(index),
      Float32Type::get(context));
  varying.setIoAttr(IOAttr::get(context, IOPlace{builtin, index}));
  return varying;
}

void BuiltinLowering::lowerDistances(InterfaceOp variable, Builtin builtin) {
  unsigned count = getPartCount(variable.getType());
  if (!count || count > kMaxDistances) {
    lowering.refuse(variable.getLoc()) << "expected one to eight distances in '"
                                       << variable.getSourceName() << "'";
    return;
  }
  bool isInput = variable.getSpace() == Space::Input;
  bool isClip = builtin == Builtin::ClipDistance;
  // The variables that each distance is copied from or to.
  SmallVector<InterfaceOp> varyings;
  if (isInput || hasDistanceVaryings(lowering, builtin))
    for (unsigned index : llvm::seq(count))
      varyings.push_back(createDistance(variable, builtin, index));
  GlobalOp copy = makePrivate(variable);
  ShaderBuilder b = isInput ? lowering.getPrologue() : lowering.getEpilogue();
  Value distances = b.address(copy);
  for (auto [index, varying] : llvm::enumerate(varyings)) {
    Value inner = b.part(distances, index), outer = b.address(varying);
    b.store(isInput ? inner : outer, b.load(isInput ? outer : inner));
  }
  if (!isInput)
    (isClip ? clipDistances : cullDistances) = copy;
}

/// Gives Metal the clip distances, and then the cull distances, to clip by.
void BuiltinLowering::writeClipDistances() {
  if (!clipDistances && !cullDistances)
    return;
  ShaderBuilder b = lowering.getEpilogue();
  SmallVector<Value, kMaxDistances> values;
  for (auto [builtin, distances] :
       {std::pair(Builtin::ClipDistance, clipDistances),
        std::pair(Builtin::CullDistance, cullDistances)})
    for (unsigned index :
         llvm::seq(distances ? getPartCount(distances.getType()) : 0))
      values.push_back(
          getClipping(b, builtin, b.load(b.part(b.address(distances), index))));
  Location loc = (cullDistances ? cullDistances : clipDistances).getLoc();
  InterfaceOp native =
      lowering.createBuiltin(Builtin::ClipDistance, Space::Output,
                             getClippingType(lowering, loc, values.size()));
  if (clipDistances)
    native.setDebugName(clipDistances.getSourceName());
  for (auto [index, value] : llvm::enumerate(values))
    b.store(b.part(b.address(native), index), value);
}

void BuiltinLowering::lowerOutput(InterfaceOp variable, Builtin builtin) {
  bool isUnused = builtin != Builtin::Position &&
                  !variable.getInitializerAttr() &&
                  getAddresses(variable).empty();
  // Early tests have already written the depth and stencil.
  bool isIgnored =
      model.has(Mode::EarlyFragmentTests) &&
      (builtin == Builtin::FragDepth || builtin == Builtin::FragStencilRef);
  if (isUnused || isIgnored) {
    makePrivate(variable);
    return;
  }
  if (builtin == Builtin::ClipDistance || builtin == Builtin::CullDistance)
    return lowerDistances(variable, builtin);
  requireFeature(variable, builtin);
  if (lowering.findBuiltin(builtin, Space::Output) != variable)
    lowering.refuse(variable.getLoc())
        << "two outputs are the " << stringifyBuiltin(builtin) << " builtin";
  Type type = variable.getType();
  if (!isSignedLike(type) && !isa<ArrayType>(type))
    return;
  GlobalOp copy = makePrivate(variable);
  ShaderBuilder b = lowering.getEpilogue();
  InterfaceOp native =
      lowering.createBuiltin(builtin, Space::Output, b.getUIntType());
  native.setDebugName(copy.getSourceName());
  Value source = b.address(copy);
  Value value = b.load(isa<ArrayType>(type) ? b.part(source, 0) : source);
  b.store(b.address(native), b.convert(value, b.getUIntType()));
}

void BuiltinLowering::run() {
  // Each costs a walk over the module, and a stage needs a few dozen at most.
  constexpr size_t kMaxBuiltins = 128;
  if (size_t count = getBuiltins(Space::Input).size(); count > kMaxBuiltins) {
    lowering.refuse(lowering.getEntryFunction().getLoc())
        << "the stage has " << count
        << " builtin inputs, which is over the limit of " << kMaxBuiltins;
    return;
  }
  for (InterfaceOp variable : getBuiltins(Space::Input))
    computeInput(variable, getBuiltin(variable));
  // Masks have read the size by now.
  uint32_t size = lowering.options.hasQuadsAsSubgroups()
                      ? 4
                      : lowering.options.fixedSubgroupSize;
  for (InterfaceOp variable : getBuiltins(Space::Input))
    if (size && getBuiltin(variable) == Builtin::SubgroupSize)
      replaceInput(variable, [&](ShaderBuilder &b) { return b.u32(size); });
  for (InterfaceOp variable : getBuiltins(Space::Input))
    retypeInput(variable, getBuiltin(variable));
  for (InterfaceOp variable : getBuiltins(Space::Output))
    lowerOutput(variable, getBuiltin(variable));
  writeClipDistances();
  if (changedTypes)
    lowering.check(propagateTypes(lowering));
}

void msl::lowerBuiltins(Lowering &lowering) { BuiltinLowering(lowering).run(); }
