import type { Snapshot } from "../../../core/game.ts";
import { seatsAmong, type Whose } from "../../../core/seats.ts";
import { NONE } from "../rules/grid.ts";
import { commandedOrder, commandedTrain, commandOf, type Command, type Order } from "../rules/orders.ts";
import { FlatlandSimulation, type Script } from "../rules/simulation.ts";
import { sizeOf, type TrainSet } from "../rules/trains.ts";
import { arrivalsIn, type Arrivals } from "./arrivals.ts";
import { Ceiling } from "./ceiling.ts";
import type { OrderEdit } from "./changes.ts";

/** Changed orders in order of turn, and the trains that are on time with them. */
export interface Witness {
  changes: OrderEdit[];
  onTime: TrainSet;
}

/** One episode, set up to be played again and again from any turn with other orders. */
export class Sandbox {
  readonly script: Script;
  readonly simulation: FlatlandSimulation;
  readonly ceiling: Ceiling;
  /** With nothing changed. */
  readonly unchanged: Arrivals;
  readonly asRecorded: Witness;
  /** By turn, from the unchanged run. */
  readonly snapshots: Snapshot[] = [];
  /** Searches are budgeted in simulated ticks, and not in time, so that they repeat. */
  ticksSpent = 0;
  private readonly scripted: Int32Array[] = [];

  constructor(script: Script, simulation = new FlatlandSimulation(script)) {
    this.script = script;
    this.simulation = simulation;
    simulation.doomed = Int32Array.from({ length: script.config.maxTicks + 1 }, (_, tick) =>
      simulation.breakdowns.among(simulation.everyTrain, tick),
    );
    this.ceiling = new Ceiling(simulation, script);
    for (; !simulation.ended; simulation.advance()) {
      if (simulation.turnDue) this.snapshots[simulation.turnDue] = simulation.save();
    }
    this.unchanged = arrivalsIn(simulation);
    this.asRecorded = { changes: [], onTime: this.unchanged.onTime };
  }

  /** The number of turns in the unchanged run. */
  get turnCount(): number {
    return Math.max(0, this.snapshots.length - 1);
  }

  /** The last turn whose orders can put a train on time. */
  get lastTellingTurn(): number {
    return Math.ceil(this.ceiling.horizon / this.simulation.config.turnTicks);
  }

  trainsOf(seat: Whose): TrainSet {
    return seatsAmong(seat).reduce((trains, one) => trains | this.simulation.trainsOf(one), 0);
  }

  /** Those whose orders a witness changes. */
  seatsOf({ changes }: Witness): number[] {
    return [...new Set(changes.map(({ train }) => this.simulation.trains[train].seat))];
  }

  /** In trains on time. */
  gainOf({ onTime }: Pick<Witness, "onTime">): number {
    return sizeOf(onTime) - sizeOf(this.unchanged.onTime);
  }

  /** The trains on time with changes, which are in order of turn, and every other order as scripted. */
  onTimeWith(changes: OrderEdit[]): TrainSet {
    if (changes.length === 0) return this.unchanged.onTime;
    const simulation = this.at(Math.min(changes[0].turn, this.turnCount));
    const orders = new Int32Array(simulation.trains.length);
    while (!simulation.ended && this.ceiling.mayStillGain()) {
      const turn = simulation.turnDue;
      orders.fill(NONE);
      for (const { train, order } of changes.filter((change) => change.turn === turn))
        orders[train] = commandedOrder(simulation.book.command(train, order));
      simulation.advance(this.commandsWith(turn, orders));
      while (!simulation.ended && !simulation.turnDue) simulation.advance();
    }
    return arrivalsIn(simulation).onTime;
  }

  /** Goes to the start of a turn of the unchanged run. */
  at(turn: number): FlatlandSimulation {
    this.simulation.restore(this.snapshots[turn]);
    return this.simulation;
  }

  ceilingAt(turn: number): TrainSet {
    this.at(turn);
    return this.ceiling.trains();
  }

  /** By train: the order that the script gives at a turn, or `NONE`. */
  scriptedAt(turn: number): Int32Array {
    if (!this.scripted[turn]) {
      this.scripted[turn] = new Int32Array(this.simulation.trains.length).fill(NONE);
      for (const command of this.simulation.commandsAt(turn)) {
        this.scripted[turn][commandedTrain(command)] = commandedOrder(command);
      }
    }
    return this.scripted[turn];
  }

  /** The order that a train was under at a turn of the unchanged run. Past its end, that is the last. */
  givenAt(turn: number, train: number): Order {
    const scripted = this.scriptedAt(turn)[train];
    if (scripted !== NONE) return this.simulation.book.orders[scripted];
    return this.at(Math.min(turn, this.turnCount)).orderOf(train);
  }

  /** A turn's commands, with the script's replaced for each train whose entry in `orders` is not `NONE`. */
  commandsWith(turn: number, orders: ArrayLike<number>, offset = 0): Command[] {
    const commands = [];
    for (const command of this.simulation.commandsAt(turn)) {
      if (orders[offset + commandedTrain(command)] === NONE) commands.push(command);
    }
    for (let train = 0; train < this.simulation.trains.length; train++) {
      if (orders[offset + train] !== NONE) commands.push(commandOf(train, orders[offset + train]));
    }
    return commands;
  }
}
