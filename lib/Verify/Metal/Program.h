//===- Program.h - An entry point and its bindings --------------*- C++ -*-===//
//
// Connects the parameters of an MSL entry point to the original's interface.
// Attributes are read from the text and resolved by the conventions that a host
// relies on, so a wrong attribute gives a wrong result.
//
//===----------------------------------------------------------------------===//

#ifndef SHADERDIALECT_LIB_VERIFY_METAL_PROGRAM_H
#define SHADERDIALECT_LIB_VERIFY_METAL_PROGRAM_H

#include "Conventions.h"
#include "StageLayout.h"
#include "VertexLayout.h"

#include <map>

namespace mlir::shader::verify::metal {

/// The function that runs one thread.
constexpr const char *glueName = "__metal_main";

/// Stands for the attribute of the size of a `patch_control_point`.
constexpr llvm::StringRef controlPointCount = "control point count";

/// The memory through which stages that are not plain meet the host.
enum StageBuffer : unsigned {
  IndirectParams,
  VerticesOut,
  PatchesOut,
  Factors,
  VerticesIn,
  Indices,
  PatchesIn,
  Payload,
  NumStageBuffers
};

struct StageBufferInfo {
  /// In reflection, and in the flag that moves it.
  llvm::StringRef name, flag;
  unsigned slot;
};
/// The payload has no slot.
constexpr StageBufferInfo stageBuffers[Payload] = {
    {"spvIndirectParams", "indirect-params", 29},
    {"spvOut", "shader-output", 28},
    {"spvPatchOut", "shader-patch-output", 27},
    {"spvTessLevel", "shader-tess-factor", 26},
    {"spvIn", "shader-input", 22},
    {"spvIndices", "shader-index", 21},
    {"spvPatchIn", "shader-patch-input", 20}};

/// A value that passes between the verifier and a thread.
struct Port {
  enum Kind {
    /// An input that `attribute` names.
    BuiltIn,
    /// Inputs that `key` names.
    Attribute,
    Varying,
    /// The colour attachment `index`, as a subpass input.
    Attachment,
    /// Handles of consecutive slots of `table`, from `index`.
    Handles,
    /// The bytes of the buffer at that slot.
    InlineBlock,
    Threadgroup,
    Payload,
    Output,
    /// A member of a mesh's vertex or primitive, as `index` says. It passes no
    /// value: its address is its offset.
    MeshMember,
  };
  Kind kind = BuiltIn;
  llvm::StringRef attribute;
  /// Of the value, of an array's element, or of what an interpolant gives.
  NumberType type;
  bool isInterpolant = false, isPerVertex = false;
  SlotKey key;
  Interpolation interpolation = Interpolation::Perspective;
  int table = 0;
  unsigned index = 0;
  /// Of an attribute in a `patch_control_point`.
  std::optional<unsigned> controlPoint;
  /// Of a stage input or output.
  Declaration declaration;
};

/// What a slot holds.
struct Binding {
  enum Kind {
    /// The bytes of a buffer, or of an image whose atomics are emulated.
    Contents,
    Texture,
    Sampler,
    /// The address of the handles of all elements of an unsized array.
    Descriptors,
    /// The address of the sizes of the buffers in the same table.
    Sizes,
    /// The address of the first view and the number of views.
    ViewMask,
    /// The address of the swizzles of the textures in the same table.
    Swizzles,
    DynamicOffsets,
    ReversedViewports,
    RecordOffsets,
    /// The address of zeros, which leave indices alone.
    Zeros,
    Scene,
    /// The address of the `StageBuffer` that is `element`.
    Stage,
  };
  Kind kind;
  unsigned resource = 0, element = 0;
  /// What the elements of `Descriptors` are.
  Kind elementKind = Contents;
  /// The resource whose images share a heap with these buffers.
  std::optional<unsigned> heapImage;
};

struct Program {
  static llvm::Expected<Program> bind(const Source &source,
                                      const Interface &interface,
                                      const Options &options,
                                      const StageLayout &layout);
  /// Returns the function that stands for the original's entry point.
  static llvm::Expected<const Function &> findEntry(const Source &source,
                                                    const Interface &interface,
                                                    const Options &options);
  /// Whether a vertex stage was asked to write records.
  static bool isCaptured(const Interface &interface, const Options &options);

  /// Tables from 0 are the argument buffers of those sets.
  enum Table : int { Buffers = -1, Textures = -2, Samplers = -3 };

  const Function *entry = nullptr;
  Conventions conventions;
  std::vector<Port> ports;
  std::map<std::pair<int, unsigned>, Binding> bindings;
  /// The set of the argument buffer in each slot.
  std::map<unsigned, unsigned> argumentBuffers;
  /// Defines `glueName`.
  std::string glue;
  /// What the translation was asked to do to the position.
  bool flipsY = false, remapsDepth = false;
  /// In an unsized array of buffers, each address is followed by a size.
  bool hasSizedDescriptors = false;
  /// It calls SIMD-group or quad functions, or may take derivatives.
  bool usesOtherLanes = false;
  /// It can write memory, so its accesses are searched for hazards.
  bool isWatched = false;
  /// The host has accepted that fences may be missing.
  bool hasWeakOrder = false;
  /// It has volatile accesses that do not look so to clang.
  bool hasVolatileStructs = false;
  /// The width of the 2D texture that stands for a texel buffer.
  unsigned texelBufferWidth = 0;
  /// Of a vertex function that loads its own attributes.
  VertexLayout vertexLayout;

  StageLayout layout;
  /// The conventions that the options choose for tessellation.
  bool capturesVertices = false, isVertexKernel = false;
  bool hasManyPatches = false, flipsDomain = false;
  unsigned indexBits = 0;
};

} // namespace mlir::shader::verify::metal

#endif // SHADERDIALECT_LIB_VERIFY_METAL_PROGRAM_H
