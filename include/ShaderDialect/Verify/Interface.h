//===- Interface.h - What an entry point exchanges --------------*- C++ -*-===//
//
// Reflection for the verifier: the resources, stage variables and
// specialisation constants that one entry point uses.
//
//===----------------------------------------------------------------------===//

#ifndef SHADERDIALECT_VERIFY_INTERFACE_H
#define SHADERDIALECT_VERIFY_INTERFACE_H

#include "ShaderDialect/Verify/Module.h"

#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/STLFunctionalExtras.h"

#include <array>

namespace mlir::shader::verify {

/// The number of descriptors given to an array that declares none.
constexpr unsigned unsizedDescriptorCount = 8;
/// The length given to a runtime array behind a physical pointer.
constexpr unsigned pointeeArrayLength = 64;
/// Locations that no shader has. A scalar of a task's payload has its offset in
/// Metal as its component. Counts are a task's grid and a mesh's primitives.
constexpr uint32_t payloadLocation = 1 << 21, countLocation = 1 << 22;
/// Sets that no shader has, for the views of descriptor heaps.
constexpr uint32_t resourceHeapSet = 1 << 20, samplerHeapSet = 1 << 21;

struct ImageType {
  spv::Dim dim = spv::Dim2D;
  bool isArrayed = false;
  bool isMultisampled = false;
  /// Declared as a depth image, or sampled with a comparison.
  bool isDepth = false;
  Scalar texel;
  /// 1, 2 or 4: every image runs in a format with 32-bit channels.
  unsigned channels = 4;
};

struct Resource {
  enum Kind {
    UniformBuffer,
    StorageBuffer,
    PushConstants,
    SampledImage,
    CombinedImageSampler,
    StorageImage,
    SubpassInput,
    Sampler,
    AccelerationStructure,
  };
  Kind kind = UniformBuffer;
  std::string name;
  Id variable = 0;
  /// The type of one descriptor.
  Id type = 0;
  uint32_t set = 0, binding = 0, attachment = 0;
  unsigned count = 1;
  bool isUnsized = false;
  ImageType image;
  bool isCompared = false;
  bool isAtomic = false;
  /// The index of the first buffer with the same set and binding, often its
  /// own.
  unsigned owner = 0;

  bool isBuffer() const { return kind <= PushConstants; }
  bool isInHeap() const { return set >= resourceHeapSet; }
  bool hasImage() const { return !isBuffer() && kind < Sampler; }
  bool hasSampler() const {
    return kind == Sampler || kind == CombinedImageSampler;
  }
};

enum class Interpolation { Perspective, Linear, Flat };

/// What links a scalar to the neighbouring stage.
struct SlotKey {
  spv::BuiltIn builtIn = spv::BuiltInMax;
  uint32_t location = 0;
  /// Of a built-in, the scalar's position in it.
  uint32_t component = 0;
  /// The dual-source index.
  uint32_t index = 0;

  bool isBuiltIn() const { return builtIn != spv::BuiltInMax; }
  bool isLevel() const {
    return builtIn == spv::BuiltInTessLevelOuter ||
           builtIn == spv::BuiltInTessLevelInner;
  }
  /// Whether it is a tessellation level that triangles lack.
  bool isLevelOfQuads() const {
    return isLevel() &&
           component == (builtIn == spv::BuiltInTessLevelOuter ? 3 : 1);
  }
  bool operator==(const SlotKey &) const = default;
};

/// One scalar of an input, an output or a uniform outside a block.
struct Slot {
  SlotKey key;
  Scalar scalar;
  Interpolation interpolation = Interpolation::Perspective;
  std::string name;
  Id variable = 0;
  /// The indices that lead from the variable to the scalar.
  llvm::SmallVector<uint32_t, 3> path;
  /// Unless it is 0, the variable is an array of so many vertices or
  /// primitives, and the path starts at one of them.
  unsigned arrayLength = 0;
  /// Of an output of a geometry or mesh stage.
  bool isPerPrimitive = false;

  bool isCount() const { return key.location == countLocation; }
};

/// The patches or primitives of a stage. 0 is for what it does not state.
struct StageShape {
  spv::ExecutionMode domain = spv::ExecutionModeMax;
  unsigned inputVertices = 0, outputVertices = 0, outputPrimitives = 0;
  /// The vertices of one output primitive.
  unsigned corners = 1;
  unsigned invocations = 1;
  /// In bytes, as Metal lays it out.
  uint32_t payloadSize = 0;

