//===- Coverage.cpp - What is honoured, passed over or refused ------------===//
//
// A capability only permits instructions, types, decorations and modes, which
// are each checked where they are used. A decoration is refused unless it is
// listed here. docs/spirv-coverage.md says the same for users.
//
//===----------------------------------------------------------------------===//

#include "Decoder.h"

using namespace mlir;
using namespace mlir::shader;
using namespace mlir::shader::decoding;
using spv::Decoration;

//===----------------------------------------------------------------------===//
// Capabilities and the memory model
//===----------------------------------------------------------------------===//

LogicalResult Decoder::readCapability(const Instruction &instruction) {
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
    consumer.allowSkippedPrimitives();
  if (capability != RayTracingOpacityMicromapEXT &&
      findEnumerant(grammar::Kind::Capability, number))
    return success();
  return error() << "the capability "
                 << describeEnumerant(grammar::Kind::Capability, number)
                 << " is not supported";
}

LogicalResult Decoder::checkMemoryModel(const Instruction &instruction) {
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

bool Decoder::isPassedOn(Decoration decoration) {
  using enum Decoration;
  switch (decoration) {
  case Aliased:
  case Binding:
  case BuiltIn:
  case Centroid:
  case Coherent:
  case ColMajor:
  case Component:
  case DescriptorSet:
  case Flat:
  case FPRoundingMode:
  case Index:
  case InputAttachmentIndex:
  case Invariant:
  case Location:
  case MatrixStride:
  case NoContraction:
  case NonReadable:
  case NonUniform:
  case NonWritable:
  case NoPerspective:
  case Offset:
  case Patch:
  case PerPrimitiveEXT:
  case PerVertexKHR:
  case RelaxedPrecision:
  case Restrict:
  case RowMajor:
  case Sample:
  case SpecId:
  case Volatile:
    return true;
  default:
    return false;
  }
}

/// Whether the decoder itself acts on `decoration`.
static bool isApplied(Decoration decoration) {
  using enum Decoration;
  return llvm::is_contained(
      {Block, BufferBlock, ArrayStride, ArrayStrideIdEXT, FPFastMathMode},
      decoration);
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
  // Where it is the first, which is the default.
  case Stream:
    return true;
  case FuncParamAttr:
    return annotation.arguments[0] !=
           uint32_t(spv::FunctionParameterAttribute::ByVal);
  default:
    return false;
  }
}

LogicalResult Decoder::checkDecoration(uint32_t id,
                                       const Annotation &annotation) {
  auto number = static_cast<uint32_t>(annotation.decoration);
  const auto *info = findEnumerant(grammar::Kind::Decoration, number);
  if (info && annotation.arguments.empty() != info->parameters.empty())
    return error() << info->name << " takes " << info->parameters.size()
                   << " arguments";
  decoded::Decoration decoration{annotation.decoration};
  if (!annotation.arguments.empty())
    decoration.argument = annotation.arguments[0];
  if (decoration.hasSupportedArgument() &&
      (isPassedOn(decoration.kind) || isApplied(decoration.kind) ||
       hasNoEffect(annotation)))
    return success();
  if (annotation.decoration == Decoration::Stream)
    return error() << '%' << id << " is in stream " << annotation.arguments[0]
                   << ", but only stream 0 is supported";
  return error() << "the decoration "
                 << describeEnumerant(grammar::Kind::Decoration, number)
                 << " on %" << id << " is not supported";
}

LogicalResult Decoder::checkDecorated(const Instruction &instruction,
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
