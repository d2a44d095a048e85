import type { Cursor, GameTypes, Simulation, Snapshot } from "./game.ts";

/** How far a cursor may go, and how far it is trusted. Both grow during a scan. */
interface Reach {
  readonly lastSimulatedTick: number;
  trusts(tick: number): boolean;
}

/** States at even intervals from tick 0, from which any tick can be reached. */
export class Snapshots {
  lastTick = -1;
  private readonly states: Snapshot[] = [];
  private interval = Infinity;

  add(tick: number, snapshot: Snapshot): void {
    if (tick <= this.lastTick) return;
    this.lastTick = tick;
    if (this.states.push(snapshot) === 2) this.interval = tick;
  }

  cursor<T extends GameTypes>(simulation: T["simulation"], reach: Reach): Cursor<T> {
    simulation.settle();
    return {
      simulation,
      get tick() {
        return simulation.tick;
      },
      get hash() {
        return simulation.hash;
      },
      get trusted() {
        return reach.trusts(simulation.tick);
      },
      seek: (tick) => {
        this.moveTo(simulation, Math.max(0, Math.min(reach.lastSimulatedTick, Math.floor(tick) || 0)));
        return simulation;
      },
    };
  }

  /** Restores the closest snapshot, unless playing on from where the simulation stands is shorter. */
  private moveTo(simulation: Simulation, tick: number): void {
    const index = Math.min(Math.floor(tick / this.interval), this.states.length - 1);
    const snapshotTick = index > 0 ? index * this.interval : 0;
    if (simulation.tick > tick || simulation.tick < snapshotTick) simulation.restore(this.states[index]);
    for (let left = tick - simulation.tick; left > 0; left--) simulation.step();
    simulation.settle();
  }
}
