//===- Scene.h - What an acceleration structure holds -----------*- C++ -*-===//
//
// A few large triangles and boxes around the origin, so that a ray from seeded
// inputs meets some of them. Both sides make the same scene from a seed.
//
//===----------------------------------------------------------------------===//

#ifndef SHADERDIALECT_LIB_VERIFY_SCENE_H
#define SHADERDIALECT_LIB_VERIFY_SCENE_H

#include "ShaderDialect/Verify/Inputs.h"
#include "detail/host.h"

namespace mlir::shader::verify {

struct Scene {
  using Point = std::array<float, 3>;
  /// Rows, each ending in its translation.
  using Transform = std::array<std::array<float, 4>, 3>;

  struct Geometry {
    bool isOpaque;
    /// Three for each triangle; the least and the greatest for each box.
    std::vector<Point> points;
  };
  struct Model {
    bool hasBoxes;
    std::vector<Geometry> geometries;

    unsigned getPointsPerPrimitive() const { return hasBoxes ? 2 : 3; }
  };
  struct Instance {
    unsigned model, mask, customIndex;
    Transform toWorld, toObject;
  };

  /// The scene behind the descriptor that is `memory` of `inputs`.
  Scene(const Inputs &inputs, unsigned memory);

  /// Of an instance, in every scene: a Metal host has one table for them all.
  static unsigned getRecordOffset(unsigned instance) {
    return 5 + 7 * instance;
  }

  /// Returns the primitives that `ray` meets, nearest first.
  std::vector<__metal::ray_hit> findHits(const __metal::ray_request &ray) const;

  std::vector<Model> models;
  std::vector<Instance> instances;
};

} // namespace mlir::shader::verify

#endif // SHADERDIALECT_LIB_VERIFY_SCENE_H
