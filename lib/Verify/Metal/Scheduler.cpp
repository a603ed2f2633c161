//===- Scheduler.cpp - Threads that take turns ----------------------------===//
//
// Lanes that diverge wait at different calls. The shader is compiled without
// optimisation, so its code lies in source order, and the lanes at the lowest
// address go first, as in a SIMD machine that reconverges.
//
//===----------------------------------------------------------------------===//

#include "Scheduler.h"
#include "Sanitizer.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/MathExtras.h"

#include <cstring>
#include <sys/mman.h>
#include <unistd.h>

using namespace mlir::shader::verify;
using namespace mlir::shader::verify::metal;
using llvm::ArrayRef;
using llvm::MutableArrayRef;

constexpr size_t stackSize = 8 << 20, guardSize = 1 << 20;

static size_t roundToPages(size_t size) {
  return llvm::alignTo(size, getpagesize());
}

MutableArrayRef<uint8_t> metal::mapGuarded(size_t size) {
  size_t usable = roundToPages(size);
  auto *start = static_cast<uint8_t *>(
      mmap(nullptr, usable + 2 * guardSize, PROT_NONE,
           MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0));
  if (start == MAP_FAILED ||
      mprotect(start + guardSize, usable, PROT_READ | PROT_WRITE))
    _exit(1);
  setPoisoned({start + guardSize, usable - size}, true);
  return {start + guardSize + usable - size, size};
}

void metal::unmapGuarded(MutableArrayRef<uint8_t> bytes) {
  size_t usable = roundToPages(bytes.size());
  setPoisoned({bytes.end() - usable, usable}, false);
  munmap(bytes.end() - usable - guardSize, usable + 2 * guardSize);
}

void HelperStores::save() {
  for (auto &[bytes, saved] : regions)
    saved.assign(bytes.begin(), bytes.end());
}

void HelperStores::restore() {
  for (auto &[bytes, saved] : regions)
    llvm::copy(saved, bytes.begin());
}

/// A fiber's entry takes no pointer.
static Scheduler *starting;
/// Most threads never wait, so they all use one stack.
static std::vector<void *> freeStacks;

void Scheduler::start() {
  Scheduler &self = *starting;
  self.current->outermostFrame = __builtin_frame_address(0);
  self.entry();
  self.current->thread->isFinished = true;
  self.abandon();
}

void Scheduler::abandon() {
  current->state = Fiber::Done;
  setcontext(&home);
  llvm_unreachable("cannot leave a fiber");
}

void Scheduler::resume(Fiber &fiber) {
  if (fiber.state == Fiber::New) {
    if (freeStacks.empty())
      freeStacks.push_back(mapGuarded(stackSize).data());
    fiber.stack = freeStacks.back();
    freeStacks.pop_back();
    getcontext(&fiber.context);
    fiber.context.uc_stack = {.ss_sp = fiber.stack, .ss_size = stackSize};
    makecontext(&fiber.context, start, 0);
    starting = this;
  }
  current = &fiber;
  if (fiber.thread->isHelper)
    stores.save();
  swapcontext(&home, &fiber.context);
  current = nullptr;
  if (fiber.thread->isHelper)
    stores.restore();
  if (fiber.state == Fiber::Done)
    freeStacks.push_back(fiber.stack);
}

void Scheduler::wait(Fiber::State state, const void *frame) {
  Fiber &fiber = *current;
  fiber.site.clear();
  // A frame starts with the address of its caller's, then the return address.
  for (auto *words = static_cast<const void *const *>(frame);
       words >= fiber.stack && words < fiber.outermostFrame;
       words = static_cast<const void *const *>(words[0]))
    fiber.site.insert(fiber.site.begin(), uintptr_t(words[1]));
  fiber.state = state;
  swapcontext(&fiber.context, &home);
}

bool Scheduler::isOnStack(const void *address) const {
  return uintptr_t(address) - uintptr_t(current->stack) < stackSize;
}

