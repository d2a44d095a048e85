import { clamp } from "es-toolkit";
import type { Ref } from "../../../engine/text/prose.ts";
import { revealOnBoards } from "../../screens/replay/stage/live-boards.ts";
import { clockEnd, focusedRun, getState, setState, tell } from "../state/store.ts";
import { currentBreakFinder } from "./breaks.ts";

export const SPEEDS = [0.25, 0.5, 1, 2, 4, 8, 16, 32, 64];

type Direction = 1 | -1;

/** Goes to a tick and pauses there. */
export function seek(tick: number): void {
  setState((state) => ({ tick: clamp(Math.round(tick), 0, clockEnd(state)), playing: false }));
}

export const stepTick = (direction: Direction): void => seek(getState().tick + direction);

/** To the next turn boundary that way. */
export function stepTurn(direction: Direction): void {
  const state = getState();
  const turnTicks = focusedRun(state)?.timeline.episode.turnTicks ?? 1;
  const round = direction > 0 ? Math.floor : Math.ceil;
  seek((round(state.tick / turnTicks) + direction) * turnTicks);
}

/** Plays that way, from the far end if there is nowhere to go; or pauses, if already doing so. */
export function togglePlay(direction: Direction): void {
  setState((state) => {
    if (state.playing && state.direction === direction) return { playing: false };
    const [from, to] = direction > 0 ? [0, clockEnd(state)] : [clockEnd(state), 0];
    return { playing: true, direction, tick: state.tick === to ? from : state.tick };
  });
}

export function changeSpeed(notches: number): void {
  setState(({ speed }) => ({ speed: SPEEDS[SPEEDS.indexOf(speed) + notches] ?? speed }));
}

/** Selects a thing and brings it into view, at `tick` if one is given. */
export function goTo({ ref, tick }: { ref?: Ref | null; tick?: number }): void {
  if (tick !== undefined) seek(tick);
  if (!ref) return;
  setState({ selection: ref, hover: null });
  revealOnBoards(ref);
}

export function stepIncident(direction: Direction): void {
  const state = getState();
  const incidents = focusedRun(state)?.replay?.incidents ?? [];
  const incident =
    direction > 0
      ? incidents.find(({ startTick }) => startTick > state.tick)
      : incidents.findLast(({ startTick }) => startTick < state.tick);
  if (incident) goTo({ tick: incident.startTick, ref: incident.focus });
  else tell(`No ${direction > 0 ? "later" : "earlier"} incident.`);
}

export function stepBreakpoint(direction: Direction): void {
  const state = getState();
  const tick = currentBreakFinder(state)?.(state.tick, direction > 0 ? clockEnd(state) : 0) ?? null;
  if (tick !== null) seek(tick);
  else tell(`That does not happen ${direction > 0 ? "after" : "before"} tick ${state.tick}.`);
}
