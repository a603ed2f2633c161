//===- Structures.cpp - A scene as acceleration structures ----------------===//
//
// Everything is built on the device, ahead of the draw or dispatch.
//
//===----------------------------------------------------------------------===//

#include "Structures.h"

using namespace mlir::shader::verify;

Structures::Structures(Arena &arena, const Scene &scene) : arena(arena) {
  // A build points into itself.
  builds.reserve(scene.models.size() + 1);
  for (const Scene::Model &model : scene.models)
    addModel(model);
  if (!arena.hasFailed())
    addInstances(scene);
}

void Structures::addModel(const Scene::Model &model) {
  Build &build = builds.emplace_back();
  for (const Scene::Geometry &part : model.geometries) {
    VkDeviceOrHostAddressConstKHR points = {
        arena.createBuffer(asBytes<Scene::Point>(part.points)).address};
    VkAccelerationStructureGeometryKHR geometry = {
        .sType = VK_STRUCTURE_TYPE_ACCELERATION_STRUCTURE_GEOMETRY_KHR,
        .geometryType = model.hasBoxes ? VK_GEOMETRY_TYPE_AABBS_KHR
                                       : VK_GEOMETRY_TYPE_TRIANGLES_KHR,
        .flags = part.isOpaque
                     ? VK_GEOMETRY_OPAQUE_BIT_KHR
                     : VK_GEOMETRY_NO_DUPLICATE_ANY_HIT_INVOCATION_BIT_KHR};
    if (model.hasBoxes)
      geometry.geometry.aabbs = {
          .sType =
              VK_STRUCTURE_TYPE_ACCELERATION_STRUCTURE_GEOMETRY_AABBS_DATA_KHR,
          .data = points,
          .stride = 2 * sizeof(Scene::Point)};
    else
      geometry.geometry.triangles = {
          .sType =
              VK_STRUCTURE_TYPE_ACCELERATION_STRUCTURE_GEOMETRY_TRIANGLES_DATA_KHR,
          .vertexFormat = VK_FORMAT_R32G32B32_SFLOAT,
          .vertexData = points,
          .vertexStride = sizeof(Scene::Point),
          .maxVertex = uint32_t(part.points.size() - 1),
          .indexType = VK_INDEX_TYPE_NONE_KHR};
    build.geometries.push_back(geometry);
    build.ranges.push_back(
        {uint32_t(part.points.size() / model.getPointsPerPrimitive())});
  }
  create(build, VK_ACCELERATION_STRUCTURE_TYPE_BOTTOM_LEVEL_KHR);
}

void Structures::addInstances(const Scene &scene) {
  std::vector<VkAccelerationStructureInstanceKHR> instances;
  for (const Scene::Instance &instance : scene.instances) {
    VkAccelerationStructureDeviceAddressInfoKHR model = {
        .sType =
            VK_STRUCTURE_TYPE_ACCELERATION_STRUCTURE_DEVICE_ADDRESS_INFO_KHR,
        .accelerationStructure =
            builds[instance.model].info.dstAccelerationStructure};
    instances.push_back(
        {.transform = llvm::bit_cast<VkTransformMatrixKHR>(instance.toWorld),
         .instanceCustomIndex = instance.customIndex,
         .mask = instance.mask,
         .instanceShaderBindingTableRecordOffset =
             Scene::getRecordOffset(instances.size()),
         .accelerationStructureReference = DEVICE_FUNCTION(
             arena.device, vkGetAccelerationStructureDeviceAddressKHR)(
             arena.device.handle, &model)});
  }
  Buffer buffer = arena.createBuffer(
      asBytes<VkAccelerationStructureInstanceKHR>(instances));
  VkAccelerationStructureGeometryKHR geometry = {
      .sType = VK_STRUCTURE_TYPE_ACCELERATION_STRUCTURE_GEOMETRY_KHR,
      .geometryType = VK_GEOMETRY_TYPE_INSTANCES_KHR};
  geometry.geometry.instances = {
      .sType =
          VK_STRUCTURE_TYPE_ACCELERATION_STRUCTURE_GEOMETRY_INSTANCES_DATA_KHR,
      .data = {buffer.address}};
  builds.push_back({{geometry}, {{uint32_t(instances.size())}}});
  create(builds.back(), VK_ACCELERATION_STRUCTURE_TYPE_TOP_LEVEL_KHR);
}

void Structures::create(Build &build, VkAccelerationStructureTypeKHR type) {
  const Device &device = arena.device;
  build.info = {
      .sType = VK_STRUCTURE_TYPE_ACCELERATION_STRUCTURE_BUILD_GEOMETRY_INFO_KHR,
      .type = type,
      .geometryCount = uint32_t(build.geometries.size()),
      .pGeometries = build.geometries.data()};
  std::vector<uint32_t> counts;
  for (const VkAccelerationStructureBuildRangeInfoKHR &range : build.ranges)
    counts.push_back(range.primitiveCount);
  VkAccelerationStructureBuildSizesInfoKHR sizes = {
      VK_STRUCTURE_TYPE_ACCELERATION_STRUCTURE_BUILD_SIZES_INFO_KHR};
  DEVICE_FUNCTION(device, vkGetAccelerationStructureBuildSizesKHR)
  (device.handle, VK_ACCELERATION_STRUCTURE_BUILD_TYPE_DEVICE_KHR, &build.info,
   counts.data(), &sizes);
  build.info.scratchData = {
      arena.createBuffer(Bytes(sizes.buildScratchSize + 1)).address};
  build.info.dstAccelerationStructure = arena.create(
      DEVICE_FUNCTION(device, vkCreateAccelerationStructureKHR),
      DEVICE_FUNCTION(device, vkDestroyAccelerationStructureKHR),
      {.sType = VK_STRUCTURE_TYPE_ACCELERATION_STRUCTURE_CREATE_INFO_KHR,
       .buffer =
           arena.createBuffer(Bytes(sizes.accelerationStructureSize)).handle,
       .size = sizes.accelerationStructureSize,
       .type = type});
}

void Structures::recordBuild(VkCommandBuffer commands) const {
  auto record =
      DEVICE_FUNCTION(arena.device, vkCmdBuildAccelerationStructuresKHR);
  for (const Build &build : builds) {
    const VkAccelerationStructureBuildRangeInfoKHR *ranges =
        build.ranges.data();
    record(commands, 1, &build.info, &ranges);
    recordBarrier(commands);
  }
}

void Structures::write(VkDescriptorSet set, uint32_t binding,
                       uint32_t element) const {
  VkWriteDescriptorSetAccelerationStructureKHR structure = {
      .sType =
          VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET_ACCELERATION_STRUCTURE_KHR,
      .accelerationStructureCount = 1,
      .pAccelerationStructures = &builds.back().info.dstAccelerationStructure};
  VkWriteDescriptorSet write = {
      .sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
      .pNext = &structure,
      .dstSet = set,
      .dstBinding = binding,
      .dstArrayElement = element,
      .descriptorCount = 1,
      .descriptorType = VK_DESCRIPTOR_TYPE_ACCELERATION_STRUCTURE_KHR};
  vkUpdateDescriptorSets(arena.device.handle, 1, &write, 0, nullptr);
}
