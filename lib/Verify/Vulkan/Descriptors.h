//===- Descriptors.h - Inputs as Vulkan objects -----------------*- C++ -*-===//
//
// Gives each memory of one run its buffer, image or sampler.
//
//===----------------------------------------------------------------------===//

#ifndef SHADERDIALECT_LIB_VERIFY_VULKAN_DESCRIPTORS_H
#define SHADERDIALECT_LIB_VERIFY_VULKAN_DESCRIPTORS_H

#include "Device.h"
#include "ShaderDialect/Verify/Inputs.h"
#include "Structures.h"

namespace mlir::shader::verify {

VkDescriptorType getDescriptorType(const Resource &resource);
VkFormat getFormat(Scalar scalar, unsigned channels);

class Descriptors {
public:
  Descriptors(Arena &arena, const Inputs &inputs);

  /// Points `binding` of `set` at `count` memories from `first`.
  void write(VkDescriptorSet set, uint32_t binding, VkDescriptorType type,
             unsigned first, unsigned count) const;
  void writeBuffer(VkDescriptorSet set, uint32_t binding, VkDescriptorType type,
                   VkBuffer buffer) const;
  void recordUpload(VkCommandBuffer commands) const;
  void recordDownload(VkCommandBuffer commands) const;

  /// Returns the contents of a memory, with local or portable pointers.
  llvm::ArrayRef<uint8_t> getBytes(unsigned memory) const;
  Bytes read(unsigned memory) const;
  VkBuffer getBuffer(unsigned memory) const {
    return all[memory].buffer.handle;
  }

private:
  struct Objects {
    /// Of an image, the buffer that it is copied from and to.
    Buffer buffer;
    VkBufferView texels = VK_NULL_HANDLE;
    VkImage image = VK_NULL_HANDLE;
    VkImageView view = VK_NULL_HANDLE;
    VkSampler sampler = VK_NULL_HANDLE;
    /// What fills a multisampled image, to which nothing can be copied.
    VkPipelineLayout fillLayout = VK_NULL_HANDLE;
    VkPipeline fillPipeline = VK_NULL_HANDLE;
    VkDescriptorSet fillSet = VK_NULL_HANDLE;
    std::optional<Structures> scene;
  };

  void createImage(const Memory &memory, Objects &objects);
  void createSampler(const Memory &memory, Objects &objects);
  void createFill(const Memory &memory, Objects &objects);

  Arena &arena;
  const Inputs &inputs;
  std::vector<Objects> all;
  std::vector<uint64_t> addresses;
};

/// Makes a set of `layout`, in a pool of its own.
VkDescriptorSet
allocateSet(Arena &arena, VkDescriptorSetLayout layout,
            llvm::ArrayRef<VkDescriptorSetLayoutBinding> bindings);

} // namespace mlir::shader::verify

#endif // SHADERDIALECT_LIB_VERIFY_VULKAN_DESCRIPTORS_H
