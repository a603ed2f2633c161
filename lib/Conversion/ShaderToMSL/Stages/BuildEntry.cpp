//===- BuildEntry.cpp - The entry function's parameters and attributes ----===//

#include "Lowering.h"
#include "ShaderDialect/Dialect/Shader/Describe.h"

namespace mlir::shader::msl {
#define GEN_PASS_DEF_BUILDENTRYPASS
#include "ShaderDialect/Conversion/ShaderToMSL/Passes.h.inc"
} // namespace mlir::shader::msl

using namespace mlir;
using namespace mlir::shader;
using namespace mlir::shader::msl;

static std::string getInterpolation(IOAttr io, bool isPerspective) {
  return std::string(io.has(IOFlags::Sample)     ? "sample_"
                     : io.has(IOFlags::Centroid) ? "centroid_"
                                                 : "center_") +
         (isPerspective ? "perspective" : "no_perspective");
}

static std::string getBuiltinAttribute(Lowering &lowering, IOAttr io,
                                       Space space) {
  ModelAttr model = lowering.getEntryPoint().getModel();
  Location loc = lowering.getEntryPoint().getLoc();
  Builtin builtin = *io.getBuiltin();
  std::string name = getBuiltinInfo(builtin).Metal;
  static constexpr std::pair<Builtin, StringLiteral> kOfQuads[] = {
      {Builtin::SubgroupLocalInvocationId, "thread_index_in_quadgroup"},
      {Builtin::SubgroupId, "quadgroup_index_in_threadgroup"},
      {Builtin::NumSubgroups, "quadgroups_per_threadgroup"}};
  for (auto [own, attribute] : kOfQuads)
    if (own == builtin && lowering.options.hasQuadsAsSubgroups())
      return attribute.str();
  if (builtin == Builtin::FragDepth)
    return name + (model.has(Mode::DepthGreater) ? "(greater)"
                   : model.has(Mode::DepthLess)  ? "(less)"
                                                 : "(any)");
  if (builtin == Builtin::BaryCoord || builtin == Builtin::BaryCoordNoPersp)
    return name + ", " + getInterpolation(io, builtin == Builtin::BaryCoord);
  if (builtin == Builtin::Position && io.has(IOFlags::Invariant)) {
    lowering.require(Feature::Invariance, loc);
    return name + ", invariant";
  }
  if (builtin == Builtin::SampleMask && space == Space::Input &&
      model.has(Mode::PostDepthCoverage)) {
    lowering.require(Feature::PostDepthCoverage, loc);
    return name + ", post_depth_coverage";
  }
  return name;
}

static std::string getVaryingAttribute(Type type, IOAttr io, bool isInput) {
  auto [builtin, number] = io.getPlace();
  std::string text = !builtin                           ? "user(locn"
                     : builtin == Builtin::ClipDistance ? "user(clip"
                                                        : "user(cull";
  text += llvm::utostr(number);
  if (io.getComponent())
    text += '_' + llvm::utostr(io.getComponent());
  text += ')';
  // Integers are always flat, and an interpolant's type says the rest.
  if (!isInput || !isFloatLike(type))
    return text;
  if (io.has(IOFlags::Flat | IOFlags::PerPrimitive))
    text += ", flat";
  else if (io.has(IOFlags::Sample | IOFlags::Centroid | IOFlags::NoPerspective))
    text += ", " + getInterpolation(io, !io.has(IOFlags::NoPerspective));
  return text;
}

Attribute msl::getStageAttribute(Lowering &lowering, Type type, IOAttr io,
                                 Space space) {
  MLIRContext *context = type.getContext();
  if (io.getBuiltin())
    return internString(context, getBuiltinAttribute(lowering, io, space));
  bool isInput = space == Space::Input;
  if (isInput == (lowering.getStage() == Stage::Fragment))
    return internString(context, getVaryingAttribute(type, io, isInput));
  if (io.getIndex())
    lowering.require(Feature::DualSource, lowering.getEntryPoint().getLoc());
  return SlotAttr::get(context, isInput ? SlotKind::Attribute : SlotKind::Color,
                       io.getLocation().value_or(0), {}, {}, {}, io.getIndex());
}

void msl::annotateMembers(Lowering &lowering, Operation *before,
                          StructType type, Space space) {
  ShaderBuilder b(before);
  SmallVector<Attribute, 16> attributes;
  for (const StructMember &member : type.getMembers())
    attributes.push_back(
        getStageAttribute(lowering, member.type, member.io, space));
  AnnotateOp::create(b, TypeAttr::get(type), b.getArrayAttr(attributes),
                     nullptr);
}

static void annotate(Lowering &lowering, Type interface, Space space) {
  FuncOp entry = lowering.getEntryFunction();
  auto type = dyn_cast<StructType>(interface);
  if (type && llvm::all_of(type.getMembers(), [](const StructMember &member) {
        return member.io;
      }))
    return annotateMembers(lowering, entry, type, space);
  lowering.refuse(entry.getLoc()) << "run --shader-globals-to-signature first";
}

