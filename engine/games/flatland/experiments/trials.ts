import type { Snapshot } from "../../../core/game.ts";
import { NONE } from "../rules/grid.ts";
import { commandedOrder, commandedTrain, VALID_ORDERS, type Command } from "../rules/orders.ts";
import { FlatlandSimulation, type Script } from "../rules/simulation.ts";
import { Trains } from "../rules/state.ts";
import { membersOf, type TrainSet } from "../rules/trains.ts";
import type { OrderEdit } from "./changes.ts";
import { mergeKey } from "./merge-key.ts";

/** About 40 MB of keys. Forgetting costs time, and never changes an answer. */
const MOST_REMEMBERED_STATES = 200_000;

/** How a run ends, which is all that the score depends on. */
export interface Arrivals {
  onTime: TrainSet;
  arrived: TrainSet;
}

interface Trial {
  change: OrderEdit;
  /** Null if the run was abandoned. */
  arrivals: Arrivals | null;
}

/** Says, after a tick, whether to abandon the run. It must depend on the state alone. */
export type Referee = (simulation: FlatlandSimulation) => () => boolean;

/**
 * Plays an episode over and over with one order changed. Most changes come to nothing or to the same
 * thing, so a run stops at the first turn whose state an earlier run has been through.
 */
export class Trials {
  /** With nothing changed. */
  readonly unchanged: Arrivals;
  private readonly simulation: FlatlandSimulation;
  private readonly abandon: (() => boolean) | undefined;
  /** By turn, from the unchanged run. */
  private readonly snapshots: Snapshot[] = [];
  /** By turn, then train: the order that the script gives, or `NONE`. */
  private readonly scripted: Int32Array[] = [];
  private readonly knownArrivals = new Map<string, Arrivals | null>();

  constructor(script: Script, referee?: Referee) {
    const simulation = (this.simulation = new FlatlandSimulation(script));
    simulation.doomed = Int32Array.from({ length: script.config.maxTicks + 1 }, (_, tick) =>
      simulation.breakdowns.among(simulation.everyTrain, tick),
    );
    for (; !simulation.ended; simulation.advance()) {
      if (simulation.turnDue) this.snapshots[simulation.turnDue] = simulation.save();
    }
    this.unchanged = this.arrivals();
    this.abandon = referee?.(simulation);
  }

  /** The number of turns in the unchanged run. */
  get turnCount(): number {
    return Math.max(0, this.snapshots.length - 1);
  }

  /** The trains that have not arrived when a turn is played. */
  trainsAt(turn: number): number[] {
    this.simulation.restore(this.snapshots[turn]);
    const { sets } = this.simulation.state;
    return membersOf(sets[Trains.waiting] | sets[Trains.onGrid]);
  }

  /** Every other order that a train could be given at a turn, lasting until its next scripted one. */
  tryOrders(turn: number, train: number): Trial[] {
    const { simulation } = this;
    const others = simulation.commandsAt(turn).filter((command) => commandedTrain(command) !== train);
    simulation.restore(this.snapshots[turn]);
    const scripted = this.scriptedAt(turn)[train];
    const given = scripted === NONE ? simulation.state.order[train] : scripted;
    return VALID_ORDERS.flatMap((order) => {
      const command = simulation.book.command(train, order);
      if (commandedOrder(command) === given) return [];
      simulation.restore(this.snapshots[turn]);
      return { change: { turn, lasting: false, train, order }, arrivals: this.run([...others, command]) };
    });
  }

  private run(firstCommands: Command[]): Arrivals | null {
    const { simulation, knownArrivals, abandon } = this;
    if (knownArrivals.size > MOST_REMEMBERED_STATES) knownArrivals.clear();
    const passed: string[] = [];
    let arrivals: Arrivals | null | undefined;
    for (simulation.advance(firstCommands); ; simulation.advance()) {
      if (abandon?.()) arrivals = null;
      else if (simulation.ended) arrivals = this.arrivals();
      else if (simulation.turnDue) {
        const key = mergeKey(simulation, this.scriptedAt(simulation.turnDue));
        arrivals = knownArrivals.get(key);
        if (arrivals === undefined) passed.push(key);
      }
      if (arrivals !== undefined) break;
    }
    for (const key of passed) knownArrivals.set(key, arrivals);
    return arrivals;
  }

  private arrivals(): Arrivals {
    const { state, everyTrain } = this.simulation;
    const arrived = everyTrain & ~(state.sets[Trains.waiting] | state.sets[Trains.onGrid]);
    return { onTime: state.sets[Trains.onTime], arrived };
  }

  private scriptedAt(turn: number): Int32Array {
    if (!this.scripted[turn]) {
      this.scripted[turn] = new Int32Array(this.simulation.trains.length).fill(NONE);
      for (const command of this.simulation.commandsAt(turn)) {
        this.scripted[turn][commandedTrain(command)] = commandedOrder(command);
      }
    }
    return this.scripted[turn];
  }
}
