//===- Values.cpp - Arithmetic, casts and composites ----------------------===//

#include "Exporter.h"

using namespace mlir;
using namespace mlir::shader;
using namespace mlir::shader::spirv_export;

//===----------------------------------------------------------------------===//
// Emitting
//===----------------------------------------------------------------------===//

/// Whether `OpSpecConstantOp` can do `op` in a shader.
static bool canSpecialize(spv::Op op) {
  return (op >= OpShiftRightLogical && op <= OpNot) ||
         (op >= OpLogicalEqual && op <= OpSLessThanEqual) ||
         llvm::is_contained({OpSConvert, OpUConvert, OpFConvert, OpSNegate,
                             OpIAdd, OpISub, OpIMul, OpUDiv, OpSDiv, OpUMod,
                             OpSRem, OpSMod, OpVectorShuffle,
                             OpCompositeExtract, OpCompositeInsert,
                             OpQuantizeToF16, OpCooperativeMatrixLengthKHR},
                            op);
}

Id Exporter::emit(spv::Op op, Type type, ArrayRef<uint32_t> operands) {
  if (!isInSpecConstant)
    return define(Section::Body, op, getType(type), operands);
  if (op == OpCompositeConstruct) {
    Id id = define(Section::Globals, OpSpecConstantComposite, getType(type),
                   operands);
    specParts[id] = Words(operands);
    return id;
  }
  if (!canSpecialize(op))
    return fail("SPIR-V cannot compute a specialisation constant with " +
                grammar::getInstructionName(word(op)));
  if (op == OpUConvert && !isKernel)
    requireVersion(getSPIRVVersionWord(4),
                   "widening or narrowing an unsigned specialisation constant");
  Words words = {word(op)};
  llvm::append_range(words, operands);
  return define(Section::Globals, OpSpecConstantOp, getType(type), words);
}

const OpcodeRow *Exporter::findRow(Meaning meaning, Type type) {
  const OpcodeRow *row =
      findOpcodeRow(meaning, type,
                    isKernel ? grammar::InstructionSet::OpenCL
                             : grammar::InstructionSet::GLSL);
  if (!row)
    fail(Twine("SPIR-V has no instruction for this op") +
         (isKernel ? " in a kernel" : ""));
  return row;
}

Id Exporter::emitRow(const OpcodeRow &row, Type type,
                     ArrayRef<uint32_t> operands) {
  grammar::InstructionSet set = grammar::getSet(row.opcode);
  if (set == grammar::InstructionSet::Core) {
    auto op = static_cast<spv::Op>(row.opcode);
    return type ? emit(op, type, operands) : (emitVoid(op, operands), 0);
  }
  const grammar::Instruction *info = grammar::findInstruction(row.opcode);
  require(info->requirements, info->name);
  Words words = {importSet(set), grammar::getNumber(row.opcode)};
  llvm::append_range(words, operands);
  return emit(OpExtInst, type, words);
}

Id Exporter::getId(Value value) {
  // An image and a sampler must be combined in the block that uses them.
  auto combine = value.getDefiningOp<CombineOp>();
  if (!combine)
    return values.lookup(value);
  Id firstNew = getBound();
  Id id =
      emit(OpSampledImage, combine.getType(), getIds(combine->getOperands()));
  decorateResult(combine, id, firstNew);
  return id;
}

Words Exporter::getIds(ValueRange operands) {
  Words ids;
  for (Value operand : operands)
    ids.push_back(getId(operand));
  return ids;
}

//===----------------------------------------------------------------------===//
// Casts
//===----------------------------------------------------------------------===//

Id Exporter::bitcast(Id value, Type from, Type to) {
  auto pointer = dyn_cast<PointerType>(from);
  if (getType(from) == getType(to))
    return value;
  for (Type side : {from, to})
    if (auto logical = dyn_cast<PointerType>(side);
        logical && logical.getSpace() != Space::Physical && !isKernel)
      return fail("SPIR-V cannot cast a pointer in the " +
                  stringifySpace(logical.getSpace()) + " space");
  // Two 32-bit integers can be an address without the Int64 capability.
  Type number = pointer ? to : from;
  if (bool(pointer) != isa<PointerType>(to) &&
      !getScalarType(number).isInteger(32))
    return pointer
               ? bitcast(emit(OpConvertPtrToU, addressType, value), addressType,
                         to)
               : emit(OpConvertUToPtr, to, bitcast(value, from, addressType));
  if (isInSpecConstant && isIntegerLike(from) && isIntegerLike(to) &&
      getWidth(from) == getWidth(to))
    return emit(OpIAdd, to, {value, getNumber(to, 0)});
  return emit(OpBitcast, to, value);
}

