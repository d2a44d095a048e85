import { scoreOf } from "../results.ts";
import { NONE } from "../rules/grid.ts";
import { commandedOrder, VALID_ORDERS, type Command } from "../rules/orders.ts";
import { Trains } from "../rules/state.ts";
import { membersOf, sizeOf, type TrainSet } from "../rules/trains.ts";
import { arrivalsIn, sharedScore, type Arrivals } from "./arrivals.ts";
import type { OrderEdit } from "./changes.ts";
import { mergeKey } from "./merge-key.ts";
import type { Variations } from "./variations.ts";

/** About 40 MB of keys. Forgetting costs time, and never changes an answer. */
const MOST_REMEMBERED_STATES = 200_000;

export interface Trial {
  change: OrderEdit;
  arrivals: Arrivals;
}

/**
 * Plays an episode over and over with one order changed. Most changes come to nothing or to the same
 * thing, so a run stops at the first turn whose state an earlier run has been through, or that
 * cannot beat the floor.
 */
export class Trials {
  tried = 0;
  private floor = -1;
  private readonly variations: Variations;
  /** Null where the run was dropped. */
  private readonly knownArrivals = new Map<string, Arrivals | null>();

  constructor(variations: Variations) {
    this.variations = variations;
  }

  /** From now on, only shared scores above this one are of interest. */
  raiseFloor(score: number): void {
    this.floor = Math.max(this.floor, score);
  }

  /** Those of some trains that have not arrived at a turn, unless no order there can beat the floor. */
  trainsAt(turn: number, among: TrainSet): number[] {
    const { sets } = this.variations.at(turn).state;
    return this.hopeless() ? [] : membersOf((sets[Trains.waiting] | sets[Trains.onGrid]) & among);
  }

  /** Every other order for a train at a turn that beats the floor. It lasts until the train's next scripted one. */
  tryOrders(turn: number, train: number): Trial[] {
    const { variations } = this;
    const { state, book, trains } = variations.at(turn);
    const scripted = variations.scriptedAt(turn)[train];
    const given = scripted === NONE ? state.order[train] : scripted;
    const changed = trains.map(() => NONE);
    return VALID_ORDERS.flatMap((order) => {
      changed[train] = commandedOrder(book.command(train, order));
      if (changed[train] === given) return [];
      this.tried++;
      variations.at(turn);
      const arrivals = this.run(variations.commandsWith(turn, changed));
      if (!arrivals || sharedScore(arrivals) <= this.floor) return [];
      return { change: { turn, lasting: false, train, order }, arrivals };
    });
  }

  private run(firstCommands: Command[]): Arrivals | null {
    const { variations, knownArrivals } = this;
    const { simulation } = variations;
    if (knownArrivals.size > MOST_REMEMBERED_STATES) knownArrivals.clear();
    const startTick = simulation.tick;
    const passed: string[] = [];
    let arrivals: Arrivals | null | undefined;
    for (simulation.advance(firstCommands); ; simulation.advance()) {
      if (simulation.ended) arrivals = arrivalsIn(simulation);
      else if (simulation.turnDue) {
        const key = mergeKey(simulation, variations.scriptedAt(simulation.turnDue));
        arrivals = knownArrivals.get(key);
        if (arrivals === undefined) {
          passed.push(key);
          if (this.hopeless()) arrivals = null;
        }
      }
      if (arrivals !== undefined) break;
    }
    variations.ticksSpent += simulation.tick - startTick;
    for (const key of passed) knownArrivals.set(key, arrivals);
    return arrivals;
  }

  private hopeless(): boolean {
    const { ceiling, simulation } = this.variations;
    const trapped = ceiling.trapped(Trains.refused);
    const mayArrive = sizeOf(simulation.everyTrain & ~trapped);
    return scoreOf(sizeOf(ceiling.trains(trapped)), mayArrive, 0) <= this.floor;
  }
}
