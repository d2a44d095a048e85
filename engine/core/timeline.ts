import type { Cursor, Game, GameTypes, Snapshot } from "./game.ts";
import type { ScanProgress, ScanResult } from "./scan.ts";

/** An episode's snapshots. It can be sought in while its scan is still adding to it. */
export class Timeline<T extends GameTypes = GameTypes> {
  readonly game: Game<T>;
  readonly episode: T["episode"];
  /** The last tick that a cursor can reach. */
  lastTick = 0;
  /** The last tick that may be shown as what happened, or −1. */
  trustedThrough = -1;
  private readonly snapshots: Snapshot[] = [];
  private snapshotInterval = Infinity;
  private lastSnapshotTick = -1;

  constructor(game: Game<T>, episode: T["episode"]) {
    this.game = game;
    this.episode = episode;
  }

  /** A second scan may go over what a first has added. */
  extend({ tick, snapshot, checkedThrough }: ScanProgress): void {
    if (tick <= this.lastSnapshotTick) return;
    this.lastSnapshotTick = tick;
    if (this.snapshots.push(snapshot) === 2) this.snapshotInterval = tick;
    this.lastTick = Math.max(tick, checkedThrough);
    this.trustedThrough = checkedThrough;
  }

  complete({ lastTick, verification }: ScanResult<T>): void {
    this.lastTick = lastTick;
    this.trustedThrough = verification.mismatch ? verification.checkedThrough : lastTick;
  }

  cursor(): Cursor<T> {
    return new TimelineCursor(this);
  }

  /** Restores the closest snapshot, unless playing on from where the simulation stands is shorter. */
  moveTo(simulation: T["simulation"], wantedTick: number): void {
    const tick = Math.max(0, Math.min(this.lastTick, Math.floor(wantedTick) || 0));
    const index = Math.min(Math.floor(tick / this.snapshotInterval), this.snapshots.length - 1);
    const snapshotTick = index > 0 ? index * this.snapshotInterval : 0;
    if (simulation.tick > tick || simulation.tick < snapshotTick) simulation.restore(this.snapshots[index]);
    for (let left = tick - simulation.tick; left > 0; left--) simulation.step();
    simulation.settle();
  }
}

class TimelineCursor<T extends GameTypes> implements Cursor<T> {
  readonly simulation: T["simulation"];
  private readonly timeline: Timeline<T>;

  constructor(timeline: Timeline<T>) {
    this.timeline = timeline;
    this.simulation = timeline.game.simulate(timeline.episode);
    this.simulation.settle();
  }

  get tick(): number {
    return this.simulation.tick;
  }

  get hash(): string {
    return this.simulation.hash;
  }

  get trusted(): boolean {
    return this.tick <= this.timeline.trustedThrough;
  }

  seek(tick: number): T["simulation"] {
    this.timeline.moveTo(this.simulation, tick);
    return this.simulation;
  }
}
