//===- LowerInterface.cpp - Inputs and outputs by GLSL's rules ------------===//

#include "Lowering.h"
#include "ShaderDialect/Dialect/Shader/StageIO.h"
#include "ShaderDialect/Dialect/Shader/Transforms/Accesses.h"

namespace mlir::shader::glsl {
#define GEN_PASS_DEF_LOWERINTERFACEPASS
#include "ShaderDialect/Conversion/ShaderToGLSL/Passes.h.inc"
} // namespace mlir::shader::glsl

using namespace mlir;
using namespace mlir::shader;
using namespace mlir::shader::glsl;

constexpr IOFlags kInterpolation = IOFlags::Flat | IOFlags::NoPerspective |
                                   IOFlags::Centroid | IOFlags::Sample;

static bool pointsToNonArray(Value pointer) {
  return !isa<ArrayType>(getPointee(pointer));
}

/// Changes the type of `variable` to one of the same shape, or to a block with
/// that as its member.
static void retype(InterfaceOp variable, Type type,
                   ArrayRef<AddressOfOp> addresses) {
  SmallVector<Operation *> accesses =
      splitAccesses(addresses, pointsToNonArray, /*unrolls=*/true);
  variable.setType(type);
  for (Operation *access : accesses) {
    ShaderBuilder b(access);
    auto enter = [&](Value pointer) {
      return isa<StructType>(getPointee(pointer)) ? b.part(pointer, 0)
                                                  : pointer;
    };
    Value pointer = enter(b.address(variable));
    for (Operation *step : getAccessPath(access->getOperand(0)))
      pointer = enter(repeatAccess(b, step, pointer));
    redirectAccess(access, pointer);
  }
  eraseUnusedPointers(addresses);
}

//===----------------------------------------------------------------------===//
// Builtins
//===----------------------------------------------------------------------===//

/// Lets each builtin that is read have Vulkan's meaning.
static void computeBuiltins(Lowering &lowering) {
  using enum Builtin;
  SmallVector<InterfaceOp, 2> variables;
  for (InterfaceOp variable : lowering.getModule().getOps<InterfaceOp>())
    if (std::optional<Builtin> builtin = variable.getIoAttr().getBuiltin();
        builtin &&
        llvm::is_contained(
            {InstanceIndex, BaseVertex, BaseInstance, DeviceIndex}, *builtin))
      variables.push_back(variable);
  if (variables.empty())
    return;
  // These stand for a draw's bases where the driver does not tell them.
  ResourceOp uniforms[2];
  auto readBase = [&](ShaderBuilder &b, Builtin base) {
    if (lowering.version.has(Feature::DrawIndex))
      return lowering.readBuiltin(b, base, b.getSIntType());
    ResourceOp &uniform = uniforms[base == BaseVertex];
    if (!uniform) {
      uniform = lowering.createVariable<ResourceOp>(
          lowering.getEntryPoint(), Space::Handle,
          base == BaseVertex ? "SPIRV_Cross_BaseVertex"
                             : "SPIRV_Cross_BaseInstance",
          b.getSIntType());
      uniform->setAttr(GLSLDialect::kStandsFor,
                       IOAttr::get(b.getContext(), base));
    }
    return b.load(b.address(uniform));
  };
  AddressMap addresses = collectAddresses(lowering.getModule());
  for (InterfaceOp variable : variables) {
    Builtin builtin = *variable.getIoAttr().getBuiltin();
    ArrayRef<AddressOfOp> own = addresses[variable.getSymNameAttr()];
    for (Operation *load : splitAccesses(own, pointsToNonArray)) {
      ShaderBuilder b(load);
      Type type = variable.getType();
      Value id =
          builtin == InstanceIndex ? b.load(load->getOperand(0)) : Value();
      Value base =
          builtin == DeviceIndex
              ? b.zero(type)
              : b.convert(readBase(b, id ? BaseInstance : builtin), type);
      replaceOp(load, id ? b.add(id, base) : base);
    }
    eraseUnusedPointers(own);
  }
}

