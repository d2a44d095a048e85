import { range } from "es-toolkit";
import { DeadlockWatch } from "../../analysis/deadlocks.ts";
import type { Deadlock } from "../../analysis/incidents.ts";
import { cellOf, NONE } from "../../rules/grid.ts";
import { FlatlandSimulation } from "../../rules/simulation.ts";
import type { OrderEdit } from "../changes.ts";
import type { Sandbox } from "../sandbox.ts";
import { withChanges } from "../scripts.ts";

/** A tick in which one train stood for another. */
export interface Wait {
  tick: number;
  train: number;
  blocker: number;
  cell: number;
}

/** One run with changed orders, kept tick by tick so that it can be told and drawn. */
export class Trace {
  /** By tick: each train's position, and the step's note of what it did. */
  readonly ticks: { positions: number[]; reasons: Int32Array }[] = [];
  readonly waits: Wait[] = [];
  readonly deadlocks: Deadlock[];
  private readonly simulation: FlatlandSimulation;
  private readonly turns: Uint8Array[] = [];

  constructor({ script, simulation: { doomed } }: Sandbox, changes: OrderEdit[]) {
    const simulation = (this.simulation = new FlatlandSimulation(withChanges(script, changes)));
    simulation.doomed = doomed;
    const { state, trains } = simulation;
    const watch = new DeadlockWatch(simulation);
    const positions = trains.map(({ start }) => start);
    for (;;) {
      const { tick } = simulation;
      for (let train = 0; train < trains.length; train++) {
        if (state.cell[train] !== NONE) positions[train] = simulation.positionOf(train);
        else if (state.movedAt[train] > 0) positions[train] = state.wanted[train];
        if (state.blocker[train] !== NONE)
          this.waits.push({ tick, train, blocker: state.blocker[train], cell: cellOf(positions[train]) });
      }
      this.ticks.push({ positions: [...positions], reasons: state.reason.slice() });
      if (simulation.turnDue || simulation.ended) this.turns.push(simulation.save());
      if (simulation.ended) break;
      simulation.advance();
      watch.observe();
    }
    this.deadlocks = watch.finish();
  }

  /** The world as a turn finds it, or as the run ended. The next call overwrites it. */
  at(turn: number): FlatlandSimulation {
    this.simulation.restore(this.turns[turn - 1] ?? this.turns.at(-1));
    return this.simulation;
  }

  cellAt(tick: number, train: number): number {
    return cellOf((this.ticks[tick] ?? this.ticks.at(-1)).positions[train]);
  }

  /** The cells that a train passed through between two ticks. */
  way(train: number, from: number, to: number): number[] {
    const cells = range(from, to + 1).map((tick) => this.cellAt(tick, train));
    return cells.filter((cell, index) => cell !== cells[index - 1]);
  }

  /** How many ticks after one and up to another a train spent for a reason. */
  count(train: number, from: number, to: number, isCounted: (reason: number) => boolean): number {
    return this.ticks.slice(from + 1, to + 1).filter(({ reasons }) => isCounted(reasons[train])).length;
  }
}
