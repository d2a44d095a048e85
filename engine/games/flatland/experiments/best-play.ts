import { figuresCaveat, type SearchProgress } from "../../../core/experiments.ts";
import { reporting } from "../../../core/work.ts";
import { sentences } from "../../../text/phrases.ts";
import { counted, prose, type Prose } from "../../../text/prose.ts";
import { dispatcherLink } from "../explain/words.ts";
import { sizeOf, type TrainSet } from "../rules/trains.ts";
import type { FlatlandReplay } from "../types.ts";
import { Annealer } from "./annealing.ts";
import { arrivalsWith, sharedScore } from "./arrivals.ts";
import { pruned } from "./course.ts";
import { scriptOf } from "./scripts.ts";
import { fixOf, type Candidate } from "./search.ts";
import { Trials } from "./trials.ts";
import { Variations, type Witness } from "./variations.ts";

const BUDGET_TICKS = 1_500_000;

export const FORESIGHT: Prose = [
  "These searches know every breakdown in advance, as no player does, and no seat reacts to them.",
];

/** The most trains on time that a search finds over all orders, or over one seat's. */
export function* bestPlay(
  replay: FlatlandReplay,
  seat: number | null,
): Generator<SearchProgress, SearchProgress> {
  const variations = new Variations(scriptOf(replay.episode));
  const { unchanged } = variations;
  const lastTurn = Math.min(variations.turnCount, replay.lastForkableTurn);
  if (lastTurn === 0) return { done: 1, fixes: [], note: ["There is no order to change."], ceiling: 0 };
  const ceiling = sizeOf(variations.ceilingAt(1));
  const progress = (): SearchProgress => {
    const done = Math.min(0.99, variations.ticksSpent / BUDGET_TICKS);
    return { done, fixes: [], note: ["Searching for the best play."], ceiling };
  };

  const found = yield* reporting(search(variations, seat, lastTurn), progress);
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
export function* annealedPlay(variations: Variations, movable: TrainSet): Generator<null, Witness> {
  const quest = { movable, firstTurn: 1, start: variations.asRecorded, ticks: BUDGET_TICKS };
  const rough = yield* new Annealer(variations).search(quest);
  return yield* pruned(variations, rough, (onTime) => sizeOf(onTime) >= sizeOf(rough.onTime));
}

function* search(variations: Variations, seat: number | null, lastTurn: number): Generator<null, Candidate> {
  const movable = variations.trainsOf(seat);
  const witness = yield* annealedPlay(variations, movable);
  const changes = witness.changes[0]?.turn <= lastTurn ? witness.changes : [];
  let best = { changes, arrivals: arrivalsWith(variations.script, changes) };

  // Annealing looks only at trains on time, so a single order may still score more by bringing in late ones.
  const trials = new Trials(variations);
  for (let turn = 1; turn <= lastTurn; turn++) {
    trials.raiseFloor(sharedScore(best.arrivals));
    for (const train of trials.trainsAt(turn, movable)) {
      for (const { change, arrivals } of trials.tryOrders(turn, train)) {
        if (sharedScore(arrivals) > sharedScore(best.arrivals)) best = { changes: [change], arrivals };
      }
      yield null;
    }
  }
  return best;
}
