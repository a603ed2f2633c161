//===- Options.h - The options of the MSL target --------------------------===//

#ifndef SHADERDIALECT_DIALECT_MSL_OPTIONS_H
#define SHADERDIALECT_DIALECT_MSL_OPTIONS_H

#include "ShaderDialect/Dialect/MSL/VertexLayout.h"

#include <cstdint>
#include <optional>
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

  /// SPIR-V's number for the execution model; all of them if absent.
  std::optional<uint32_t> stage;
  uint32_t set = 0;
  uint32_t binding = 0;
  std::optional<uint32_t> buffer, texture, sampler;
};

/// The options that are not lists, which are all that a pipeline depends on.
struct Settings {
#define MSL_FLAG(field, flag, help) bool field = false;
#define MSL_NUMBER(field, flag, value, help) uint32_t field = value;
#define MSL_SETS(field, flag, help) uint32_t field = 0;
#include "ShaderDialect/Dialect/MSL/Options.def"
  /// `shader-guard-indices` runs, so the host tells each buffer's size.
  bool guardsIndices = false;

  bool hasRichDescriptors() const { return richDescriptors || guardsIndices; }
  /// The index of the buffer of `role`, of which there is only one.
  uint32_t getBufferIndex(Role role) const;
  auto operator<=>(const Settings &) const = default;
};

/// They travel on the module, where each pass reads them.
struct Options : Settings {
  std::vector<Binding> bindings;
  /// The set and binding of each buffer whose offset the host passes in a
  /// table.
  std::vector<std::pair<uint32_t, uint32_t>> dynamicBuffers;
  /// Unless it is empty, a vertex function loads its own attributes.
  VertexLayout vertexLayout;

  /// Reads the `msl.options` attribute, a dictionary of the fields above.
  static Options get(ModuleOp module);
  llvm::Error read(DictionaryAttr stored);
  void attach(ModuleOp module) const;
};

} // namespace shader::msl
} // namespace mlir

#endif // SHADERDIALECT_DIALECT_MSL_OPTIONS_H
