import { compact, difference, isEqual, uniq } from "es-toolkit";
import type { StoreApi } from "zustand";
import type { Comparison } from "../../../engine/analysis/compare.ts";
import type { Annotation } from "../../../engine/core/annotation.ts";
import type { Replay } from "../../../engine/core/replay.ts";
import { playersOfPair, seatOfSamePlayer } from "../../../engine/core/seats.ts";
import type { Ref } from "../../../engine/text/prose.ts";
import { terminalText } from "../../../engine/text/terminal.ts";
import type { Pickable } from "../../board/types.ts";
import type { ReplaySource } from "../address.ts";
import type { View } from "../../../engine/input/view.ts";
import type { OpenLog } from "./logs.ts";
import { seatNamed } from "../you.ts";

export type Direction = 1 | -1;

/** All that the replay screen shows. Only the controller and its parts write it. */
export interface State extends View {
  base: Replay;
  /** The tick that the scan of `base` has reached, or null once it has ended. */
  scanning: number | null;
  /** Null until `base` has an address. */
  source: ReplaySource | null;
  /** `earlier` is what to call it if `base` is a later version of it, and so is measured against it. */
  versus: { replay: Replay; source: ReplaySource; earlier?: string } | null;
  /** Kept apart from the replays, which may be shared. */
  logs: ReadonlyMap<Replay, OpenLog>;
  /** The replay of `versus`, or else the what-if that the edits last made; and how it differs from `base`. */
  other: Replay | null;
  comparison: Comparison | null;
  /** What the what-if on screen was made from, which may be a little behind the edits. */
  madeFrom: WhatIfRequest | null;
  undoable: UndoStep[];
  redoable: UndoStep[];
  /** The first picture is up, or has failed, so the rest of the page may load. */
  drawn: boolean;

  /** The user came to watch, and has neither seen the end nor asked for it: nothing may give it away. */
  watching: boolean;
  /** Play has just reached the end. */
  endCard: boolean;

  /** A spectator has asked to see the lulls, which are otherwise jumped for them. */
  keepsLulls: boolean;
  /** How many ticks play has just jumped, or 0. */
  jumped: number;

  playing: boolean;
  scrubbing: boolean;
  direction: Direction;
  /** Follows `tick`, but only a few times a second while it runs: text cannot be read any faster. */
  panelTick: number;

  hover: Ref | null;
  /** A lesson's picture, on the board in focus. */
  pinned: Annotation[] | null;
  /** A question that the user is answering by clicking a place on the board. */
  picking: { prompt: string; spots: Pickable[]; answer(ref: Ref): void } | null;
}

/** How the user comes to a replay. */
export type Arrival = Pick<State, "playing" | "watching"> & { drawn?: boolean };

/** Unless the address says otherwise, the search changes the user's own decisions. */
export const fixSeatOf = (base: Replay, { fixSeat, seat }: View) =>
  fixSeat ?? yourSeatIn(base, { base, seat });

export const firstState = (base: Replay, view: View, arrival: Arrival): State => ({
  ...view,
  base,
  scanning: 0,
  source: null,
  versus: null,
  logs: new Map(),
  other: null,
  comparison: null,
  madeFrom: null,
  undoable: [],
  redoable: [],
  drawn: arrival.drawn ?? false,
  fixSeat: fixSeatOf(base, view),
  watching: arrival.watching,
  endCard: false,
  keepsLulls: false,
  jumped: 0,
  playing: arrival.playing,
  scrubbing: false,
  direction: 1,
  panelTick: view.tick,
  hover: null,
  pinned: null,
  picking: null,
});

export type WhatIfRequest = Pick<View, "edits" | "redecide">;

/** What Undo restores. */
export type UndoStep = Pick<State, "edits" | "redecide" | "versus" | "layout" | "focus">;

export type Store = StoreApi<State>;

/** The replay that the panels describe. */
export const focused = ({ base, other, focus }: State): Replay => (focus === "other" && other) || base;

export const unfocused = ({ base, other, focus }: State): Replay | null =>
  other && (focus === "other" ? base : other);

type Seating = Pick<State, "base" | "seat">;

/** The user is a player, who may sit elsewhere in a second replay, or be in only one of the two. */
export function yourSeatIn(replay: Replay, { base, seat }: Seating): number | null {
  const inBase = seatNamed(base.episode, seat);
  if (replay === base || replay.origin.parent === base) return inBase;
  return inBase === null
    ? seatNamed(replay.episode, seat)
    : seatOfSamePlayer(base.episode, inBase, replay.episode);
}

export const yourSeat = (state: State): number | null => yourSeatIn(focused(state), state);

/** The value of `seat` that makes a seat of the replay in focus the user's. Null if no name tells its player apart. */
export function seatParameterFor(state: State, seat: number): string | null {
  const { base } = state;
  const replay = focused(state);
  const names = [...base.episode.seats.map(({ alias }) => alias), replay.episode.seats[seat].name];
  return (
    [base.episode.seats[seat].alias, ...names].find(
      (name) => yourSeatIn(replay, { base, seat: name }) === seat,
    ) ?? null
  );
}

/** Whether play jumps the stretches in which nothing moves. */
export const jumpsLulls = (state: State): boolean => state.skipLulls || (state.watching && !state.keepsLulls);

/** Two replays share one clock, which runs to the end of the longer. */
export const clockEnd = ({ base, other }: State): number => Math.max(base.ticks, other?.ticks ?? 0);

/** The what-if on screen, if any, is not yet the one that the edits ask for. */
export const isStale = ({ edits, redecide, madeFrom }: State): boolean =>
  edits.length > 0 && !isEqual(madeFrom, { edits, redecide });

/** The two sides of a comparison, as before and after. */
export const sidesOf = ({ versus }: Pick<State, "versus">): State["focus"][] =>
  versus?.earlier ? ["other", "base"] : ["base", "other"];

export const replayAt = (state: State, side: State["focus"]): Replay => focused({ ...state, focus: side });

/** What one side of a comparison is called. */
export function sideName(state: State, side: State["focus"]): string {
  const { title, origin } = replayAt(state, side);
  if (!state.versus) return title;
  if (state.versus.earlier) return side === "base" ? "Now" : state.versus.earlier;
  return `${side === "base" ? "First" : "Second"}${origin.kind === "what-if" ? " (what-if)" : ""}`;
}

/** What tells one of two files from the other: any players of its own, and its name. Nothing beside a what-if. */
export function sideDetails({ base, versus }: State, side: State["focus"]): string[] {
  if (!versus) return [];
  const [own, other] = side === "base" ? [base, versus.replay] : [versus.replay, base];
  const [here, there] = playersOfPair(own.episode, other.episode);
  return compact([compact(uniq(difference(here, there))).join(", "), own.name]);
}

export const sideCaption = (state: State, side: State["focus"]): string =>
  compact([sideName(state, side), terminalText(sideDetails(state, side).at(0) ?? "")]).join(": ");

/** Ghosts need the same map, and the same settings behind it. */
export const canOverlay = ({ base, other }: State): boolean =>
  base.episode.map === other?.episode.map && base.episode.variant === other.episode.variant;

export function layoutOf(state: State): View["layout"] {
  if (!state.other) return "single";
  return state.layout === "ghosts" && !canOverlay(state) ? "split" : state.layout;
}

export const episodeTitle = ({ rules, episode }: Replay): string =>
  `${rules.title} · ${episode.map} · seed ${episode.seed}`;
