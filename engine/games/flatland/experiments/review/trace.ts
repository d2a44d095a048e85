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

const TICKS_A_SNAPSHOT = 8;

/** A tick in which one train stood for another. */
export interface Wait {
  tick: number;
  train: number;
  blocker: number;
  cell: number;
}

/** One run with changed orders, kept so that it can be told and drawn. */
export class Trace {
  readonly deadlocks: Deadlock[];
  readonly isUnchanged: boolean;
  private readonly simulation: FlatlandSimulation;
  private readonly snapshots: Snapshot[];
  private readonly lastTick: number;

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
      if (simulation.tick % TICKS_A_SNAPSHOT === 0) this.snapshots.push(simulation.save());
    }
    this.lastTick = simulation.tick;
    this.deadlocks = watch.finish();
  }

  /** The world at a tick, or as the run ended. The next call overwrites it. */
  at(tick: number): FlatlandSimulation {
    const { simulation, snapshots } = this;
    simulation.restore(snapshots[Math.floor(tick / TICKS_A_SNAPSHOT)] ?? snapshots.at(-1));
    while (simulation.tick < tick && !simulation.ended) simulation.advance();
    return simulation;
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
    return range(from + 1, Math.min(to, this.lastTick) + 1);
  }
}
