import { SEATS } from "../../../core/episode.ts";
import type { Findings } from "../../../core/findings.ts";
import { vansWithReason } from "../rules/notes.ts";
import { MOVING } from "../rules/reasons.ts";
import type { State } from "../rules/state.ts";

/** How often it looks. */
export const LULL_STEP_TICKS = 24;
const SHORTEST_LULL_TICKS = 96;

/** Notes the stretches in which no van moves at all. */
export class LullWatch {
  private readonly state: State;
  private readonly lulls: Findings["lulls"] = [];
  private lastLook = 0;

  constructor(state: State) {
    this.state = state;
  }

  observe(): void {
    const [startTick, endTick] = [this.lastLook, this.state.tick[0]];
    this.lastLook = endTick;
    if (!this.nothingMovedSince(startTick)) return;
    const last = this.lulls.at(-1);
    if (last?.endTick === startTick) last.endTick = endTick;
    else this.lulls.push({ startTick, endTick });
  }

  finish(): Findings["lulls"] {
    this.observe();
    return this.lulls.filter(({ startTick, endTick }) => endTick - startTick >= SHORTEST_LULL_TICKS);
  }

  private nothingMovedSince(tick: number): boolean {
    const { state } = this;
    return (
      SEATS.every((seat) => vansWithReason(state, seat, MOVING) === 0) &&
      state.movedTick.every((moved) => moved < tick || moved === 0)
    );
  }
}
