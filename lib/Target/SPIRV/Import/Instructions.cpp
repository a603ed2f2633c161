//===- Instructions.cpp - Builds the ops of a block -----------------------===//
//
// An instruction becomes an upstream op if there is one that takes its
// operands, and else a `spirv_ext.instruction`.
//
//===----------------------------------------------------------------------===//

#include "Importer.h"

using namespace mlir;
using namespace mlir::shader;
using namespace mlir::shader::import;
using grammar::InstructionSet;
using spirv_ext::SPIRVExtDialect;

/// Whether an upstream op of `opcode` takes only values, and takes all valid
/// ones whose integers have one type.
static bool isUniform(grammar::Opcode opcode) {
  auto isIn = [op = spv::Op(opcode)](spv::Op first, spv::Op last) {
    return op >= first && op <= last;
  };
  // The others are about bits, and take only signless integers.
  if (grammar::getSet(opcode) == InstructionSet::GLSL)
    return grammar::getNumber(opcode) < GLSLstd450Frexp ||
           (grammar::getNumber(opcode) >= GLSLstd450Length &&
            grammar::getNumber(opcode) <= GLSLstd450Refract);
  return grammar::getSet(opcode) == InstructionSet::OpenCL ||
         isIn(spv::Op::OpConvertFToU, spv::Op::OpFConvert) ||
         isIn(spv::Op::OpSNegate, spv::Op::OpDot) ||
         isIn(spv::Op::OpIsNan, spv::Op::OpBitCount) ||
         isIn(spv::Op::OpVectorExtractDynamic,
              spv::Op::OpVectorInsertDynamic) ||
         isIn(spv::Op::OpEmitVertex, spv::Op::OpEndPrimitive) ||
         spv::Op(opcode) == spv::Op::OpTranspose;
}

/// Whether the types are scalars, vectors and matrices that upstream's ops
/// take: integers of one type, and no doubles in extended instructions.
static bool haveUniformTypes(grammar::Opcode opcode, ArrayRef<Value> values,
                             Type result) {
  Type integer;
  auto suits = [&](Type type) {
    if (isa<spirv::MatrixType>(type))
      return spv::Op(opcode) != spv::Op::OpSelect;
    auto vector = dyn_cast<VectorType>(type);
    Type scalar = vector ? vector.getElementType() : type;
    if (isa<Float32Type>(scalar))
      return true;
    bool isCore = grammar::getSet(opcode) == InstructionSet::Core;
    if (!scalar.isIntOrFloat() || scalar.isBF16() ||
        (!isCore && scalar.getIntOrFloatBitWidth() != 32))
      return false;
    if (!scalar.isInteger() || scalar.isInteger(1))
      return true;
    Type previous = std::exchange(integer, scalar);
    return !previous || previous == scalar;
  };
  return (!result || suits(result)) && llvm::all_of(values, [&](Value value) {
           return suits(value.getType());
         });
}

Operation *Importer::createUniform(const decoded::Instruction &instruction,
                                   Type type) {
  grammar::Opcode opcode = instruction.info.opcode;
  if (!isUniform(opcode) ||
      !haveUniformTypes(opcode, instruction.operands, type))
    return nullptr;
  auto [name, isNew] = upstreamOps.try_emplace(opcode);
  if (isNew)
    name->second = spirv_ext::getUpstreamOp(instruction.info, context);
  if (!name->second)
    return nullptr;
  OperationState state(instruction.loc, *name->second);
  state.addOperands(instruction.operands);
  if (type)
    state.addTypes(type);
  return builder.create(state);
}

Operation *Importer::createUpstream(const decoded::Instruction &instruction,
                                    Type type) {
  using enum spv::Op;
  Location loc = instruction.loc;
  ArrayRef<Value> values = instruction.operands;
  ArrayRef<int32_t> literals = instruction.literals;
  // The assembly of extraction and insertion has no place for decorations.
  auto isPlain = [&](unsigned composite) {
    return !literals.empty() &&
           !irregular.contains(values[composite].getType()) &&
           instruction.decorations.empty() && instruction.name.empty();
  };
  auto isPlainAccess = [&] {
    return (literals.empty() || !literals[0]) &&
           !spirv_ext::isUntypedPointer(values[0].getType());
  };
  switch (spv::Op(instruction.info.opcode)) {
  case OpLoad:
    return isPlainAccess()
               ? spirv::LoadOp::create(builder, loc, TypeRange(type), values)
               : nullptr;
  case OpStore:
    return isPlainAccess()
               ? spirv::StoreOp::create(builder, loc, TypeRange(), values)
               : nullptr;
  case OpAccessChain:
  case OpInBoundsAccessChain:
    if (values.size() < 2 || irregular.contains(values[0].getType()))
      return nullptr;
    return spirv::AccessChainOp::create(builder, loc, TypeRange(type), values);
  case OpCompositeConstruct:
    if (irregular.contains(type))
      return nullptr;
    return spirv::CompositeConstructOp::create(builder, loc, TypeRange(type),
                                               values);
  case OpCompositeExtract:
    if (!isPlain(0))
      return nullptr;
    return spirv::CompositeExtractOp::create(builder, loc, type, values[0],
                                             builder.getI32ArrayAttr(literals));
  case OpCompositeInsert:
    if (!isPlain(1))
      return nullptr;
    return spirv::CompositeInsertOp::create(builder, loc, type, values[0],
                                            values[1],
                                            builder.getI32ArrayAttr(literals));
  case OpVectorShuffle:
    return spirv::VectorShuffleOp::create(builder, loc, type, values[0],
                                          values[1],
                                          builder.getI32ArrayAttr(literals));
  case OpVariable: {
    auto variable = spirv::VariableOp::create(
        builder, loc, type, spirv::StorageClass::Function,
        values.empty() ? Value() : values[0]);
    // It demands to be told, and this answer is always safe.
    if (holdsPhysicalPointers(type))
      variable->setDiscardableAttr("aliased_pointer", builder.getUnitAttr());
    return variable;
  }
  case OpFunctionCall:
    return spirv::FunctionCallOp::create(
        builder, loc, type, cast<FlatSymbolRefAttr>(instruction.text), values,
        nullptr, nullptr);
  case OpReturn:
    return spirv::ReturnOp::create(builder, loc);
  case OpReturnValue:
    return spirv::ReturnValueOp::create(builder, loc, values[0]);
  case OpKill:
    return spirv::KillOp::create(builder, loc);
  case OpUnreachable:
    return spirv_ext::UnreachableOp::create(builder, loc);
  default:
    return createUniform(instruction, type);
  }
}

FailureOr<Value>
Importer::addInstruction(const decoded::Instruction &instruction) {
  Type type;
  if (instruction.type && !(type = getType(*instruction.type, instruction.loc)))
    return failure();
  Operation *op = isa<spirv::FuncOp>(entry->getParentOp())
                      ? createUpstream(instruction, type)
                      : nullptr;
  if (!op)
    op = spirv_ext::InstructionOp::create(
        builder, instruction.loc, type, instruction.info.opcode,
        instruction.operands,
        instruction.literals.empty()
            ? DenseI32ArrayAttr()
            : builder.getDenseI32ArrayAttr(instruction.literals),
        dyn_cast_or_null<StringAttr>(instruction.text));
  decorate(op, instruction.decorations);
  if (!instruction.name.empty())
    op->setDiscardableAttr(SPIRVExtDialect::kName,
                           builder.getStringAttr(instruction.name));
  return type ? op->getResult(0) : Value();
}
