//===- CheckSupport.cpp - Refuse what Metal lacks -------------------------===//

#include "Lowering.h"
#include "ShaderDialect/Dialect/Shader/Analysis/Queries.h"
#include "ShaderDialect/Dialect/Shader/Transforms/Growth.h"

namespace mlir::shader::msl {
#define GEN_PASS_DEF_CHECKSUPPORTPASS
#include "ShaderDialect/Conversion/ShaderToMSL/Passes.h.inc"
} // namespace mlir::shader::msl

using namespace mlir;
using namespace mlir::shader;
using namespace mlir::shader::msl;

namespace {
class TypeChecker {
public:
  explicit TypeChecker(Lowering &lowering) : lowering(lowering) {}

  void check(Type type, Location loc, bool inBuffer = false) {
    if (isa<Float32Type>(getScalarType(type)) || lowering.hasRefused() ||
        !seen.insert({type, inBuffer}).second)
      return;
    TypeSwitch<Type>(type)
        .Case([&](Float64Type) {
          lowering.refuse(loc) << "Metal has no 64-bit floats";
        })
        .Case([&](BFloat16Type) { lowering.require(Feature::BFloat, loc); })
        .Case([&](CooperativeMatrixType matrix) { checkMatrix(matrix, loc); })
        .Case([&](IntegerType integer) {
          if (integer.getWidth() == 64)
            lowering.require(inBuffer ? Feature::Int64Buffers : Feature::Int64,
                             loc);
          if (integer.getWidth() == 1 && inBuffer)
            lowering.refuse(loc) << "a boolean has no layout in a buffer";
        })
        .Case<VectorType, MatrixType>(
            [&](auto shaped) { check(shaped.getElementType(), loc, inBuffer); })
        .Case([&](ArrayType array) {
          if (isHandle(array.getElementType()))
            lowering.require(isa<ImageType>(array.getElementType())
                                 ? Feature::TextureArrays
                                 : Feature::SamplerArrays,
                             loc);
          check(array.getElementType(), loc, inBuffer);
        })
        .Case([&](StructType structType) {
          for (const StructMember &member : structType.getMembers()) {
            if (isa<RayQueryType>(stripArrays(member.type)))
              lowering.refuse(loc) << "in Metal no struct holds a ray query";
            check(member.type, loc, inBuffer);
          }
        })
        .Case([&](PointerType pointer) { checkPointer(pointer, loc); })
        .Case([&](SampledImageType pair) { check(pair.getImage(), loc); })
        .Case([&](ImageType image) { checkImage(image, loc); })
        .Case<RayQueryType, AccelerationStructureType>([&](Type) {
          lowering.require(Feature::RayQueries, loc);
          lowering.getModule()->setAttr(MSLDialect::kRayTracing,
                                        UnitAttr::get(type.getContext()));
        });
  }

private:
  void checkPointer(PointerType pointer, Location loc) {
    Space space = pointer.getSpace();
    if (space == Space::Physical)
      lowering.require(Feature::PhysicalPointers, loc);
    else if (llvm::is_contained({Space::CallableData,
                                 Space::IncomingCallableData, Space::RayPayload,
                                 Space::HitAttribute, Space::IncomingRayPayload,
                                 Space::ShaderRecord},
                                space))
      lowering.refuse(loc) << "Metal has no " << stringifySpace(space)
                           << " memory";
    // Of stage variables, only the parts in use will remain.
    if (space != Space::Input && space != Space::Output)
      check(pointer.getPointee(), loc, hasDeclaredLayout(space));
  }

  void checkMatrix(CooperativeMatrixType matrix, Location loc) {
    const Options &options = lowering.options;
    if (matrix.getElementType().isInteger())
      lowering.refuse(loc) << "Metal has no cooperative matrices of integers";
    else if (!(getStageBit(lowering.getStage()) & kWorkgroupStages) ||
             lowering.getStage() == Stage::TessControl)
      lowering.refuse(loc) << "Metal has no cooperative matrices in the "
                           << stringifyStage(lowering.getStage()) << " stage";
    else if (options.emulateSubgroups || options.hasQuadsAsSubgroups() ||
             (options.fixedSubgroupSize && options.fixedSubgroupSize != 32))
      lowering.refuse(loc) << "cooperative matrices need subgroups that are "
                              "whole SIMD groups";
    lowering.require(Feature::SIMDMatrices, loc);
    check(matrix.getElementType(), loc);
    lowering.getModule()->setAttr(MSLDialect::kMatrices,
                                  UnitAttr::get(loc.getContext()));
  }

  void checkImage(ImageType image, Location loc) {
    unsigned bits = getScalarBits(image.getElementType());
    if (bits != 16 && bits != 32)
      lowering.refuse(loc) << "Metal has no images of "
                           << image.getElementType();
    if (image.getDim() == Dim::Rect)
      lowering.refuse(loc) << "Metal has no rectangle images";
    if (image.isArrayed() && image.getDim() == Dim::Cube)
      lowering.require(Feature::CubeArrays, loc);
    if (image.isArrayed() && image.has(ImageFlags::Multisampled))
      lowering.require(Feature::MultisampleArrays, loc);
  }

