//===- Intern.h - A cache in front of MLIR's uniquer ----------------------===//
//
// Asking a context for a type or an attribute that it already has takes about
// 500 instructions, and a small shader asks hundreds of times. The functions
// here give the same answers, in a tenth of that while an `InternCache` is in
// use on their thread.
//
//===----------------------------------------------------------------------===//

#ifndef SHADERDIALECT_SUPPORT_INTERN_H
#define SHADERDIALECT_SUPPORT_INTERN_H

#include "mlir/IR/BuiltinAttributes.h"
#include "mlir/IR/BuiltinTypes.h"
#include "mlir/IR/Operation.h"
#include <array>

namespace mlir::shader {

/// The latest answers of one context, which it must not outlive.
class InternCache {
public:
  /// Puts a cache in use on this thread, which meanwhile must keep to the
  /// cache's context.
  class Use {
  public:
    explicit Use(InternCache &cache);
    Use(const Use &) = delete;
    ~Use();

  private:
    InternCache *previous;
  };

  /// The place of an answer, which holds null if that is not known. It stays
  /// valid until the next call.
  static const void *&find(const void *question, const void *key,
                           uint64_t detail);

private:
  struct Entry {
    const void *question, *key;
    uint64_t detail;
    const void *answer;
  };
  static constexpr unsigned kIndexBits = 10;
  std::array<Entry, 1 << kIndexBits> entries = {};
};

/// The result of `make`, which must depend on `key` and `detail` alone.
template <typename Make>
auto intern(const void *key, uint64_t detail, Make make) {
  // Each caller has its own `Make`, and so its own address here.
  static char question;
  if (const void *answer = InternCache::find(&question, key, detail))
    return decltype(make())::getFromOpaquePointer(answer);
  auto made = make();
  InternCache::find(&question, key, detail) = made.getAsOpaquePointer();
  return made;
}

StringAttr internString(MLIRContext *context, const Twine &text);
FlatSymbolRefAttr internSymbolRef(StringAttr symbol);
TypeAttr internTypeAttr(Type type);
ArrayAttr internArray(MLIRContext *context, ArrayRef<Attribute> elements);
DictionaryAttr internDictionary(MLIRContext *context,
                                ArrayRef<NamedAttribute> entries);
DenseI32ArrayAttr internI32Array(MLIRContext *context,
                                 ArrayRef<int32_t> values);
/// The integer or float of `type` that has the low bits of `bits`.
Attribute internNumber(Type type, uint64_t bits);
VectorType internVector(Type scalar, unsigned width);
FunctionType internFunction(MLIRContext *context, ArrayRef<Type> inputs,
                            ArrayRef<Type> results);

/// The name of the op class `id`, whose dialect must be loaded.
OperationName internOpName(MLIRContext *context, TypeID id);

/// As `op->hasTrait<Trait>()`, which goes through all traits of the op.
template <template <typename> class Trait>
bool hasTrait(Operation *op) {
  static char question, yes, no;
  const void *&answer =
      InternCache::find(&question, op->getName().getAsOpaquePointer(), 0);
  if (!answer)
    answer = op->hasTrait<Trait>() ? &yes : &no;
  return answer == &yes;
}

} // namespace mlir::shader

#endif // SHADERDIALECT_SUPPORT_INTERN_H
