import type { Prose, Ref } from "../text/prose.ts";
import type { Incident } from "./findings.ts";

/** What can be taken in at a glance, as plain data. Like the rest of an explainer, it stops at a failed check. */
export interface Dashboard {
  /** Two sentences for a stranger: what the game is, and what counts as a win. */
  goal: string;
  /** By seat: its units' states, or its plan. */
  chips(tick: number): Chip[][];
  /** What the chips' looks mean, in the order shown. */
  key: { look: Look; label: string }[];
  graph(): Graph;
  /** One a unit, in a game that has few enough to list. */
  stories(): Story[];
  /** What a spectator is told, by tick. No item says anything of a later tick. */
  feed(): FeedItem[];
}

/** How a chip or a stretch of a story is drawn. */
export type Look =
  | "idle"
  | "moving"
  | "paused"
  | "broken"
  | "blocked"
  | "trapped"
  | "locked"
  | "scored"
  | "missed"
  | "steady"
  | "changed";

export interface Chip {
  ref: Ref;
  look: Look;
  /** A few characters. */
  value: string;
  /** What the value is of, and the same for a narrow screen. */
  label?: [long: string, short: string];
  /** All of it in words. */
  title: string;
}

/** Who is doing well, over time. Lines and band have a value for every tick. */
export interface Graph {
  /** What the lines measure. */
  label: string;
  /** Four lines, by seat, or one that all seats share. */
  lines: number[][];
  /** What the scale shows: all of the lines, and enough besides for a small difference to look small. */
  span: [low: number, high: number];
  /** The level to judge the lines against. */
  level: { label: string; value: number };
  /** Drawn behind the lines, from 0 to 100. It means trouble from `warning`, and worse from `severe`. */
  band: { label: string; values: number[]; warning: number; severe: number } | null;
  /** The last tick at which anything can score. */
  decidedBy: number;
  /** The outright winner among rivals, and the tick from which no other was level with it. */
  lead: { seat: number; since: number } | null;
}

export interface Story {
  ref: Ref;
  seat: number;
  /** Each covers the ticks after the one before it, up to `through`. The first follows tick 0. */
  spells: { look: Look; through: number }[];
  deadline: number;
  /** How it finished, at the last spell's end. Null if it never did. */
  ending: Look | null;
}

export interface FeedItem {
  tick: number;
  /** When what it tells of was over, if it was. */
  endTick?: number | null;
  seat: number | null;
  tone: "radio" | "neutral" | "good" | "warning" | "severe";
  text: Prose;
}

export const newsOf = (
  { startTick: tick, endTick }: Incident,
  tone: FeedItem["tone"],
  text: Prose,
): FeedItem => ({ tick, endTick, seat: null, tone, text });

/** The state of a story's unit at a tick. */
export function lookAt({ spells, ending }: Story, tick: number): Look {
  const last = spells.at(-1);
  if (!last || tick === 0) return "idle";
  if (tick >= last.through) return ending ?? last.look;
  return spells.find(({ through }) => tick <= through)!.look;
}
