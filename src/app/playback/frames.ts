import { throttle } from "es-toolkit";
import { clockEnd, focusedRun, getState, setState, useStore, type State } from "../state/store.ts";
import { onPaletteChange, prefersStillness } from "../../ui/theme/preferences.ts";
import { currentBreakFinder } from "./breaks.ts";
import { advanceClock } from "./clock.ts";

/** After a stall or a hidden tab, play goes on from where it was. */
const LONGEST_FRAME_MS = 100;
const PANEL_REFRESH_MS = 125;

/** Draws from the store. `fraction` is how far the clock is past the tick, or null when paused. */
type Painter = (state: State, fraction: number | null) => void;

const painters = new Set<Painter>();
let frameRequest = 0;
let fraction = 0;
let lastFrameMs: number | null = null;

export function addPainter(painter: Painter): () => void {
  painters.add(painter);
  requestFrame();
  return () => painters.delete(painter);
}

export function requestFrame(): void {
  frameRequest ||= requestAnimationFrame(frame);
}

/** The one frame loop: move the clock, then paint. It sleeps unless something asks for another frame. */
function frame(nowMs: number): void {
  const before = getState();
  if (isRunning(before)) play(before, Math.min(nowMs - (lastFrameMs ?? nowMs), LONGEST_FRAME_MS));
  frameRequest = 0;

  const state = getState();
  const running = isRunning(state);
  lastFrameMs = running ? nowMs : null;
  if (running) requestFrame();
  else fraction = 0;
  for (const paint of painters) paint(state, running && !prefersStillness() ? fraction : null);
}

/** An address may name any tick. A what-if that is still being made may yet last that long. */
const isPastTheEnd = (state: State) =>
  Boolean(state.base?.replay) &&
  state.tick > clockEnd(state) &&
  (state.edits.length === 0 || state.other !== null);

const isRunning = (state: State) => state.playing && !state.scrubbing;

function play(state: State, elapsedMs: number): void {
  const run = focusedRun(state);
  if (!run || elapsedMs <= 0) return;
  const end = clockEnd(state);
  const ticks = (elapsedMs / 1000) * run.timeline.rules.ticksPerSecond * state.speed * state.direction;
  const { position, stopped } = advanceClock(state.tick + fraction, ticks, {
    end,
    ready: run.replay ? end : run.timeline.trustedThrough,
    loop: state.loop,
    lulls: (state.skipLulls && run.replay?.findings.lulls) || [],
    findBreak: state.breakpoint.armed ? currentBreakFinder(state) : null,
  });
  const tick = Math.floor(position);
  fraction = position - tick;
  if (stopped || tick !== state.tick) setState({ tick, playing: !stopped });
}

/** What the board's picture depends on. Any other change of state draws nothing. */
const DRAWN_FROM = [
  ...["base", "other", "focus", "layout", "ours", "tick", "playing", "scrubbing"],
  ...["selection", "hover", "follow", "layers", "camera", "picking"],
] as (keyof State)[];

export function startFrameLoop(): void {
  const syncPanels = () =>
    getState().panelTick === getState().tick || setState({ panelTick: getState().tick });
  const syncPanelsSoon = throttle(syncPanels, PANEL_REFRESH_MS);
  useStore.subscribe((state, previous) => {
    if (DRAWN_FROM.some((key) => state[key] !== previous[key])) requestFrame();
    if (isPastTheEnd(state)) return setState({ tick: clockEnd(state) });
    if (state.panelTick === state.tick) return;
    if (state.playing || state.scrubbing) syncPanelsSoon();
    else syncPanels();
  });
  onPaletteChange(requestFrame);
}