static void requireBuiltin(Lowering &lowering, const BuiltinSpelling &spelling,
                           Location loc) {
  using enum Builtin;
  Stage stage = lowering.getStage();
  bool isFragment = stage == Stage::Fragment,
       isRouting =
           spelling.builtin == Layer || spelling.builtin == ViewportIndex;
  lowering.require(spelling.feature, loc);
  if (isFragment && (isRouting || spelling.builtin == PrimitiveId))
    lowering.require(Feature::Geometry, loc);
  if (isRouting && stage != Stage::Geometry)
    lowering.require(isFragment ? Feature::FragmentLayer : Feature::EarlyLayer,
                     loc);
  if (stage == Stage::Geometry && spelling.builtin == InvocationId)
    lowering.require(Feature::Invocations, loc);
  if (spelling.builtin == PointSize && stage != Stage::Vertex)
    lowering.require(stage == Stage::Geometry ? Feature::GeometryPointSize
                                              : Feature::TessellationPointSize,
                     loc);
}

static void lowerBuiltin(Lowering &lowering, InterfaceOp variable,
                         ArrayRef<AddressOfOp> addresses) {
  if (addresses.empty())
    return lowering.erase(variable);
  Builtin builtin = *variable.getIoAttr().getBuiltin();
  Operation *first = addresses.front();
  Location loc =
      first->use_empty() ? variable.getLoc() : first->user_begin()->getLoc();
  const BuiltinSpelling *spelling = findBuiltinSpelling(builtin);
  if (!spelling)
    return lowering.refuse(loc, "GLSL for OpenGL has no builtin like " +
                                    stringifyBuiltin(builtin));
  requireBuiltin(lowering, *spelling, loc);

  Type inner = stripArrays(variable.getType());
  // An array that is indexed only by constants needs no declaration, which the
  // next stage would have to repeat.
  if (isa<ArrayType>(variable.getType()))
    for (Operation *access :
         splitAccesses(addresses, pointsToNonArray, /*unrolls=*/true))
      if (auto step = access->getOperand(0).getDefiningOp<ElementOp>();
          step && builtin != Builtin::Position &&
          builtin != Builtin::PointSize && !getConstantInt(step.getIndex()))
        enumerateIndex(access, step);
  if (isIntegerLike(inner) && isSignedLike(inner) == spelling->isUnsigned)
    retype(variable,
           withInnermost(variable.getType(),
                         withSign(inner, !spelling->isUnsigned)),
           addresses);
}

//===----------------------------------------------------------------------===//
// Locations
//===----------------------------------------------------------------------===//

static void setFlags(InterfaceOp variable, IOFlags flags) {
  IOAttr io = variable.getIoAttr();
  if (flags != io.getFlags())
    variable.setIoAttr(IOAttr::get(io.getContext(), std::nullopt,
                                   io.getLocation(), io.getComponent(),
                                   io.getIndex(), flags));
}

static void lowerAttribute(Lowering &lowering, InterfaceOp variable,
                           ArrayRef<AddressOfOp> addresses) {
  Type type = variable.getType();
  setFlags(variable, IOFlags::None);
  if (!lowering.version.isES() && holds(type, [](Type part) {
        return isa<MatrixType>(part)
                   ? cast<MatrixType>(part).getElementType().isF64()
                   : getScalarType(part).isF64();
      }))
    lowering.require(Feature::DoubleAttributes, variable.getLoc());
  // OpenGL converts the integers of an attribute that is not normalised.
  if (lowering.version.isES100() && isIntegerLike(type))
    retype(variable, withScalar(type, Float32Type::get(type.getContext())),
           addresses);
}

static void lowerColor(Lowering &lowering, InterfaceOp variable) {
  IOAttr io = variable.getIoAttr();
  setFlags(variable, IOFlags::None);
  if (isIntegerLike(variable.getType()))
    lowering.require(Feature::IntegerColors, variable.getLoc());
  if (io.getLocation() != 0u)
    lowering.require(Feature::DrawBuffers, variable.getLoc());
  if (io.getIndex().value_or(0))
    lowering.require(Feature::DualSource, variable.getLoc());
}

