//===- Hazards.cpp - Accesses that Metal may reorder ----------------------===//
//
// Threads that all store one value do not race, as shaders commonly assume. So
// a load is safe once any store of the current value lies in its past.
//
//===----------------------------------------------------------------------===//

#include "Hazards.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/bit.h"
#include "llvm/Support/FormatVariadic.h"

#include <cstring>

using namespace mlir::shader::verify::metal;
using llvm::ArrayRef;
using llvm::formatv;
using llvm::StringRef;

constexpr size_t wordSize = 4;

void HazardDetector::watch(ArrayRef<uint8_t> bytes, Space space,
                           StringRef name) {
  llvm::erase_if(regions, [&](const Region &region) {
    return region.bytes.data() == bytes.data();
  });
  regions.push_back({bytes, space, name.str(), bytes.vec(),
                     llvm::DenseMap<size_t, History>()});
}

/// One path must end in the other, as `Outer+4/Inner+0/int` does in `int`.
static bool mayAlias(const char *first, const char *second) {
  if (!first || !second || first == second)
    return true;
  StringRef longer = first, shorter = second;
  if (longer.size() < shorter.size())
    std::swap(longer, shorter);
  return longer.consume_back(shorter) &&
         (longer.empty() || longer.back() == '/');
}

HazardDetector::Conflict HazardDetector::compare(const Record &old,
                                                 const Record &now,
                                                 unsigned thread, Space space,
                                                 const History &history) const {
  uint8_t shared = old.mask & now.mask;
  if (!shared || (old.kind != Access::Store && now.kind != Access::Store) ||
      (old.isAtomic && now.isAtomic))
    return None;
  if (checksTypes && old.moment == now.moment &&
      !(old.isVolatile && now.isVolatile) && !mayAlias(old.type, now.type))
    return Types;
  if (old.moment.thread == now.moment.thread)
    return old.isTexel && !old.isAtomic && now.kind == Access::Load &&
                   !ordering.isShown(old.moment, thread, space)
               ? StaleTexel
               : None;
  if (now.kind == Access::Repeat || ordering.isShown(old.moment, thread, space))
    return None;
  if (now.kind == Access::Store)
    return Race;
  for (const Record &other : history)
    if (other.kind == Access::Repeat &&
        ordering.isBefore(other.moment, thread, space))
      shared &= ~other.mask;
  return shared ? Race : None;
}

void HazardDetector::remember(const Record &now, unsigned thread, Space space,
                              History &history) const {
  auto isAlike = [&](const Record &old) {
    return old.kind == now.kind && old.isAtomic == now.isAtomic &&
           old.isVolatile == now.isVolatile && old.type == now.type;
  };
  // Whatever races with an access in the past of `now` races with `now` too.
  // An earlier repeat stays for the loads that it makes safe.
  bool isPlainStore = now.kind == Access::Store && !now.isAtomic;
  for (Record &old : history) {
    bool isReplaced =
        isPlainStore || (isAlike(old) && (now.kind != Access::Repeat ||
                                          old.moment == now.moment));
    if (isReplaced && ordering.isBefore(old.moment, thread, space))
      old.mask &= ~now.mask;
  }
  llvm::erase_if(history, [](const Record &old) { return !old.mask; });
  auto alike = llvm::make_filter_range(history, [&](const Record &old) {
    return isAlike(old) && old.mask == now.mask;
  });
  // A word remembers the first, and one for each lane of the running
  // SIMD-group.
  if (std::distance(alike.begin(), alike.end()) > subgroupSize)
    history.erase(&*std::next(alike.begin()));
  history.push_back(now);
}

static std::string describe(const Access &access) {
  static const char *const verbs[] = {"reads it",
                                      "stores another component of its vector",
                                      "writes it", "writes it"};
  return formatv("{0}{1} at line {2}", verbs[access.kind],
                 access.isAtomic ? " atomically" : "", access.line);
}

Hazard HazardDetector::explain(Conflict conflict, const Record &old,
                               const Record &now, const Region &region,
                               size_t word) {
  std::string place =
      formatv("byte {0} of {1}",
              word * wordSize + llvm::countr_zero<uint8_t>(old.mask & now.mask),
              region.name);
  if (conflict == Race)
    return {true, formatv("two threads race for {0}: one {1}, another {2}",
                          place, describe(old), describe(now))};
  if (conflict == Types)
    return {false,
            formatv("alias analysis may swap two accesses to {0}: a "
                    "thread {1} as '{2}', and {3} as '{4}'",
                    place, describe(old), old.type, describe(now), now.type)};
  return {false, formatv("no fence() lies between two accesses to {0}: a "
                         "thread {1}, and {2}",
                         place, describe(old), describe(now))};
}

std::optional<Hazard>
HazardDetector::note(unsigned thread, ArrayRef<uint8_t> bytes, Access access) {
  auto region = llvm::find_if(regions, [&](const Region &candidate) {
    return bytes.begin() >= candidate.bytes.begin() &&
           bytes.end() <= candidate.bytes.end();
  });
  if (region == regions.end())
    return std::nullopt;
  Space space = access.isTexel ? Space::Texture : region->space;
  size_t first = bytes.begin() - region->bytes.begin();
  size_t end = first + bytes.size();
  for (size_t at = first, size; at < end; at += size) {
    size = std::min(wordSize - at % wordSize, end - at);
    Record now = {access, ordering.getNow(thread),
                  uint8_t(((1u << size) - 1) << at % wordSize)};
    if (access.kind == Access::Store) {
      if (!std::memcmp(&region->before[at], &region->bytes[at], size))
        now.kind = access.isAtomic ? Access::Load : Access::Repeat;
      std::memcpy(&region->before[at], &region->bytes[at], size);
    }
    History &history = region->words[at / wordSize];
    for (const Record &old : history)
      if (Conflict conflict = compare(old, now, thread, space, history))
        return explain(conflict, old, now, *region, at / wordSize);
    remember(now, thread, space, history);
  }
  return std::nullopt;
}
