//===- Options.h - The options of the MSL target --------------------------===//

#ifndef SHADERDIALECT_DIALECT_MSL_OPTIONS_H
#define SHADERDIALECT_DIALECT_MSL_OPTIONS_H

#include "ShaderDialect/Dialect/MSL/VertexLayout.h"

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace mlir {
class DictionaryAttr;
class ModuleOp;

namespace shader::msl {
enum class Role : uint32_t;

/// The Metal indices that a host wants for one descriptor. In an argument
/// buffer they are ids. Kinds that are not given are chosen automatically.
struct Binding {
  /// As `set`, this means the push constants.
  static constexpr uint32_t kPushConstants = ~0u;
  /// As `set`, this means the argument buffer of the set in `binding`.
  static constexpr uint32_t kArgumentBuffer = ~1u;
  /// As `binding`, these mean the tables in the argument buffer of `set`.
  /// SPIRV-Cross's hosts use the same numbers.
  static constexpr uint32_t kSwizzles = ~1u, kBufferSizes = ~2u;
  static bool isTable(uint32_t binding) {
    return binding == kSwizzles || binding == kBufferSizes;
  }

  /// SPIR-V's number for the execution model; all of them if absent.
  std::optional<uint32_t> stage;
  uint32_t set = 0;
  uint32_t binding = 0;
  std::optional<uint32_t> buffer, texture, sampler;
  /// Unless 0, how many descriptors there are. It sizes an unsized array.
  uint32_t count = 0;
};

/// What a host says of a descriptor besides its indices.
struct Descriptor {
  uint32_t set = 0, binding = 0;
  /// The place of a buffer's offset in the table of dynamic offsets.
  std::optional<uint32_t> dynamicOffset = {};
  /// The argument buffer holds the uniform block itself.
  bool isInline = false;
  /// Unless it is empty, the text of a `SamplerState`.
  std::string constantSampler = {};
};

/// What the host, or the adjacent stage, has at a location.
struct StageFormat {
  enum Kind : uint32_t { Other, UInt8, UInt16, Any16, Any32, Last = Any32 };

  bool isOutput = false, isPerPatch = false;
  uint32_t location = 0;
  Kind kind = Other;
  uint32_t width = 0;
};

/// An output that the stage keeps to itself.
struct MaskedOutput {
  /// SPIR-V's number for a builtin; else the output is at `location`.
  std::optional<uint32_t> builtin;
  uint32_t location = 0, component = 0;
};

/// The options that are not lists, which are all that a pipeline depends on.
struct Settings {
  static constexpr uint32_t kUnstated = ~0u;

#define MSL_OPTION(type, field, flag, value, help) type field = value;
#include "ShaderDialect/Dialect/MSL/Options.def"
  /// `shader-guard-indices` runs, so the host tells each buffer's size.
  bool guardsIndices = false;

  bool hasRichDescriptors() const { return richDescriptors || guardsIndices; }
  bool hasNativeArrays() const {
    return forceNativeArrays || (version && version < 20000);
  }
  /// Before MSL 2.3, iOS has only groups of four.
  bool hasQuadsAsSubgroups() const { return ios && version && version < 20300; }
  /// Refuses a value that no module could make sense of.
  llvm::Error check() const;
  /// The index of the buffer of `role`, of which there is only one.
  uint32_t getBufferIndex(Role role) const;
  auto operator<=>(const Settings &) const = default;
};

/// They travel on the module, where each pass reads them.
struct Options : Settings {
  std::vector<Binding> bindings;
  std::vector<Descriptor> descriptors;
  std::vector<StageFormat> formats;
  std::vector<MaskedOutput> maskedOutputs;
  /// Unless it is empty, a vertex function loads its own attributes.
  VertexLayout vertexLayout;

  /// The entry of `descriptors`, which is added if there is none.
  Descriptor &describe(uint32_t set, uint32_t binding);

  /// Reads the `msl.options` attribute, a dictionary of the fields above.
  static Options get(ModuleOp module);
  llvm::Error read(DictionaryAttr stored);
  void attach(ModuleOp module) const;
};

} // namespace shader::msl
} // namespace mlir

#endif // SHADERDIALECT_DIALECT_MSL_OPTIONS_H
