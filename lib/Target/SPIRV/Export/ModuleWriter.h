//===- ModuleWriter.h - Assembles the words of a SPIR-V module ------------===//
//
// Knows SPIR-V and nothing of the shader dialect: sections, ids, and the
// capabilities, extensions and version that what it is given calls for.
//
//===----------------------------------------------------------------------===//

#ifndef SHADERDIALECT_LIB_TARGET_SPIRV_EXPORT_MODULEWRITER_H
#define SHADERDIALECT_LIB_TARGET_SPIRV_EXPORT_MODULEWRITER_H

#include "ShaderDialect/Support/SPIRVGrammar.h"
#include "mlir/IR/Location.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/Support/Allocator.h"

#include <vector>

namespace mlir::shader::spirv_export {

using Id = uint32_t;
using Words = SmallVector<uint32_t, 8>;

/// The word of an enumerator, ours or SPIR-V's.
template <typename Enum>
constexpr uint32_t word(Enum value) {
  return static_cast<uint32_t>(value);
}
void appendString(Words &words, StringRef text);

enum class Section {
  Capabilities,
  Extensions,
  Imports,
  MemoryModel,
  EntryPoints,
  Modes,
  Strings,
  Names,
  Annotations,
  Globals,
  Functions,
  // These two hold one function's parts, until `flushFunction`.
  Locals,
  Body,
};

/// An error does not stop the writer: it reports the first, and `finish` fails.
class ModuleWriter {
public:
  /// `version` rises as needed unless `isVersionFixed`.
  ModuleWriter(Location loc, uint32_t version, bool isVersionFixed)
      : loc(loc), version(version), isVersionFixed(isVersionFixed) {}

  /// Sets where errors go.
  void setLocation(Location location) { loc = location; }
  /// Reports an error, and gives an id to go on with.
  Id fail(const Twine &message);
  bool hasFailed() const { return failed; }

  Id createId() { return bound++; }
  Id getBound() const { return bound; }
  uint32_t getVersion() const { return version; }

  void write(Section section, spv::Op op, ArrayRef<uint32_t> operands);
  /// Writes an instruction with a new result, which has no type if `type` is 0.
  Id define(Section section, spv::Op op, Id type, ArrayRef<uint32_t> operands);
  /// The one global that `define` would give. Those with different `variant`s
  /// stay apart, to be decorated differently.
  Id intern(spv::Op op, Id type, ArrayRef<uint32_t> operands,
            uint32_t variant = 0);
  Id importSet(grammar::InstructionSet set);
  void flushFunction();

  void name(Id target, StringRef name, std::optional<unsigned> member = {});
  void decorate(Id target, spv::Decoration decoration,
                ArrayRef<uint32_t> operands = {},
                std::optional<unsigned> member = {});

  void require(spv::Capability capability);
  /// Takes one of several capabilities, unless one is there already.
  void require(const grammar::Requirements &requirements, StringRef what);
  void requireEnumerant(grammar::Kind kind, uint32_t value);
  void requireExtension(StringRef extension,
                        uint32_t coreSince = grammar::kNeverCore);
  void requireVersion(uint32_t needed, const Twine &what);
  bool has(spv::Capability capability) const {
    return available.contains(word(capability));
  }

  LogicalResult finish(raw_ostream &os);

private:
  void append(Section section, spv::Op op, ArrayRef<uint32_t> head,
              ArrayRef<uint32_t> tail);
  void makeAvailable(spv::Capability capability);
  std::vector<uint32_t> &get(Section section) {
    return sections[word(section)];
  }

  Location loc;
  uint32_t version;
  bool isVersionFixed;
  bool failed = false;
  Id bound = 1;
  std::vector<uint32_t> sections[word(Section::Body) + 1];
  llvm::BumpPtrAllocator keys;
  DenseMap<ArrayRef<uint32_t>, Id> interned;
  llvm::SmallDenseMap<uint32_t, Id> sets;
  llvm::SmallDenseSet<uint32_t, 64> seenOps;
  /// The declared capabilities and those that they imply.
  llvm::SmallDenseSet<uint32_t, 16> available;
  /// Each with the version that no longer needs it.
  llvm::SmallSetVector<std::pair<StringRef, uint32_t>, 4> extensions;
};

} // namespace mlir::shader::spirv_export

#endif // SHADERDIALECT_LIB_TARGET_SPIRV_EXPORT_MODULEWRITER_H
