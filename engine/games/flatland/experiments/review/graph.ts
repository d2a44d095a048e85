import { range, sumBy } from "es-toolkit";
import { dropsOf, steepestOf, type TurnOutlook } from "../../../../core/review.ts";
import type { FlatlandEpisode } from "../../episode.ts";
import { sizeOf, type TrainSet } from "../../rules/trains.ts";
import type { AnnealSpec } from "../annealing/anneal.ts";
import type { Sandbox, Witness } from "../sandbox.ts";
import { witnessEdits } from "../scripts.ts";

/** In simulated ticks: for all turns backwards, for all forwards, and for each try at the turn after the steepest drop. */
const [BACKWARD_TICKS, FORWARD_TICKS, STEEPEST_TICKS] = [300_000, 300_000, 200_000];
/** More turns than this would each get too little of the budget. The others take a later turn's witness. */
const MOST_TURNS_SEARCHED = 16;

interface Point {
  turn: number;
  ceiling: number;
  witness: Witness;
}

/** Hindsight: for each turn, the most trains on time found with all earlier turns as recorded. */
export class ReviewGraph {
  private readonly points: Point[];
  private readonly sandbox: Sandbox;
  private readonly movable: TrainSet;
  /** The turns that have had the longer search. */
  private readonly probed = new Set<number>();

  constructor(sandbox: Sandbox, movable: TrainSet) {
    this.sandbox = sandbox;
    this.movable = movable;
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
  offer(witnesses: Witness[]): void {
    for (const witness of witnesses) {
      for (const point of this.points.slice(0, witness.changes.at(0)?.turn ?? 0)) {
        const gain = sizeOf(witness.onTime) - sizeOf(point.witness.onTime);
        if (gain > 0 || (gain === 0 && witness.changes.length < point.witness.changes.length))
          point.witness = witness;
      }
    }
  }

  /** From the last turn to the first, so that each starts from the best of those after it. */
  backwards(): AnnealSpec {
    const stages = this.sharing(BACKWARD_TICKS, 1).reverse();
    return { movable: this.movable, stages, start: this.sandbox.asRecorded, seed: 2 };
  }

  /** Each turn by itself, starting from what is left of the play before it. */
  forwards(): AnnealSpec[] {
    return this.sharing(FORWARD_TICKS, 2).map((stage) => ({
      movable: this.movable,
      stages: [stage],
      start: this.remainderAt(stage.firstTurn),
      seed: 2 + stage.firstTurn,
    }));
  }

  /**
   * The part of a drop that is not proved may be the search's own failure, and half of the steepest were. So the turn after
   * the steepest gets two longer tries, from its own play and from the one before. None once that drop has stood them.
   */
  atSteepest(episode: FlatlandEpisode): AnnealSpec[] {
    const drop = steepestOf(dropsOf(this.turns(episode)));
    if (!drop || drop.proved === drop.size || this.probed.has(drop.turn + 1)) return [];
    const firstTurn = drop.turn + 1;
    this.probed.add(firstTurn);
    return [this.points[firstTurn - 1].witness, this.remainderAt(firstTurn)].map((start, index) => ({
      movable: this.movable,
      stages: [{ firstTurn, ticks: STEEPEST_TICKS }],
      start,
      seed: 2 * (this.points.length + firstTurn) + index,
    }));
  }

  /** The more trains are still in play at a turn, the harder its search, and the larger its share. */
  private sharing(ticks: number, firstTurn: number): AnnealSpec["stages"] {
    const open = this.points
      .slice(firstTurn - 1)
      .filter(({ ceiling, witness }) => sizeOf(witness.onTime) < ceiling);
    const stride = Math.ceil(open.length / MOST_TURNS_SEARCHED);
    const searched = open.filter((_, index) => index % stride === 0);
    const inPlay = ({ ceiling }: Point) => ceiling - sizeOf(this.sandbox.unchanged.onTime);
    const shares = sumBy(searched, inPlay);
    return searched.map((point) => ({ firstTurn: point.turn, ticks: (ticks * inPlay(point)) / shares }));
  }

  private remainderAt(turn: number): Witness {
    const changes = this.points[turn - 2].witness.changes.filter((change) => change.turn >= turn);
    return { changes, onTime: this.sandbox.onTimeWith(changes) };
  }
}
