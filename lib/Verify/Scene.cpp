//===- Scene.cpp - What an acceleration structure holds -------------------===//
//
// Each property that a ray query can ask for, or cull by, takes several values.
//
//===----------------------------------------------------------------------===//

#include "Scene.h"

#include <cmath>

using namespace mlir::shader::verify;

constexpr unsigned trianglesPerGeometry = 3, boxesPerGeometry = 2;
/// How far from the origin a model reaches along each axis.
constexpr float reach = 6;

/// Scales, turns about z and then moves.
static Scene::Transform makeTransform(float scale, float angle,
                                      Scene::Point shift) {
  float c = scale * std::cos(angle), s = scale * std::sin(angle);
  return {{{c, -s, 0, shift[0]}, {s, c, 0, shift[1]}, {0, 0, scale, shift[2]}}};
}

static Scene::Instance makeInstance(unsigned model, unsigned index, float angle,
                                    Scene::Point shift) {
  float scale = 1 + 0.5f * index;
  Scene::Transform inverse = makeTransform(1 / scale, -angle, {});
  for (std::array<float, 4> &row : inverse)
    row[3] = -(row[0] * shift[0] + row[1] * shift[1] + row[2] * shift[2]);
  return {model, /*mask=*/1 + index % 3, /*customIndex=*/70 + 3 * index,
          makeTransform(scale, angle, shift), inverse};
}

Scene::Scene(const Inputs &inputs, unsigned memory) {
  uint64_t count = 0;
  auto draw = [&](float limit) {
    auto bits =
        static_cast<int16_t>(hashValues({inputs.seed, memory, count++}));
    return bits * 0x1p-15f * limit;
  };
  auto drawPoint = [&](float limit) {
    return Point{draw(limit), draw(limit), draw(limit)};
  };
  models = {{/*hasBoxes=*/false, {}}, {/*hasBoxes=*/true, {}}};
  for (bool isOpaque : {true, false}) {
    Geometry triangles = {isOpaque, {}}, boxes = {isOpaque, {}};
    for (unsigned i = 0; i < 3 * trianglesPerGeometry; ++i)
      triangles.points.push_back(drawPoint(reach));
    for (unsigned i = 0; i < boxesPerGeometry; ++i) {
      auto [x, y, z] = drawPoint(reach / 2);
      boxes.points.push_back({x - 1, y - 1, z - 1});
      boxes.points.push_back({x + 1, y + 1, z + 1});
    }
    models[0].geometries.push_back(std::move(triangles));
    models[1].geometries.push_back(std::move(boxes));
  }
  for (unsigned model : {0, 1, 0}) {
    float angle = draw(3);
    instances.push_back(
        makeInstance(model, instances.size(), angle, drawPoint(1)));
  }
}
