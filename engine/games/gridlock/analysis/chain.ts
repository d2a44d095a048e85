/** From a standing van to the cause of it, by the step's notes. */
import { NONE } from "../rules/city.ts";
import { AWAITING_SERVICE, QUEUEING, RED_LIGHT } from "../rules/reasons.ts";
import type { State } from "../rules/state.ts";
import { blockerOf } from "../rules/vans.ts";

/** The next van towards the root cause, or `NONE` at the root. A whole queue is one link. */
export function nextLink(state: State, van: number): number {
  const reason = state.reason[van];
  if (reason === QUEUEING && state.front[state.lane[van]] !== van) return state.front[state.lane[van]];
  if (reason !== RED_LIGHT && reason !== AWAITING_SERVICE) return blockerOf(state, van);
  // A red light is not the cause while the lane that refused the van on green is still packed.
  const wanted = state.wantedLane[van];
  return wanted !== NONE && state.packed[wanted] === state.config.laneCells ? state.back[wanted] : NONE;
}

/** Of vans that wait for each other, the root is the one that has stood longest. */
export function stoodLonger({ movedTick }: State, a: number, b: number): number {
  return movedTick[a] < movedTick[b] || (movedTick[a] === movedTick[b] && a < b) ? a : b;
}

export interface Chain {
  /** The van itself first. */
  vans: number[];
  /** Whether the last van waits for an earlier one. */
  ring: boolean;
  root: number;
}

export function chainOf(state: State, van: number): Chain {
  const vans = [van];
  for (let next = nextLink(state, van); next !== NONE; next = nextLink(state, next)) {
    if (vans.includes(next)) {
      const fronts = vans
        .slice(vans.indexOf(next))
        .map((member) => state.front[state.lane[member]] ?? member);
      const root = fronts.reduce((a, b) => stoodLonger(state, a, b));
      return { vans, ring: true, root };
    }
    vans.push(next);
  }
  return { vans, ring: false, root: vans[vans.length - 1] };
}
