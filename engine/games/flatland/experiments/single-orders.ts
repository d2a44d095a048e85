import { scoreOf } from "../results.ts";
import { NONE } from "../rules/grid.ts";
import { commandedOrder, VALID_ORDERS, type Command } from "../rules/orders.ts";
import { Trains } from "../rules/state.ts";
import { membersOf, sizeOf, type TrainSet } from "../rules/trains.ts";
import { arrivalsIn, sharedScore, type Arrivals } from "./arrivals.ts";
import type { OrderEdit } from "./changes.ts";
import { mergeKey } from "./merge-key.ts";
import type { Sandbox } from "./sandbox.ts";

/** About 40 MB of keys. Forgetting costs time, and never changes an answer. */
const MOST_REMEMBERED_STATES = 200_000;

export interface TriedOrder {
  change: OrderEdit;
  arrivals: Arrivals;
}

/**
 * Plays an episode over and over with one order changed. Most changes come to nothing or to the same
 * thing, so a run stops at the first turn whose state an earlier run has been through, or that
 * cannot beat the floor.
 */
export class SingleOrders {
  tried = 0;
  private floor = -1;
  private readonly sandbox: Sandbox;
  /** Null where the run was dropped. */
  private readonly knownArrivals = new Map<string, Arrivals | null>();

  constructor(sandbox: Sandbox) {
    this.sandbox = sandbox;
  }

  /** From now on, only shared scores above this one are of interest. */
  raiseFloor(score: number): void {
    this.floor = Math.max(this.floor, score);
  }

  /** Those of some trains that have not arrived at a turn, unless no order there can beat the floor. */
  trainsAt(turn: number, among: TrainSet): number[] {
    const { sets } = this.sandbox.at(turn).state;
    return this.hopeless() ? [] : membersOf((sets[Trains.waiting] | sets[Trains.onGrid]) & among);
  }

  /** Every other order for a train at a turn that beats the floor. It lasts until the train's next scripted one. */
  tryOrders(turn: number, train: number): TriedOrder[] {
    const { sandbox } = this;
    const { state, book, trains } = sandbox.at(turn);
    const scripted = sandbox.scriptedAt(turn)[train];
    const given = scripted === NONE ? state.order[train] : scripted;
    const changed = trains.map(() => NONE);
    return VALID_ORDERS.flatMap((order) => {
      changed[train] = commandedOrder(book.command(train, order));
      if (changed[train] === given) return [];
      this.tried++;
      sandbox.at(turn);
      const arrivals = this.run(sandbox.commandsWith(turn, changed));
      if (!arrivals || sharedScore(arrivals) <= this.floor) return [];
      return { change: { turn, lasting: false, train, order }, arrivals };
    });
  }

  private run(firstCommands: Command[]): Arrivals | null {
    const { sandbox, knownArrivals } = this;
    const { simulation } = sandbox;
    if (knownArrivals.size > MOST_REMEMBERED_STATES) knownArrivals.clear();
    const startTick = simulation.tick;
    const passed: string[] = [];
    let arrivals: Arrivals | null | undefined;
    for (simulation.advance(firstCommands); ; simulation.advance()) {
      if (simulation.ended) arrivals = arrivalsIn(simulation);
      else if (simulation.turnDue) {
        const key = mergeKey(simulation, sandbox.scriptedAt(simulation.turnDue));
        arrivals = knownArrivals.get(key);
        if (arrivals === undefined) {
          passed.push(key);
          if (this.hopeless()) arrivals = null;
        }
      }
      if (arrivals !== undefined) break;
    }
    sandbox.ticksSpent += simulation.tick - startTick;
    for (const key of passed) knownArrivals.set(key, arrivals);
    return arrivals;
  }

  private hopeless(): boolean {
    const { ceiling, simulation } = this.sandbox;
    const trapped = ceiling.trapped(Trains.refused);
    const mayArrive = sizeOf(simulation.everyTrain & ~trapped);
    return scoreOf(sizeOf(ceiling.trains(trapped)), mayArrive, 0) <= this.floor;
  }
}
