import { range, sumBy } from "es-toolkit";
import type { TurnOutlook } from "../../../../core/review.ts";
import type { FlatlandEpisode } from "../../episode.ts";
import { sizeOf, type TrainSet } from "../../rules/trains.ts";
import type { Annealer } from "../annealing/annealer.ts";
import { arrivalsWith } from "../arrivals.ts";
import { pruned } from "../annealing/pruning.ts";
import { witnessEdits } from "../scripts.ts";
import type { Sandbox, Witness } from "../sandbox.ts";

/** More turns than this would each get too little of the budget. The others take a later turn's witness. */
const MOST_TURNS_SEARCHED = 16;

interface Point {
  turn: number;
  ceiling: number;
  witness: Witness;
}

const isOpen = ({ ceiling, witness }: Point): boolean => sizeOf(witness.onTime) < ceiling;

/** The review graph: for each turn, the most trains on time found with all earlier turns as recorded. */
export class ReviewGraph {
  private readonly points: Point[];
  private readonly sandbox: Sandbox;

  constructor(sandbox: Sandbox) {
    this.sandbox = sandbox;
    this.points = range(1, sandbox.turnCount + 1).map((turn) => ({
      turn,
      ceiling: sizeOf(sandbox.ceilingAt(turn)),
      witness: sandbox.asRecorded,
    }));
  }

  /** Each turn's, the latest first. */
  get witnesses(): Witness[] {
    return [...new Set(this.points.map(({ witness }) => witness))].reverse();
  }

  /** The line ends at the recorded result, by one more point if the last turn could still have gained. */
  turns(episode: FlatlandEpisode): TurnOutlook[] {
    const turns = this.points.map(({ turn, ceiling, witness }) => {
      return { turn, best: sizeOf(witness.onTime), ceiling, edits: witnessEdits(episode, witness.changes) };
    });
    const recorded = sizeOf(this.sandbox.unchanged.onTime);
    const end = { turn: turns.length + 1, best: recorded, ceiling: recorded, edits: [] };
    return turns[turns.length - 1].best > recorded ? [...turns, end] : turns;
  }

  /** A witness for one turn is one for every earlier turn too, so the line never rises. */
  offer(witness: Witness): void {
    for (const point of this.points.slice(0, witness.changes.at(0)?.turn ?? 0)) {
      const gain = sizeOf(witness.onTime) - sizeOf(point.witness.onTime);
      if (gain > 0 || (gain === 0 && witness.changes.length < point.witness.changes.length))
        point.witness = witness;
    }
  }

  /** Searches backwards, so that each turn starts from the best of those after it. Yields true on a gain. */
  improveBackwards(annealer: Annealer, movable: TrainSet, ticks: number, firstTurn: number) {
    return this.improve(
      annealer,
      movable,
      ticks,
      this.openFrom(firstTurn).reverse(),
      (point) => point.witness,
    );
  }

  /** Searches forwards, so that each turn starts from what is left of the play before it. */
  improveForwards(annealer: Annealer, movable: TrainSet, ticks: number) {
    return this.improve(annealer, movable, ticks, this.openFrom(2), ({ turn }) => {
      const changes = this.points[turn - 2].witness.changes.filter((change) => change.turn >= turn);
      return { changes, onTime: arrivalsWith(this.sandbox.script, changes).onTime };
    });
  }

  private openFrom(firstTurn: number): Point[] {
    const open = this.points.slice(firstTurn - 1).filter(isOpen);
    const stride = Math.ceil(open.length / MOST_TURNS_SEARCHED);
    return open.filter((_, index) => index % stride === 0);
  }

  private *improve(
    annealer: Annealer,
    movable: TrainSet,
    ticks: number,
    queue: Point[],
    startOf: (point: Point) => Witness,
  ): Generator<true | null, void> {
    const { sandbox } = this;
    // The more trains are still in play, the harder the search.
    const share = (point: Point) => (isOpen(point) ? this.inPlayAt(point) : 0);
    const endsAt = sandbox.ticksSpent + ticks;

    while (queue.length > 0 && sandbox.ticksSpent < endsAt) {
      const shares = sumBy(queue, share);
      const point = queue.shift()!;
      if (!isOpen(point)) continue;
      const allowed = ((endsAt - sandbox.ticksSpent) * share(point)) / shares;
      const start = startOf(point);
      const found = yield* annealer.search({ movable, firstTurn: point.turn, start, ticks: allowed });
      if (sizeOf(found.onTime) <= sizeOf(point.witness.onTime)) continue;
      this.offer(yield* pruned(sandbox, found, (onTime) => sizeOf(onTime) >= sizeOf(found.onTime)));
      yield true;
    }
  }

  private inPlayAt({ ceiling }: Point): number {
    return ceiling - sizeOf(this.sandbox.unchanged.onTime);
  }
}
