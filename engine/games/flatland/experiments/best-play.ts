import { figuresCaveat, type SearchProgress } from "../../../core/experiments.ts";
import { reporting } from "../../../core/work.ts";
import { sentences } from "../../../text/phrases.ts";
import { counted, prose, type Prose } from "../../../text/prose.ts";
import { dispatcherLink } from "../words.ts";
import { sizeOf, type TrainSet } from "../rules/trains.ts";
import type { FlatlandReplay } from "../types.ts";
import { Annealer } from "./annealing/annealer.ts";
import { arrivalsWith, sharedScore } from "./arrivals.ts";
import { pruned } from "./annealing/pruning.ts";
import { scriptOf } from "./scripts.ts";
import { fixOf, type FoundFix } from "./search.ts";
import { SingleOrders } from "./single-orders.ts";
import { Sandbox, type Witness } from "./sandbox.ts";

const BUDGET_TICKS = 1_500_000;

export const FORESIGHT: Prose = [
  "These searches know every breakdown in advance, as no player does, and no seat reacts to them.",
];

/** The most trains on time that a search finds over all orders, or over one seat's. */
export function* bestPlay(
  replay: FlatlandReplay,
  seat: number | null,
): Generator<SearchProgress, SearchProgress> {
  const sandbox = new Sandbox(scriptOf(replay.episode));
  const { unchanged } = sandbox;
  const lastTurn = Math.min(sandbox.turnCount, replay.lastForkableTurn);
  if (lastTurn === 0) return { done: 1, fixes: [], note: ["There is no order to change."], ceiling: 0 };
  const ceiling = sizeOf(sandbox.ceilingAt(1));
  const progress = (): SearchProgress => {
    const done = Math.min(0.99, sandbox.ticksSpent / BUDGET_TICKS);
    return { done, fixes: [], note: ["Searching for the best play."], ceiling };
  };

  const found = yield* reporting(search(sandbox, seat, lastTurn), progress);
  const onTime = sizeOf(found.arrivals.onTime);
  const whose = seat === null ? "" : prose` with ${dispatcherLink(seat)}'s orders alone`;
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
    best: onTime,
  };
}

/** It starts afresh whatever was searched before, so that a review finds the very same play. */
export function* annealedPlay(sandbox: Sandbox, movable: TrainSet): Generator<null, Witness> {
  const options = { movable, firstTurn: 1, start: sandbox.asRecorded, ticks: BUDGET_TICKS };
  const rough = yield* new Annealer(sandbox).search(options);
  return yield* pruned(sandbox, rough, (onTime) => sizeOf(onTime) >= sizeOf(rough.onTime));
}

function* search(sandbox: Sandbox, seat: number | null, lastTurn: number): Generator<null, FoundFix> {
  const movable = sandbox.trainsOf(seat);
  const witness = yield* annealedPlay(sandbox, movable);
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
      yield null;
    }
  }
  return best;
}
