//===- StageDraw.h - Draws that reach the other stages ----------*- C++ -*-===//
//
// What a pipeline and a draw need around a tessellation, geometry, task or mesh
// stage.
//
//===----------------------------------------------------------------------===//

#ifndef SHADERDIALECT_LIB_VERIFY_VULKAN_STAGEDRAW_H
#define SHADERDIALECT_LIB_VERIFY_VULKAN_STAGEDRAW_H

#include "Device.h"
#include "ShaderDialect/Verify/Inputs.h"

namespace mlir::shader::verify {

VkShaderStageFlagBits getStageBit(const Interface &interface);
VkPrimitiveTopology getTopology(const Interface &interface, const Draw &draw);

/// The stages without which that of `interface` does not run.
std::vector<VkPipelineShaderStageCreateInfo>
createCompanions(Arena &arena, const Interface &interface, const Draw &draw);

/// Rows of words, one for each input, from which the harness feeds the stage.
std::vector<uint32_t> getStageInputs(const Interface &interface,
                                     const Inputs &inputs);

class StageDraw {
public:
  StageDraw(Arena &arena, const Interface &interface, const Inputs &inputs);

  void record(VkCommandBuffer commands) const;
  /// Puts the records of a geometry stage, which are those of its vertices, in
  /// the order of the primitives that the driver has made of them.
  void sortRecords(uint32_t *records) const;

private:
  const Device &device;
  const Interface &interface;
  const Inputs &inputs;
  Buffer indices, feedback;
};

} // namespace mlir::shader::verify

#endif // SHADERDIALECT_LIB_VERIFY_VULKAN_STAGEDRAW_H