spv::Op spirv_export::getConversion(Type from, Type to) {
  if (!isIntegerLike(from))
    return !isIntegerLike(to) ? OpFConvert
           : isSignedLike(to) ? OpConvertFToS
                              : OpConvertFToU;
  if (!isIntegerLike(to))
    return isSignedLike(from) ? OpConvertSToF : OpConvertUToF;
  return isSignedLike(from) || getScalarBits(to) < getScalarBits(from)
             ? OpSConvert
             : OpUConvert;
}

Id Exporter::convert(Id value, Type from, Type to) {
  if (from == to)
    return value;
  if (isBoolLike(from))
    return emit(OpSelect, to, {value, getNumber(to, 1), getNumber(to, 0)});
  if (isBoolLike(to))
    return emit(isFloatLike(from) ? OpFUnordNotEqual : OpINotEqual, to,
                {value, getNumber(from, 0)});
  bool areIntegers = isIntegerLike(from) && isIntegerLike(to);
  if (areIntegers && getScalarBits(from) == getScalarBits(to))
    return bitcast(value, from, to);
  if (spv::Op op = getConversion(from, to); op != OpUConvert)
    return emit(op, to, value);
  Type widened = withSign(to, /*isSigned=*/false);
  return bitcast(emit(OpUConvert, widened, value), widened, to);
}

//===----------------------------------------------------------------------===//
// Ops
//===----------------------------------------------------------------------===//

Id Exporter::visitArithmetic(Operation *op) {
  std::optional<Arithmetic> arithmetic = getArithmetic(op);
  if (!arithmetic)
    return fail("SPIR-V has no instruction for '" +
                op->getName().getStringRef() +
                "'; run --shader-to-spirv-pipeline");
  Type type = op->getResult(0).getType();
  const OpcodeRow *row = findRow(*arithmetic, type);
  return row ? emitRow(*row, type, getIds(op->getOperands())) : 0;
}

Id Exporter::visit(ConstantOp op) {
  auto pointer = dyn_cast<PointerType>(op.getType());
  if (!pointer || pointer.getSpace() != Space::Physical)
    return getConstant(op.getValue(), op.getType());
  Type address = VectorType::get(2, uintType);
  return bitcast(getNumber(address, 0), address, pointer);
}

Id Exporter::visit(ProductOp op) {
  Type rhs = op.getRhs().getType();
  spv::Op opcode =
      isa<MatrixType>(rhs) ? OpVectorTimesMatrix : OpVectorTimesScalar;
  if (isa<MatrixType>(op.getLhs().getType()))
    opcode = isa<MatrixType>(rhs)   ? OpMatrixTimesMatrix
             : isa<VectorType>(rhs) ? OpMatrixTimesVector
                                    : OpMatrixTimesScalar;
  return emit(opcode, op.getType(), getIds(op->getOperands()));
}

Id Exporter::visit(CompareOp op) {
  Type type = op.getLhs().getType();
  Words operands = getIds(op->getOperands());
  auto pointer = dyn_cast<PointerType>(type);
  if (pointer && pointer.getSpace() == Space::Physical) {
    for (Id &operand : operands)
      operand = bitcast(operand, pointer, addressType);
    type = addressType;
  }
  requireVariablePointer(type);
  const OpcodeRow *row = findRow(op.getPredicate(), type);
  return row ? emitRow(*row, op.getType(), operands) : 0;
}

Id Exporter::visit(SelectOp op) {
  Type type = op.getType();
  if (isHandle(type) || isa<RayQueryType, CooperativeMatrixType>(type))
    return fail("SPIR-V cannot choose between values of type " + quote(type));
  if (isa<MatrixType, ArrayType, StructType>(type))
    requireVersion(getSPIRVVersionWord(4), "choosing between aggregates");
  requirePointerChoice(type);
  Words operands = getIds(op->getOperands());
  if (getWidth(op.getCondition().getType()) != getWidth(type) &&
      getVersion() < getSPIRVVersionWord(4))
    operands[0] = emit(OpCompositeConstruct, getBoolLike(type),
                       Words(getWidth(type), operands[0]));
  return emit(OpSelect, type, operands);
}

