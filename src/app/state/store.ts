import { create } from "zustand";
import type { Ref } from "../../../engine/text/prose.ts";
import type { GameArt } from "../../board/scene.ts";
import type { Spot } from "../../board/types.ts";
import { lastTickOf, type Run, type Source } from "./run.ts";
import { INITIAL_VIEW, type View } from "./view.ts";

export interface State extends View {
  /** Null until the address has been followed to a screen. */
  screen: "start" | "replay" | "batch" | null;
  /** What is being fetched or read. Whatever is open stays open meanwhile. */
  loading: { name: string; received: number; total: number | null } | null;
  notice: { text: string; tone: "error" | "info" } | null;
  dialog: "share" | "help" | "open" | null;

  art: GameArt | null;
  base: Run | null;
  /** Null for the moment that a dropped file takes to get an address. */
  source: Source | null;
  /** A what-if of `base` or, if `versus` is set, a second replay. */
  other: Run | null;
  versus: Source | null;
  /** The replay's first picture is up, or has failed, so the rest of the page may load. */
  drawn: boolean;

  playing: boolean;
  scrubbing: boolean;
  direction: 1 | -1;
  speed: number;
  loop: boolean;
  skipLulls: boolean;
  breakpoint: { kind: string | null; onlySelection: boolean; armed: boolean };
  /** Follows `tick`, but only a few times a second while it runs: text cannot be read any faster. */
  panelTick: number;

  hover: Ref | null;
  /** The ticks that the diagrams are zoomed to. */
  range: [number, number] | null;
  /** A question that the user is answering by clicking a place on the board. */
  picking: { prompt: string; spots: Spot[]; answer(ref: Ref): void } | null;
}

export const useStore = create<State>(() => ({
  ...INITIAL_VIEW,
  screen: null,
  loading: null,
  notice: null,
  dialog: null,
  art: null,
  base: null,
  source: null,
  other: null,
  versus: null,
  drawn: false,
  playing: false,
  scrubbing: false,
  direction: 1,
  speed: 1,
  loop: false,
  skipLulls: false,
  breakpoint: { kind: null, onlySelection: false, armed: false },
  panelTick: 0,
  hover: null,
  range: null,
  picking: null,
}));

export const { getState, setState } = useStore;

export function stateMeets(condition: (state: State) => boolean): Promise<void> {
  return new Promise((resolve) => {
    const stop = useStore.subscribe((state) => {
      if (!condition(state)) return;
      stop();
      resolve();
    });
  });
}

/** The timeline that the panels describe. */
export const focusedRun = ({ base, other, focus }: State): Run | null =>
  focus === "other" ? (other ?? base) : base;

/** The second timeline of a comparison. */
export const unfocusedRun = ({ base, other, focus }: State): Run | null =>
  other && (focus === "other" ? base : other);

const SIDE_NAMES = { versus: ["First", "Second"], whatIf: ["Recording", "What-if"] };

/** What `base` and `other` are called. */
export const sideNames = ({ versus }: State): string[] => (versus ? SIDE_NAMES.versus : SIDE_NAMES.whatIf);

/** Two timelines share one clock, which runs to the end of the longer. */
export const clockEnd = ({ base, other }: State): number =>
  Math.max(base ? lastTickOf(base) : 0, other ? lastTickOf(other) : 0);

export const tell = (text: string, tone: "error" | "info" = "info"): void =>
  setState({ notice: { text, tone } });
