//===- VertexLayout.h - Vertex buffers that a host describes --------------===//
//
// What the options for vertex pulling say, read apart from the compiler. The
// original gets it as Vulkan's vertex input state.
//
//===----------------------------------------------------------------------===//

#ifndef SHADERDIALECT_LIB_VERIFY_VERTEXLAYOUT_H
#define SHADERDIALECT_LIB_VERIFY_VERTEXLAYOUT_H

#include "ShaderDialect/Verify/Target.h"

namespace mlir::shader::verify {

struct VertexLayout {
  /// Empty unless the options ask for vertex pulling.
  static llvm::Expected<VertexLayout> read(const Options &options);

  /// Appends the contents of each buffer to the memory of `inputs`, where they
  /// count as the descriptors of one more resource.
  void addBuffers(Inputs &inputs) const;

  struct Buffer {
    uint32_t binding, stride, divisor, slot;
    bool isPerInstance;
  };
  struct Attribute {
    uint32_t location, binding, offset;
    /// A `VkFormat`, its name without the prefix, and its size in bytes.
    uint32_t format;
    llvm::StringRef name;
    unsigned size;
  };
  std::vector<Buffer> buffers;
  std::vector<Attribute> attributes;
};

} // namespace mlir::shader::verify

#endif // SHADERDIALECT_LIB_VERIFY_VERTEXLAYOUT_H