/// Auxiliary buffers are placed after the others have their indices.
static void checkSlots(Lowering &lowering) {
  llvm::SmallDenseMap<std::pair<Attribute, uint64_t>, ArgumentOp, 8> owners;
  for (ArgumentOp argument : lowering.getModule().getOps<ArgumentOp>()) {
    SlotAttr slot = argument.getSlot();
    auto text = dyn_cast<StringAttr>(argument.getAttribute());
    if (text && text.empty())
      continue;
    auto [owner, isNew] = owners.try_emplace(
        {text, slot ? uint64_t(slot.getKind()) << 32 | slot.getIndex() : 0},
        argument);
    if (!isNew) {
      std::string place;
      llvm::raw_string_ostream os(place);
      printAnnotation(os, argument.getAttribute());
      lowering.refuse(argument.getLoc())
          << describe(argument) << " and " << describe(owner->second)
          << " both need " << place;
    } else if (slot && slot.getKind() == SlotKind::Buffer &&
               slot.getIndex() > 30) {
      lowering.refuse(argument.getLoc())
          << describe(argument) << " needs buffer index " << slot.getIndex()
          << ", but Metal's last is 30";
    }
  }
}

static void addParameters(Lowering &lowering) {
  FuncOp function = lowering.getEntryFunction();
  ShaderBuilder b(function);
  SmallVector<Attribute, 16> attributes;
  auto describe = [&](StringRef name, Attribute attribute) {
    attributes.push_back(b.getDictionaryAttr(
        {b.getNamedAttr(MSLDialect::kAttribute, attribute),
         b.getNamedAttr(ShaderDialect::kName, b.getStringAttr(name))}));
  };
  for (auto [index, type] : llvm::enumerate(function.getArgumentTypes())) {
    auto io = dyn_cast_or_null<IOAttr>(
        function.getParameterAttr(index, ShaderDialect::kIO));
    if (!io)
      annotate(lowering, type, Space::Input);
    describe(function.getArgumentName(index),
             io ? getStageAttribute(lowering, type, io, Space::Input)
                : b.getStringAttr("stage_in"));
  }

  AddressMap addresses = collectAddresses(lowering.getModule());
  for (ArgumentOp argument :
       llvm::make_early_inc_range(lowering.getModule().getOps<ArgumentOp>())) {
    Value parameter = function.getBody()->addArgument(
        PointerType::get(argument.getType(), argument.getSpace()),
        argument.getLoc());
    describe(argument.getSourceName(), argument.getAttributeAttr());
    for (AddressOfOp address : addresses[argument.getSymNameAttr()]) {
      if (function->isAncestor(address))
        replaceOp(address, parameter);
      else
        lowering.refuse(address.getLoc()) << "run --shader-hoist-globals first";
    }
    lowering.erase(argument);
  }
  function.syncArgumentTypes();
  function.setParameterAttrs(attributes);
}

static void requireVertexWrites(Lowering &lowering) {
  FuncOp function = lowering.getEntryFunction();
  for (auto [index, type] : llvm::enumerate(function.getArgumentTypes())) {
    auto pointer = dyn_cast<PointerType>(type);
    if (!pointer)
      continue;
    auto image = dyn_cast<ImageType>(stripArrays(pointer.getPointee()));
    if (image && image.has(ImageFlags::Storage) &&
        !image.has(ImageFlags::ReadOnly))
      lowering.require(Feature::VertexImageWrites, function.getLoc());
    else if (pointer.getSpace() == Space::Storage &&
             !function.getArgAttr(index, ShaderDialect::kReadOnly))
      lowering.require(Feature::VertexBufferWrites, function.getLoc());
  }
}

static void dropResult(FuncOp function) {
  for (ReturnOp exit : collectOps<ReturnOp>(function))
    exit.getValueMutable().clear();
  (void)function.eraseResult(0);
}

static StringRef getQualifier(ModelAttr model) {
  if (model.getStage() == Stage::Vertex)
    return "vertex";
  if (model.getStage() != Stage::Fragment)
    return "kernel";
  return model.has(Mode::EarlyFragmentTests) ||
                 model.has(Mode::PostDepthCoverage)
             ? "[[early_fragment_tests]] fragment"
             : "fragment";
}

namespace {
struct BuildEntry : LoweringPass<msl::impl::BuildEntryPassBase<BuildEntry>> {
  void runOn(Lowering &lowering) override {
    FuncOp function = lowering.getEntryFunction();
    checkSlots(lowering);
    addParameters(lowering);
    // Metal tracks hazards only for buffers that are not `const`.
    markReadOnlyParameters(lowering, {Space::Storage, Space::TaskPayload});
    for (Type result : function.getResultTypes()) {
      annotate(lowering, result, Space::Output);
    }
    if (lowering.getStage() == Stage::Vertex && function.getNumResults()) {
      if (lowering.getModule()->hasAttr(MSLDialect::kUnrasterized))
        dropResult(function);
      else
        requireVertexWrites(lowering);
    }
    if (!function->getDiscardableAttr(MSLDialect::kQualifier))
      setAttr(function, MSLDialect::kQualifier,
              internString(function.getContext(),
                           getQualifier(lowering.getEntryPoint().getModel())));
    lowering.eraseEntryPoint();
  }
};
} // namespace
