//===- NativeAsset.cpp - Reads the FlatBuffer by its slots ----------------===//
//
// The engine trusts the file. This verifies each field as it comes to it.
//
//===----------------------------------------------------------------------===//

#include "Flutter/Asset.h"

#include "llvm/Support/Endian.h"

#include <flatbuffers/flatbuffers.h>

using namespace mlir::shader::verify;
using namespace mlir::shader::verify::flutter;
using flatbuffers::Table;
using llvm::Expected;
using llvm::StringRef;
using llvm::Twine;

constexpr unsigned formatSlot = 5, newestFormat = 2;

namespace {
/// After a fault it goes on, with zeros for what it cannot read.
class Reader {
public:
  explicit Reader(StringRef file)
      : bytes(file.begin(), file.end()), verifier(bytes.data(), bytes.size()) {}

  Expected<Asset> run();

private:
  static flatbuffers::voffset_t getField(unsigned slot) { return 4 + 2 * slot; }
  bool expect(bool holds, const Twine &problem) {
    if (!holds && fault.empty())
      fault = (place + problem).str();
    return holds;
  }
  bool isIntact(bool holds, const Twine &what) {
    return expect(holds, what + " is damaged");
  }
  template <typename T>
  T getNumber(const Table &table, unsigned slot, StringRef name);
  template <typename T>
  const T *getPointer(const Table &table, unsigned slot, StringRef name);
  const Table *getTable(const uint8_t *offset, StringRef name);
  std::vector<const Table *> getTables(const Table &table, unsigned slot,
                                       StringRef name);
  std::string getName(const Table &table, unsigned slot, StringRef name);
  Bytes getBytes(const Table &table, unsigned slot, StringRef name);
  Uniform readUniform(const Table &table);
  Stage readStage(const Table &table, Renderer renderer);

  /// A copy, which is aligned.
  Bytes bytes;
  flatbuffers::Verifier verifier;
  Asset asset;
  std::string place, fault;
};
} // namespace

template <typename T>
T Reader::getNumber(const Table &table, unsigned slot, StringRef name) {
  return isIntact(table.VerifyField<T>(verifier, getField(slot), sizeof(T)),
                  name)
             ? table.GetField<T>(getField(slot), 0)
             : 0;
}

template <typename T>
const T *Reader::getPointer(const Table &table, unsigned slot, StringRef name) {
  return fault.empty() &&
                 isIntact(table.VerifyOffset(verifier, getField(slot)), name)
             ? table.GetPointer<const T *>(getField(slot))
             : nullptr;
}

/// Follows the offset that is stored at `offset`, unless that is null.
const Table *Reader::getTable(const uint8_t *offset, StringRef name) {
  if (!offset)
    return nullptr;
  size_t distance = verifier.VerifyOffset(offset - bytes.data());
  if (!isIntact(distance && verifier.VerifyTableStart(offset + distance), name))
    return nullptr;
  verifier.EndTable();
  return reinterpret_cast<const Table *>(offset + distance);
}

std::vector<const Table *> Reader::getTables(const Table &table, unsigned slot,
                                             StringRef name) {
  using List = flatbuffers::Vector<flatbuffers::uoffset_t>;
  std::vector<const Table *> tables;
  const List *list = getPointer<List>(table, slot, name);
  if (list && isIntact(verifier.VerifyVector(list), name))
    for (size_t i = 0; i < list->size() && fault.empty(); ++i)
      if (const Table *entry = getTable(list->Data() + 4 * i, name))
        tables.push_back(entry);
  return tables;
}

/// The engine dereferences every string.
std::string Reader::getName(const Table &table, unsigned slot, StringRef name) {
  const auto *text = getPointer<flatbuffers::String>(table, slot, name);
  return expect(text, name + " is absent") &&
                 isIntact(verifier.VerifyString(text), name)
             ? text->str()
             : "";
}

Bytes Reader::getBytes(const Table &table, unsigned slot, StringRef name) {
  const auto *list =
      getPointer<flatbuffers::Vector<uint8_t>>(table, slot, name);
  return list && isIntact(verifier.VerifyVector(list), name)
             ? Bytes(list->data(), list->data() + list->size())
             : Bytes();
}

Uniform Reader::readUniform(const Table &table) {
  Uniform uniform;
  uniform.name = getName(table, 0, "the name of a uniform");
  std::string name = "the uniform '" + uniform.name + "'";
  uniform.location = getNumber<uint64_t>(table, 1, name);
  // The oldest files lack the slot of the binding, which no later one fills. So
  // they have a type in it, or else a width where the type would be.
  bool lacksBinding =
      !asset.format && (table.CheckField(getField(2)) ||
                        getNumber<uint32_t>(table, 3, name) == 32);
  unsigned slot = lacksBinding ? 2 : 3;
  uint32_t kind = getNumber<uint32_t>(table, slot++, name);
  if (expect(kind <= Uniform::Block,
             name + " has the unknown type " + Twine(kind)))
    uniform.kind = static_cast<Uniform::Kind>(kind);
  for (uint64_t *number :
       {&uniform.bits, &uniform.rows, &uniform.columns, &uniform.elements})
    *number = getNumber<uint64_t>(table, slot++, name);
  uniform.layout = getBytes(table, slot++, name);
  if (asset.format < 2)
    return uniform;
  for (const Table *member : getTables(table, slot, name))
    uniform.members.emplace_back(getName(*member, 0, "the name of a member"),
                                 getNumber<uint64_t>(*member, 1, name));
  return uniform;
}

Stage Reader::readStage(const Table &table, Renderer renderer) {
  Stage stage;
  stage.isFragment = getNumber<int8_t>(table, 0, "the kind") == 1;
  stage.entryName = getName(table, 1, "the entry name");
  for (const Table *entry : getTables(table, 3, "the list of uniforms"))
    stage.uniforms.push_back(readUniform(*entry));
  Bytes code = getBytes(table, 4, "the shader");
  expect(!code.empty(), "the shader is absent");
  stage.code.assign(code.begin(), code.end());
  // Vulkan had this slot before there was a stage for ES 3.
  bool isEarlyVulkan =
      renderer == GLES3 && !asset.format && code.size() >= 4 &&
      llvm::support::endian::read32le(code.data()) == spv::MagicNumber;
  stage.renderer = isEarlyVulkan ? Vulkan : renderer;
  return stage;
}

Expected<Asset> Reader::run() {
  const Table *root = getTable(bytes.data(), "the root table");
  if (root)
    asset.format = getNumber<uint32_t>(*root, formatSlot, "the format version");
  expect(asset.format <= newestFormat,
         "format version " + Twine(asset.format) + " is unknown");
  for (unsigned slot = 0; slot < NumRenderers && fault.empty(); ++slot) {
    place = ("in the " + renderers[slot].name + " stage, ").str();
    if (getPointer<Table>(*root, slot, "the table"))
      if (const Table *table =
              getTable(root->GetAddressOf(getField(slot)), "the table"))
        asset.stages.push_back(readStage(*table, static_cast<Renderer>(slot)));
  }
  if (!fault.empty())
    return makeFault(fault);
  return std::move(asset);
}

Expected<Asset> flutter::readNativeAsset(StringRef bytes) {
  if (bytes.size() >= FLATBUFFERS_MAX_BUFFER_SIZE)
    return makeFault("the asset is too large for a FlatBuffer");
  return Reader(bytes).run();
}
