//===- Coverage.cpp - What is honoured, passed over or refused ------------===//
//
// A capability only permits instructions, types, decorations and modes, which
// are each checked where they are used. A decoration is refused unless it is
// listed here. docs/spirv-coverage.md says the same for users.
//
//===----------------------------------------------------------------------===//

#include "Importer.h"

using namespace mlir;
using namespace mlir::shader;
using namespace mlir::shader::import;
using spv::Decoration;

//===----------------------------------------------------------------------===//
// Capabilities and the memory model
//===----------------------------------------------------------------------===//

LogicalResult Importer::importCapability(const Instruction &instruction) {
  using enum spv::Capability;
  uint32_t number = instruction.operands[0];
  auto capability = spv::Capability(number);
  isKernel |= capability == Kernel;
  hasUntypedPointers |= capability == UntypedPointersKHR;
  if (llvm::is_contained(
          {StorageBuffer8BitAccess, UniformAndStorageBuffer8BitAccess,
           StoragePushConstant8, WorkgroupMemoryExplicitLayout8BitAccessKHR},
          capability))
    narrowestAccess = 1;
  if (llvm::is_contained(
          {StorageBuffer16BitAccess, UniformAndStorageBuffer16BitAccess,
           StoragePushConstant16, WorkgroupMemoryExplicitLayout16BitAccessKHR},
          capability))
    narrowestAccess = std::min(narrowestAccess, 2u);
  // These two give a meaning to bits of a ray's flags, which may be computed.
  if (capability == RayTraversalPrimitiveCullingKHR)
    (*module)->setAttr(spirv_ext::SPIRVExtDialect::kSkipsPrimitives,
                       builder.getUnitAttr());
  if (capability != RayTracingOpacityMicromapEXT &&
      findEnumerant(grammar::Kind::Capability, number))
    return success();
  return error() << "the capability "
                 << describeEnumerant(grammar::Kind::Capability, number)
                 << " is not supported";
}

LogicalResult Importer::checkMemoryModel(const Instruction &instruction) {
  for (auto [kind, number] :
       llvm::zip(std::array{grammar::Kind::AddressingModel,
                            grammar::Kind::MemoryModel},
                 instruction.operands))
    if (!findEnumerant(kind, number))
      return error() << getKindInfo(kind).name << ' ' << number
                     << " is not supported";
  return success();
}

//===----------------------------------------------------------------------===//
// Decorations
//===----------------------------------------------------------------------===//

/// Whether the importer or the conversion acts on `annotation`.
static bool isHonoured(const Annotation &annotation) {
  using enum Decoration;
  if (annotation.decoration == FPRoundingMode)
    return annotation.arguments[0] == uint32_t(spv::FPRoundingMode::RTE);
  return llvm::is_contained({Block, BufferBlock, RowMajor, ColMajor,
                             ArrayStride, ArrayStrideIdEXT, MatrixStride,
                             Offset, BuiltIn, Location, Binding, DescriptorSet,
                             FPFastMathMode},
                            annotation.decoration) ||
         !spirv_ext::getDecorationName(annotation.decoration).empty();
}

static bool hasNoEffect(const Annotation &annotation) {
  using enum Decoration;
  switch (annotation.decoration) {
  // Promises that allow faster code.
  case Alignment:
  case AlignmentId:
  case Constant:
  case MaxByteOffset:
  case MaxByteOffsetId:
  case NoSignedWrap:
  case NoUnsignedWrap:
  case RestrictPointer:
  case Uniform:
  case UniformId:
  // Any pointer is taken to alias.
  case AliasedPointer:
  // Offsets are stated besides.
  case GLSLPacked:
  case GLSLShared:
  // Only with the `Xfb` mode, which is refused, is anything captured.
  case XfbBuffer:
  case XfbStride:
  // Notes for tools. What is imported is refused where it is declared.
  case CounterBuffer:
  case LinkageAttributes:
  case UserSemantic:
  case UserTypeGOOGLE:
  case UTFEncodedKHR:
    return true;
  case Stream:
    return annotation.arguments[0] == 0;
  case FuncParamAttr:
    return annotation.arguments[0] !=
           uint32_t(spv::FunctionParameterAttribute::ByVal);
  default:
    return false;
  }
}

LogicalResult Importer::checkDecoration(uint32_t id,
                                        const Annotation &annotation) {
  auto number = static_cast<uint32_t>(annotation.decoration);
  const auto *info = findEnumerant(grammar::Kind::Decoration, number);
  if (info && annotation.arguments.empty() != info->parameters.empty())
    return error() << info->name << " takes " << info->parameters.size()
                   << " arguments";
  if (isHonoured(annotation) || hasNoEffect(annotation))
    return success();
  if (annotation.decoration == Decoration::Stream)
    return error() << '%' << id << " is in stream " << annotation.arguments[0]
                   << ", but only stream 0 is supported";
  return error() << "the decoration "
                 << describeEnumerant(grammar::Kind::Decoration, number)
                 << " on %" << id << " is not supported";
}

LogicalResult Importer::checkDecorated(const Instruction &instruction,
                                       const Definition &definition) {
  using enum spv::Op;
  if (findAnnotation(definition, Decoration::FPRoundingMode) &&
      !llvm::is_contained({OpFConvert, OpConvertSToF, OpConvertUToF},
                          instruction.getOp()))
    return error() << "the decoration FPRoundingMode is supported only on a "
                      "conversion to a float";
  const Annotation *linkage =
      findAnnotation(definition, Decoration::LinkageAttributes);
  if (linkage &&
      linkage->arguments.back() == uint32_t(spv::LinkageType::Import) &&
      !findAnnotation(definition, Decoration::BuiltIn))
    return error() << "a variable that LinkageAttributes imports is not "
                      "supported; link the module first";
  return success();
}
