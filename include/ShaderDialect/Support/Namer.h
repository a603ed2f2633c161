//===- Namer.h - Legal, distinct identifiers ------------------------------===//

#ifndef SHADERDIALECT_SUPPORT_NAMER_H
#define SHADERDIALECT_SUPPORT_NAMER_H

#include "mlir/Support/LLVM.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/Allocator.h"

namespace mlir::shader {

/// Turns any text into identifiers that are legal in a C-like language and
/// hide no other name that is in scope.
class Namer {
public:
  using IsReserved = bool (*)(StringRef);
  explicit Namer(IsReserved isReserved) : isReserved(isReserved) {}

  /// `wanted` as an identifier: ASCII letters, digits and single underscores.
  /// May be empty.
  static std::string sanitize(StringRef wanted);
  /// Whether `sanitize` leaves `name` as it is, and it is not empty.
  static bool isSane(StringRef name);

  /// A name close to `wanted`, or a numbered one if that is empty. It is taken
  /// until the innermost scope ends, or for good if it is `global`.
  StringRef claim(StringRef wanted, bool global = false);
  /// Claims `wanted` for good, unchanged if it is a free identifier.
  StringRef claimVerbatim(StringRef wanted);
  bool isTaken(StringRef name) const;

  /// Releases the names claimed during its life.
  class Scope {
  public:
    explicit Scope(Namer &namer) : namer(namer), mark(namer.scoped.size()) {}
    Scope(const Scope &) = delete;
    ~Scope();

  private:
    Namer &namer;
    size_t mark;
  };

private:
  struct Entry {
    bool taken = false;
    bool isGlobal = false;
    /// The last suffix tried on this name.
    unsigned suffix = 0;
    /// Of a global name with a suffix: all up to this suffix are global too.
    unsigned lastOfRun = 0;
  };

  /// The entry of `name`, or of an escaped spelling if `name` is reserved.
  llvm::StringMapEntry<Entry> &getEntry(StringRef name);

  IsReserved isReserved;
  llvm::StringMap<Entry, llvm::BumpPtrAllocator> names{32};
  SmallVector<Entry *, 32> scoped;
  unsigned unnamed = 0;
};

} // namespace mlir::shader

#endif // SHADERDIALECT_SUPPORT_NAMER_H
