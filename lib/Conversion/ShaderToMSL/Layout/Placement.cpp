//===- Placement.cpp - How a declared layout is met in Metal --------------===//
//
// Each part gets its natural Metal type if that fits where it is declared, else
// a tight one of packed vectors, else it is reached by its offset.
//
//===----------------------------------------------------------------------===//

#include "Placement.h"
#include "ShaderDialect/Dialect/MSL/MSLOps.h"

using namespace mlir;
using namespace mlir::shader;
using namespace mlir::shader::msl;
using Step = Placement::Step;

static Layout getMetalLayout(const Placement &placement) {
  return getLayout(placement.physical, LayoutRule::Metal);
}

/// Whether `placement` can start at `offset` and leave the byte `room` on free.
static bool fits(const Placement &placement, uint64_t offset,
                 std::optional<uint64_t> room) {
  Layout layout = getMetalLayout(placement);
  return offset % layout.alignment == 0 &&
         (!room || (!placement.isUnsized && layout.size <= *room));
}

static ArrayType getBytes(MLIRContext *context, uint64_t count) {
  return ArrayType::get(IntegerType::get(context, 8, IntegerType::Signed),
                        std::clamp<uint64_t>(count, 1, UINT32_MAX));
}

static StructMember getPadding(MLIRContext *context, const Twine &name,
                               uint64_t size) {
  return {StringAttr::get(context, name), getBytes(context, size)};
}

static std::string describe(Type type) {
  std::string name;
  llvm::raw_string_ostream os(name);
  if (auto structType = dyn_cast<StructType>(type))
    os << structType.getSourceName();
  else if (isa<ArrayType, PointerType>(type))
    os << (isa<ArrayType>(type) ? "array" : "pointer");
  else
    printNumericType(os, type);
  return name;
}

Placement &Placer::create(Type type) {
  auto *placement = new (allocator.Allocate()) Placement;
  placement->logical = placement->physical = type;
  return *placement;
}

void Placer::placeElements(Placement &whole, Type type, ArrayType shape,
                           uint64_t stride, Context context) {
  const Placement *element = &place(type, context);
  if (!fits(*element, stride, stride)) {
    context.isTight = true;
    element = &place(type, context);
  }
  MLIRContext *mlirContext = type.getContext();
  uint64_t size = getMetalLayout(*element).size;
  Step step = !fits(*element, stride, stride) ? Step::ByOffset
              : size < stride                 ? Step::Padded
                                              : Step::Direct;
  whole.parts.push_back({element, step, stride});
  whole.isSame = step == Step::Direct && element->isSame;
  whole.hasPadding = step != Step::Direct || element->hasPadding;
  whole.isUnsized = !shape.getCount();
  if (step == Step::ByOffset)
    whole.physical = getBytes(mlirContext, shape.getCount() * stride);
  else if (step == Step::Padded)
    whole.physical = shape.withElement(StructType::get(
        mlirContext, "Padded_" + describe(type),
        {{StringAttr::get(mlirContext, "value"), element->physical},
         getPadding(mlirContext, "padding", stride - size)}));
  else if (element->physical != type || whole.logical != shape)
    whole.physical = shape.withElement(element->physical);
}

void Placer::placeMatrix(Placement &placement, MatrixType matrix,
                         Context context) {
  MatrixType stored = context.isRowMajor ? matrix.transpose() : matrix;
  uint64_t stride = context.matrixStride ? context.matrixStride
                                         : getMatrixStride(matrix, context.rule,
                                                           context.isRowMajor);
  Type vector = stored.getColumnType();
  placeElements(placement, vector, ArrayType::get(vector, stored.getColumns()),
                stride, {context.rule, context.isTight});
  if (placement.isSame)
    placement.physical = stored;
  placement.isRowMajor = context.isRowMajor;
  placement.isSame &= !context.isRowMajor;
}

void Placer::placeStruct(Placement &placement, StructType type,
                         Context context) {
  ArrayRef<StructMember> members = type.getMembers();
  SmallVector<uint64_t> offsets;
  if (!members.empty() && !members.front().offset)
    offsets = getMemberOffsets(type, context.rule);
  else
    for (const StructMember &member : members)
      offsets.push_back(*member.offset);
  auto order = llvm::to_vector(llvm::seq<unsigned>(members.size()));
  llvm::sort(order, [&](unsigned a, unsigned b) {
    return std::pair(offsets[a], a) < std::pair(offsets[b], b);
  });

  SmallVector<StructMember> physical;
  placement.parts.resize(members.size());
  uint64_t end = 0, alignment = 1;
  for (auto [position, index] : llvm::enumerate(order)) {
    const StructMember &member = members[index];
    uint64_t offset = offsets[index];
    std::optional<uint64_t> room;
    if (position + 1 < order.size())
      room = offsets[order[position + 1]] - offset;
    Context inner{context.rule, context.isTight, member.matrixStride,
                  member.isRowMajor()};
    const Placement *part = &place(member.type, inner);
    if (!fits(*part, offset, room)) {
      inner.isTight = true;
      part = &place(member.type, inner);
    }
    placement.hasPadding |= part->hasPadding || offset != end;
    if (!fits(*part, offset, room)) {
      placement.parts[index] = {part, Step::ByOffset, offset};
      placement.isSame = false;
      continue;
    }
    Layout layout = getMetalLayout(*part);
    if (llvm::alignTo(end, layout.alignment) != offset)
      physical.push_back(getPadding(type.getContext(), "padding" + Twine(index),
                                    offset - end));
    placement.parts[index] = {part, Step::Direct, offset,
                              unsigned(physical.size())};
    placement.isSame &= part->isSame && physical.size() == index;
    placement.isUnsized |= part->isUnsized;
    physical.push_back({member.name, part->physical});
    end = offset + layout.size;
    alignment = std::max(alignment, layout.alignment);
  }
  placement.hasPadding |= !end || end % alignment;
  if (!placement.isSame)
    placement.physical = type.withMembers(physical);
}

const Placement &Placer::place(Type type, Context context) {
  if (!isa<MatrixType, ArrayType>(type))
    context = {context.rule, context.isTight};
  std::pair<Type, uint64_t> key{
      type, uint64_t(context.matrixStride) << 4 | unsigned(context.rule) << 2 |
                context.isRowMajor << 1 | context.isTight};
  if (const Placement *placement = known.lookup(key))
    return *placement;

  Placement &placement = create(type);
  if (auto vector = dyn_cast<VectorType>(type)) {
    if (context.isTight)
      placement.physical = PackedType::get(type.getContext(), vector);
    placement.isSame = !context.isTight;
    placement.hasPadding = !context.isTight && getWidth(type) == 3;
  } else if (auto matrix = dyn_cast<MatrixType>(type)) {
    placeMatrix(placement, matrix, context);
  } else if (auto array = dyn_cast<ArrayType>(type)) {
    Type element = array.getElementType();
    placeElements(placement, element, array,
                  array.getStride() ? array.getStride()
                                    : getArrayStride(element, context.rule,
                                                     context.isRowMajor),
                  context);
  } else if (auto structType = dyn_cast<StructType>(type)) {
    placeStruct(placement, structType, context);
  }
  return *(known[key] = &placement);
}

const Placement &Placer::placeResource(Type type, LayoutRule rule) {
  auto array = dyn_cast<ArrayType>(type);
  if (!array)
    return place(type, {rule});
  const Placement &element = placeResource(array.getElementType(), rule);
  Placement &placement = create(type);
  placement.parts.push_back({&element});
  placement.isSame = element.isSame;
  if (!element.isSame)
    placement.physical = array.withElement(element.physical);
  return placement;
}
