import { uniqBy } from "es-toolkit";
import type { Prose, Ref } from "../text/prose.ts";
import type { Edit } from "./edit.ts";

export interface ReviewOptions {
  /** Give advice about this seat's own decisions only. */
  seat: number | null;
  /** For many episodes: only the lessons and last chances that take a few tenths of a second. */
  quick?: boolean;
  /** The same lessons, but with `turns` only sketched. */
  rough?: boolean;
}

/**
 * What re-simulation tells of where an episode was won or lost. Plain data, so it crosses from a
 * worker. Gains are in what is scored: trains on time, or parcels. Each game fills the lists that it has.
 */
export interface Review {
  /** From 0 to 1. A review streams in, and all that it says on the way is already true. */
  done: number;
  /** The result against what was possible, in one or two short sentences. Empty until known. */
  headline: Prose;
  /** What mattered, dearest first. Their gains overlap, and do not add up. */
  lessons: Lesson[];
  /** By turn: the most that was still reachable. */
  turns: TurnOutlook[];
  lastChances: LastChance[];
  /** Decisions whose plain undoing gains as much as any single one from that turn on. */
  blunders: LastChance[];
  /** Every unit that did not score. */
  misses: Miss[];
  /** The winner's lead over each other seat. */
  margins: Margin[];
  /** What else the experiments show to have mattered, dearest first. */
  factors: Factor[];
  /** What the figures do and do not show. */
  notes: Prose[];
}

/** One thing that cost trains or parcels, with the experiment that shows it. */
export interface Lesson {
  /** Groups like with like across episodes: "deadlock", "free-exit", "dial:dispatch:higher". */
  kind: string;
  /** The kind in words, true of every lesson of that kind: "A free exit was not taken". */
  label: string;
  /** The seat whose decisions the witness changes, or null if it changes several. */
  seat: number | null;
  /** Where on the map, for grouping. */
  place: { ref: Ref; label: string } | null;
  /** About five words: "Deadlock at J2". */
  title: Prose;
  /** A short sentence or two: what the witness does, and what comes of it. */
  text: Prose;
  /** What the witness gains. */
  gain: number;
  /** Where to look. */
  tick: number;
  ref: Ref | null;
  /** An index into the replay's incidents, if it is about one. */
  incident: number | null;
  /** The witness. */
  edits: Edit[];
}

/** Something measured in what is scored, which no edit undoes: a depot, or luck. */
export type Factor = Pick<Lesson, "title" | "text" | "gain">;

export interface TurnOutlook {
  turn: number;
  /** The most found with all earlier turns as recorded. */
  best: number;
  /** No decisions from this turn on can do better. */
  ceiling: number;
  /** Changes at this turn or later that reach `best`. */
  edits: Edit[];
}

/** One changed decision that gains more than any single one at a later turn. */
export interface LastChance {
  turn: number;
  seat: number;
  edit: Edit;
  /** The witness: that edit and, in a what-if, any that keep its baselines from reacting. */
  edits: Edit[];
  gain: number;
}

/** With a seat chosen, `avoidable` means by that seat's own decisions. */
export const MISS_VERDICTS = ["avoidable", "avoidable with help", "beyond saving", "unexplained"] as const;

export interface Miss {
  unit: Ref;
  seat: number;
  verdict: (typeof MISS_VERDICTS)[number];
  /** If avoidable, as a lesson's `kind`. */
  cause: string | null;
  text: Prose;
  /** If avoidable: changes with which this unit scores, and what they gain in all, which may be nothing or less. */
  edits: Edit[];
  gain: number;
}

export interface Margin {
  seats: [ahead: number, behind: number];
  lead: number;
  plans: number;
  depot: number;
  /** Half the width of its 95% interval, which `luck` shares. */
  depotError: number;
  luck: number;
  credited: boolean;
  text: Prose;
}

const LEADING = 3;

/** The dearest few. Two lessons about one incident count as one. */
export const leadingLessons = ({ lessons }: Review): Lesson[] =>
  uniqBy(lessons, (lesson) => lesson.incident ?? lesson).slice(0, LEADING);

/** The three things that mattered most. Lessons can be acted on, so factors only fill the places left. */
export const whatMattered = (review: Review): (Lesson | Factor)[] =>
  [...leadingLessons(review), ...review.factors].slice(0, LEADING).sort((a, b) => b.gain - a.gain);

/** A review that has found nothing. */
export const emptyReview = (done: number): Review => ({
  done,
  headline: [],
  lessons: [],
  turns: [],
  lastChances: [],
  blunders: [],
  misses: [],
  margins: [],
  factors: [],
  notes: [],
});
