//===- Scheduler.h - Threads that take turns --------------------*- C++ -*-===//
//
// Runs the threads of one threadgroup as fibers, which switch only where they
// must wait for each other.
//
//===----------------------------------------------------------------------===//

#ifndef SHADERDIALECT_LIB_VERIFY_METAL_SCHEDULER_H
#define SHADERDIALECT_LIB_VERIFY_METAL_SCHEDULER_H

#include "Ordering.h"
#include "ShaderDialect/Verify/Target.h"

#include <ucontext.h>

namespace mlir::shader::verify::metal {

struct Thread {
  /// The position in the threadgroup, of which SIMD-groups take runs.
  unsigned index = 0;
  /// The position in the grid: of a kernel's thread, a pixel, or a vertex and
  /// an instance.
  std::array<uint32_t, 3> position = {};
  /// It only serves derivatives, and nothing that it writes counts.
  bool isHelper = false;
  /// It has no outputs, but as on some GPUs it runs on, and its stores count.
  bool isDiscarded = false;
  /// It has no work, and no barrier waits for it once it has ended.
  bool isSpare = false;
  /// It ran to its end.
  bool isFinished = false;
  /// Its last weak compare-exchange failed for no reason; every other one does.
  bool hasFailedSpuriously = false;
};

/// Takes back what a helper thread has stored.
class HelperStores {
public:
  void watch(llvm::MutableArrayRef<uint8_t> bytes) {
    regions.push_back({bytes, {}});
  }
  /// Bracket the turn of a helper.
  void save();
  void restore();

private:
  std::vector<std::pair<llvm::MutableArrayRef<uint8_t>, Bytes>> regions;
};

class Scheduler {
public:
  Scheduler(void (*entry)(), HelperStores &stores, Ordering &ordering,
            unsigned subgroupSize)
      : entry(entry), stores(stores), ordering(ordering),
        subgroupSize(subgroupSize) {}
  Scheduler(const Scheduler &) = delete;

  /// Runs `threads`, which are sorted by index, to their ends. Returns the line
  /// of a barrier at which not all of them met.
  std::optional<unsigned> run(llvm::MutableArrayRef<Thread> threads);

  /// These are for the running thread, if there is one. `frame` is the frame
  /// address of a function that the shader has called directly.
  Thread *getThread() const { return current ? current->thread : nullptr; }
  bool isOnStack(const void *address) const;
  void waitAtBarrier(unsigned flags, unsigned line, const void *frame);
  void waitForSubgroup(unsigned flags, const void *frame);
  /// Without `all` it only waits; with no `lanes` it is a barrier.
  unsigned exchange(unsigned lanes, const void *mine, size_t size, void *all,
                    const void *frame);
  [[noreturn]] void abandon();

private:
  struct Fiber {
    enum State { New, Ready, AtBarrier, AtExchange, Done };
    State state = New;
    Thread *thread;
    ucontext_t context;
    void *stack = nullptr;
    const void *outermostFrame = nullptr;
    /// The return addresses, outermost first, of the call at which it waits.
    llvm::SmallVector<uintptr_t> site;
    /// Of the barrier at which it waits.
    unsigned flags = 0, line = 0;
    unsigned lanes = 0, activeMask = 0;
    llvm::ArrayRef<uint8_t> mine;
    uint8_t *all = nullptr;
  };

  static void start();
  void resume(Fiber &fiber);
  void wait(Fiber::State state, const void *frame);
  void passBarrier(llvm::ArrayRef<Fiber *> met);
  void deliver(Fiber &fiber, llvm::ArrayRef<Fiber *> met);
  bool resolveExchange(llvm::MutableArrayRef<Fiber> subgroup);
  void runSubgroup(llvm::MutableArrayRef<Fiber> subgroup);

  void (*entry)();
  HelperStores &stores;
  Ordering &ordering;
  unsigned subgroupSize;
  ucontext_t home;
  Fiber *current = nullptr;
};

/// Returns `size` bytes that end at, and start near, pages that cannot be
/// touched.
llvm::MutableArrayRef<uint8_t> mapGuarded(size_t size);
void unmapGuarded(llvm::MutableArrayRef<uint8_t> bytes);

} // namespace mlir::shader::verify::metal

#endif // SHADERDIALECT_LIB_VERIFY_METAL_SCHEDULER_H
