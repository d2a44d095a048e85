import type { Snapshot } from "../../../../core/game.ts";
import { NONE } from "../../rules/grid.ts";
import { commandedOrder, commandedTrain, commandOf, type Command } from "../../rules/orders.ts";
import { Trains } from "../../rules/state.ts";
import { lowest, type TrainSet } from "../../rules/trains.ts";
import type { OrderEdit } from "../changes.ts";
import { mergeKey } from "../merge-key.ts";
import type { Sandbox, Witness } from "../sandbox.ts";

/** The work between turns, charged to the budget so that short turns do not make a search slow. */
const TICKS_A_TURN_COSTS = 3;

/** At `turn × trains + train`: the order that replaces the recorded one, or `NONE`. */
export type OrderTable = Int16Array;

/** The first tick of a wait. */
export interface Refusal {
  turn: number;
  tick: number;
  train: number;
  blocker: number;
}

/** The most that the world can still come to be worth. It never rises, so a run can be dropped early. */
export type Worth = () => number;

interface Checkpoint {
  snapshot: Snapshot;
  worth: number;
}

/** A table of changed orders and the run that it gives, kept turn by turn so that a change replays only what follows. */
export class EditedRun {
  worth = -Infinity;
  onTime: TrainSet = 0;
  refusals: Refusal[] = [];
  /** The last turn that the run played. */
  lastTurn = 0;
  /** No change may come before this turn. */
  readonly firstTurn: number;
  private table: OrderTable;
  private drafted: OrderTable;
  private readonly sandbox: Sandbox;
  private readonly worthNow: Worth;
  /** By turn: how the kept run stood at its start, and room for the run on trial. */
  private readonly kept: Checkpoint[] = [];
  private readonly spare: Checkpoint[] = [];

  constructor(sandbox: Sandbox, firstTurn: number, changes: OrderEdit[], worthNow: Worth) {
    this.sandbox = sandbox;
    this.firstTurn = firstTurn;
    this.worthNow = worthNow;
    const { trains, book } = sandbox.simulation;
    this.table = new Int16Array((sandbox.lastTellingTurn + 2) * trains.length).fill(NONE);
    for (const { turn, train, order } of changes) {
      this.table[turn * trains.length + train] = commandedOrder(book.command(train, order));
    }
    this.drafted = this.table.slice();
    this.kept[firstTurn] = { snapshot: sandbox.snapshots[firstTurn], worth: Infinity };
    this.revalue();
  }

  /** Plays the whole run again, as is needed when what counts has changed. */
  revalue(): void {
    this.play(this.table, this.firstTurn, Infinity, -Infinity);
  }

  /** Puts the simulation at the start of a turn of this run. */
  rewind(turn: number): void {
    this.sandbox.simulation.restore(this.kept[turn].snapshot);
  }

  /** A copy of the table, to be changed and attempted. */
  draft(): OrderTable {
    this.drafted.set(this.table);
    return this.drafted;
  }

  /** Adopts the draft if its run is worth `floor` or more. */
  attempt(floor: number): boolean {
    const table = this.drafted;
    const trainCount = this.sandbox.simulation.trains.length;
    let [first, last] = [0, table.length - 1];
    while (first <= last && table[first] === this.table[first]) first++;
    while (last > first && table[last] === this.table[last]) last--;
    this.sandbox.ticksSpent += table.length >> 7;
    const fromTurn = Math.floor(first / trainCount);
    if (fromTurn > this.lastTurn || !this.play(table, fromTurn, Math.floor(last / trainCount), floor))
      return false;
    [this.table, this.drafted] = [table, this.table];
    return true;
  }

  private play(table: OrderTable, fromTurn: number, toTurn: number, floor: number): boolean {
    const { kept, spare } = this;
    const { simulation, ceiling } = this.sandbox;
    const refusals: Refusal[] = [];
    this.rewind(fromTurn);
    let turn = fromTurn;
    for (; ; turn++) {
      this.playTurn(table, turn, refusals);
      const worth = this.worthNow();
      if (worth < floor) return false;
      if (simulation.ended || simulation.tick >= ceiling.horizon) {
        [this.worth, this.onTime, this.lastTurn] = [worth, simulation.state.sets[Trains.onTime], turn];
        break;
      }
      const checkpoint = (spare[turn + 1] ??= { snapshot: simulation.save(), worth });
      checkpoint.snapshot.set(simulation.state.bytes);
      checkpoint.worth = worth;
      if (turn >= toTurn && turn < this.lastTurn && this.rejoins(turn + 1)) break;
    }
    for (let at = fromTurn + 1; at <= turn; at++) [kept[at], spare[at]] = [spare[at], kept[at]];
    const untouched = (at: number) => at < fromTurn || (at > turn && at <= this.lastTurn);
    this.refusals = this.refusals.filter((refusal) => untouched(refusal.turn)).concat(refusals);
    return true;
  }

  /** Whether the run on trial has come back to the kept one, whose rest then holds for it too. */
  private rejoins(turn: number): boolean {
    const { kept, spare, table, sandbox } = this;
    if (spare[turn].worth !== kept[turn].worth) return false;
    const { simulation } = sandbox;
    const scripted = sandbox.scriptedAt(turn);
    const given = Array.from(scripted, (order, train) => {
      const changed = table[turn * scripted.length + train];
      return changed === NONE ? order : changed;
    });
    const [before, now] = [kept, spare].map((checkpoints) => {
      simulation.restore(checkpoints[turn].snapshot);
      return mergeKey(simulation, given);
    });
    sandbox.ticksSpent += 4 * TICKS_A_TURN_COSTS;
    return before === now;
  }

  /** In order of turn. */
  witness(): Witness {
    const { trains, book } = this.sandbox.simulation;
    const changes: OrderEdit[] = [];
    this.table.forEach((order, entry) => {
      const turn = Math.floor(entry / trains.length);
      if (order === NONE || turn > this.lastTurn) return;
      const { verb, arg } = book.orders[order];
      changes.push({ turn, lasting: false, train: entry % trains.length, order: { verb, arg } });
    });
    return { changes, onTime: this.onTime };
  }

  /** The script's commands, but for those that the table replaces. */
  private commandsAt(turn: number, table: OrderTable): readonly Command[] {
    const { simulation } = this.sandbox;
    const row = turn * simulation.trains.length;
    const commands = [];
    for (const command of simulation.commandsAt(turn))
      if (table[row + commandedTrain(command)] === NONE) commands.push(command);
    for (let train = 0; train < simulation.trains.length; train++)
      if (table[row + train] !== NONE) commands.push(commandOf(train, table[row + train]));
    return commands;
  }

  private playTurn(table: OrderTable, turn: number, refusals: Refusal[]): void {
    const { sandbox } = this;
    const { simulation, ceiling } = sandbox;
    const { sets, blocker } = simulation.state;
    const lastTick = Math.min(turn * simulation.config.turnTicks, ceiling.horizon);
    const commands = this.commandsAt(turn, table);
    sandbox.ticksSpent += TICKS_A_TURN_COSTS;
    do {
      const before = sets[Trains.refused];
      simulation.advance(commands);
      sandbox.ticksSpent++;
      for (let rest = sets[Trains.refused] & ~before; rest !== 0; rest &= rest - 1) {
        refusals.push({ turn, tick: simulation.tick, train: lowest(rest), blocker: blocker[lowest(rest)] });
      }
    } while (!simulation.ended && simulation.tick < lastTick);
  }
}
