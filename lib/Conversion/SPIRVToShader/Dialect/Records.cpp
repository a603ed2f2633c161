//===- Records.cpp - Describes ops as the decoder would -------------------===//

#include "Records.h"

using namespace mlir;
using namespace mlir::shader;
using namespace mlir::shader::from_spirv;
using spirv_ext::SPIRVExtDialect;

Records::Records(ModuleOp module) : module(module), converter(module) {
  for (auto op : module.getOps<spirv::ExecutionModeOp>()) {
    decoded::Mode &mode = modes[op.getFnAttr()].emplace_back(
        decoded::Mode{op.getLoc(), uint32_t(op.getExecutionMode())});
    for (auto value : op.getValues().getAsRange<IntegerAttr>())
      mode.values.push_back(value.getInt());
  }
  for (auto function : module.getOps<spirv::FuncOp>())
    for (unsigned index : llvm::seq(function.getNumArguments()))
      if (function.getArgAttr(index, SPIRVExtDialect::kCoherent))
        coherentParameters[FlatSymbolRefAttr::get(function)].push_back(index);
}

LogicalResult
RecordPattern::matchAndRewrite(Operation *op, ArrayRef<Value> operands,
                               ConversionPatternRewriter &rewriter) const {
  b.setListener(rewriter.getListener());
  b.setInsertionPoint(op);
  b.setLoc(op->getLoc());
  FailureOr<Value> result = convert(op, operands, rewriter);
  b.setListener(nullptr);
  if (failed(result))
    return failure();
  if (*result)
    rewriter.replaceOp(op, *result);
  else
    rewriter.eraseOp(op);
  return success();
}

//===----------------------------------------------------------------------===//
// Attributes
//===----------------------------------------------------------------------===//

static std::optional<uint32_t> getArgument(Attribute value) {
  if (auto number = dyn_cast_or_null<IntegerAttr>(value))
    return number.getValue().getLimitedValue();
  if (auto mode = dyn_cast_or_null<spirv::FPRoundingModeAttr>(value))
    return uint32_t(mode.getValue());
  return std::nullopt;
}

std::optional<uint32_t> from_spirv::getNumber(Operation *op, StringRef name) {
  return getArgument(op->getDiscardableAttr(name));
}

StringRef from_spirv::getSourceName(Operation *op, StringRef other) {
  auto name = dyn_cast_or_null<StringAttr>(
      op->getDiscardableAttr(SPIRVExtDialect::kName));
  return name ? name.getValue() : other;
}

decoded::Decorations
Records::getDecorations(Operation *op, ArrayRef<decoded::Decoration> more) {
  SmallVector<decoded::Decoration> list(more);
  for (NamedAttribute attribute : op->getRawDictionaryAttrs()) {
    std::optional<spv::Decoration> kind =
        spirv_ext::getDecoration(attribute.getName());
    if (!kind)
      continue;
    list.push_back({*kind, getArgument(attribute.getValue())});
    if (!list.back().hasSupportedArgument())
      converter.error() << attribute.getName() << " = " << attribute.getValue()
                        << " is not supported";
  }
  return ArrayRef(list).copy(allocator);
}

decoded::Symbol Records::identify(Operation *op,
                                  ArrayRef<decoded::Decoration> more) {
  StringAttr symbol = SymbolTable::getSymbolName(op);
  return {op->getLoc(), symbol, getSourceName(op, symbol),
          getNumber(op, SPIRVExtDialect::kId).value_or(0),
          getDecorations(op, more)};
}

//===----------------------------------------------------------------------===//
// Types
//===----------------------------------------------------------------------===//

/// What the importer keeps in a struct's `UserTypeGOOGLE` decoration.
static Attribute getExtra(spirv::StructType type) {
  SmallVector<spirv::StructType::StructDecorationInfo> decorations;
  type.getStructDecorations(decorations);
  for (const auto &each : decorations)
    if (each.decoration == spirv::Decoration::UserTypeGOOGLE)
      return each.decorationValue;
  return nullptr;
}

LogicalResult Records::describeMembers(spirv::StructType type,
                                       spirv_ext::StructInfoAttr info,
                                       DataType &record) {
  size_t count = info ? info.getMembers().size() : type.getNumElements();
  if (count && count != type.getNumElements())
    return converter.error() << "expected a name for each member of " << type;
  SmallVector<SmallVector<decoded::Decoration, 2>> decorations(
      type.getNumElements());
  SmallVector<spirv::StructType::MemberDecorationInfo> list;
  type.getMemberDecorations(list);
  for (const auto &each : list)
    decorations[each.memberIndex].push_back(
        {spv::Decoration(each.decoration), getArgument(each.decorationValue)});

  SmallVector<decoded::Member> members;
  for (unsigned index : llvm::seq(count)) {
    const DataType *member = describe(type.getElementType(index));
    if (!member)
      return failure();
    if (type.hasOffset())
      decorations[index].push_back(
          {spv::Decoration::Offset, type.getMemberOffset(index)});
    members.push_back({member, info ? info.getMembers()[index].getValue() : "",
                       ArrayRef(decorations[index]).copy(allocator)});
  }
  record.kind = spv::Op::OpTypeStruct;
  record.members = ArrayRef(members).copy(allocator);
  record.name = info ? info.getName().getValue() : type.getIdentifier();
  record.id = info ? info.getId() : 0;
  for (auto kind : {spirv::Decoration::Block, spirv::Decoration::BufferBlock})
    if (type.hasDecoration(kind))
      record.block = spv::Decoration(kind);
  return success();
}

