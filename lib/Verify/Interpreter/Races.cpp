//===- Races.cpp - Accesses that nothing orders ---------------------------===//
//
// Tells the races that decide a value from those in which all store the same.
//
//===----------------------------------------------------------------------===//

#include "Races.h"

using namespace mlir::shader::verify;
using namespace mlir::shader::verify::interpreter;

void Races::note(uint64_t address, Ordered memory, const Clock &clock,
                 Access access) {
  Visit now = {clock.group,
               clock.index,
               {clock.ofGroup[Turns], clock.ofSubgroup[Turns]},
               {clock.ofGroup[memory], clock.ofSubgroup[memory]},
               access};
  auto isOwn = [&](const Visit &visit) {
    return visit.group == now.group && visit.index == now.index;
  };
  auto isBefore = [&](const Visit &visit, auto barriers) {
    return visit.group == now.group &&
           ((visit.*barriers)[0] != (now.*barriers)[0] ||
            (visit.index / subgroupSize == now.index / subgroupSize &&
             (visit.*barriers)[1] != (now.*barriers)[1]));
  };
  auto check = [&](const Visit &visit, bool decides) {
    // Each workgroup has shared memory of its own.
    if (visit.group == Visit().group || isOwn(visit) ||
        (memory == SharedMemory && visit.group != now.group) ||
        (visit.access.isAtomic && access.isAtomic) ||
        isBefore(visit, &Visit::fences))
      return;
    hasAnyRace |= decides;
    if (decides && !race && !access.isIdle && !visit.access.isIdle &&
        !isBefore(visit, &Visit::turns))
      race = address;
  };

  Cell &cell = cells[address];
  bool readsOthers = (!access.writes || access.isAtomic) &&
                     (!isOwn(cell.writes[0]) || cell.writes[0].access.isAtomic);
  for (const Visit &write : cell.writes)
    check(write, access.changes || (readsOthers && write.access.changes));
  for (const Visit &read : cell.reads)
    if (access.writes)
      check(read, access.changes);

  Visits &visits = access.writes ? cell.writes : cell.reads;
  // A visit from another group stays, since no barrier will ever order it.
  bool keepsStranger = memory != SharedMemory &&
                       visits[1].group != Visit().group &&
                       visits[1].group != now.group;
  if (isOwn(visits[0]) && visits[0].turns == now.turns) {
    now.access.changes |= visits[0].access.changes;
    now.access.isIdle &= visits[0].access.isIdle;
  } else if (!isOwn(visits[0]) && !keepsStranger) {
    visits[1] = visits[0];
  }
  visits[0] = now;
}
