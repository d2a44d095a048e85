import { clamp, debounce, throttle } from "es-toolkit";
import {
  breakFinder,
  breakKinds,
  describeStop,
  type BreakFinder,
} from "../../../engine/analysis/breakpoints.ts";
import { quietStretches } from "../../../engine/analysis/lulls.ts";
import type { EventLog } from "../../../engine/core/explainer.ts";
import { adjacentIncident, type Incident } from "../../../engine/core/findings.ts";
import type { Replay } from "../../../engine/core/replay.ts";
import { plainText, type Ref } from "../../../engine/text/prose.ts";
import { onPaletteChange, prefersStillness } from "../../ui/theme/preferences.ts";
import { tell } from "../page.ts";
import { SPEEDS } from "../../../engine/input/view.ts";
import { advanceClock } from "./clock.ts";
import type { Controller } from "./controller.ts";
import { eventsOf } from "./logs.ts";
import { clockEnd, focused, jumpsLulls, type Direction, type State, type Store } from "./state.ts";

/** After a stall or a hidden tab, play goes on from where it was. */
const LONGEST_FRAME_MS = 100;
const PANEL_REFRESH_MS = 125;
/** How long a loop rests on the result, at 1×. */
const END_CARD_MS = 5000;
const JUMP_TOLD_MS = 3000;
const NOT_YET_SCANNED = "The episode is still being checked. Try again in a moment.";

/** What the board's picture depends on. Any other change of state draws nothing. */
const DRAWN_FROM = [
  ...["scanning", "other", "focus", "layout", "ours", "tick", "playing", "scrubbing"],
  ...["selection", "queue", "hover", "follow", "layers", "camera", "picking", "pinned"],
  ...["logs", "drawingsHidden"],
] as (keyof State)[];

/** An address may name a kind that this game does not have. */
export function chosenBreakKind(kinds: { id: string }[], wanted: string | null): string {
  return (kinds.find(({ id }) => id === wanted) ?? kinds[0]).id;
}

const isRunning = (state: State) => state.playing && !state.scrubbing;

/** An address may name any tick. A second replay that is still opening, or a what-if being made, may last that long. */
const isPastTheEnd = (state: State, tick: number) =>
  state.base.scanned &&
  state.source !== null &&
  (state.edits.length === 0 || state.other !== null) &&
  tick > clockEnd(state);

/** The playhead, and the one frame loop: move the clock, then paint. It sleeps unless something changes. */
export class Playback {
  private readonly controller: Controller;
  private readonly set: Store["setState"];
  private frameRequest = 0;
  private fraction = 0;
  private restedMs = 0;
  private lastFrameMs: number | null = null;
  private lastBreak:
    { replay: Replay; events: EventLog; kind: string; ref: Ref | null; find: BreakFinder } | undefined;
  private lastIncident: Incident | undefined;
  private readonly forgetJumpSoon = debounce(() => this.set({ jumped: 0 }), JUMP_TOLD_MS);

  constructor(controller: Controller, store: Store) {
    this.controller = controller;
    this.set = store.setState;
    const syncPanels = () => this.set(({ tick }) => ({ panelTick: tick }));
    const syncPanelsSoon = throttle(syncPanels, PANEL_REFRESH_MS);
    store.subscribe((state, previous) => {
      if (DRAWN_FROM.some((key) => state[key] !== previous[key])) this.requestFrame();
      if (isPastTheEnd(state, state.tick)) return this.set({ tick: clockEnd(state) });
      if (state.range && isPastTheEnd(state, Math.floor(state.range[1]))) return this.set({ range: null });
      if (state.panelTick === state.tick) return;
      if (state.playing || state.scrubbing) syncPanelsSoon();
      else syncPanels();
    });
    controller.signal.addEventListener("abort", onPaletteChange(this.requestFrame));
  }

  private get state(): State {
    return this.controller.state;
  }

  /** Goes to a tick and pauses there. */
  seek = (tick: number) =>
    this.set({ tick: clamp(Math.round(tick), 0, clockEnd(this.state)), playing: false });
  /** Stops at the tick that the panels show, which during play is a little behind the board. */
  pause = () => void (this.state.playing && this.seek(this.state.panelTick));
  stepTick = (direction: Direction) => this.seek(this.state.tick + direction);

  /** To the next turn boundary that way. */
  stepTurn(direction: Direction): void {
    const { turnTicks } = focused(this.state).episode;
    const round = direction > 0 ? Math.floor : Math.ceil;
    this.seek((round(this.state.tick / turnTicks) + direction) * turnTicks);
  }

  stepIncident(direction: Direction): void {
    const { tick, selection } = this.state;
    const replay = focused(this.state);
    if (!replay.scanned) return tell(NOT_YET_SCANNED);
    const { incidents } = replay;
    // Two incidents can share a tick and a focus, so the last one visited says which is being shown.
    const shown = incidents.filter(({ startTick, focus }) => startTick === tick && focus === selection);
    const current = incidents.indexOf(shown.find((incident) => incident === this.lastIncident) ?? shown[0]);
    const incident = incidents[adjacentIncident(incidents, tick, current, direction)] as Incident | undefined;
    this.lastIncident = incident ?? this.lastIncident;
    if (incident) this.controller.goTo({ tick: incident.startTick, ref: incident.focus });
    else tell(`No ${direction > 0 ? "later" : "earlier"} incident.`);
  }

