import type { Cursor } from "../../../core/game.ts";
import type { FlatlandReplay, FlatlandTypes } from "../types.ts";
import { DeadlockWatch } from "./deadlocks.ts";
import { Ledger } from "./ledger.ts";

/** The ledger for a view of one tick, which must not count later ones. */
export class RunningLedger {
  private readonly replay: FlatlandReplay;
  private run: { cursor: Cursor<FlatlandTypes>; watch: DeadlockWatch; ledger: Ledger } | undefined;

  constructor(replay: FlatlandReplay) {
    this.replay = replay;
  }

  /** It holds until the next call. A step back plays the episode again from its start. */
  at(tick: number): Ledger {
    if (!this.run || this.run.cursor.tick > tick) {
      const cursor = this.replay.cursor();
      const watch = new DeadlockWatch(cursor.simulation);
      this.run = { cursor, watch, ledger: new Ledger(cursor.simulation, watch) };
    }
    const { cursor, watch, ledger } = this.run;
    while (cursor.tick < Math.min(tick, this.replay.findings.through)) {
      cursor.seek(cursor.tick + 1);
      watch.observe();
      ledger.observe();
    }
    return ledger;
  }
}
