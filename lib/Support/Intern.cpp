//===- Intern.cpp - A cache in front of MLIR's uniquer --------------------===//

#include "ShaderDialect/Support/Intern.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/Support/xxhash.h"

using namespace mlir;
using namespace mlir::shader;

namespace {
struct ThreadState {
  InternCache *cache;
  /// Stands in for an entry while there is no cache.
  const void *spare;
};
} // namespace

static thread_local ThreadState state;

InternCache::Use::Use(InternCache &cache)
    : previous(std::exchange(state.cache, &cache)) {}

InternCache::Use::~Use() { state.cache = previous; }

static uint64_t mix(uint64_t hash, uint64_t word) {
  return (hash + word) * 0x9e3779b97f4a7c15;
}

static uint64_t mix(uint64_t hash, const void *pointer) {
  return mix(hash, reinterpret_cast<uintptr_t>(pointer));
}

const void *&InternCache::find(const void *question, const void *key,
                               uint64_t detail) {
  if (!state.cache)
    return state.spare = nullptr;
  uint64_t hash = mix(mix(mix(0, question), key), detail);
  Entry &entry = state.cache->entries[hash >> (64 - kIndexBits)];
  if (entry.question != question || entry.key != key || entry.detail != detail)
    entry = {question, key, detail, nullptr};
  return entry.answer;
}

/// As `intern`, for contents that have only a hash for a key.
template <typename Matches, typename Make>
static auto internByHash(uint64_t hash, Matches matches, Make make) {
  auto known = intern(nullptr, hash, make);
  return matches(known) ? known : make();
}

template <typename Handle>
static uint64_t hashAll(uint64_t hash, ArrayRef<Handle> handles) {
  for (Handle handle : handles)
    hash = mix(hash, handle.getAsOpaquePointer());
  return hash;
}

StringAttr shader::internString(MLIRContext *context, const Twine &text) {
  SmallString<64> buffer;
  StringRef flat = text.toStringRef(buffer);
  return internByHash(
      llvm::xxh3_64bits(flat), [&](StringAttr known) { return known == flat; },
      [&] { return StringAttr::get(context, flat); });
}

FlatSymbolRefAttr shader::internSymbolRef(StringAttr symbol) {
  SymbolRefAttr reference = intern(symbol.getAsOpaquePointer(), 0, [&] {
    return SymbolRefAttr(FlatSymbolRefAttr::get(symbol));
  });
  return cast<FlatSymbolRefAttr>(reference);
}

TypeAttr shader::internTypeAttr(Type type) {
  return intern(type.getAsOpaquePointer(), 0,
                [&] { return TypeAttr::get(type); });
}

ArrayAttr shader::internArray(MLIRContext *context,
                              ArrayRef<Attribute> elements) {
  return internByHash(
      hashAll(0, elements),
      [&](ArrayAttr known) { return known.getValue() == elements; },
      [&] { return ArrayAttr::get(context, elements); });
}

DictionaryAttr shader::internDictionary(MLIRContext *context,
                                        ArrayRef<NamedAttribute> entries) {
  uint64_t hash = 0;
  for (NamedAttribute entry : entries)
    hash = mix(mix(hash, entry.getName().getAsOpaquePointer()),
               entry.getValue().getAsOpaquePointer());
  return internByHash(
      hash,
      [&](DictionaryAttr known) {
        return std::ranges::is_permutation(known.getValue(), entries);
      },
      [&] { return DictionaryAttr::get(context, entries); });
}

DenseI32ArrayAttr shader::internI32Array(MLIRContext *context,
                                         ArrayRef<int32_t> values) {
  uint64_t hash = values.size();
  for (uint32_t value : values)
    hash = mix(hash, value);
  return cast<DenseI32ArrayAttr>(internByHash(
      hash,
      [&](Attribute known) {
        return cast<DenseI32ArrayAttr>(known).asArrayRef() == values;
      },
      [&] { return Attribute(DenseI32ArrayAttr::get(context, values)); }));
}

Attribute shader::internNumber(Type type, uint64_t bits) {
  return intern(type.getAsOpaquePointer(), bits, [&]() -> Attribute {
    APInt number(type.getIntOrFloatBitWidth(), bits, /*isSigned=*/false,
                 /*implicitTrunc=*/true);
    if (auto real = dyn_cast<FloatType>(type))
      return FloatAttr::get(type, APFloat(real.getFloatSemantics(), number));
    return IntegerAttr::get(type, number);
  });
}

VectorType shader::internVector(Type scalar, unsigned width) {
  return intern(scalar.getAsOpaquePointer(), width,
                [&] { return VectorType::get(width, scalar); });
}

FunctionType shader::internFunction(MLIRContext *context, ArrayRef<Type> inputs,
                                    ArrayRef<Type> results) {
  return internByHash(
      hashAll(hashAll(inputs.size(), inputs), results),
      [&](FunctionType known) {
        return known.getInputs() == inputs && known.getResults() == results;
      },
      [&] { return FunctionType::get(context, inputs, results); });
}

OperationName shader::internOpName(MLIRContext *context, TypeID id) {
  return intern(id.getAsOpaquePointer(), 0, [&] {
    return OperationName(*RegisteredOperationName::lookup(id, context));
  });
}
