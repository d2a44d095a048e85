// The jam and deadlock that the game reports to its seats. `analysis/knots.ts` finds the real ones.
import { Count, Result, Trains } from "./state.ts";
import { has, loopFrom, lowest, only, type TrainSet } from "./trains.ts";
import type { World } from "./world.ts";

/** Both ends of every wait between two stuck trains. */
export function flagJam(world: World): void {
  const { sets, counts, blocker } = world.state;
  const stuck = stalledFor(world, world.config.jamTicks);
  let jam = 0;
  for (let rest = stuck & sets[Trains.refused]; rest !== 0; rest &= rest - 1) {
    const train = lowest(rest);
    if (has(stuck, blocker[train])) jam |= only(train) | only(blocker[train]);
  }
  sets[Trains.previousJam] = sets[Trains.jam];
  sets[Trains.jam] = jam;
  if (jam === 0) return;
  if (sets[Trains.previousJam] === 0) {
    counts[Count.jams]++;
    counts[Count.jamSince] = world.tick;
  }
  counts[Count.jamTicks]++;
  const length = world.tick - counts[Count.jamSince] + 1;
  counts[Count.longestJamTicks] = Math.max(counts[Count.longestJamTicks], length);
}

/** One cycle only: the first that a walk from the locked trains, lowest first, runs into. */
export function flagDeadlock(world: World): void {
  const { sets, counts, blocker, lastResult } = world.state;
  const locked = stalledFor(world, world.config.deadlockTicks) & sets[Trains.refused];
  let cycle = 0;
  for (let rest = locked; rest !== 0 && cycle === 0; rest &= rest - 1) {
    cycle = loopFrom(lowest(rest), blocker, locked);
  }
  sets[Trains.previousDeadlock] = sets[Trains.deadlock];
  sets[Trains.deadlock] = cycle;
  if (cycle === 0) return;
  if (sets[Trains.previousDeadlock] === 0) {
    counts[Count.deadlocks]++;
    counts[Count.deadlockSince] = world.tick;
  }
  counts[Count.deadlockTicks]++;
  for (let rest = cycle; rest !== 0; rest &= rest - 1) lastResult[lowest(rest)] = Result.deadlocked;
}

function stalledFor({ state: { sets, stalledTicks } }: World, ticks: number): TrainSet {
  if (ticks <= 0) return sets[Trains.onGrid];
  let stalled = 0;
  for (let rest = sets[Trains.refused]; rest !== 0; rest &= rest - 1) {
    if (stalledTicks[lowest(rest)] >= ticks) stalled |= rest & -rest;
  }
  return stalled;
}
