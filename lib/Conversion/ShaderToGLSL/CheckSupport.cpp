//===- CheckSupport.cpp - Report what a version of GLSL lacks -------------===//
//
// Builtins, functions and image ops are checked where they are lowered.
//
//===----------------------------------------------------------------------===//

#include "Lowering.h"
#include "ShaderDialect/Dialect/Shader/Analysis/Queries.h"
#include "ShaderDialect/Dialect/Shader/Describe.h"

namespace mlir::shader::glsl {
#define GEN_PASS_DEF_CHECKSUPPORTPASS
#include "ShaderDialect/Conversion/ShaderToGLSL/Passes.h.inc"
} // namespace mlir::shader::glsl

using namespace mlir;
using namespace mlir::shader;
using namespace mlir::shader::glsl;

namespace {
/// What declaring a type takes.
struct Needs {
  void add(Type type);
  void addImage(ImageType image);

  llvm::SmallSetVector<Feature, 4> features;
  /// What no version has.
  std::string missing;
  llvm::SmallDenseSet<Type, 8> seen;
};
} // namespace

void Needs::addImage(ImageType image) {
  auto addIf = [&](bool condition, Feature feature) {
    if (condition)
      features.insert(feature);
  };
  Dim dim = image.getDim();
  bool isMultisampled = image.has(ImageFlags::Multisampled);
  add(image.getElementType());
  if (getScalarBits(image.getElementType()) == 64)
    missing = "64-bit texels";
  addIf(isStorage(image), Feature::Images);
  addIf(image.isArrayed() || dim == Dim::Subpass ||
            isIntegerLike(image.getElementType()),
        Feature::Texels);
  addIf(dim == Dim::D3, Feature::Volumes);
  addIf(dim == Dim::Rect, Feature::Rectangles);
  addIf(dim == Dim::Buffer, Feature::TexelBuffers);
  addIf(dim == Dim::Cube && image.isArrayed(), Feature::CubeArrays);
  addIf(isMultisampled, Feature::Multisampling);
  addIf(isMultisampled && image.isArrayed(), Feature::MultisampledLayers);
  if ((image.isArrayed() &&
       !llvm::is_contained({Dim::D1, Dim::D2, Dim::Cube}, dim)) ||
      (isMultisampled && dim != Dim::D2 && dim != Dim::Subpass))
    missing = "images of this shape";
}

void Needs::add(Type type) {
  if (isScalarOrVector(type)) {
    unsigned bits = getScalarBits(type);
    if (bits == 64)
      features.insert(isFloatLike(type) ? Feature::Doubles : Feature::Longs);
    else if (bits != 32 && bits != 1)
      missing = llvm::utostr(bits) + "-bit " +
                (isIntegerLike(type) ? "integers" : "floats");
  } else if (ImageType image = getImageType(type)) {
    addImage(image);
  } else if (isa<PointerType>(type)) {
    missing = "pointers as values";
  } else if (isa<CooperativeMatrixType>(type)) {
    missing = "cooperative matrices";
  } else if (isa<RayQueryType, AccelerationStructureType>(type)) {
    missing = "ray queries";
  } else if (auto record = dyn_cast<StructType>(type)) {
    if (!seen.insert(type).second)
      return;
    for (const StructMember &member : record.getMembers()) {
      add(member.type);
      if (isHandle(stripArrays(member.type)))
        missing = "images in structs";
    }
  } else if (isa<ArrayType, MatrixType>(type)) {
    add(getPartType(type, 0));
  }
}

static void meet(Lowering &lowering, const Needs &needs, Location loc) {
  if (!needs.missing.empty())
    return lowering.refuse(loc, "GLSL for OpenGL has no " + needs.missing);
  for (Feature feature : needs.features)
    lowering.require(feature, loc);
}

