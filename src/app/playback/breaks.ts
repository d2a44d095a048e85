import { breakFinder, type BreakFinder } from "../../../engine/analysis/breakpoints.ts";
import type { Replay } from "../../../engine/core/replay.ts";
import { focusedRun, type State } from "../state/store.ts";

const latest = new WeakMap<Replay, { key: string; find: BreakFinder }>();

/** Finds the breakpoint that the user has chosen. It is asked for every frame, so the last is kept. */
export function currentBreakFinder(state: State): BreakFinder | null {
  const replay = focusedRun(state)?.replay;
  if (!replay) return null;
  const kind = state.breakpoint.kind ?? replay.explainer.breakpoints[0].id;
  const ref = state.breakpoint.onlySelection ? state.selection : null;
  const key = `${kind} ${ref}`;
  const known = latest.get(replay);
  const find = known?.key === key ? known.find : breakFinder(replay, kind, ref);
  latest.set(replay, { key, find });
  return find;
}
