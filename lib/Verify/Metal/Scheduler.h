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
  /// To the other lanes its values are undefined.
  bool isAbsent = false;
  /// It ran to its end.
  bool isFinished = false;
  /// Its last weak compare-exchange failed for no reason; every other one does.
  bool hasFailedSpuriously = false;
};

/// Decides which stores of a thread the others see, and when.
class StoreBuffer {
public:
  /// With `delays`, plain stores are seen only after `commit`.
  explicit StoreBuffer(bool delays) : delays(delays) {}

  /// Watches `bytes`, or takes note that they were changed from outside.
  void watch(llvm::MutableArrayRef<uint8_t> bytes);
  /// Brackets the turn of a thread.
  void enter(const Thread &thread);
  void leave(const Thread &thread);
  void publish(const uint8_t *address, size_t size);
  /// Shows the stores of `thread` to all, or else keeps them for `finish`.
  void commit(const Thread &thread);
  void retire(const Thread &thread);
  void finish();

private:
  struct Region {
    llvm::MutableArrayRef<uint8_t> bytes;
    /// What the other threads see.
    Bytes visible;
  };
  using Stores = std::vector<std::pair<uint8_t *, uint8_t>>;
  void apply(const Stores &stores);

  bool delays;
  bool isHelping = false;
  std::vector<Region> regions;
  llvm::DenseMap<const Thread *, Stores> pending;
  Stores retired;
};

class Scheduler {
public:
  Scheduler(void (*entry)(), Variation variation, StoreBuffer &stores,
            Ordering &ordering)
      : entry(entry), variation(variation), stores(stores), ordering(ordering) {
  }
  Scheduler(const Scheduler &) = delete;

  /// Runs `threads`, which are sorted by index, to their ends. Returns the line
  /// of a barrier at which not all of them met. With `mayLeave`, a thread that
  /// has ended holds nobody up.
  std::optional<unsigned> run(llvm::MutableArrayRef<Thread> threads,
                              bool mayLeave);

  /// These are for the running thread, if there is one. `frame` is the frame
  /// address of a function that the shader has called directly.
  Thread *getThread() const { return current ? current->thread : nullptr; }
  bool isOnStack(const void *address) const;
  void waitAtBarrier(unsigned flags, unsigned line, const void *frame);
  void waitForSubgroup(unsigned flags, const void *frame);
  /// Without `all` it only waits; with no `lanes` stores become visible too.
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
  Variation variation;
  StoreBuffer &stores;
  Ordering &ordering;
  ucontext_t home;
  Fiber *current = nullptr;
  uint64_t garbage = 0;
};

/// Returns `size` bytes that end at, and start near, pages that cannot be
/// touched.
llvm::MutableArrayRef<uint8_t> mapGuarded(size_t size);
void unmapGuarded(llvm::MutableArrayRef<uint8_t> bytes);

} // namespace mlir::shader::verify::metal

#endif // SHADERDIALECT_LIB_VERIFY_METAL_SCHEDULER_H
