//===- Conventions.h - What the options ask of a host ---------------------===//

#ifndef SHADERDIALECT_LIB_VERIFY_METAL_CONVENTIONS_H
#define SHADERDIALECT_LIB_VERIFY_METAL_CONVENTIONS_H

#include "ShaderDialect/Verify/Target.h"

#include <map>
#include <set>

namespace mlir::shader::verify::metal {

/// Where a host has a choice, ours makes one that shows in the results unless
/// the translation does its part.
struct Conventions {
  using Place = std::pair<uint32_t, uint32_t>;
  static Place getPlace(const Resource &resource) {
    return {resource.set, resource.binding};
  }

  Conventions() = default;
  explicit Conventions(const Options &options);

  /// Whether the host's texture has its channels elsewhere than the original's.
  bool isSwizzled(const Resource &resource) const;
  /// The entry of the table of swizzles that puts them back.
  uint32_t getSwizzle(const Resource &resource) const;
  /// The entry of the table of dynamic offsets at `index`.
  static uint32_t getDynamicOffset(unsigned index) { return 256 * (index + 1); }
  /// The texels from one row of a texture to the next; 0 if it has no padding.
  unsigned getRowLength(const Memory &image) const;

  bool hasArgumentBuffers = false;
  bool keepsStorageImagesOut = false;
  bool swizzles = false, flattensCubeArrays = false;
  /// Each threadgroup is a dispatch of its own, with a base.
  bool hasDispatchBase = false;
  /// Every viewport is reversed.
  bool reversesDepth = false;
  /// In bytes, of the rows of a texture with emulated atomics.
  unsigned rowAlignment = 4;
  /// The index in the table of each buffer with a dynamic offset.
  std::map<Place, unsigned> dynamicBuffers;
  std::set<Place> inlineBlocks, constantSamplers;
};

} // namespace mlir::shader::verify::metal

#endif // SHADERDIALECT_LIB_VERIFY_METAL_CONVENTIONS_H