/// It may stand in for another type, as the `spirv_ext` dialect describes.
LogicalResult Records::describeStruct(spirv::StructType type,
                                      DataType &record) {
  using enum spv::Op;
  for (auto [name, kind] :
       {std::pair(spirv_ext::kSampler, OpTypeSampler),
        {spirv_ext::kAccelerationStructure, OpTypeAccelerationStructureKHR},
        {spirv_ext::kRayQuery, OpTypeRayQueryKHR}}) {
    if (!type.getNumElements() && type.getIdentifier() == name) {
      record.kind = kind;
      return success();
    }
  }
  Attribute extra = getExtra(type);
  Type only = type.getNumElements() == 1 ? type.getElementType(0) : nullptr;
  if (isa_and_nonnull<spirv::RuntimeArrayType>(only) &&
      isa_and_nonnull<FlatSymbolRefAttr>(extra)) {
    record.extents[0] = extra;
    return describeNew(only, record);
  }
  auto extents = dyn_cast_or_null<ArrayAttr>(extra);
  if (!extents || !isa_and_nonnull<spirv::CooperativeMatrixType>(only))
    return describeMembers(
        type, dyn_cast_or_null<spirv_ext::StructInfoAttr>(extra), record);
  if (failed(describeNew(only, record)))
    return failure();
  for (auto [side, extent] : llvm::zip(record.extents, extents))
    if (isa<FlatSymbolRefAttr>(extent))
      side = extent;
  return success();
}

LogicalResult Records::describeNew(Type type, DataType &record) {
  using enum spv::Op;
  auto holds = [&](spv::Op kind, Type element) {
    record.kind = kind;
    return success((record.element = describe(element)) != nullptr);
  };
  if (type.isIntOrFloat() || isa<VectorType>(type)) {
    record.builtin = type;
    return success();
  }
  if (auto pointer = dyn_cast<spirv::PointerType>(type)) {
    record.kind = OpTypePointer;
    record.number = uint32_t(pointer.getStorageClass());
    return spirv_ext::isUntypedPointer(type)
               ? success()
               : holds(OpTypePointer, pointer.getPointeeType());
  }
  if (auto structType = dyn_cast<spirv::StructType>(type))
    return describeStruct(structType, record);
  if (auto array = dyn_cast<spirv::ArrayType>(type)) {
    record.number = array.getNumElements();
    record.stride = array.getArrayStride();
    return holds(OpTypeArray, array.getElementType());
  }
  if (auto array = dyn_cast<spirv::RuntimeArrayType>(type)) {
    record.stride = array.getArrayStride();
    return holds(record.extents[0] ? OpTypeArray : OpTypeRuntimeArray,
                 array.getElementType());
  }
  if (auto matrix = dyn_cast<spirv::MatrixType>(type)) {
    record.number = matrix.getNumColumns();
    return holds(OpTypeMatrix, matrix.getColumnType());
  }
  if (auto matrix = dyn_cast<spirv::CooperativeMatrixType>(type)) {
    if (matrix.getScope() != spirv::Scope::Subgroup)
      return converter.error()
             << "a cooperative matrix is supported for the Subgroup scope only";
    record.number = uint32_t(matrix.getUse());
    record.extents[0] = converter.b.getI32IntegerAttr(matrix.getRows());
    record.extents[1] = converter.b.getI32IntegerAttr(matrix.getColumns());
    return holds(OpTypeCooperativeMatrixKHR, matrix.getElementType());
  }
  if (auto image = dyn_cast<spirv::ImageType>(type)) {
    record.image = {uint32_t(image.getDim()),
                    uint32_t(image.getDepthInfo()),
                    uint32_t(image.getArrayedInfo()),
                    uint32_t(image.getSamplingInfo()),
                    uint32_t(image.getSamplerUseInfo()),
                    uint32_t(image.getImageFormat())};
    return holds(OpTypeImage, image.getElementType());
  }
  if (auto pair = dyn_cast<spirv::SampledImageType>(type))
    return holds(OpTypeSampledImage, pair.getImageType());
  return converter.error() << "the type " << type << " is not supported";
}

const DataType *Records::describe(Type type) {
  auto [entry, isNew] = types.try_emplace(type);
  Described described = entry->second;
  if (!isNew && !described.record)
    return null(converter.error()
                << "the recursive type " << type << " is not supported");
  // The limits leave room for parts that the decoder does not count: a column
  // and its scalar, a sampled image's image, and the word behind a cyclic
  // pointer.
  constexpr unsigned kDepth = limits::kTypeDepth + 3;
  if (isNew && typeDepth <= kDepth) {
    llvm::SaveAndRestore deeper(typeDepth, typeDepth + 1);
    llvm::SaveAndRestore measure(whole, &described);
    auto *record = new (allocator) DataType{};
    if (failed(describeNew(type, *record)))
      return nullptr;
    described.record = record;
    types[type] = described;
  }
  if (!described.record || described.depth > kDepth ||
      described.weight > 3 * limits::kTypeWeight)
    return null(converter.error()
                << "a type is beyond the limit of " << limits::kTypeDepth
                << " levels or " << limits::kTypeWeight << " parts");
  if (whole) {
    whole->depth = std::max(whole->depth, described.depth + 1);
    whole->weight = llvm::SaturatingAdd(whole->weight, described.weight);
  }
  return described.record;
}
