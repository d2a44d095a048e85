import { sizeOf } from "../../rules/trains.ts";
import { trainsIn } from "./causes.ts";
import { pruned } from "../annealing/pruning.ts";
import type { ReviewContext } from "./misses.ts";
import type { Witness } from "../sandbox.ts";

const MOST_DEADLOCKS = 3;
const TICKS_A_DEADLOCK = 25_000;

/**
 * Finds what the worst deadlocks cost, by ordering only the trains that each caught. A single order
 * seldom shows that, as the trains that it parts go on to lock with others.
 */
export function* preventions({
  sandbox,
  annealer,
  movable,
  causes,
  lessons,
}: ReviewContext): Generator<null, Witness[]> {
  const worst = causes.deadlocks
    .map((deadlock) => ({ deadlock, caught: causes.caughtIn(deadlock) }))
    .filter(({ deadlock, caught }) => sizeOf(caught) > lessons.gainOver(deadlock))
    .sort((a, b) => sizeOf(b.caught) - sizeOf(a.caught))
    .slice(0, MOST_DEADLOCKS);
  const start = sandbox.asRecorded;
  const witnesses = [];
  for (const { deadlock, caught } of worst) {
    const own = (trainsIn(deadlock.units) | caught) & movable;
    if (own === 0) continue;
    const enough = sizeOf(start.onTime) + sizeOf(caught);
    const found = yield* annealer.search({
      movable: own,
      firstTurn: 1,
      start,
      ticks: TICKS_A_DEADLOCK,
      enough,
    });
    if (found === start) continue;
    // Gains among trains that the deadlock never caught are not its cost.
    const [saved, total] = [found.onTime & caught, sizeOf(start.onTime) + sizeOf(found.onTime & caught)];
    const least = Math.min(total, sizeOf(found.onTime));
    const witness = yield* pruned(
      sandbox,
      found,
      (onTime) => (saved & ~onTime) === 0 && sizeOf(onTime) >= least,
    );
    lessons.addPrevention(witness, deadlock);
    witnesses.push(witness);
  }
  return witnesses;
}
