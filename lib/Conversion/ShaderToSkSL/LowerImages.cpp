//===- LowerImages.cpp - Turn sampling into eval --------------------------===//
//
//   texture(t, uv)        becomes  t.eval(t_size * uv)
//   texelFetch(t, xy, 0)  becomes  t.eval(float2(xy) + 0.5)
//
// SkSL has no arrays of images, so a computed index branches to each element.
//
//===----------------------------------------------------------------------===//

#include "Lowering.h"
#include "ShaderDialect/Dialect/Shader/Transforms/Growth.h"
#include "ShaderDialect/Dialect/Shader/Transforms/Transforms.h"

namespace mlir::shader::sksl {
#define GEN_PASS_DEF_LOWERIMAGESPASS
#include "ShaderDialect/Conversion/ShaderToSkSL/Passes.h.inc"
} // namespace mlir::shader::sksl

using namespace mlir;
using namespace mlir::shader;
using namespace mlir::shader::sksl;

/// Keeps the branches over one array of images within reason.
constexpr uint64_t kMaxBranches = 1024;
/// The ops and operands of one branch, roughly.
constexpr uint64_t kBranchParts = 24;

/// The variable, or part of one, that `image` was loaded from.
static Value findSource(Value image) {
  while (isa_and_nonnull<CombineOp, ImageOfOp>(image.getDefiningOp()))
    image = image.getDefiningOp()->getOperand(0);
  auto load = image.getDefiningOp<LoadOp>();
  if (load && getRootPointer(load.getPointer()).getDefiningOp<AddressOfOp>())
    return load.getPointer();
  return nullptr;
}

/// The index of `step` if it is not a constant within bounds.
static Value getComputedIndex(Operation *step) {
  auto element = dyn_cast<ElementOp>(step);
  if (!element || uint64_t(getConstantInt(element.getIndex()).value_or(-1)) <
                      getPartCount(getPointee(element.getBase())))
    return nullptr;
  return element.getIndex();
}

/// Applies `read` to the image that `path` leads to from `base`.
static Value branchToImage(ShaderBuilder &b, Value base,
                           ArrayRef<Operation *> path, Type type,
                           function_ref<Value(Value)> read) {
  if (path.empty())
    return read(base);
  auto follow = [&](Value next) {
    return branchToImage(b, next, path.drop_front(), type, read);
  };
  Value index = getComputedIndex(path.front());
  if (!index)
    return follow(repeatAccess(b, path.front(), base));
  Value result = b.var(type, b.zero(type));
  for (unsigned i : llvm::seq(getPartCount(getPointee(base))))
    b.ifThen(b.compare(Predicate::EQ, index, b.integer(index.getType(), i)),
             [&] { b.store(result, follow(b.part(base, i))); });
  return b.load(result);
}

static Value toPixels(ShaderBuilder &b, Value integers) {
  return b.convert(integers, VectorType::get(2, b.getF32Type()));
}

static Value getPosition(ShaderBuilder &b, Value image, Value uv,
                         Value offset) {
  Value position = b.mul(ImageSizeOp::create(b, image), uv);
  return offset ? b.add(position, toPixels(b, offset)) : position;
}

static Value gather(ShaderBuilder &b, GatherOp op, Value image) {
  Value position = getPosition(b, image, op.getCoordinate(), op.getOffset());
  Type pair = position.getType();
  Value corner =
      b.intrinsic(Intrinsic::Floor, b.sub(position, b.real(pair, 0.5)));
  static constexpr float kCentres[4][2] = {
      {0.5, 1.5}, {1.5, 1.5}, {1.5, 0.5}, {0.5, 0.5}};
  return buildParts(b, op.getTexel().getType(), [&](unsigned i) -> Value {
    Value centre =
        b.constant(pair, DenseElementsAttr::get(cast<VectorType>(pair),
                                                ArrayRef(kCentres[i])));
    Value texel = EvalOp::create(b, image, b.add(corner, centre));
    return ExtractDynamicOp::create(b, b.getF32Type(), texel,
                                    op.getComponent());
  });
}

static Value readImage(ShaderBuilder &b, Operation *op, Value image) {
  if (auto sample = dyn_cast<SampleOp>(op))
    return EvalOp::create(
        b, image,
        getPosition(b, image, sample.getCoordinate(), sample.getOffset()));
  if (auto load = dyn_cast<ImageLoadOp>(op)) {
    Value texel = toPixels(b, load.getCoordinate());
    if (load.getOffset())
      texel = b.add(texel, toPixels(b, load.getOffset()));
    return EvalOp::create(b, image, b.add(texel, b.real(texel.getType(), 0.5)));
  }
  if (auto neighbours = dyn_cast<GatherOp>(op))
    return gather(b, neighbours, image);
  return b.convert(ImageSizeOp::create(b, image), op->getResult(0).getType());
}

static LogicalResult lower(Operation *op, Growth &growth) {
  Value source = findSource(op->getOperand(0));
  ImageType image = getImageType(op->getOperand(0).getType());
  if (!source || image.getDim() != Dim::D2 || image.isArrayed())
    return emitError(op->getLoc(), "expected a 2D image that comes straight "
                                   "from a uniform");
  SmallVector<Operation *, 4> path = getAccessPath(source);
  uint64_t branches = 1;
  for (Operation *step : path)
    if (getComputedIndex(step))
      branches = llvm::SaturatingMultiply<uint64_t>(
          branches, getPartCount(getPointee(step->getOperand(0))));
  if (branches > kMaxBranches)
    return emitError(op->getLoc()) << "a computed index chooses among over "
                                   << kMaxBranches << " images; use an atlas";
  if (branches > 1 && failed(growth.add(op->getLoc(), branches * kBranchParts)))
    return failure();

  ShaderBuilder b(op);
  replaceOp(op, branchToImage(
                    b, getRootPointer(source), path, op->getResult(0).getType(),
                    [&](Value image) { return readImage(b, op, image); }));
  return success();
}

static bool readsImage(Operation *op) {
  if (auto intrinsic = dyn_cast<IntrinsicOp>(op))
    return intrinsic.getKind() == Intrinsic::ImageSize ||
           intrinsic.getKind() == Intrinsic::ImageLevelSize;
  return isa<SampleOp, GatherOp, ImageLoadOp>(op) && op->getNumResults() == 1;
}

namespace {
struct LowerImages : sksl::impl::LowerImagesPassBase<LowerImages> {
  void runOnOperation() override {
    Growth growth("branching to each image of an array");
    for (FuncOp function : getOperation().getOps<FuncOp>()) {
      forEachOp(function, [&](Operation *op) {
        if (readsImage(op) && failed(lower(op, growth)))
          signalPassFailure();
      });
      // Drops the loads of images and samplers.
      simplify(function);
    }
  }
};
} // namespace
