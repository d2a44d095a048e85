import type { GameTypes } from "./game.ts";
import type { Replay } from "./replay.ts";
import { seatRef, type Prose, type Ref } from "../text/prose.ts";
import { capitalised } from "../text/phrases.ts";
import { terminalText } from "../text/terminal.ts";
import { policyAt } from "./provenance.ts";
import { AS_RECORDED, type Edit } from "./edit.ts";
import type { Episode } from "./episode.ts";
import type { Fork } from "./fork.ts";
import type { Review, ReviewOptions } from "./review.ts";
import type { Whose } from "./seats.ts";
import type { Work } from "./work.ts";

/** One decision that the user can change. Its `subject` and a value make an edit. */
export interface Control {
  subject: string;
  label: string;
  ref: Ref | null;
  /** The value in force at that turn. */
  value: string;
  input: { kind: "range"; min: number; max: number } | { kind: "choice"; options: Choice[] };
}

/** A seat that keeps its decisions plays "as recorded", unless they are a saved what-if's. */
export const asItWas = ({ whatIf }: Episode): string => (whatIf ? "as saved" : "as recorded");

export function playedByControl(episode: Episode, turn: number, seat: number, baselines: string[]): Control {
  const policy = episode.whatIf && policyAt(episode, seat, turn);
  const options = [
    {
      value: AS_RECORDED,
      label: `${capitalised(asItWas(episode))}${policy ? ` (${terminalText(policy)})` : ""}`,
    },
    ...baselines.map((value) => ({ value, label: `The ${value} baseline` })),
  ];
  return {
    subject: episode.seats[seat].alias,
    label: "Played by",
    ref: seatRef(seat),
    value: AS_RECORDED,
    input: { kind: "choice", options },
  };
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
  /** Change only these seats' decisions. */
  seat: Whose;
  /** The most edits in one fix. */
  changes: number;
  /** Change only this turn's decisions. With a seat, the first fix is its best alternative there. */
  turn?: number;
}

/** What a search learned of one of a seat's settings, whether or not it made a fix. */
export interface Dial {
  seat: number;
  /** As in an edit. */
  subject: string;
  label: string;
  /** It helps only if a gain held on fresh redraws. With no effect, every try ended in the recorded state. */
  verdict: "helps" | "may help" | "can hurt" | "no effect" | "no clear effect";
  /** Each with its exact gain for this seed. */
  tried: { edit: Edit; gain: number }[];
  text: Prose;
}

export interface SearchProgress {
  /** From 0 to 1. */
  done: number;
  /** Best first. */
  fixes: Fix[];
  /** In a game whose decisions are settings. */
  dials?: Dial[];
  /** What is being tried, or at the end what was tried and what it shows. */
  note: Prose;
}

export interface BestPlayProgress extends SearchProgress {
  /** The most that any decisions could score, in the game's own units. */
  ceiling: number;
}

/**
 * A game's what-ifs. Nothing forks from a tick that failed verification. The generators yield every
 * few milliseconds, so that their callers can show progress and stop early.
 */
export type Experiments<T extends GameTypes = GameTypes> = TeamExperiments<T> | RivalsExperiments<T>;

interface AnyExperiments<T extends GameTypes> {
  /** The decisions of one seat at one turn. The last control hands the seat to a baseline. */
  controls(episode: T["episode"], turn: number, seat: number): Control[];
  describeEdit(episode: T["episode"], edit: Edit): Prose;
  search(replay: Replay<T>, options: SearchOptions): Generator<SearchProgress, SearchProgress>;
  /** Yields the whole review so far when it has grown, and null in between. */
  review(replay: Replay<T>, options: ReviewOptions): Generator<Review | null, Review>;
  /** Does the pieces that another thread's experiments share out. It needs no scan, so it can start at once. */
  pieces(episode: T["episode"]): (piece: unknown) => Work<unknown>;
}

export interface TeamExperiments<T extends GameTypes = GameTypes> extends AnyExperiments<T> {
  kind: "team";
  /** One fix with as many edits as it needs, for all seats or one. */
  bestPlay(replay: Replay<T>, seat: Whose): Generator<BestPlayProgress, BestPlayProgress>;
}

export interface RivalsExperiments<T extends GameTypes = GameTypes> extends AnyExperiments<T> {
  kind: "rivals";
  /** The fork's effect on each seat. Yields the share done. */
  measure(replay: Replay<T>, fork: Fork): Generator<number, Effect[]>;
}

/** What must be said of an experiment on a replay that failed its check. Each is false for any other. */
export const figuresCaveat = ({ diverged }: Replay): Prose | false =>
  diverged && [
    "This replay failed its check, so these figures are our own simulation's, and not what happened.",
  ];

export const searchCaveat = ({ diverged }: Replay): Prose | false =>
  diverged && ["Only turns before the failed check were tried, and gains are against our own simulation."];