  unsigned getMeshWidth() const {
    return std::max({outputVertices, outputPrimitives, 1u});
  }
};

struct SpecConstant {
  uint32_t id = 0;
  Scalar scalar;
  uint64_t defaultValue = 0;
  /// It sizes a type or the workgroup, so it keeps its default.
  bool isStructural = false;
};

struct Interface {
  /// Reflects the entry point called `name`, or the first one, of `stage` if
  /// that is given.
  static llvm::Expected<Interface>
  reflect(const Module &module, llvm::StringRef name = "",
          std::optional<spv::ExecutionModel> stage = std::nullopt);

  /// Returns the position of `key` among the outputs.
  std::optional<unsigned> findOutput(const SlotKey &key) const;
  bool isFragment() const { return stage == spv::ExecutionModelFragment; }
  bool isVertex() const { return stage == spv::ExecutionModelVertex; }
  bool isCompute() const { return stage == spv::ExecutionModelGLCompute; }
  bool isControl() const {
    return stage == spv::ExecutionModelTessellationControl;
  }
  bool isEvaluation() const {
    return stage == spv::ExecutionModelTessellationEvaluation;
  }
  bool isGeometry() const { return stage == spv::ExecutionModelGeometry; }
  bool isTask() const { return stage == spv::ExecutionModelTaskEXT; }
  bool isMesh() const { return stage == spv::ExecutionModelMeshEXT; }
  /// Whether it knows nothing of patches and primitives.
  bool isPlain() const { return isVertex() || isFragment() || isCompute(); }
  bool hasWorkgroups() const { return isCompute() || isTask() || isMesh(); }
  bool tracesRays() const;
  /// Whether either side has cooperative or SIMD-group matrices.
  bool hasMatrices() const { return subgroupSize == matrixSubgroupSize; }
  /// Returns the position of the resource that stands for `resource`, which is
  /// of another module.
  std::optional<unsigned> findResource(const Resource &resource) const;
  /// Whether each vertex or pixel gives one record, and nothing else.
  bool hasIndependentRecords() const {
    return (isVertex() || isFragment() || isEvaluation()) && !writesMemory;
  }

  std::string entryName;
  spv::ExecutionModel stage = spv::ExecutionModelMax;
  Id function = 0;
  std::array<uint32_t, 3> workgroupSize = {1, 1, 1};
  unsigned subgroupSize = driverSubgroupSize;
  /// Quads or linear, if a stage with workgroups takes derivatives.
  spv::ExecutionMode derivativeGroup = spv::ExecutionModeMax;
  StageShape shape;
  /// The statically used resources, in the order of their declarations.
  std::vector<Resource> resources;
  /// The others. Their `owner` counts the used ones that come before.
  std::vector<Resource> unusedResources;
  std::vector<Slot> inputs, outputs;
  /// OpenGL's uniforms outside a block. A key's location is the variable's,
  /// and its component counts the variable's scalars.
  std::vector<Slot> uniforms;
  std::vector<SpecConstant> specConstants;
  /// The functions and global variables that the entry point reaches.
  llvm::DenseSet<Id> live;
  /// If it makes pointers from integers, the type that the first points to.
  Id castPointee = 0;
  /// Depth and stencil are tested before it runs, so its own are not used.
  bool hasEarlyTests = false;
  bool writesMemory = false;
  bool writesOutputs = false;
  bool hasUninitializedWorkgroupMemory = false;
};

/// One scalar in a buffer.
struct Field {
  uint32_t offset = 0;
  Scalar scalar;
  Id type = 0;
};

/// Visits the scalars of the explicitly laid out `type`, whose runtime array
/// has `length` elements, and returns the number of bytes that it spans. With
/// `hasIntegerAddresses`, a 64-bit integer or a pair of words is an address.
uint64_t
forEachField(const Module &module, Id type, unsigned length,
             llvm::function_ref<void(Field, const llvm::Twine &path)> visit,
             bool hasIntegerAddresses = false);

} // namespace mlir::shader::verify

#endif // SHADERDIALECT_VERIFY_INTERFACE_H
