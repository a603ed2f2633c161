//===- Ordering.h - What happens before what --------------------*- C++ -*-===//
//
// Threads here take turns, which orders everything. This tracks the far smaller
// order that Metal promises, with a vector clock for each kind of memory.
//
//===----------------------------------------------------------------------===//

#ifndef SHADERDIALECT_LIB_VERIFY_METAL_ORDERING_H
#define SHADERDIALECT_LIB_VERIFY_METAL_ORDERING_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/DenseMap.h"

#include <array>
#include <memory>
#include <vector>

namespace mlir::shader::verify::metal {

/// The kinds of memory that `mem_flags` tells apart.
enum class Space : uint8_t { Device, Threadgroup, Texture, Payload };

/// A stretch of one thread's life, which its next barrier or fence ends.
struct Moment {
  /// Counts through all the threads of a run.
  uint32_t thread = 0;
  uint32_t time = 0;

  auto operator<=>(const Moment &) const = default;
};

/// The latest moment of each thread that lies in the past. Copies share their
/// storage, since all threads have the same past after a barrier.
class Clock {
public:
  Clock() = default;
  /// `sorted` has at most one moment of each thread.
  explicit Clock(std::vector<Moment> sorted);

  bool covers(Moment moment) const;
  void join(const Clock &other);
  bool isCopyOf(const Clock &other) const { return latest == other.latest; }

private:
  std::shared_ptr<const std::vector<Moment>> latest;
};

/// Threads are named by their index in the current threadgroup, and `flags` are
/// those of `mem_flags`.
class Ordering {
public:
  /// With `atomicsAreFenced`, each atomic operation orders all memory.
  explicit Ordering(bool atomicsAreFenced)
      : atomicsAreFenced(atomicsAreFenced) {}

  void beginGroup(unsigned size);
  Moment getNow(unsigned thread) const {
    return {firstThread + thread, states[thread].time};
  }
  /// Whether a barrier or fence has shown `thread` what was done to `space` at
  /// `moment`.
  bool isShown(Moment moment, unsigned thread, Space space) const {
    return states[thread].past[size_t(space)].covers(moment);
  }
  bool isBefore(Moment moment, unsigned thread, Space space) const {
    return moment.thread == firstThread + thread ||
           isShown(moment, thread, space);
  }

  /// `threads` are sorted.
  void passBarrier(llvm::ArrayRef<unsigned> threads, unsigned flags);
  void fence(unsigned thread, unsigned flags, bool reachesDevice);
  /// Shows a thread its own writes to textures.
  void fenceTextures(unsigned thread);
  void loadAtomic(unsigned thread, const void *address);
  void storeAtomic(unsigned thread, const void *address);

private:
  static constexpr size_t numSpaces = size_t(Space::Payload) + 1;
  using Clocks = std::array<Clock, numSpaces>;

  /// What passes from a fence, through an atomic variable, to another fence.
  struct Message {
    void join(const Message &other);

    Clocks toGroup, toDevice;
  };
  struct State {
    uint32_t time = 0;
    Clocks past;
    /// What its atomic stores pass on, and its next fence takes up.
    Message released, received;
  };
  struct Variable {
    Message message;
    /// Names the threadgroup that `message.toGroup` is for.
    uint32_t firstThread = 0;
  };

  Message &getMessage(const void *address);

  bool atomicsAreFenced;
  bool hasFenced = false;
  uint32_t firstThread = 0;
  std::vector<State> states;
  llvm::DenseMap<const void *, Variable> variables;
};

} // namespace mlir::shader::verify::metal

#endif // SHADERDIALECT_LIB_VERIFY_METAL_ORDERING_H
