//===- SceneHits.cpp - Where a ray meets a scene --------------------------===//
//
// Tests every primitive. The caller decides what is culled and what is
// committed.
//
//===----------------------------------------------------------------------===//

#include "Scene.h"

#include "llvm/ADT/STLExtras.h"

using namespace mlir::shader::verify;
using __metal::ray_hit;
using __metal::ray_request;
using Point = Scene::Point;

static Point subtract(const Point &a, const Point &b) {
  return {a[0] - b[0], a[1] - b[1], a[2] - b[2]};
}

static float dot(const Point &a, const Point &b) {
  return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

static Point cross(const Point &a, const Point &b) {
  return {a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2],
          a[0] * b[1] - a[1] * b[0]};
}

/// Solves for the distance and the barycentrics by Cramer's rule.
static bool meetsTriangle(const Point *corners, const ray_request &ray,
                          ray_hit &hit) {
  Point direction = std::to_array(hit.direction);
  Point first = subtract(corners[1], corners[0]);
  Point second = subtract(corners[2], corners[0]);
  Point start = subtract(std::to_array(hit.origin), corners[0]);
  Point normal = cross(first, second), moment = cross(start, direction);
  float determinant = -dot(direction, normal);
  float u = hit.barycentrics[0] = dot(second, moment) / determinant;
  float v = hit.barycentrics[1] = -dot(first, moment) / determinant;
  hit.distance = dot(start, normal) / determinant;
  hit.is_front = determinant > 0;
  return u >= 0 && v >= 0 && u + v <= 1 && hit.distance > ray.min_distance &&
         hit.distance < ray.max_distance;
}

static bool meetsBox(const Point *corners, const ray_request &ray,
                     ray_hit &hit) {
  float entry = ray.min_distance, exit = ray.max_distance;
  for (unsigned axis = 0; axis < 3; ++axis) {
    float a = (corners[0][axis] - hit.origin[axis]) / hit.direction[axis];
    float b = (corners[1][axis] - hit.origin[axis]) / hit.direction[axis];
    entry = std::max(entry, std::min(a, b));
    exit = std::min(exit, std::max(a, b));
  }
  hit.distance = entry;
  return entry <= exit;
}

/// Returns what all hits on `instance` share.
static ray_hit enter(const Scene::Instance &instance, const ray_request &ray) {
  ray_hit hit = {};
  hit.user_instance = instance.customIndex;
  for (auto [i, row] : llvm::enumerate(instance.toObject)) {
    Point linear = {row[0], row[1], row[2]};
    hit.origin[i] = dot(linear, std::to_array(ray.origin)) + row[3];
    hit.direction[i] = dot(linear, std::to_array(ray.direction));
    for (unsigned column = 0; column < 4; ++column) {
      hit.to_object[column][i] = row[column];
      hit.to_world[column][i] = instance.toWorld[i][column];
    }
  }
  return hit;
}

static void addHits(const Scene::Model &model, const ray_request &ray,
                    ray_hit hit, std::vector<ray_hit> &hits) {
  hit.is_box = model.hasBoxes;
  unsigned step = model.getPointsPerPrimitive();
  for (auto [index, geometry] : llvm::enumerate(model.geometries)) {
    hit.geometry = index;
    hit.is_opaque = geometry.isOpaque;
    for (size_t i = 0; i < geometry.points.size(); i += step) {
      hit.primitive = i / step;
      if ((hit.is_box ? meetsBox : meetsTriangle)(&geometry.points[i], ray,
                                                  hit))
        hits.push_back(hit);
    }
  }
}

std::vector<ray_hit> Scene::findHits(const ray_request &ray) const {
  std::vector<ray_hit> hits;
  for (auto [number, instance] : llvm::enumerate(instances)) {
    ray_hit hit = enter(instance, ray);
    hit.instance = number;
    if (instance.mask & ray.mask)
      addHits(models[instance.model], ray, hit, hits);
  }
  llvm::sort(hits, [](const ray_hit &a, const ray_hit &b) {
    return std::tie(a.distance, a.instance, a.geometry, a.primitive) <
           std::tie(b.distance, b.instance, b.geometry, b.primitive);
  });
  return hits;
}
