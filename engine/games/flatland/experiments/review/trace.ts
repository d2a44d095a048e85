import { range } from "es-toolkit";
import type { Snapshot } from "../../../../core/game.ts";
import { DeadlockWatch } from "../../analysis/deadlocks.ts";
import type { Deadlock } from "../../analysis/incidents.ts";
import { cellOf, NONE } from "../../rules/grid.ts";
import { FlatlandSimulation } from "../../rules/simulation.ts";
import { Status } from "../../rules/state.ts";
import type { OrderEdit } from "../changes.ts";
import type { Sandbox } from "../sandbox.ts";
import { turnByTurn, withChanges } from "../scripts.ts";

/** A tick in which one train stood for another. */
export interface Wait {
  tick: number;
  train: number;
  blocker: number;
  cell: number;
}

/** One run with changed orders, kept tick by tick so that it can be told and drawn. */
export class Trace {
  readonly deadlocks: Deadlock[];
  readonly isUnchanged: boolean;
  private readonly simulation: FlatlandSimulation;
  private readonly snapshots: Snapshot[];

  constructor({ script, simulation: { doomed } }: Sandbox, changes: OrderEdit[]) {
    const simulation = (this.simulation = new FlatlandSimulation(
      withChanges(script, turnByTurn(script, changes)),
    ));
    simulation.doomed = doomed;
    this.isUnchanged = changes.length === 0;
    const watch = new DeadlockWatch(simulation);
    this.snapshots = [simulation.save()];
    while (!simulation.ended) {
      simulation.advance();
      watch.observe();
      this.snapshots.push(simulation.save());
    }
    this.deadlocks = watch.finish();
  }

  /** The world at a tick, or as the run ended. The next call overwrites it. */
  at(tick: number): FlatlandSimulation {
    this.simulation.restore(this.snapshots[tick] ?? this.snapshots.at(-1));
    return this.simulation;
  }

  /** A train that has arrived stays where it did. */
  positionAt(tick: number, train: number): number {
    const world = this.at(tick);
    return world.state.status[train] === Status.arrived ? world.state.wanted[train] : world.positionOf(train);
  }

  /** The positions that a train passed through between two ticks. */
  way(train: number, from: number, to: number): number[] {
    const positions = range(from, to + 1).map((tick) => this.positionAt(tick, train));
    return positions.filter((position, index) => position !== positions[index - 1]);
  }

  /** What a train did at each tick after one and up to another. */
  reasons(train: number, from: number, to: number): number[] {
    return this.ticksAfter(from, to).map((tick) => this.at(tick).state.reason[train]);
  }

  /** Those after one tick and up to another in which a train stood for another, or another for it. */
  waitsWith(train: number, from: number, to: number): Wait[] {
    return this.ticksAfter(from, to).flatMap((tick) => {
      const world = this.at(tick);
      const waits: Wait[] = [];
      world.state.blocker.forEach((blocker, waiter) => {
        if (blocker === train || (waiter === train && blocker !== NONE))
          waits.push({ tick, train: waiter, blocker, cell: cellOf(world.positionOf(waiter)) });
      });
      return waits;
    });
  }

  private ticksAfter(from: number, to: number): number[] {
    return range(from + 1, Math.min(to + 1, this.snapshots.length));
  }
}
