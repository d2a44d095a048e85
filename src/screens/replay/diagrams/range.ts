import { clamp } from "es-toolkit";
import { clockEnd, setState, type State } from "../../../app/state/store.ts";

export const FEWEST_TICKS_SHOWN = 16;

/** `span` ticks within the episode, with the playhead `share` of the way along them if that fits. */
function rangeAround(state: State, span: number, share: number): State["range"] {
  const from = clamp(state.tick - span * share, 0, clockEnd(state) - span);
  return span < clockEnd(state) ? [from, from + span] : null;
}

export function zoomInOnPlayhead(): void {
  setState((state) => {
    const [from, to] = state.range ?? [0, clockEnd(state)];
    return { range: rangeAround(state, Math.max(FEWEST_TICKS_SHOWN, (to - from) / 2), 0.5) };
  });
}

/** When the playhead leaves a zoomed chart, the chart turns a page to follow it. */
export function keepPlayheadInRange(state: State, previous: State): void {
  const { range, tick } = state;
  if (!range || tick === previous.tick || (tick >= range[0] && tick <= range[1])) return;
  setState({ range: rangeAround(state, range[1] - range[0], tick > range[1] ? 0.15 : 0.85) });
}
