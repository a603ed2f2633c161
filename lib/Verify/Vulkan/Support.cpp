//===- Support.cpp - What a device can run --------------------------------===//
//
// Holds the stage, sizes and capabilities of a module against the device's.
//
//===----------------------------------------------------------------------===//

#include "Support.h"

#include "llvm/ADT/STLExtras.h"

using namespace mlir::shader::verify;
using llvm::Error;

Error mlir::shader::verify::checkSupport(const Device &device,
                                         const Shader &shader) {
  const Interface &interface = shader.interface;
  if (interface.stage > spv::ExecutionModelGLCompute &&
      !interface.hasWorkgroups())
    return makeError("ray-pipeline stages and OpenCL kernels are not run");
  for (const Slot &slot :
       llvm::concat<const Slot>(interface.inputs, interface.outputs))
    if (slot.scalar.bits == 64)
      return makeError("64-bit stage inputs and outputs are not run");
  if (shader.module.hasExtension("SPV_EXT_float8"))
    return makeError("8-bit floats are not run");
  auto [x, y, z] = interface.workgroupSize;
  uint64_t size = uint64_t(x) * y * z;
  if (!size || size > device.properties.limits.maxComputeWorkGroupInvocations)
    return makeError("the workgroup size is not one that the device allows");

  auto hasSubgroup = [&](VkSubgroupFeatureFlags feature) {
    return (device.subgroups.supportedOperations & feature) != 0;
  };
  auto has = [&](const char *extension) {
    return llvm::is_contained(device.extensions, extension);
  };
  if (interface.isGeometry() && !has(VK_EXT_TRANSFORM_FEEDBACK_EXTENSION_NAME))
    return makeError("the Vulkan device has no transform feedback");
  const std::tuple<spv::Capability, bool, const char *> needs[] = {
      {spv::CapabilityGroupNonUniform,
       device.subgroups.subgroupSize == driverSubgroupSize,
       "subgroups of 8 lanes"},
      {spv::CapabilityGroupNonUniformShuffle,
       hasSubgroup(VK_SUBGROUP_FEATURE_SHUFFLE_BIT), "subgroup shuffles"},
      {spv::CapabilityGroupNonUniformShuffleRelative,
       hasSubgroup(VK_SUBGROUP_FEATURE_SHUFFLE_RELATIVE_BIT),
       "subgroup shuffles"},
      {spv::CapabilityGroupNonUniformClustered,
       hasSubgroup(VK_SUBGROUP_FEATURE_CLUSTERED_BIT), "clustered operations"},
      {spv::CapabilityGroupNonUniformQuad,
       hasSubgroup(VK_SUBGROUP_FEATURE_QUAD_BIT), "quad operations"},
      {spv::CapabilityShaderNonUniform, device.features12.descriptorIndexing,
       "non-uniform indexing"},
      {spv::CapabilityRuntimeDescriptorArray,
       device.features12.runtimeDescriptorArray, "unsized descriptor arrays"},
      {spv::CapabilityMeshShadingEXT, has(VK_EXT_MESH_SHADER_EXTENSION_NAME),
       "mesh shaders"},
      {spv::CapabilityRayQueryKHR, has(VK_KHR_RAY_QUERY_EXTENSION_NAME),
       "ray queries"},
  };
  for (auto [capability, isSupported, name] : needs)
    if (!isSupported && shader.module.hasCapability(capability))
      return makeError(llvm::Twine("the Vulkan device has no ") + name);
  return Error::success();
}

llvm::StringRef
mlir::shader::verify::findInterpretedFeature(const Device &device,
                                             const Shader &shader) {
  const Module &module = shader.module;
  const Interface &interface = shader.interface;
  for (const char *name :
       {"SPV_KHR_cooperative_matrix", "SPV_EXT_descriptor_heap",
        "SPV_KHR_untyped_pointers", "SPV_KHR_bfloat16", "SPV_KHR_fma",
        "SPV_AMD_shader_trinary_minmax", "SPV_VALVE_mixed_float_dot_product"})
    if (module.hasExtension(name))
      return name;
  for (const auto &extension : newerExtensions)
    if (module.hasExtension(extension.spirv) &&
        !llvm::is_contained(device.extensions, extension.vulkan))
      return extension.spirv;
  if (interface.isFragment() &&
      llvm::any_of(interface.inputs,
                   [](const Slot &slot) { return slot.arrayLength; }))
    return "per-vertex inputs";
  auto isForSubgroups = [](const Instruction &op) {
    return op.opcode == spv::OpCapability &&
           ((op[0] >= spv::CapabilityGroupNonUniform &&
             op[0] <= spv::CapabilityGroupNonUniformQuad) ||
            op[0] == spv::CapabilityGroupNonUniformRotateKHR ||
            op[0] == spv::CapabilitySubgroupBallotKHR ||
            op[0] == spv::CapabilitySubgroupVoteKHR);
  };
  if (interface.hasMatrices() &&
      llvm::any_of(module.instructions, isForSubgroups))
    return "subgroups of 32 lanes";
  return "";
}
