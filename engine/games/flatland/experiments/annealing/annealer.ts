import type { Work } from "../../../../core/work.ts";
import { SetupStream } from "../../rules/random.ts";
import { Trains } from "../../rules/state.ts";
import { has, lowest, sizeOf, type TrainSet } from "../../rules/trains.ts";
import { EditedRun } from "./edited-run.ts";
import { Proposals } from "./proposals.ts";
import type { Sandbox, Witness } from "../sandbox.ts";

/** In trains on time: how much worse a change may typically be and still be taken, at the start and at the end. */
const [HOT, COLD] = [0.17, 0.125];
/** A late train counts for something, and an early one for a little more, so that the search can feel its way. */
const LATE_CREDIT = Float64Array.from({ length: 128 }, (_, ticks) => 0.5 * Math.exp(-ticks / 50));
const [EARLY_CREDIT, EARLY_TICKS] = [0.1, 24];
/** Every so many proposals, each train still late gains weight and the rest lose some, to get out of ruts. */
const [REWEIGH_EVERY, WEIGHT_ADDED, WEIGHT_KEPT] = [400, 0.2, 0.8];
const FAVOURED_WEIGHT = 5;

export interface AnnealOptions {
  /** Only these trains' orders change, from this turn on. */
  movable: TrainSet;
  firstTurn: number;
  start: Witness;
  /** The budget, in simulated ticks. */
  ticks: number;
  /** A train to bring in on time, even at the cost of others. */
  favoured?: TrainSet;
  /** Stop at this many trains on time, the favoured one among them. */
  enough?: number;
}

/** Simulated annealing over the table of orders by turn and train, for the most trains on time. */
export class Annealer {
  private readonly sandbox: Sandbox;
  private readonly random: SetupStream;
  private readonly proposals: Proposals;

  constructor(sandbox: Sandbox, seed = 1) {
    this.sandbox = sandbox;
    this.random = new SetupStream(BigInt(seed));
    this.proposals = new Proposals(sandbox, this.random);
  }

  /** The best that it finds, which is `start` if nothing beats that. It is not yet pruned. */
  *search({
    movable,
    firstTurn,
    start,
    ticks,
    favoured = 0,
    enough = Infinity,
  }: AnnealOptions): Work<Witness> {
    const { sandbox, random, proposals } = this;
    const { trains } = sandbox.simulation;
    const possible = sandbox.ceilingAt(firstTurn);
    const favour = (onTime: TrainSet) => (onTime & favoured ? trains.length : 0);
    const score = (onTime: TrainSet) => sizeOf(onTime) + favour(onTime);
    const goal = Math.min(sizeOf(possible), enough) + favour(possible);
    if (score(start.onTime) >= goal) return start;

    const startedAt = sandbox.ticksSpent;
    const weights = Float64Array.from(trains, (_, train) => (has(favoured, train) ? FAVOURED_WEIGHT : 1));
    const run = new EditedRun(sandbox, firstTurn, start.changes, () => this.worth(weights));
    let best = start;
    for (let round = 1; score(best.onTime) < goal; round++) {
      // Even a proposal that comes to nothing is charged for, so that the search always ends.
      const spent = (++sandbox.ticksSpent - startedAt) / ticks;
      if (spent >= 1) break;
      if (round % 32 === 0) yield;
      const late = possible & ~run.onTime;
      if (round % REWEIGH_EVERY === 0) {
        weights.forEach((weight, train) => {
          if (has(favoured, train)) return;
          weights[train] = 1 + (weight - 1) * WEIGHT_KEPT + (has(late, train) ? WEIGHT_ADDED : 0);
        });
        run.revalue();
      }
      const tolerance = -HOT * (COLD / HOT) ** spent * Math.log((1 + random.below(1023)) / 1024);
      proposals.draft(run, movable, late & favoured || late);
      run.attempt(run.worth - tolerance);
      if (score(run.onTime) > score(best.onTime)) best = run.witness();
    }
    return best;
  }

  private worth(weights: Float64Array): number {
    const { simulation, ceiling } = this.sandbox;
    const { sets, movedAt } = simulation.state;
    const away = sets[Trains.waiting] | sets[Trains.onGrid];
    const lost = simulation.ended ? away : ceiling.trapped(Trains.refused);
    let worth = 0;
    for (let rest = simulation.everyTrain & ~lost; rest !== 0; rest &= rest - 1) {
      const train = lowest(rest);
      const early = has(away, train)
        ? ceiling.slack(train)
        : simulation.trains[train].scheduledArrival - movedAt[train];
      if (early >= 0) worth += weights[train] * (1 + EARLY_CREDIT * Math.min(1, early / EARLY_TICKS));
      else if (-early < LATE_CREDIT.length) worth += weights[train] * LATE_CREDIT[-early];
    }
    return worth;
  }
}