Id Exporter::visit(ConstructOp op) {
  Type type = op.getType();
  Words parts = getIds(op.getParts());
  if (!isa<VectorType>(type))
    return parts.empty() ? intern(OpConstantNull, getType(type), {})
                         : emit(OpCompositeConstruct, type, parts);
  if (parts.size() == 1 && op.getParts()[0].getType() == type)
    return parts[0];
  if (parts.size() == 1)
    return emit(OpCompositeConstruct, type, Words(getWidth(type), parts[0]));
  if (!isInSpecConstant)
    return emit(OpCompositeConstruct, type, parts);
  // A constant vector is made of scalars alone.
  Words scalars;
  for (auto [part, partType] : llvm::zip_equal(parts, op->getOperandTypes()))
    for (uint32_t index : llvm::seq(getWidth(partType)))
      scalars.push_back(
          isa<VectorType>(partType)
              ? emit(OpCompositeExtract, getScalarType(type), {part, index})
              : part);
  return emit(OpCompositeConstruct, type, scalars);
}

Id Exporter::visit(SwizzleOp op) {
  Words operands(2, getId(op.getVector()));
  llvm::append_range(operands, op.getComponents());
  return emit(OpVectorShuffle, op.getType(), operands);
}

Id Exporter::visit(CallOp op) {
  Words operands = {
      symbolIds.lookup(symbols.lookup(op.getCalleeAttr().getAttr()))};
  for (Value argument : op.getArguments()) {
    auto pointer = dyn_cast<PointerType>(argument.getType());
    bool isWhole = !argument.getDefiningOp() ||
                   isa<VarOp, AddressOfOp>(argument.getDefiningOp());
    if (pointer && pointer.getSpace() != Space::Handle &&
        !(isWhole && llvm::is_contained(
                         {Space::Function, Space::Private, Space::Workgroup},
                         pointer.getSpace())))
      requireVariablePointer(pointer);
    operands.push_back(getId(argument));
  }
  return emit(OpFunctionCall,
              op.getResult() ? op.getResult().getType() : Type(), operands);
}

Id Exporter::dispatch(Operation *op) {
  auto direct = [&](spv::Op opcode, ValueRange operands,
                    ArrayRef<uint32_t> literals = {}) {
    Words words = getIds(operands);
    llvm::append_range(words, literals);
    return emit(opcode, op->getResult(0).getType(), words);
  };
  ValueRange all = op->getOperands();
  return TypeSwitch<Operation *, Id>(op)
      .Case<LoadOp, StoreOp, ConstantOp, ConstructOp, IntrinsicOp, SwizzleOp,
            VarOp, CompareOp, ProductOp, SelectOp, CallOp, SampleOp, GatherOp,
            ImageLoadOp, ImageStoreOp, TexelPointerOp, AtomicOp, BarrierOp,
            FenceOp, OffsetOp, DistanceOp, SubgroupReduceOp, PrintfOp, SizeOfOp,
            MatrixLoadOp, MatrixStoreOp, MatrixMulAddOp, ElementwiseOp,
            MatrixLengthOp>([&](auto known) { return visit(known); })
      .Case<MemberOp, ElementOp>([&](auto) { return visitAccess(op); })
      .Case([&](AddressOfOp address) {
        if (getHeapView(address) &&
            !llvm::all_of(op->getUsers(), llvm::IsaPred<ElementOp>))
          return fail("SPIR-V can only index a heap");
        return symbolIds.lookup(
            symbols.lookup(address.getVariableAttr().getAttr()));
      })
      .Case([&](ExtractOp extract) {
        return direct(OpCompositeExtract, all, extract.getIndex());
      })
      .Case([&](InsertOp insert) {
        return direct(OpCompositeInsert, all, insert.getIndex());
      })
      .Case(
          [&](ExtractDynamicOp) { return direct(OpVectorExtractDynamic, all); })
      .Case([&](InsertDynamicOp) {
        return direct(OpVectorInsertDynamic, {all[1], all[0], all[2]});
      })
      .Case([&](ConvertOp cast) {
        return convert(getId(all[0]), all[0].getType(), cast.getType());
      })
      .Case([&](BitcastOp cast) {
        // An untyped access to a matrix never names the pointee.
        auto target = dyn_cast<PointerType>(cast.getType());
        if (target && untypedSpaces.contains(target.getSpace()) &&
            !llvm::all_of(op->getUsers(),
                          llvm::IsaPred<MatrixLoadOp, MatrixStoreOp>))
          requireStorage(target.getPointee(), target.getSpace());
        return bitcast(getId(all[0]), all[0].getType(), cast.getType());
      })
      .Case([&](RelayoutOp cast) {
        return getType(all[0].getType()) == getType(cast.getType())
                   ? getId(all[0])
                   : direct(OpCopyLogical, all);
      })
      .Case([&](ArrayLengthOp) {
        if (isa<ArrayType>(getPointee(all[0])))
          return fail("SPIR-V cannot tell the length of an unsized array of "
                      "resources");
        Type block = getPointee(all[0]);
        uint32_t last = getPartCount(block) - 1;
        return untypedSpaces.contains(getSpace(all[0]))
                   ? emit(OpUntypedArrayLengthKHR, op->getResult(0).getType(),
                          {getType(block), getId(all[0]), last})
                   : direct(OpArrayLength, all, last);
      })
      .Case([&](SpecValueOp value) {
        return getSpecConstant(value.getConstantAttr());
      })
      .Case([&](UndefOp undef) {
        return intern(isInSpecConstant ? OpConstantNull : OpUndef,
                      getType(undef.getType()), {});
      })
      .Case([&](ImageOfOp) { return direct(OpImage, all); })
      .Case([](CombineOp) { return 0; })
      .Default([&](Operation *) { return visitArithmetic(op); });
}

