//===- Structures.h - A scene as acceleration structures --------*- C++ -*-===//
//
// One structure for each model of a scene, and one over their instances.
//
//===----------------------------------------------------------------------===//

#ifndef SHADERDIALECT_LIB_VERIFY_VULKAN_STRUCTURES_H
#define SHADERDIALECT_LIB_VERIFY_VULKAN_STRUCTURES_H

#include "Device.h"
#include "Scene.h"

namespace mlir::shader::verify {

class Structures {
public:
  Structures(Arena &arena, const Scene &scene);

  void recordBuild(VkCommandBuffer commands) const;
  void write(VkDescriptorSet set, uint32_t binding, uint32_t element) const;

private:
  struct Build {
    std::vector<VkAccelerationStructureGeometryKHR> geometries;
    std::vector<VkAccelerationStructureBuildRangeInfoKHR> ranges;
    VkAccelerationStructureBuildGeometryInfoKHR info;
  };

  void addModel(const Scene::Model &model);
  void addInstances(const Scene &scene);
  void create(Build &build, VkAccelerationStructureTypeKHR type);

  Arena &arena;
  /// The models, and last the instances.
  std::vector<Build> builds;
};

} // namespace mlir::shader::verify

#endif // SHADERDIALECT_LIB_VERIFY_VULKAN_STRUCTURES_H
