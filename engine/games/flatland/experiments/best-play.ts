import { figuresCaveat, type BestPlayProgress } from "../../../core/experiments.ts";
import { memoizeWeakly } from "../../../core/memoize.ts";
import { mapResult, reporting, type Work } from "../../../core/work.ts";
import type { Whose } from "../../../core/seats.ts";
import { sentences } from "../../../text/phrases.ts";
import { counted, prose, type Prose } from "../../../text/prose.ts";
import { dispatchersOwn } from "../words.ts";
import { sizeOf, type TrainSet } from "../rules/trains.ts";
import type { FlatlandReplay } from "../types.ts";
import { beginAnnealing } from "./annealing/anneal.ts";
import { arrivalsWith, sharedScore } from "./arrivals.ts";
import { scriptOf } from "./scripts.ts";
import { fixOf, type FoundFix } from "./search.ts";
import { SingleOrders } from "./single-orders.ts";
import { Sandbox, type Witness } from "./sandbox.ts";

/** It matches the best plays known on the corpus. The search stops sooner if it reaches the ceiling. */
const BUDGET_TICKS = 1_500_000;

/** What was found for a replay, by the trains that may be ordered, so that the review and the search never both look. */
const bestPlaysOf = memoizeWeakly<FlatlandReplay, Map<TrainSet, Witness[]>>(() => new Map());

/** Begins the search on a spare thread, if there is one. */
export function beginBestPlay(replay: FlatlandReplay, sandbox: Sandbox, movable: TrainSet): Work<Witness[]> {
  const known = bestPlaysOf(replay);
  const spec = {
    movable,
    stages: [{ firstTurn: 1, ticks: BUDGET_TICKS }],
    start: sandbox.asRecorded,
    seed: 1,
  };
  const search = beginAnnealing(replay, sandbox, known.has(movable) ? [] : [spec]);
  return mapResult(search, (plays) => {
    if (!known.has(movable)) known.set(movable, plays);
    return known.get(movable)!;
  });
}

export const FORESIGHT: Prose = [
  "Hindsight knows every breakdown in advance, as no player does, and no seat reacts to it.",
];

/** The most trains on time that a search finds over all orders, or over one seat's. */
export function* bestPlay(
  replay: FlatlandReplay,
  seat: Whose,
): Generator<BestPlayProgress, BestPlayProgress> {
  const sandbox = new Sandbox(scriptOf(replay.episode));
  const { unchanged } = sandbox;
  const lastTurn = Math.min(sandbox.turnCount, replay.lastForkableTurn);
  if (lastTurn === 0) return { done: 1, fixes: [], note: ["There is no order to change."], ceiling: 0 };
  const ceiling = sizeOf(sandbox.ceilingAt(1));
  const progress = (): BestPlayProgress => {
    const done = Math.min(0.99, sandbox.ticksSpent / BUDGET_TICKS);
    return { done, fixes: [], note: ["Searching for the best play."], ceiling };
  };

  const found = yield* reporting(search(replay, sandbox, seat, lastTurn), progress);
  const onTime = sizeOf(found.arrivals.onTime);
  const whose = seat === null ? "" : prose` with ${dispatchersOwn(seat)} orders alone`;
  const note = sentences(
    onTime === ceiling
      ? prose`No orders can put more than ${counted(ceiling, "train")} on time.`
      : prose`The most found${whose} is ${onTime} on time, and more may be possible. The ceiling is ${ceiling}: no orders can beat that.`,
    FORESIGHT,
    figuresCaveat(replay),
  );
  return {
    done: 1,
    fixes: found.changes.length > 0 ? [fixOf(replay, unchanged, found)] : [],
    note,
    ceiling,
  };
}

function* search(replay: FlatlandReplay, sandbox: Sandbox, seat: Whose, lastTurn: number): Work<FoundFix> {
  const movable = sandbox.trainsOf(seat);
  const [witness = sandbox.asRecorded] = yield* beginBestPlay(replay, sandbox, movable);
  const changes = witness.changes[0]?.turn <= lastTurn ? witness.changes : [];
  let best = { changes, arrivals: arrivalsWith(sandbox.script, changes) };

  // Annealing looks only at trains on time, so a single order may still score more by bringing in late ones.
  const singles = new SingleOrders(sandbox);
  for (let turn = 1; turn <= lastTurn; turn++) {
    singles.raiseFloor(sharedScore(best.arrivals));
    for (const train of singles.trainsAt(turn, movable)) {
      for (const { change, arrivals } of singles.tryOrders(turn, train)) {
        if (sharedScore(arrivals) > sharedScore(best.arrivals)) best = { changes: [change], arrivals };
      }
      yield;
    }
  }
  return best;
}
