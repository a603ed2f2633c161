//===- Conventions.cpp - What the options ask of a host -------------------===//

#include "Conventions.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/MathExtras.h"

using namespace mlir::shader::verify;
using namespace mlir::shader::verify::metal;
using llvm::StringRef;

Conventions::Conventions(const Options &options) {
  llvm::ArrayRef<std::string> words = options.compilerArguments;
  for (size_t at = 0; at < words.size(); ++at) {
    auto getNumber = [&](size_t index) {
      uint32_t number = 0;
      if (at + index < words.size())
        StringRef(words[at + index]).getAsInteger(0, number);
      return number;
    };
    Place place = {getNumber(1), getNumber(2)};
    if (words[at] == "--msl-dynamic-buffer")
      dynamicBuffers.emplace(place, dynamicBuffers.size());
    else if (words[at] == "--msl-dynamic-buffer-at")
      dynamicBuffers[place] = getNumber(3);
    else if (words[at] == "--msl-inline-uniform-block")
      inlineBlocks.insert(place);
    else if (words[at] == "--msl-constant-sampler")
      constantSamplers.insert(place);
  }
  hasArgumentBuffers =
      options.hasCompilerFlag("--msl-argument-buffers") ||
      !options.getCompilerValues("--msl-argument-buffers-tier").empty() ||
      !dynamicBuffers.empty() || !inlineBlocks.empty();
  keepsStorageImagesOut =
      options.hasCompilerFlag("--msl-ios") &&
      !options.getCompilerNumber("--msl-argument-buffers-tier", 0) &&
      !options.getCompilerNumber("--msl-argument-buffer-tier", 0);
  swizzles = options.hasCompilerFlag("--msl-swizzle-texture-samples");
  flattensCubeArrays = options.hasCompilerFlag("--msl-emulate-cube-array");
  hasDispatchBase = options.hasCompilerFlag("--msl-dispatch-base");
  reversesDepth =
      options.hasCompilerFlag("--msl-emulate-reversed-depth-viewport");
  rowAlignment =
      options.getCompilerNumber("--msl-r32ui-linear-texture-align", 4);
}

bool Conventions::isSwizzled(const Resource &resource) const {
  return swizzles &&
         (resource.kind == Resource::SampledImage ||
          resource.kind == Resource::CombinedImageSampler) &&
         resource.image.dim != spv::DimBuffer && !resource.image.isDepth;
}

uint32_t Conventions::getSwizzle(const Resource &resource) const {
  enum Source : uint32_t { Own, Zero, One, Red };
  uint32_t word = Own;
  for (unsigned i = 0; isSwizzled(resource) && i < 4; ++i)
    word |= (i < resource.image.channels ? Red + (i + 1) % 4
             : i == 3                    ? One
                                         : Zero)
            << 8 * i;
  return word;
}

unsigned Conventions::getRowLength(const Memory &image) const {
  const Resource &resource = *image.resource;
  bool isLinear = resource.isAtomic && resource.image.dim == spv::Dim2D &&
                  image.shape.levels * image.shape.layers == 1;
  return isLinear && rowAlignment > 4
             ? llvm::alignTo(image.shape.width, rowAlignment / 4)
             : 0;
}
