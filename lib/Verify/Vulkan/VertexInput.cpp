//===- VertexInput.cpp - A vertex layout as Vulkan state ------------------===//
//
// Bindings are numbered by their place in the layout.
//
//===----------------------------------------------------------------------===//

#include "VertexInput.h"
#include "llvm/ADT/StringExtras.h"

using namespace mlir::shader::verify;

VertexInput::VertexInput(const VertexLayout &layout) {
  for (const VertexLayout::Buffer &buffer : layout.buffers) {
    uint32_t number = bindings.size();
    bindings.push_back({number, buffer.stride,
                        buffer.isPerInstance ? VK_VERTEX_INPUT_RATE_INSTANCE
                                             : VK_VERTEX_INPUT_RATE_VERTEX});
    if (buffer.divisor != 1)
      divisors.push_back({number, buffer.divisor});
    for (const VertexLayout::Attribute &attribute : layout.attributes)
      if (attribute.binding == buffer.binding)
        attributes.push_back({attribute.location, number,
                              VkFormat(attribute.format), attribute.offset});
  }
  divisorState = {
      .sType =
          VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_DIVISOR_STATE_CREATE_INFO_EXT,
      .vertexBindingDivisorCount = uint32_t(divisors.size()),
      .pVertexBindingDivisors = divisors.data()};
  state = {.sType = VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO,
           .pNext = divisors.empty() ? nullptr : &divisorState,
           .vertexBindingDescriptionCount = uint32_t(bindings.size()),
           .pVertexBindingDescriptions = bindings.data(),
           .vertexAttributeDescriptionCount = uint32_t(attributes.size()),
           .pVertexAttributeDescriptions = attributes.data()};
}

/// Lavapipe offers these formats, but fetches them as others: Mesa 26 gives
/// numbers far outside 0 to 1 for the normalised ones.
static bool isMisread(const Device &device, llvm::StringRef format) {
  return llvm::StringRef(device.properties.deviceName)
             .starts_with("llvmpipe") &&
         (format.ends_with("PACK16") || format.starts_with("E5") ||
          format == "A8_UNORM");
}

llvm::Error VertexInput::checkSupport(const Device &device,
                                      const VertexLayout &layout) {
  const VkPhysicalDeviceLimits &limits = device.properties.limits;
  if (layout.buffers.size() > limits.maxVertexInputBindings)
    return makeError("the Vulkan device has too few vertex bindings");
  for (const VertexLayout::Buffer &buffer : layout.buffers)
    if (buffer.stride > limits.maxVertexInputBindingStride ||
        (buffer.divisor != 1 &&
         !llvm::is_contained(device.extensions,
                             VK_EXT_VERTEX_ATTRIBUTE_DIVISOR_EXTENSION_NAME)))
      return makeError("the Vulkan device cannot step as vertex binding " +
                       llvm::Twine(buffer.binding) + " does");
  llvm::SmallVector<llvm::StringRef> lacking;
  for (const VertexLayout::Attribute &attribute : layout.attributes) {
    VkFormatProperties properties = {};
    vkGetPhysicalDeviceFormatProperties(
        device.physical, VkFormat(attribute.format), &properties);
    if (!(properties.bufferFeatures & VK_FORMAT_FEATURE_VERTEX_BUFFER_BIT) ||
        isMisread(device, attribute.name))
      lacking.push_back(attribute.name);
    if (attribute.location >= limits.maxVertexInputAttributes ||
        attribute.offset > limits.maxVertexInputAttributeOffset)
      return makeError("the Vulkan device cannot place an attribute as that at "
                       "location " +
                       llvm::Twine(attribute.location));
  }
  if (!lacking.empty())
    return makeError("the Vulkan device has no vertex format " +
                     llvm::join(lacking, ", "));
  return llvm::Error::success();
}

void VertexInput::bind(VkCommandBuffer commands, const Inputs &inputs,
                       const Descriptors &descriptors) {
  VkDeviceSize offset = 0;
  for (unsigned i = 0; i < inputs.options.vertexLayout->buffers.size(); ++i) {
    VkBuffer buffer = descriptors.getBuffer(inputs.firstMemory.back() + i);
    vkCmdBindVertexBuffers(commands, i, 1, &buffer, &offset);
  }
}
