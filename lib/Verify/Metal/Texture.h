//===- Texture.h - Textures on the CPU --------------------------*- C++ -*-===//
//
// Nearest filtering by Vulkan's rules, which Metal's match.
//
//===----------------------------------------------------------------------===//

#ifndef SHADERDIALECT_LIB_VERIFY_METAL_TEXTURE_H
#define SHADERDIALECT_LIB_VERIFY_METAL_TEXTURE_H

#include "ShaderDialect/Verify/Inputs.h"
#include "detail/host.h"

namespace mlir::shader::verify::metal {

/// How a texture coordinate changes along x and along y of the target.
using Gradients = std::array<std::array<float, 3>, 2>;

/// What the handle of a texture points to.
class Texture {
public:
  Texture(const Memory &memory, uint8_t *bytes, unsigned texelBufferWidth)
      : shape(memory.shape), type(memory.resource->image), bytes(bytes),
        texelBufferWidth(texelBufferWidth) {}

  /// Returns the texel at `address`, or nothing if that is out of range.
  llvm::MutableArrayRef<uint32_t>
  find(const __metal::texel_address &address) const;
  /// Fills in the channels that `texel` lacks.
  std::array<uint32_t, 4> expand(llvm::ArrayRef<uint32_t> texel) const;
  /// Makes the faces of cubes the layers of a 2D array.
  void flatten() { type.dim = spv::Dim2D; }
  bool isCube() const { return type.dim == spv::DimCube; }
  unsigned query(__metal::texture_property property, unsigned level) const;

  /// Returns the level of detail, without bias, that `gradients` select.
  float getLod(const float *coord, const Gradients &gradients) const;
  /// `nudge` moves the coordinates, by that part of a texel.
  std::array<uint32_t, 4> sample(const __metal::sample_request &request,
                                 AddressMode mode, float lod,
                                 std::array<float, 3> nudge) const;

  /// Each channel lies in the next, and those that the format lacks hold
  /// garbage.
  bool isRotated = false;
  /// Unless it is 0, the texels from one row to the next.
  unsigned rowLength = 0;

private:
  llvm::ArrayRef<uint32_t> findWrapped(__metal::texel_address address,
                                       std::array<int, 3> at,
                                       AddressMode mode) const;

  const ImageShape &shape;
  ImageType type;
  uint8_t *bytes;
  unsigned texelBufferWidth;
};

} // namespace mlir::shader::verify::metal

#endif // SHADERDIALECT_LIB_VERIFY_METAL_TEXTURE_H