  Lowering &lowering;
  llvm::SmallDenseSet<std::pair<Type, unsigned>, 32> seen;
};
} // namespace

static void checkStage(Lowering &lowering) {
  Stage stage = lowering.getStage();
  Location loc = lowering.getEntryPoint().getLoc();
  if (!llvm::is_contained({Stage::Vertex, Stage::TessControl, Stage::TessEval,
                           Stage::Geometry, Stage::Fragment, Stage::Compute,
                           Stage::Task, Stage::Mesh},
                          stage))
    lowering.refuse(loc) << "the " << stringifyStage(stage)
                         << " stage cannot be translated to MSL";
  const Options &options = lowering.options;
  bool draws = stage == Stage::Fragment ||
               (stage == Stage::Vertex && !options.captureOutput &&
                !options.vertexForTessellation);
  if (options.multiview && !draws && stage != Stage::Compute)
    lowering.refuse(loc)
        << "--msl-multiview works only for fragment shaders, and for vertex "
           "shaders whose outputs are not captured";
}

/// The value that `op` may have to take apart, to go between two layouts.
static Type getRelaidType(Operation *op) {
  if (isa<LoadOp, StoreOp>(op) &&
      hasDeclaredLayout(getSpace(op->getOperand(0))))
    return getPointee(op->getOperand(0));
  return isa<RelayoutOp>(op) ? op->getResult(0).getType() : nullptr;
}

static void checkIntrinsic(Lowering &lowering, IntrinsicOp op) {
  if (op.getKind() == Intrinsic::Demote)
    lowering.require(Feature::HelperInvocations, op.getLoc());
  else if (op.getKind() == Intrinsic::ImageSize &&
           cast<ImageType>(op.getOperand(0).getType()).getDim() ==
               Dim::Buffer &&
           !lowering.options.textureBufferNative &&
           !lowering.options.wholeTexelRows)
    lowering.refuse(op.getLoc())
        << "the 2D texture that stands for a texel buffer does not know the "
           "buffer's size; pass --msl-texture-buffer-native, or "
           "--msl-texel-buffer-whole-rows if the buffer fills the texture";
}

namespace {
struct CheckSupport
    : LoweringPass<msl::impl::CheckSupportPassBase<CheckSupport>> {
  void runOn(Lowering &lowering) override {
    checkStage(lowering);
    ModuleOp module = lowering.getModule();
    TypeChecker types(lowering);
    Growth growth("copying structs and arrays between layouts");
    Operation *firstPrecise = nullptr;
    // Functions come first, so that an error points at a use.
    for (FuncOp function : module.getOps<FuncOp>()) {
      for (Type type : function.getArgumentTypes())
        types.check(type, function.getLoc());
      forEachOp(function, [&](Operation *op) {
        // A constant has no line of its own.
        Operation *place = isa<ConstantOp>(op) && !isUnused(op)
                               ? *op->getResult(0).user_begin()
                               : op;
        // A part of what a pointer points to was checked with the whole.
        if (!isa<MemberOp, ElementOp>(op))
          for (unsigned index : llvm::seq(op->getNumResults()))
            types.check(op->getResult(index).getType(), place->getLoc());
        if (auto length = dyn_cast<MatrixLengthOp>(op))
          types.check(length.getMatrix(), op->getLoc());
        if (Type type = getRelaidType(op))
          lowering.check(growth.addValue(op->getLoc(), type, /*unrolled=*/4));
        if (auto intrinsic = dyn_cast<IntrinsicOp>(op))
          checkIntrinsic(lowering, intrinsic);
        if (!firstPrecise && isPrecise(op))
          firstPrecise = op;
      });
    }
    for (Operation &op : *module.getBody()) {
      if (auto constant = dyn_cast<SpecConstantOp>(op)) {
        types.check(constant.getType(), op.getLoc());
        if (constant.getSpecId() && isBFloatLike(constant.getType()))
          lowering.refuse(op.getLoc())
              << "Metal has no function constants of bfloat16; give '"
              << constant.getSourceName() << "' a value with --spec-constant";
        for (MatrixLengthOp length : collectOps<MatrixLengthOp>(constant))
          types.check(length.getMatrix(), op.getLoc());
      } else if (auto variable = dyn_cast<VariableOpInterface>(op);
                 variable && !isa<InterfaceOp>(op)) {
        types.check(PointerType::get(variable.getType(), variable.getSpace()),
                    op.getLoc());
      }
    }
    checkFloats(lowering, firstPrecise);
    lowering.getEntryFunction().setDebugNameAttr(internString(
        module.getContext(), getEntryName(lowering.getEntryPoint().getName())));
  }
};
} // namespace
