//===- Inputs.h - Seeded inputs of one run ----------------------*- C++ -*-===//
//
// Everything that an entry point reads, made from its interface and a seed.
// Both sides of a comparison get the same object.
//
//===----------------------------------------------------------------------===//

#ifndef SHADERDIALECT_VERIFY_INPUTS_H
#define SHADERDIALECT_VERIFY_INPUTS_H

#include "ShaderDialect/Verify/Interface.h"

#include <functional>

namespace mlir::shader::verify {

using Bytes = std::vector<uint8_t>;

/// One entry point of an untranslated module.
struct Shader {
  Module module;
  Interface interface;
};

/// The texels of an image lie by level, then layer (six per cube), z, y, x,
/// sample and channel.
struct ImageShape {
  unsigned width = 1, height = 1, depth = 1;
  unsigned layers = 1, levels = 1, samples = 1;

  std::array<unsigned, 3> getExtent(unsigned level) const;
  /// Counts the texels, samples included, of the levels before `level`.
  size_t getLevelStart(unsigned level) const;
};

/// Filters are always nearest, and comparisons `reference < texel`.
enum class AddressMode { Repeat, ClampToEdge, MirroredRepeat };

/// What is behind one descriptor, or behind one type of physical pointer.
struct Memory {
  /// Null behind a physical pointer.
  const Resource *resource = nullptr;
  std::string name;
  Bytes bytes;

  /// Of a buffer: the bound size, which `bytes` rounds up, and its layout.
  size_t size = 0;
  Id type = 0;
  unsigned runtimeLength = 0;
  /// Covers each byte of a buffer once, in order.
  std::vector<Field> fields;

  ImageShape shape;
  AddressMode addressMode = AddressMode::Repeat;

  bool isBuffer() const { return !resource || resource->isBuffer(); }
  bool isImage() const { return resource && resource->hasImage(); }
};

/// A fragment input: a float is `base + dx * x + dy * y` at FragCoord (x, y),
/// which rounds nowhere; any other scalar is the bits of `base`.
struct Plane {
  uint32_t base = 0;
  float dx = 0, dy = 0;

  uint32_t at(float x, float y) const;
};

struct Inputs;
struct VertexLayout;

struct InputOptions {
  /// The width and height of a fragment shader's target.
  unsigned size = 8;
  /// Gives each fragment input one value over the whole target.
  bool constantVaryings = false;
  /// Leaves specialisation constants at their defaults.
  bool defaultSpecConstants = false;
  /// Gives images one level and clamps their coordinates to the edge.
  bool plainImages = false;
  /// Draws only integers that a float holds exactly.
  bool smallIntegers = false;
  /// With `smallIntegers`, draws none below zero.
  bool nonNegativeIntegers = false;
  /// The scalars of loose uniforms that are given, not drawn.
  std::vector<std::pair<SlotKey, double>> uniforms;
  /// Draws numbers that lead outside whatever they index.
  bool outOfRange = false;
  /// If given, a vertex stage's attributes come from buffers of this layout.
  const VertexLayout *vertexLayout = nullptr;
  /// What the input at `positionLocation` adds to FragCoord.
  std::array<float, 2> origin = {0, 0};
  /// The fragment input at location 0 is that position too.
  bool startsWithPosition = false;
  /// If given, replaces some of what a seed has drawn.
  std::function<void(Inputs &)> amend;
};

/// A fragment input at this location is the x and y of FragCoord, then zeros.
constexpr uint32_t positionLocation = 1 << 20;

/// Of every fragment, the z and w of FragCoord.
constexpr float fragmentDepth = 0.25f, fragmentInverseW = 0.5f;

enum class Topology { List, Strip, Fan };

/// The patches, or the input primitives of a geometry stage, that are drawn.
struct Draw {
  /// The rows of stage inputs that each instance of a geometry stage has.
  static constexpr unsigned maxVertices = 32;

  spv::ExecutionMode domain = spv::ExecutionModeMax;
  Topology topology = Topology::List;
  /// The vertices of one patch or primitive.
  unsigned primitiveSize = 0;
  /// The first two are of one instance.
  unsigned numVertices = 0, numPrimitives = 0, numInstances = 1;
  /// Empty unless the draw is indexed.
  std::vector<uint32_t> indices;
};

/// The ranges from which one seed draws.
struct Profile;

struct Inputs {
  /// Seeds cycle through this many kinds of values, from tame to extreme.
  static constexpr unsigned numProfiles = 12;
  /// The last kinds are for shaders that are undefined on all the others.
  static constexpr unsigned numFallbackProfiles = 4;

  static llvm::Expected<Inputs>
  generate(const Shader &shader, const InputOptions &options, unsigned seed);

  /// Stage values are 32 bits wide and depend on the arguments alone, so a side
  /// that asks for the wrong location gets another value.
  uint32_t getAttribute(const SlotKey &key, Scalar scalar,
                        unsigned vertex) const;
  Plane getVarying(const SlotKey &key, Scalar scalar,
                   Interpolation interpolation) const;
  uint32_t getUniform(const SlotKey &key, Scalar scalar) const;
  /// An input of a stage that is not plain. `row` counts the vertices or the
  /// patches of the draw, or for a place in a patch the records.
  uint32_t getStageInput(const SlotKey &key, Scalar scalar, unsigned row) const;

  /// In `memory` and in outputs, a physical pointer is this address of its
  /// pointee, plus any offset. Each side moves pointers to its own addresses,
  /// one for each memory, for a run, and back afterwards.
  static uint64_t getPortableAddress(unsigned memory) {
    return (uint64_t(0x5add0000) + memory) << 32;
  }
  void localizePointers(llvm::MutableArrayRef<uint8_t> buffer,
                        llvm::ArrayRef<uint64_t> addresses) const;
  void restorePointers(llvm::MutableArrayRef<uint8_t> buffer,
                       llvm::ArrayRef<uint64_t> addresses) const;

  /// Counts the records of stage outputs, row by row.
  unsigned getNumRecords() const { return width * height; }

  InputOptions options;
  unsigned seed = 0;
  const Profile *profile = nullptr;
  std::vector<Memory> memory;
  /// For each resource, the index in `memory` of its first descriptor.
  std::vector<unsigned> firstMemory;
  /// The specialisation constants that are set: id and bits.
  std::vector<std::pair<uint32_t, uint64_t>> specValues;

  std::array<uint32_t, 3> workgroups = {1, 1, 1};
  /// The pixels of a fragment stage, or vertices by instances. For other
  /// stages, see lib/Verify/Stages.cpp.
  unsigned width = 1, height = 1;
  unsigned firstVertex = 0, firstInstance = 0;
  unsigned numInvocations = 1;
  /// An invocation whose loops have more iterations in all counts as endless.
  unsigned maxIterations = 0;
  Draw draw;
};

/// Whether a fragment input is drawn from the seed and not rasterised.
bool isSeededVarying(const SlotKey &key);

/// Mixes `values` into well-distributed bits.
uint64_t hashValues(std::initializer_list<uint64_t> values);

} // namespace mlir::shader::verify

#endif // SHADERDIALECT_VERIFY_INPUTS_H