static Needs getNeeds(VariableOpInterface variable, Stage stage) {
  Needs needs;
  Type type = variable.getType();
  needs.add(type);
  Space space = variable.getSpace();
  auto resource = dyn_cast<ResourceOp>(*variable);
  if (space == Space::Storage)
    needs.features.insert(Feature::StorageBuffers);
  if (resource && variable.getInitializerAttr())
    needs.features.insert(Feature::UniformInitializers);
  if (resource && isNestedArray(type) &&
      getResourceKind(resource) != ResourceKind::Uniform)
    needs.features.insert(Feature::NestedArrays);
  auto isRuntime = [](Type part) {
    return isa<ArrayType>(part) && cast<ArrayType>(part).isRuntime();
  };
  if (isRuntime(type))
    needs.missing = "arrays of resources without a length";
  else if (space != Space::Storage && holds(type, isRuntime))
    needs.missing = "unsized arrays outside storage buffers";
  else if (!resource && isHandle(stripArrays(type)))
    needs.missing = "variables that hold images";
  else if (!resource && !llvm::is_contained({Space::Input, Space::Output,
                                             Space::Private, Space::Workgroup},
                                            space))
    needs.missing = (stringifySpace(space) + " memory").str();
  else if (space == Space::Workgroup && stage != Stage::Compute)
    needs.missing = "workgroup memory outside compute shaders";
  else if (space == Space::ShaderRecord)
    needs.missing = "shader records";
  return needs;
}

static void checkVariables(Lowering &lowering) {
  ModuleOp module = lowering.getModule();
  std::optional<AddressMap> addresses;
  for (auto variable :
       llvm::make_early_inc_range(module.getOps<VariableOpInterface>())) {
    Needs needs = getNeeds(variable, lowering.getStage());
    if (needs.missing.empty() &&
        llvm::all_of(needs.features, [&](Feature feature) {
          return lowering.version.has(feature);
        }))
      continue;
    if (!addresses)
      addresses = collectAddresses(module);
    auto uses = addresses->find(variable.getSymNameAttr());
    if (uses == addresses->end())
      lowering.erase(variable);
    else if (Value address = uses->second.front(); address.use_empty())
      meet(lowering, needs, variable.getLoc());
    else
      meet(lowering, needs, address.user_begin()->getLoc());
  }
  if (showsWorkgroupLayout(module))
    lowering.refuse(
        module.getLoc(),
        "GLSL for OpenGL has no workgroup blocks that share their bytes");
}

static void checkStage(Lowering &lowering, bool ignoreFloatControls) {
  using enum Mode;
  ModelAttr model = lowering.getEntryPoint().getModel();
  Location loc = lowering.getEntryFunction().getLoc();
  auto requireModes = [&](std::initializer_list<Mode> modes,
                          bool isOtherwiseKnown, StringRef what) {
    if (!isOtherwiseKnown &&
        llvm::none_of(modes, [&](Mode mode) { return model.has(mode); }))
      lowering.refuse(
          loc, "OpenGL needs this stage to state " + what +
                   "; pass the other tessellation stage as --adjacent-stage");
  };
  switch (model.getStage()) {
  case Stage::Vertex:
  case Stage::Fragment:
    break;
  case Stage::Compute:
    lowering.require(Feature::Compute, loc);
    break;
  case Stage::Geometry:
    lowering.require(Feature::Geometry, loc);
    if (model.getInvocations() > 1)
      lowering.require(Feature::Invocations, loc);
    break;
  case Stage::TessControl:
    lowering.require(Feature::Tessellation, loc);
    requireModes({}, model.getOutputVertices(), "the size of its patch");
    break;
  case Stage::TessEval:
    lowering.require(Feature::Tessellation, loc);
    requireModes({Triangles, Quads, Isolines}, false, "its domain");
    requireModes({SpacingEqual, SpacingFractionalEven, SpacingFractionalOdd},
                 false, "its spacing");
    requireModes({Clockwise, CounterClockwise},
                 model.has(Isolines) || model.has(PointMode), "its winding");
    break;
  default:
    return lowering.refuse(loc, "GLSL for OpenGL has no " +
                                    stringifyStage(model.getStage()) +
                                    " shaders");
  }
  for (Mode mode : model.getModes()) {
    if (mode == EarlyFragmentTests)
      lowering.require(Feature::EarlyTests, loc);
    else if (mode == PostDepthCoverage)
      lowering.require(Feature::PostDepthCoverage, loc);
    else if (mode == PixelCenterInteger || mode >= ContractionOff)
      lowering.refuse(loc, "the execution mode " + stringifyMode(mode) +
                               " cannot be written as GLSL");
  }
  for (auto [control, width] : model.listFloatControls())
    if (!ignoreFloatControls && computesWithFloats(lowering.getModule(), width))
      lowering.refuse(
          loc,
          "OpenGL does not promise " + stringifyFloatControl(control) +
              "; pass --glsl-ignore-float-controls to take what the GPU does");
}

