//===- ReshapeImages.cpp - 1D images and arrays of cubes as 2D images -----===//

#include "ShaderDialect/Dialect/Shader/Transforms/Passes.h"
#include "ShaderDialect/Dialect/Shader/Transforms/Utils.h"

namespace mlir::shader {
#define GEN_PASS_DEF_RESHAPEIMAGESPASS
#include "ShaderDialect/Dialect/Shader/Transforms/Passes.h.inc"
} // namespace mlir::shader

using namespace mlir;
using namespace mlir::shader;

/// The image that `type` is, holds or points to, or null.
static ImageType getImage(Type type) {
  if (auto pointer = dyn_cast<PointerType>(type))
    type = pointer.getPointee();
  return getImageType(type);
}

static void update(MutableOperandRange operand,
                   function_ref<Value(Value)> change) {
  if (!operand.empty())
    operand.assign(change(operand.begin()->get()));
}

/// Lets the size query `op` give `width` components, and its users `narrow` of
/// those.
static void resize(IntrinsicOp op, unsigned width,
                   function_ref<Value(ShaderBuilder &, Value)> narrow) {
  ShaderBuilder b(op);
  Value size = b.clone(*op)->getResult(0);
  size.setType(VectorType::get(width, getScalarType(size.getType())));
  replaceOp(op, narrow(b, size));
}

static bool isSizeQuery(Operation *op) {
  return isIntrinsic(op, Intrinsic::ImageSize) ||
         isIntrinsic(op, Intrinsic::ImageLevelSize);
}

//===----------------------------------------------------------------------===//
// One row
//===----------------------------------------------------------------------===//

/// Puts `y` between the x and the layer, if any, of `value`.
static Value addRow(ShaderBuilder &b, Value value, double y) {
  Type scalar = getScalarType(value.getType());
  // An offset must stay a constant.
  if (auto constant = value.getDefiningOp<ConstantOp>();
      constant && value.getType().isInteger() && !y) {
    auto pair = VectorType::get(2, scalar);
    return b.constant(pair,
                      DenseElementsAttr::get(
                          pair, {constant.getValue(), getZeroAttr(scalar)}));
  }
  SmallVector<Value, 3> parts{b.slice(value, 0, 1),
                              y ? b.real(scalar, y) : b.zero(scalar)};
  if (getWidth(value.getType()) > 1)
    parts.push_back(b.extract(value, 1));
  return b.construct(VectorType::get(parts.size(), scalar), parts);
}

static void reshapeRow(Operation *op, ImageType image) {
  ShaderBuilder b(op);
  auto atZero = [&](Value value) { return addRow(b, value, 0); };
  if (isSizeQuery(op))
    return resize(cast<IntrinsicOp>(op), 2 + image.isArrayed(),
                  [&](ShaderBuilder &b, Value size) {
                    return image.isArrayed() ? b.swizzle(size, {0, 2})
                                             : b.extract(size, 0);
                  });
  if (isa<SampleOp>(op) || isIntrinsic(op, Intrinsic::ImageLod))
    op->setOperand(1, addRow(b, op->getOperand(1), 0.5));
  else if (isa<ImageLoadOp, ImageStoreOp, TexelPointerOp>(op))
    op->setOperand(1, atZero(op->getOperand(1)));
  if (auto load = dyn_cast<ImageLoadOp>(op))
    update(load.getOffsetMutable(), atZero);
  if (auto sample = dyn_cast<SampleOp>(op)) {
    update(sample.getDxMutable(), atZero);
    update(sample.getDyMutable(), atZero);
    update(sample.getOffsetMutable(), atZero);
  }
}

//===----------------------------------------------------------------------===//
// Six layers for each cube
//===----------------------------------------------------------------------===//