void Scheduler::waitAtBarrier(unsigned flags, unsigned line,
                              const void *frame) {
  current->flags = flags;
  current->line = line;
  wait(Fiber::AtBarrier, frame);
}

void Scheduler::waitForSubgroup(unsigned flags, const void *frame) {
  current->flags = flags;
  exchange(/*lanes=*/0, nullptr, 0, nullptr, frame);
}

unsigned Scheduler::exchange(unsigned lanes, const void *mine, size_t size,
                             void *all, const void *frame) {
  Fiber &fiber = *current;
  fiber.lanes = lanes;
  fiber.mine = {static_cast<const uint8_t *>(mine), size};
  fiber.all = static_cast<uint8_t *>(all);
  wait(Fiber::AtExchange, frame);
  return fiber.activeMask;
}

void Scheduler::deliver(Fiber &fiber, ArrayRef<Fiber *> met) {
  size_t size = fiber.mine.size();
  // What an absent lane gives is undefined.
  for (unsigned lane = 0; lane <= fiber.lanes; ++lane)
    std::memcpy(fiber.all + lane * size, fiber.mine.data(), size);
  fiber.activeMask = 0;
  for (Fiber *other : met) {
    unsigned index = other->thread->index;
    if (index / fiber.lanes != fiber.thread->index / fiber.lanes)
      continue;
    fiber.activeMask |= 1u << index % fiber.lanes;
    std::memcpy(fiber.all + index % fiber.lanes * size, other->mine.data(),
                size);
  }
}

void Scheduler::passBarrier(ArrayRef<Fiber *> met) {
  llvm::SmallVector<unsigned> threads;
  unsigned flags = ~0u;
  for (Fiber *fiber : met) {
    threads.push_back(fiber->thread->index);
    flags &= fiber->flags;
    fiber->state = Fiber::Ready;
  }
  ordering.passBarrier(threads, flags);
}

bool Scheduler::resolveExchange(MutableArrayRef<Fiber> subgroup) {
  llvm::SmallVector<Fiber *, matrixSubgroupSize> met;
  for (Fiber &fiber : subgroup) {
    if (fiber.state != Fiber::AtExchange)
      continue;
    if (!met.empty() && fiber.site < met[0]->site)
      met.clear();
    if (met.empty() || fiber.site == met[0]->site)
      met.push_back(&fiber);
  }
  if (!met.empty() && !met[0]->lanes)
    passBarrier(met);
  for (Fiber *fiber : met) {
    if (fiber->all)
      deliver(*fiber, met);
    fiber->state = Fiber::Ready;
  }
  return !met.empty();
}

void Scheduler::runSubgroup(MutableArrayRef<Fiber> subgroup) {
  do {
    for (Fiber &fiber : subgroup)
      if (fiber.state <= Fiber::Ready)
        resume(fiber);
  } while (resolveExchange(subgroup));
}

std::optional<unsigned> Scheduler::run(MutableArrayRef<Thread> threads) {
  ordering.beginGroup(threads.size());
  std::vector<Fiber> fibers(threads.size());
  std::vector<MutableArrayRef<Fiber>> subgroups;
  for (size_t i = 0; i < threads.size(); ++i) {
    fibers[i].thread = &threads[i];
    if (i % subgroupSize == 0)
      subgroups.push_back(
          MutableArrayRef(fibers).drop_front(i).take_front(subgroupSize));
  }
  std::optional<unsigned> divergentLine;
  while (true) {
    for (MutableArrayRef<Fiber> subgroup : subgroups)
      runSubgroup(subgroup);
    std::vector<Fiber *> met;
    for (Fiber &fiber : fibers)
      if (fiber.state == Fiber::AtBarrier)
        met.push_back(&fiber);
    if (met.empty())
      return divergentLine;
    auto isMissing = [&](const Fiber &fiber) {
      return fiber.state == Fiber::Done ? !fiber.thread->isSpare
                                        : fiber.site != met[0]->site;
    };
    if (!divergentLine && llvm::any_of(fibers, isMissing))
      divergentLine = met[0]->line;
    passBarrier(met);
  }
}