/// Whether `op` may give a pointer or a handle, which it takes from a variable.
static bool isAccessStep(Operation *op) {
  if (auto load = dyn_cast<LoadOp>(op))
    return getSpace(load.getPointer()) == Space::Handle ||
           isHandle(load.getType());
  return isa<AddressOfOp, MemberOp, ElementOp, CombineOp, ImageOfOp,
             TexelPointerOp>(op);
}

static void checkOps(Lowering &lowering, bool ignoreFloatControls) {
  llvm::SmallDenseSet<Type, 32> checked;
  forEachOp(lowering.getModule(), [&](Operation *op) {
    if (op->getRawDictionaryAttrs().size() && isPrecise(op)) {
      if (ignoreFloatControls && !lowering.canHave(Feature::Precise))
        op->removeAttr(ShaderDialect::kPrecise);
      else
        lowering.require(Feature::Precise, op->getLoc(),
                         ", or --glsl-ignore-float-controls");
    }
    if (isa<OffsetOp, DistanceOp, ViewOp, SizeOfOp, MatrixLengthOp>(op) ||
        (isa<CompareOp>(op) && isa<PointerType>(op->getOperand(0).getType())))
      return lowering.refuse(op->getLoc(), "GLSL has nothing like this '" +
                                               op->getName().stripDialect() +
                                               "'");
    if (auto switchOp = dyn_cast<SwitchOp>(op);
        switchOp && getScalarBits(switchOp.getSelector().getType()) == 64)
      lowering.refuse(op->getLoc(), "GLSL has no switch on 64 bits");
    // A handle never changes, and could not be kept in a temporary.
    if (auto load = dyn_cast<LoadOp>(op); load && isAccessStep(load))
      load.setIsVolatile(false);
    if (isAccessStep(op))
      return;
    for (Value result : op->getResults()) {
      Type type = isa<VarOp>(op) ? getPointee(result) : result.getType();
      if (!checked.insert(type).second)
        continue;
      Needs needs;
      needs.add(type);
      if (isHandle(stripArrays(type)))
        needs.missing = "way to store, return or choose between images";
      // A constant stands at the top of its function, with no line of its own.
      bool isLiteral = isa<ConstantOp, UndefOp>(op) && !result.use_empty();
      meet(lowering, needs,
           isLiteral ? result.user_begin()->getLoc() : op->getLoc());
    }
  });
}

namespace {
struct CheckSupport
    : LoweringPass<glsl::impl::CheckSupportPassBase<CheckSupport>> {
  using Base::Base;

  void runOn(Lowering &lowering) override {
    ModuleOp module = lowering.getModule();
    lowering.version = {version};
    if (!lowering.version.exists())
      return lowering.refuse(module.getLoc(),
                             "there is no GLSL version " + Twine(version));
    mark(module, ShaderDialect::kLowered);
    setAttr(module, GLSLDialect::kVersion,
            Builder(module).getI32IntegerAttr(version));
    for (StringRef extension : extensions)
      lowering.addExtension(extension);
    checkStage(lowering, ignoreFloatControls);
    if (lowering.hasRefused())
      return;
    checkVariables(lowering);
    checkOps(lowering, ignoreFloatControls);
  }
};
} // namespace
