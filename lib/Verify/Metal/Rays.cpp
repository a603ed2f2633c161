//===- Rays.cpp - The hits of a ray, for the stand-in library -------------===//
//
// No order of candidates is promised, and they come nearest first.
//
//===----------------------------------------------------------------------===//

#include "Scene.h"

using namespace mlir::shader::verify;

bool __metal::__metal_trace(const ray_request *ray, unsigned index,
                            ray_hit *result) {
  std::vector<ray_hit> hits =
      reinterpret_cast<const Scene *>(ray->scene)->findHits(*ray);
  if (index >= hits.size())
    return false;
  *result = hits[index];
  return true;
}
