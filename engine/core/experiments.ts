import type { GameTypes } from "./game.ts";
import type { Replay } from "./replay.ts";
import type { Prose, Ref } from "../text/prose.ts";
import type { Edit } from "./edit.ts";

/** A set of changes to a recording. */
export interface Fork {
  edits: Edit[];
  /** Scripted seats decide afresh once the worlds part. Otherwise all keep their recorded decisions. */
  redecide: boolean;
}

/** One decision that the user can change. Its `subject` and a value make an edit. */
export interface Control {
  subject: string;
  label: string;
  ref: Ref | null;
  /** The value in force at that turn. */
  value: string;
  input: { kind: "range"; min: number; max: number } | { kind: "choice"; options: Choice[] };
}

export interface Choice {
  value: string;
  label: string;
  /** Choices of one group are picked from the board, each at its `place`. */
  group?: string;
  place?: Ref;
}

/** What a change does to one seat's score over shared redraws of the game's noise. */
export interface Effect {
  mean: number;
  /** The 95% interval of the mean. */
  low: number;
  high: number;
  redraws: number;
  /** False when the interval spans zero. */
  detectable: boolean;
  /** The effect in words, without naming the seat, and with the spread and the chance of locking where they matter. */
  text: Prose;
}

export interface Fix {
  edits: Edit[];
  /** The exact result for this seed. */
  scores: number[];
  /** What it gains, in words. */
  text: Prose;
  /** From fresh redraws, in a game that has noise. */
  effect: Effect | null;
}

export interface SearchOptions {
  /** Change only this seat's decisions. */
  seat: number | null;
  /** The most edits in one fix. */
  changes: number;
}

export interface SearchProgress {
  /** From 0 to 1. */
  done: number;
  /** Best first. */
  fixes: Fix[];
  /** What is being tried, or at the end what was tried and what it shows. */
  note: Prose;
}

/** Something that only re-simulation can tell: a point of no return, or whether a margin is noise. */
export interface Insight {
  /** An index into the incidents, or null for the episode as a whole. */
  incident: number | null;
  text: Prose;
  /** The fork that proves it, if there is one. */
  edits: Edit[];
}

/**
 * A game's what-ifs. Nothing forks from a tick that failed verification. The generators yield every
 * few milliseconds, so that their callers can show progress and stop early.
 */
export interface Experiments<T extends GameTypes = GameTypes> {
  /** The decisions of one seat at one turn. The last control hands the seat to a baseline. */
  controls(episode: T["episode"], turn: number, seat: number): Control[];
  describeEdit(episode: T["episode"], edit: Edit): Prose;
  /** A new episode with no checks, marked as a what-if. Throws `InputError` for a bad edit. */
  fork(replay: Replay<T>, fork: Fork): T["episode"];
  /** The fork's effect on each seat, or null in a game without noise. Yields the share done. */
  measure(replay: Replay<T>, fork: Fork): Generator<number, Effect[] | null>;
  search(replay: Replay<T>, options: SearchOptions): Generator<SearchProgress, SearchProgress>;
  /** Yields null while it works. */
  insights(replay: Replay<T>): Generator<Insight | null, void>;
}
