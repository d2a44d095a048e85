import { sortBy, uniqBy } from "es-toolkit";
import type { Work } from "../../../core/work.ts";
import { scoreOf } from "../results.ts";
import { NONE } from "../rules/grid.ts";
import { commandedOrder, commandedTrain, VALID_ORDERS, Verb, type Command } from "../rules/orders.ts";
import { courseOf } from "../rules/routes.ts";
import { Trains } from "../rules/state.ts";
import { membersOf, sizeOf, type TrainSet } from "../rules/trains.ts";
import { arrivalsIn, sharedScore, type Arrivals } from "./arrivals.ts";
import type { OrderEdit } from "./changes.ts";
import { mergeKey } from "./merge-key.ts";
import type { Sandbox, Witness } from "./sandbox.ts";

/** About 40 MB of keys. Forgetting costs time, and never changes an answer. */
const MOST_REMEMBERED_STATES = 200_000;

/**
 * Of orders that come to the same, the first is the one advised. A siding order that is lifted before the train gets
 * there is only a diversion, so it comes after the route orders, and is advised only where the train does park.
 */
export const PLAINEST_FIRST = sortBy(VALID_ORDERS, [({ verb }) => Number(verb === Verb.siding)]);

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
  private readonly given: Int32Array;
  /** Null where the run was dropped. */
  private readonly knownArrivals = new Map<string, Arrivals | null>();

  constructor(sandbox: Sandbox) {
    this.sandbox = sandbox;
    this.given = new Int32Array(sandbox.simulation.trains.length);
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
    const simulation = sandbox.at(turn);
    const due = sandbox.commandsDue();
    const others = due.filter((command) => commandedTrain(command) !== train);
    const scripted = this.byTrain(due)[train];
    const given = scripted === NONE ? simulation.state.order[train] : scripted;
    // An order that is new, and is replaced a turn later, matters only by where it takes the train meanwhile.
    const [standing, following] = [simulation.state.order[train], sandbox.scriptedAt(turn + 1)[train]];
    const tries = PLAINEST_FIRST.map((order) => {
      const command = simulation.book.command(train, order);
      const index = commandedOrder(command);
      const isPassing = following !== NONE && index !== following && index !== standing;
      const { turnTicks } = simulation.config;
      const course = isPassing
        ? courseOf(simulation, train, simulation.book.orders[index], turnTicks)
        : index;
      return { order, command, course };
    });
    const byCourse = new Map<string | number, Arrivals | null>();
    return tries.flatMap(({ order, command, course }) => {
      if (commandedOrder(command) === given) return [];
      this.tried++;
      if (!byCourse.has(course)) {
        sandbox.at(turn);
        byCourse.set(course, this.run([...others, command]));
      }
      const arrivals = byCourse.get(course);
      if (!arrivals || sharedScore(arrivals) <= this.floor) return [];
      return { change: { turn, lasting: false, train, order }, arrivals };
    });
  }

  private run(firstCommands: Command[]): Arrivals | null {
    const { sandbox, knownArrivals } = this;
    const { simulation } = sandbox;
    if (knownArrivals.size > MOST_REMEMBERED_STATES) knownArrivals.clear();
    const passed: string[] = [];
    let arrivals: Arrivals | null | undefined;
    for (let commands: readonly Command[] = firstCommands; arrivals === undefined;) {
      sandbox.playTurn(commands);
      if (simulation.ended) arrivals = arrivalsIn(simulation);
      else {
        commands = sandbox.commandsDue();
        const key = mergeKey(simulation, this.byTrain(commands));
        arrivals = knownArrivals.get(key);
        if (arrivals === undefined) {
          passed.push(key);
          if (this.hopeless()) arrivals = null;
        }
      }
    }
    for (const key of passed) knownArrivals.set(key, arrivals);
    return arrivals;
  }

  /** The order that each train is given, or `NONE`. The next call overwrites it. */
  private byTrain(commands: readonly Command[]): Int32Array {
    this.given.fill(NONE);
    for (const command of commands) this.given[commandedTrain(command)] = commandedOrder(command);
    return this.given;
  }

  private hopeless(): boolean {
    const { ceiling, simulation } = this.sandbox;
    const trapped = ceiling.trapped(Trains.refused);
    const mayArrive = sizeOf(simulation.everyTrain & ~trapped);
    return scoreOf(sizeOf(ceiling.trains(trapped)), mayArrive, 0) <= this.floor;
  }
}

/**
 * Every single changed order that alters which trains are on time and leaves at least so many, the best first. Of
 * equals, the first is where most other orders would have done as well, since that marks the recorded one as the mistake.
 */
export function* ordersReaching(sandbox: Sandbox, movable: TrainSet, least: number): Work<Witness[]> {
  const singles = new SingleOrders(sandbox);
  singles.raiseFloor(scoreOf(least, 0, 0) - 1);
  const found = [];
  for (let turn = Math.min(sandbox.turnCount, sandbox.lastTellingTurn); turn > 0; turn--) {
    for (const train of singles.trainsAt(turn, movable)) {
      const telling = singles
        .tryOrders(turn, train)
        .filter(({ arrivals }) => arrivals.onTime !== sandbox.unchanged.onTime);
      for (const { change, arrivals } of uniqBy(telling, ({ arrivals }) => arrivals.onTime)) {
        const gain = sandbox.gainOf(arrivals);
        const asGood = telling.filter((other) => sandbox.gainOf(other.arrivals) >= gain).length;
        const witness = { changes: [change], onTime: arrivals.onTime };
        found.push({ witness, gain, asGood, turn, score: sharedScore(arrivals) });
      }
      yield;
    }
  }
  found.sort((a, b) => b.gain - a.gain || b.asGood - a.asGood || b.turn - a.turn || b.score - a.score);
  return found.map(({ witness }) => witness);
}
