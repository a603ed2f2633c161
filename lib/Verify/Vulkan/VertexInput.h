//===- VertexInput.h - A vertex layout as Vulkan state --------------------===//

#ifndef SHADERDIALECT_LIB_VERIFY_VULKAN_VERTEXINPUT_H
#define SHADERDIALECT_LIB_VERIFY_VULKAN_VERTEXINPUT_H

#include "Descriptors.h"
#include "VertexLayout.h"

namespace mlir::shader::verify {

class VertexInput {
public:
  explicit VertexInput(const VertexLayout &layout);
  VertexInput(const VertexInput &) = delete;

  /// Names what of `layout` the device cannot fetch.
  static llvm::Error checkSupport(const Device &device,
                                  const VertexLayout &layout);
  /// Binds the buffers that `VertexLayout::addBuffers` has added.
  static void bind(VkCommandBuffer commands, const Inputs &inputs,
                   const Descriptors &descriptors);

  VkPipelineVertexInputStateCreateInfo state;

private:
  std::vector<VkVertexInputBindingDescription> bindings;
  std::vector<VkVertexInputAttributeDescription> attributes;
  std::vector<VkVertexInputBindingDivisorDescriptionEXT> divisors;
  VkPipelineVertexInputDivisorStateCreateInfoEXT divisorState;
};

} // namespace mlir::shader::verify

#endif // SHADERDIALECT_LIB_VERIFY_VULKAN_VERTEXINPUT_H
