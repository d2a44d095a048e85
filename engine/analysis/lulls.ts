import type { Findings } from "../core/findings.ts";
import { memoizeWeakly } from "../core/memoize.ts";
import type { Replay } from "../core/replay.ts";

/** In seconds at 1×: what is kept before an event, so that it can be seen coming, and after it. */
const LEAD_IN = 2;
const AFTERMATH = 1.5;
const SHORTEST_LULL = 1.5;

/** The stretches between one thing worth watching and the next, however much traffic moves in them. */
export const quietStretches = memoizeWeakly(stretchesOf);

function stretchesOf({ explainer, rules, findings }: Replay): Findings["lulls"] {
  const ticksIn = (seconds: number) => Math.round(seconds * rules.ticksPerSecond);
  const action = explainer.dashboard.feed().filter(({ tone }) => tone !== "radio");
  const ticks = [0, ...action.map(({ tick }) => tick), findings.through];
  return ticks
    .slice(1)
    .map((tick, index) => ({
      startTick: ticks[index] + ticksIn(AFTERMATH),
      endTick: tick - ticksIn(LEAD_IN),
    }))
    .filter(({ startTick, endTick }) => endTick - startTick >= ticksIn(SHORTEST_LULL));
}
