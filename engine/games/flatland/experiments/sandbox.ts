import { isInForce } from "../../../core/edit.ts";
import type { Snapshot } from "../../../core/game.ts";
import { seatsAmong, type Whose } from "../../../core/seats.ts";
import { NONE } from "../rules/grid.ts";
import { commandedOrder, commandedTrain, type Command } from "../rules/orders.ts";
import { FlatlandSimulation, type Script } from "../rules/simulation.ts";
import { Trains } from "../rules/state.ts";
import { sizeOf, type TrainSet } from "../rules/trains.ts";
import { arrivalsIn, type Arrivals } from "./arrivals.ts";
import { Ceiling } from "./ceiling.ts";
import type { OrderEdit } from "./changes.ts";

/** Changed orders in order of turn, and the trains that are on time with them. */
export interface Witness {
  changes: OrderEdit[];
  onTime: TrainSet;
}

/** Gives the commands of a turn that is due. */
export type Dispatch = (simulation: FlatlandSimulation, turn: number) => readonly Command[];

export const AS_SCRIPTED: Dispatch = (simulation, turn) => simulation.commandsAt(turn);

/** With each changed order in the place of its train's. */
export const changing =
  (dispatch: Dispatch, changes: OrderEdit[]): Dispatch =>
  (simulation, turn) => {
    let commands = dispatch(simulation, turn);
    for (const change of changes) {
      if (!isInForce(change, turn)) continue;
      const { train, order } = change;
      const others = commands.filter((command) => commandedTrain(command) !== train);
      commands = [...others, simulation.book.command(train, order)];
    }
    return commands;
  };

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
  private readonly dispatch: Dispatch;

  constructor(script: Script, dispatch = AS_SCRIPTED) {
    const simulation = (this.simulation = new FlatlandSimulation(script));
    this.script = script;
    this.dispatch = dispatch;
    simulation.doomed = simulation.breakdowns.byTick(simulation.everyTrain, script.config.maxTicks);
    this.ceiling = new Ceiling(simulation, script);
    while (!simulation.ended) {
      this.snapshots[simulation.turnDue] = simulation.save();
      this.playTurn(this.commandsDue());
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

  /** In trains on time. */
  gainOf({ onTime }: Pick<Witness, "onTime">): number {
    return sizeOf(onTime) - sizeOf(this.unchanged.onTime);
  }

  /** The trains on time with changes, which are in order of turn, and every other order as scripted. */
  onTimeWith(changes: OrderEdit[]): TrainSet {
    if (changes.length === 0) return this.unchanged.onTime;
    this.at(Math.min(changes[0].turn, this.turnCount));
    return this.playOut(changing(this.dispatch, changes));
  }

  /** Plays on for as long as another train could be on time, and gives those that are. */
  playOut(dispatch: Dispatch): TrainSet {
    const { simulation, ceiling } = this;
    while (!simulation.ended && ceiling.mayStillGain())
      this.playTurn(dispatch(simulation, simulation.turnDue));
    return simulation.state.sets[Trains.onTime];
  }

  /** From the start of one turn to that of the next. */
  playTurn(commands: readonly Command[]): void {
    const { simulation } = this;
    do {
      simulation.advance(commands);
      this.ticksSpent++;
    } while (!simulation.ended && !simulation.turnDue);
  }

  commandsDue(): readonly Command[] {
    return this.dispatch(this.simulation, this.simulation.turnDue);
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
}