static void qualifyVarying(Lowering &lowering, InterfaceOp variable) {
  IOFlags flags = variable.getIoAttr().getFlags();
  Location loc = variable.getLoc();
  // Older versions want both sides to agree, and only flat works for these.
  if (!getScalarType(stripArrays(variable.getType())).isF32() ||
      bitEnumContainsAny(flags, IOFlags::Flat))
    flags = bitEnumClear(flags, kInterpolation) | IOFlags::Flat;
  if (bitEnumContainsAny(flags, IOFlags::Patch))
    flags = flags & (IOFlags::Patch | IOFlags::Invariant);
  // Likewise for invariance, which the later ones allow only on outputs.
  if (variable.getSpace() == Space::Input &&
      lowering.version.number >= (lowering.version.isES() ? 300 : 420))
    flags = bitEnumClear(flags, IOFlags::Invariant);
  setFlags(variable, flags);
  IOAttr io = variable.getIoAttr();
  if (io.has(IOFlags::PerPrimitive | IOFlags::PerVertex))
    lowering.refuse(
        loc,
        "GLSL for OpenGL has no per-primitive or per-vertex fragment inputs");
  if (io.has(kInterpolation))
    lowering.require(Feature::Interpolation, loc);
  if (io.has(IOFlags::NoPerspective))
    lowering.require(Feature::NoPerspective, loc);
  if (io.has(IOFlags::Sample))
    lowering.require(Feature::SampleInterpolation, loc);
}

/// Only a redeclaration of `gl_out` can say it, which the next stage must
/// match.
static void refuseInvariantBuiltins(Lowering &lowering) {
  for (InterfaceOp variable : lowering.getModule().getOps<InterfaceOp>())
    if (IOAttr io = variable.getIoAttr();
        io && io.getBuiltin() && io.has(IOFlags::Invariant) &&
        variable.getSpace() == Space::Output &&
        isVertexBuiltin(*io.getBuiltin()))
      lowering.refuse(variable.getLoc(),
                      "an invariant member of gl_out needs desktop GLSL and "
                      "--separate-shader-objects");
}

/// Names a varying after its location. A geometry stage has two of each, so the
/// desktop's are blocks, whose names its inputs and outputs may share.
static void nameVarying(Lowering &lowering, InterfaceOp variable,
                        ArrayRef<AddressOfOp> addresses) {
  IOAttr io = variable.getIoAttr();
  Builder b(variable);
  std::string location = llvm::utostr(io.getLocation().value_or(0));
  if (lowering.version.isES())
    return variable.setDebugName("vary_loc" + location);
  StructMember value{b.getStringAttr("value"), stripArrays(variable.getType())};
  value.qualifiers = variable.getQualifiers();
  auto block = StructType::get(
      b.getContext(),
      b.getStringAttr((io.has(IOFlags::Patch) ? "Patch" : "Location") +
                      location),
      value, /*isBlock=*/true, 0);
  retype(variable, withInnermost(variable.getType(), block), addresses);
}

namespace {
struct LowerInterface
    : LoweringPass<glsl::impl::LowerInterfacePassBase<LowerInterface>> {
  using Base::Base;

  void runOn(Lowering &lowering) override {
    ModuleOp module = lowering.getModule();
    Stage stage = lowering.getStage();
    if (separable && stage != Stage::Fragment && !lowering.version.isES())
      mark(module, GLSLDialect::kSeparable);
    else if (stage == Stage::TessControl)
      refuseInvariantBuiltins(lowering);
    computeBuiltins(lowering);
    AddressMap addresses = collectAddresses(module);
    for (InterfaceOp variable :
         llvm::make_early_inc_range(module.getOps<InterfaceOp>())) {
      ArrayRef<AddressOfOp> own = addresses[variable.getSymNameAttr()];
      bool isInput = variable.getSpace() == Space::Input;
      if (variable.getIoAttr().getBuiltin())
        lowerBuiltin(lowering, variable, own);
      else if (isInput && stage == Stage::Vertex)
        lowerAttribute(lowering, variable, own);
      else if (!isInput && stage == Stage::Fragment)
        lowerColor(lowering, variable);
      else
        lowerVarying(lowering, variable, own);
    }
  }

  void lowerVarying(Lowering &lowering, InterfaceOp variable,
                    ArrayRef<AddressOfOp> addresses) {
    if (addresses.empty() && variable.getSpace() == Space::Input && !separable)
      return lowering.erase(variable);
    qualifyVarying(lowering, variable);
    if (variable.getIoAttr().getComponent())
      lowering.require(Feature::Components, variable.getLoc());
    if (separable || lowering.version.has(Feature::VaryingLocations))
      return lowering.require(Feature::VaryingLocations, variable.getLoc());
    mark(variable, GLSLDialect::kByName);
    if (!keepNames)
      nameVarying(lowering, variable, addresses);
  }
};
} // namespace