/// Ids from `firstNew` on were made for `op`; it may also pass an older one on.
void Exporter::decorateResult(Operation *op, Id id, Id firstNew) {
  if (id < firstNew || isInSpecConstant || isKernel ||
      isa<ConstantOp, UndefOp>(op))
    return;
  DictionaryAttr attributes = op->getRawDictionaryAttrs();
  if (attributes.contains(ShaderDialect::kRelaxed))
    decorate(id, Decoration::RelaxedPrecision);
  if (attributes.contains(ShaderDialect::kPrecise) &&
      (getArithmetic(op) || isa<ProductOp, IntrinsicOp, ElementwiseOp>(op)))
    decorate(id, Decoration::NoContraction);
  if (attributes.contains(ShaderDialect::kRoundToEven) && isa<ConvertOp>(op) &&
      isFloatLike(op->getOperand(0).getType()))
    decorate(id, Decoration::FPRoundingMode, word(spv::FPRoundingMode::RTE));
  if (nonUniformValues.contains(op->getResult(0)) && !isa<VarOp>(op))
    decorate(id, Decoration::NonUniform);
}

/// Whether `op`, or a handle that is made from its result, is marked.
static bool isMarkedNonUniform(Operation *op) {
  if (op->getRawDictionaryAttrs().contains(ShaderDialect::kNonUniform))
    return true;
  return isa<ElementOp, LoadOp>(op) &&
         getSpace(op->getOperand(0)) == Space::Handle &&
         llvm::any_of(op->getUsers(), [](Operation *user) {
           return isa<LoadOp, CombineOp>(user) && isMarkedNonUniform(user);
         });
}

/// Vulkan looks for `NonUniform` on the handle or pointer that is finally used,
/// so it passes from an index to what the index selects.
bool Exporter::isNonUniform(Operation *op) const {
  if (isMarkedNonUniform(op))
    return true;
  return !nonUniformValues.empty() &&
         (isa<BitcastOp, ConvertOp, ImageOfOp, CombineOp, MemberOp, ElementOp,
              TexelPointerOp>(op) ||
          (isa<LoadOp>(op) && isHandle(op->getResult(0).getType()))) &&
         llvm::any_of(op->getOperands(), [&](Value operand) {
           return nonUniformValues.contains(operand);
         });
}

void Exporter::writeOp(Operation *op) {
  if (!op->getNumResults()) {
    dispatch(op);
    return;
  }
  Value result = op->getResult(0);
  checkSized(result.getType());
  if (isNonUniform(op))
    nonUniformValues.insert(result);
  if (!isa<AddressOfOp, VarOp, MemberOp, ElementOp, TexelPointerOp, BitcastOp>(
          op))
    requireVariablePointer(result.getType());
  Id firstNew = getBound(), id = dispatch(op);
  values[result] = id;
  decorateResult(op, id, firstNew);
}
