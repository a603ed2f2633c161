//===- Hazards.h - Accesses that Metal may reorder --------------*- C++ -*-===//
//
// Remembers the recent accesses to each word of writable memory, and finds two
// whose order nothing promises: those of different threads, those that
// type-based alias analysis takes to be apart, and a texture's write and read.
//
//===----------------------------------------------------------------------===//

#ifndef SHADERDIALECT_LIB_VERIFY_METAL_HAZARDS_H
#define SHADERDIALECT_LIB_VERIFY_METAL_HAZARDS_H

#include "Ordering.h"

#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/StringRef.h"

#include <optional>
#include <string>

namespace mlir::shader::verify::metal {

struct Access {
  enum Kind : uint8_t {
    Load,
    /// Of the rest of a vector, by a store to some of its components.
    Carry,
    Store,
    /// A store of the value that was there. The detector tells these apart.
    Repeat
  };
  Kind kind = Load;
  bool isAtomic = false, isVolatile = false, isTexel = false;
  unsigned line = 0;
  /// The path of the access, as Instrument.h describes it. Null if it may alias
  /// anything.
  const char *type = nullptr;
};

struct Hazard {
  /// It takes two threads, so the original may have it too.
  bool isRace;
  std::string text;
};

class HazardDetector {
public:
  HazardDetector(const Ordering &ordering, bool checksTypes,
                 unsigned subgroupSize)
      : ordering(ordering), checksTypes(checksTypes),
        subgroupSize(subgroupSize) {}

  /// Watches `bytes`, or forgets all that was done to them.
  void watch(llvm::ArrayRef<uint8_t> bytes, Space space, llvm::StringRef name);
  /// Notes an access that `thread` has just made to `bytes`.
  std::optional<Hazard> note(unsigned thread, llvm::ArrayRef<uint8_t> bytes,
                             Access access);

private:
  struct Record : Access {
    Moment moment;
    /// A bit for each byte of the word.
    uint8_t mask = 0;
  };
  using History = llvm::SmallVector<Record, 2>;
  struct Region {
    llvm::ArrayRef<uint8_t> bytes;
    Space space;
    std::string name;
    /// The contents before the access that is being noted.
    std::vector<uint8_t> before;
    llvm::DenseMap<size_t, History> words;
  };
  enum Conflict { None, Race, Types, StaleTexel };

  Conflict compare(const Record &old, const Record &now, unsigned thread,
                   Space space, const History &history) const;
  void remember(const Record &now, unsigned thread, Space space,
                History &history) const;
  static Hazard explain(Conflict conflict, const Record &old, const Record &now,
                        const Region &region, size_t word);

  const Ordering &ordering;
  bool checksTypes;
  unsigned subgroupSize;
  std::vector<Region> regions;
};

} // namespace mlir::shader::verify::metal

#endif // SHADERDIALECT_LIB_VERIFY_METAL_HAZARDS_H
