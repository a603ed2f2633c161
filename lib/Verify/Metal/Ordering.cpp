//===- Ordering.cpp - What happens before what ----------------------------===//
//
// Metal's atomics are relaxed, so they order other memory only between a fence
// before the store and a fence after the load.
//
//===----------------------------------------------------------------------===//

#include "Ordering.h"

#include "detail/host.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SmallVectorExtras.h"

using namespace mlir::shader::verify::metal;
using llvm::ArrayRef;

constexpr unsigned allFlags = ~0u;

static bool names(unsigned flags, size_t space) {
  constexpr unsigned bits[] = {__metal::device_flag, __metal::threadgroup_flag,
                               __metal::texture_flag, __metal::payload_flag};
  return flags & bits[space];
}

Clock::Clock(std::vector<Moment> sorted)
    : latest(std::make_shared<const std::vector<Moment>>(std::move(sorted))) {}

bool Clock::covers(Moment moment) const {
  if (!latest)
    return false;
  auto found = llvm::lower_bound(*latest, moment);
  return found != latest->end() && found->thread == moment.thread;
}

void Clock::join(const Clock &other) {
  if (!latest)
    latest = other.latest;
  if (!other.latest || isCopyOf(other))
    return;
  std::vector<Moment> all;
  all.reserve(latest->size() + other.latest->size());
  std::ranges::merge(*latest, *other.latest, std::back_inserter(all));
  auto kept = std::unique(all.rbegin(), all.rend(), [](Moment a, Moment b) {
    return a.thread == b.thread;
  });
  all.erase(all.begin(), kept.base());
  *this = Clock(std::move(all));
}

void Ordering::Message::join(const Message &other) {
  for (size_t space = 0; space < numSpaces; ++space) {
    toGroup[space].join(other.toGroup[space]);
    toDevice[space].join(other.toDevice[space]);
  }
}

void Ordering::beginGroup(unsigned size) {
  firstThread += states.size();
  states.assign(size, {});
}

/// Joins by halves, so that many different clocks take less than quadratic
/// time.
static Clock joinAll(ArrayRef<Clock *> clocks) {
  if (clocks.size() == 1)
    return *clocks[0];
  Clock all = joinAll(clocks.take_front(clocks.size() / 2));
  all.join(joinAll(clocks.drop_front(clocks.size() / 2)));
  return all;
}

/// Adds `more` to each of `clocks`, and keeps neighbouring copies copies.
static void addToEach(ArrayRef<Clock *> clocks, const Clock &more) {
  Clock before, after = more;
  for (Clock *clock : clocks) {
    if (!clock->isCopyOf(before)) {
      before = after = *clock;
      after.join(more);
    }
    *clock = after;
  }
}

void Ordering::passBarrier(ArrayRef<unsigned> threads, unsigned flags) {
  std::vector<Moment> moments;
  for (unsigned thread : threads) {
    moments.push_back(getNow(thread));
    ++states[thread].time;
  }
  Clock arrival(std::move(moments));
  auto collect = [&](auto getClock) {
    return llvm::map_to_vector(
        threads, [&](unsigned thread) { return &getClock(states[thread]); });
  };
  auto share = [&](auto getClock) {
    auto clocks = collect(getClock);
    Clock all = joinAll(clocks);
    for (Clock *clock : clocks)
      *clock = all;
    return all;
  };
  for (size_t i = 0; i < numSpaces; ++i) {
    auto pasts = collect([&](State &s) -> Clock & { return s.past[i]; });
    Clock shown;
    // A barrier waits for the fences before it, whatever its own flags are.
    if (hasFenced) {
      shown = share([&](State &s) -> Clock & { return s.released.toGroup[i]; });
      share([&](State &s) -> Clock & { return s.released.toDevice[i]; });
      share([&](State &s) -> Clock & { return s.received.toDevice[i]; });
    }
    if (names(flags, i)) {
      shown.join(joinAll(pasts));
      shown.join(arrival);
    }
    addToEach(pasts, shown);
  }
}

void Ordering::fence(unsigned thread, unsigned flags, bool reachesDevice) {
  hasFenced = true;
  State &state = states[thread];
  Clock own({getNow(thread)});
  ++state.time;
  for (size_t space = 0; space < numSpaces; ++space) {
    if (!names(flags, space))
      continue;
    Clock &past = state.past[space];
    past.join(own);
    past.join(std::exchange(state.received.toGroup[space], {}));
    if (reachesDevice) {
      past.join(std::exchange(state.received.toDevice[space], {}));
      state.released.toDevice[space] = past;
    }
    state.released.toGroup[space] = past;
  }
}

void Ordering::fenceTextures(unsigned thread) {
  states[thread].past[size_t(Space::Texture)].join(Clock({getNow(thread)}));
  ++states[thread].time;
}

Ordering::Message &Ordering::getMessage(const void *address) {
  Variable &variable = variables[address];
  if (std::exchange(variable.firstThread, firstThread) != firstThread)
    variable.message.toGroup = {};
  return variable.message;
}

void Ordering::loadAtomic(unsigned thread, const void *address) {
  if (!hasFenced)
    return;
  states[thread].received.join(getMessage(address));
  if (atomicsAreFenced)
    fence(thread, allFlags, /*reachesDevice=*/true);
}

void Ordering::storeAtomic(unsigned thread, const void *address) {
  if (atomicsAreFenced)
    fence(thread, allFlags, /*reachesDevice=*/true);
  if (hasFenced)
    getMessage(address).join(states[thread].released);
}
