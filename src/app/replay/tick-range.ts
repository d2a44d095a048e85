import { clamp } from "es-toolkit";
import { clockEnd, type State, type Store } from "./state.ts";

export const FEWEST_TICKS_SHOWN = 16;

/** The ticks that the timeline and the diagrams are zoomed to. */
export class TickRange {
  private readonly store: Store;

  constructor(store: Store) {
    this.store = store;
    store.subscribe(
      (state, previous) => state.tick === previous.tick || this.followPlayhead(store.getState()),
    );
  }

  zoomTo = (range: State["range"]) => this.store.setState({ range });

  zoomInOnPlayhead = (): void => {
    const state = this.store.getState();
    const [from, to] = state.range ?? [0, clockEnd(state)];
    this.zoomAroundPlayhead(state, Math.max(FEWEST_TICKS_SHOWN, (to - from) / 2), 0.5);
  };

  /** When the playhead leaves a zoomed chart, the chart turns a page to follow it. */
  private followPlayhead(state: State): void {
    const { range, tick } = state;
    if (!range || (tick >= range[0] && tick <= range[1])) return;
    this.zoomAroundPlayhead(state, range[1] - range[0], tick > range[1] ? 0.15 : 0.85);
  }

  /** To `span` ticks, with the playhead `share` of the way along them if that fits. */
  private zoomAroundPlayhead(state: State, span: number, share: number): void {
    const end = clockEnd(state);
    const from = clamp(state.tick - span * share, 0, end - span);
    this.zoomTo(span < end ? [from, from + span] : null);
  }
}