/// For `x[0]` the direction, `x[1]` as it is seen from the face that the
/// direction meets: right, down and outwards. The fourth component is that
/// face.
static Value buildFaceView(ShaderBuilder &b, ValueRange x) {
  Value direction = x[0], size = b.intrinsic(Intrinsic::Abs, direction), view;
  Type real = getScalarType(direction.getType());
  auto at = [&](unsigned axis) { return b.extract(x[1], axis); };
  // On a tie Vulkan takes z, and then y.
  for (unsigned axis : {0, 1, 2}) {
    Value isNegative =
        b.compare(Predicate::LT, b.extract(direction, axis), b.zero(real));
    Value sign = b.select(isNegative, b.real(real, -1), b.real(real, 1));
    Value right = axis == 1 ? at(0) : b.mul(sign, axis ? at(0) : b.neg(at(2)));
    Value down = axis == 1 ? b.mul(sign, at(2)) : b.neg(at(1));
    Value out = b.mul(sign, at(axis));
    Value face = b.select(isNegative, b.real(real, 2 * axis + 1),
                          b.real(real, 2 * axis));
    Value own = b.construct(VectorType::get(4, real), {right, down, out, face});
    if (view) {
      Value other = b.extract(size, 0);
      if (axis == 2)
        other = b.intrinsic(Intrinsic::Max, {other, b.extract(size, 1)});
      own = b.select(b.compare(Predicate::GE, b.extract(size, axis), other),
                     own, view);
    }
    view = own;
  }
  return view;
}

static void reshapeCubes(ModuleSymbols &symbols, Operation *op,
                         ImageType image) {
  if (isSizeQuery(op))
    return resize(cast<IntrinsicOp>(op), 3, [](ShaderBuilder &b, Value size) {
      Value cubes = b.div(b.extract(size, 2),
                          b.integer(getScalarType(size.getType()), 6));
      return b.construct(size.getType(), {b.slice(size, 0, 2), cubes});
    });
  // The texels of cubes are counted by face already.
  if (!isa<SampleOp, GatherOp>(op) && !isIntrinsic(op, Intrinsic::ImageLod))
    return;
  ShaderBuilder b(op);
  Value coordinate = op->getOperand(1), direction = b.slice(coordinate, 0, 3);
  Type real = getScalarType(coordinate.getType());
  auto view = [&](Value vector) {
    return symbols.callHelper(
        b, "viewFromCubeFace direction v",
        {direction, b.convert(vector, direction.getType())}, buildFaceView);
  };
  Value point = view(direction), half = b.real(real, 0.5),
        depth = b.extract(point, 2);
  Value onFace = b.div(b.slice(point, 0, 2), depth);
  Value place = b.add(b.mul(onFace, half), half);
  if (isa<IntrinsicOp>(op))
    return op->setOperand(1, place);

  Value faces = ImageOfOp::create(b, image, op->getOperand(0));
  Value size = b.intrinsic(Intrinsic::ImageSize, faces, b.getUIntType(3));
  Value last =
      b.convert(b.sub(b.div(b.extract(size, 2), b.u32(6)), b.u32(1)), real);
  Value cube = b.intrinsic(Intrinsic::RoundEven, b.extract(coordinate, 3));
  cube = b.intrinsic(Intrinsic::Clamp, {cube, b.zero(real), last});
  Value first = b.mul(cube, b.real(real, 6));
  op->setOperand(1, b.construct(direction.getType(),
                                {place, b.add(first, b.extract(point, 3))}));
  auto project = [&](Value gradient) {
    Value change = view(gradient), drift = b.mul(onFace, b.extract(change, 2));
    Value across = b.sub(b.slice(change, 0, 2), drift);
    return b.mul(across, b.div(half, depth));
  };
  if (auto sample = dyn_cast<SampleOp>(op)) {
    update(sample.getDxMutable(), project);
    update(sample.getDyMutable(), project);
  }
}

namespace {
struct ReshapeImages : shader::impl::ReshapeImagesPassBase<ReshapeImages> {
  using Base::Base;

  bool changes(ImageType image) {
    return image && (image.getDim() == Dim::D1
                         ? rows
                         : cubeArrays && image.getDim() == Dim::Cube &&
                               image.isArrayed());
  }

  void runOnOperation() override {
    ModuleSymbols symbols(getOperation());
    forEachOp(getOperation(), [&](Operation *op) {
      ImageType image = op->getNumOperands()
                            ? getImage(op->getOperand(0).getType())
                            : nullptr;
      if (!changes(image))
        return;
      if (image.getDim() == Dim::D1)
        reshapeRow(op, image);
      else
        reshapeCubes(symbols, op, image);
    });
    replaceTypes(getOperation(), [&](Type type) -> Type {
      ImageType image = isa<PointerType>(type) ? nullptr : getImage(type);
      if (!changes(image))
        return type;
      image = ImageType::get(&getContext(), image.getElementType(), Dim::D2,
                             image.getFlags(), image.getFormat());
      return isa<ImageType>(type) ? Type(image)
                                  : SampledImageType::get(&getContext(), image);
    });
  }
};
} // namespace