  stepBreakpoint(direction: Direction): void {
    const { tick } = this.state;
    const find = this.breakFinder();
    if (!find) return tell(NOT_YET_SCANNED);
    const found = find(tick, direction > 0 ? clockEnd(this.state) : 0);
    if (found !== null) return this.stopAt(found);
    const { replay, ref } = this.lastBreak!;
    if (ref && !replay.explainer.inspect(replay.cursor().simulation, ref))
      tell(`This episode has no ${JSON.stringify(ref)}. Select something on the board.`);
    else tell(`That does not happen ${direction > 0 ? "after" : "before"} tick ${tick}.`);
  }

  /** Pauses at a breakpoint, and says what happened there to whom. */
  private stopAt(tick: number): void {
    const { replay, events, kind, ref } = this.lastBreak!;
    this.seek(tick);
    tell(`Tick ${tick}. ${plainText(describeStop(replay, kind, ref, tick, events).text)}`);
  }

  /** Plays that way, from the far end if there is nowhere to go; or pauses, if already doing so. */
  togglePlay(direction: Direction): void {
    const { state } = this;
    if (state.playing && state.direction === direction) return this.set({ playing: false });
    const [from, to] = direction > 0 ? [0, clockEnd(state)] : [clockEnd(state), 0];
    this.set({ playing: true, direction, tick: state.tick === to ? from : state.tick });
  }

  playFromStart = () => this.set({ tick: 0, playing: true, direction: 1 });

  /** Play waits while the scrubber is held, and carries on from where it is let go. */
  holdScrubber = (scrubbing: boolean) => this.set({ scrubbing });
  scrubTo = (tick: number) => this.set({ tick });
  setSpeed = (speed: number) => this.set({ speed });
  stepSpeed = (direction: Direction) =>
    this.set(({ speed }) => ({ speed: SPEEDS[SPEEDS.indexOf(speed) + direction] ?? speed }));
  toggleLoop = () => this.set({ loop: !this.state.loop });
  toggleSkipLulls = () => this.set((state) => ({ skipLulls: !jumpsLulls(state), keepsLulls: true }));
  setBreakpoint = (breakpoint: Partial<Pick<State, "breakKind" | "breakOnlySelection" | "breakArmed">>) =>
    this.set(breakpoint);

  requestFrame = (): void => {
    this.frameRequest ||= requestAnimationFrame(
      (nowMs) => this.controller.signal.aborted || this.frame(nowMs),
    );
  };

  private frame(nowMs: number): void {
    const elapsedMs = Math.min(nowMs - (this.lastFrameMs ?? nowMs), LONGEST_FRAME_MS);
    if (isRunning(this.state) && elapsedMs > 0) this.play(elapsedMs);
    this.frameRequest = 0;

    const running = isRunning(this.state);
    this.lastFrameMs = running ? nowMs : null;
    if (running) this.requestFrame();
    else this.fraction = 0;
    this.controller.boards.paint(running && !prefersStillness() ? this.fraction : null);
  }

  private play(elapsedMs: number): void {
    const { state } = this;
    const replay = focused(state);
    const end = clockEnd(state);
    this.restedMs = state.endCard ? this.restedMs + elapsedMs * state.speed : 0;
    if (state.endCard && state.direction > 0 && this.restedMs < END_CARD_MS) return;
    // What is dull in one timeline of two may be where they part.
    const skips = jumpsLulls(state) && replay.scanned && !state.other;
    const ticks = (elapsedMs / 1000) * replay.rules.ticksPerSecond * state.speed * state.direction;
    const { position, stopped, jumped } = advanceClock(state.tick + this.fraction, ticks, {
      end,
      ready: state.scanning ?? end,
      loop: state.loop,
      lulls: skips ? replay.findings.lulls : [],
      quiet: skips && state.skipLulls ? quietStretches(replay) : [],
      findBreak: state.breakArmed ? this.breakFinder() : null,
    });
    const tick = Math.floor(position);
    this.fraction = position - tick;
    if (jumped) {
      this.set({ jumped });
      this.forgetJumpSoon();
    }
    if (stopped === "breakpoint") this.stopAt(tick);
    else if (stopped || tick !== state.tick)
      this.set({ tick, playing: !stopped, endCard: tick === end && state.direction > 0 });
  }

  /** Finds the breakpoint that the user has chosen. It is asked for every frame, so the last is kept. */
  private breakFinder(): BreakFinder | null {
    const { breakKind, breakOnlySelection, selection } = this.state;
    const replay = focused(this.state);
    if (!replay.scanned) return null;
    const events = eventsOf(this.state, replay);
    const kind = chosenBreakKind(breakKinds(replay, events), breakKind);
    const ref = breakOnlySelection ? selection : null;
    if (this.lastBreak?.events !== events || this.lastBreak.kind !== kind || this.lastBreak.ref !== ref) {
      this.lastBreak = { replay, events, kind, ref, find: breakFinder(replay, kind, ref, events) };
    }
    return this.lastBreak.find;
  }
}
