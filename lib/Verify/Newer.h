//===- Newer.h - SPIR-V that old headers lack -------------------*- C++ -*-===//
//
// The numbers that Debian 12's SPIRV-Headers do not have, under Khronos's
// names. They are no enumerators, so a switch over them takes a plain number.
//
//===----------------------------------------------------------------------===//

#ifndef SHADERDIALECT_LIB_VERIFY_NEWER_H
#define SHADERDIALECT_LIB_VERIFY_NEWER_H

#include <spirv/unified1/spirv.hpp>

namespace mlir::shader::verify::newer {

// NOLINTBEGIN(readability-identifier-naming)
constexpr auto OpTypeUntypedPointerKHR = spv::Op(4417);
constexpr auto OpUntypedVariableKHR = spv::Op(4418);
constexpr auto OpUntypedAccessChainKHR = spv::Op(4419);
constexpr auto OpUntypedInBoundsAccessChainKHR = spv::Op(4420);
constexpr auto OpUntypedPtrAccessChainKHR = spv::Op(4423);
constexpr auto OpUntypedInBoundsPtrAccessChainKHR = spv::Op(4424);
constexpr auto OpUntypedArrayLengthKHR = spv::Op(4425);
constexpr auto OpUntypedPrefetchKHR = spv::Op(4426);
constexpr auto OpFmaKHR = spv::Op(4427);
constexpr auto OpExtInstWithForwardRefsKHR = spv::Op(4433);
constexpr auto OpTypeCooperativeMatrixKHR = spv::Op(4456);
constexpr auto OpCooperativeMatrixLoadKHR = spv::Op(4457);
constexpr auto OpCooperativeMatrixStoreKHR = spv::Op(4458);
constexpr auto OpCooperativeMatrixMulAddKHR = spv::Op(4459);
constexpr auto OpCooperativeMatrixLengthKHR = spv::Op(4460);
constexpr auto OpConstantCompositeReplicateEXT = spv::Op(4461);
constexpr auto OpSpecConstantCompositeReplicateEXT = spv::Op(4462);
constexpr auto OpCompositeConstructReplicateEXT = spv::Op(4463);
constexpr auto OpGroupNonUniformQuadAllKHR = spv::Op(5110);
constexpr auto OpGroupNonUniformQuadAnyKHR = spv::Op(5111);
constexpr auto OpTypeBufferEXT = spv::Op(5115);
constexpr auto OpBufferPointerEXT = spv::Op(5119);
constexpr auto OpUntypedImageTexelPointerEXT = spv::Op(5126);
constexpr auto OpConstantSizeOfEXT = spv::Op(5129);
constexpr auto OpFDot2MixAcc32VALVE = spv::Op(6916);
constexpr auto OpFDot2MixAcc16VALVE = spv::Op(6917);

constexpr auto BuiltInSamplerHeapEXT = spv::BuiltIn(5122);
constexpr auto BuiltInResourceHeapEXT = spv::BuiltIn(5123);
constexpr auto ExecutionModeFPFastMathDefault = spv::ExecutionMode(6028);
// NOLINTEND(readability-identifier-naming)

} // namespace mlir::shader::verify::newer

#endif // SHADERDIALECT_LIB_VERIFY_NEWER_H
