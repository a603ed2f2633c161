//===- Workgroup.cpp - Invocations that wait for each other ---------------===//
//
// Gives out turns, and takes invocations through barriers.
//
//===----------------------------------------------------------------------===//

#include "Workgroup.h"

#include "llvm/ADT/STLExtras.h"

using namespace mlir::shader::verify;
using namespace mlir::shader::verify::interpreter;
using llvm::ArrayRef;
using llvm::MutableArrayRef;

/// Advances the `barriers` of each clock, for the memory that is fenced.
static void passBarrier(const World &world, ArrayRef<Invocation *> met,
                        std::array<uint32_t, NumOrdered> Clock::*barriers) {
  // A control stage's barrier covers its outputs, whatever it says.
  uint32_t fences = world.program.interface.isControl()
                        ? spv::MemorySemanticsWorkgroupMemoryMask
                        : spv::MemorySemanticsMaskNone;
  for (Invocation *invocation : met)
    fences |= std::exchange(invocation->fences, 0);
  const std::array<uint32_t, NumOrdered> covers = {
      1,
      fences & (spv::MemorySemanticsWorkgroupMemoryMask |
                spv::MemorySemanticsOutputMemoryMask),
      fences & spv::MemorySemanticsUniformMemoryMask,
      fences & spv::MemorySemanticsImageMemoryMask};
  for (Invocation *invocation : met) {
    for (auto [last, isCovered] :
         llvm::zip(invocation->clock.*barriers, covers))
      if (isCovered)
        last = world.result.steps;
    invocation->proceed();
  }
}

/// Returns whether any lanes were waiting for each other.
static bool resolveCollective(World &world,
                              MutableArrayRef<Invocation> subgroup) {
  llvm::SmallVector<Invocation *, driverSubgroupSize> met;
  for (Invocation &lane : subgroup) {
    if (lane.state != Invocation::AtCollective)
      continue;
    if (!met.empty() && lane.compareProgress(*met[0]) < 0)
      met.clear();
    if (met.empty() || lane.compareProgress(*met[0]) == 0)
      met.push_back(&lane);
  }
  if (met.empty())
    return false;
  if (met[0]->getInstruction().opcode == spv::OpControlBarrier) {
    passBarrier(world, met, &Clock::ofSubgroup);
    return true;
  }
  Lanes lanes = {};
  for (Invocation *lane : met)
    lanes[lane - subgroup.data()] = lane;
  for (Invocation *lane : met)
    lane->executeWith(lanes);
  for (Invocation *lane : met)
    lane->proceed();
  return true;
}

void interpreter::runWorkgroup(World &world,
                               MutableArrayRef<Invocation> invocations) {
  unsigned subgroupSize = world.program.interface.subgroupSize;
  unsigned numSubgroups = llvm::divideCeil(invocations.size(), subgroupSize);
  while (!world.isStopped) {
    for (unsigned turn = 0; turn < numSubgroups; ++turn) {
      size_t first = world.latitude.permute(turn, numSubgroups) * subgroupSize;
      auto subgroup = invocations.drop_front(first).take_front(subgroupSize);
      do {
        for (size_t i = 0; i < subgroup.size() && !world.isStopped; ++i)
          subgroup[world.latitude.permute(i, subgroup.size())].run();
      } while (!world.isStopped && resolveCollective(world, subgroup));
    }
    std::vector<Invocation *> met;
    for (Invocation &invocation : invocations)
      if (invocation.state == Invocation::AtBarrier)
        met.push_back(&invocation);
    if (met.empty() || world.isStopped)
      return;
    if (met.size() < invocations.size() ||
        llvm::any_of(met, [&](Invocation *other) {
          return other->compareProgress(*met[0]) != 0;
        }))
      return met[0]->fail(Outputs::DivergentBarrier,
                          "only some threads reach a barrier");
    passBarrier(world, met, &Clock::ofGroup);
  }
}
