import type { Protocol } from "./protocol.ts";
import type { Ref } from "../text/prose.ts";
import type { Episode, Outcome } from "./episode.ts";
import type { Experiments } from "./experiments.ts";
import type { Explainer } from "./explainer.ts";
import type { Analyser, Cause, IncidentKind } from "./findings.ts";
import type { Replay } from "./replay.ts";
import type { Tactics } from "./tactics.ts";
import type { Decision, Play } from "./turn-loop.ts";
import type { Checker } from "./verification.ts";

/** The types that one game fills in. Shared code uses them as they stand here. */
export interface GameTypes {
  episode: Episode;
  simulation: Simulation;
  /** What the game's analyser keeps for its explainer. Plain data. */
  details: unknown;
  frame: RecordedFrame;
  decision: Decision;
}

/** A copy of a simulation's one buffer, taken before the decisions due at its tick. */
export type Snapshot = Uint8Array;

/** One episode's world, mutated in place. */
export interface Simulation {
  readonly tick: number;
  readonly ended: boolean;
  /** The game's own hash or digest, in lower-case hex. Read it after `settle`. */
  readonly hash: string;
  /** Plays one tick, and stops short of any decisions due at the next: the place for a snapshot. */
  step(): void;
  /** Completes "the state at tick t" as the game defines it. Repeating it changes nothing. */
  settle(): void;
  save(): Snapshot;
  restore(snapshot: Snapshot): void;
}

/** A simulation that can be moved to any tick. */
export interface Cursor<T extends GameTypes = GameTypes> {
  readonly tick: number;
  readonly hash: string;
  /** False past a failed check, where the state is our simulation and not what happened. */
  readonly trusted: boolean;
  /** The live state. The next seek overwrites it. */
  readonly simulation: T["simulation"];
  /** Ticks outside the episode go to its nearest end. */
  seek(tick: number): T["simulation"];
}

export interface Scoreboard {
  /** `detail` is a few words, such as "4 on time". */
  seats: { score: number; detail: string }[];
  /** The figure that belongs to no seat, out of `most`. In a cooperative game it is the score, against `par`. */
  shared: { label: string; value: number; most: number; par?: number };
}

/** Where the file itself says the units were. Each game adds the positions. */
export interface RecordedFrame {
  tick: number;
  /** Null if the file holds no scores for this tick. */
  scoreboard: Scoreboard | null;
}

/** What a unit did in the last tick, from the step's own record. */
interface UnitReason {
  id: Ref;
  reason: string;
  blockedBy: Ref | null;
}

/** A game's own words and numbers, and how to read its state. */
export interface GameTerms<T extends GameTypes = GameTypes> {
  id: T["episode"]["game"];
  title: string;
  /** "train", "van". */
  unitNoun: string;
  /** What a gain is counted in: "train", "parcel". */
  scoreNoun: string;
  /** All seats win or lose together. */
  cooperative: boolean;
  /** The game's own number for the turn that starts at tick 0. */
  firstTurn: number;
  /** Ticks a second at 1×. */
  ticksPerSecond: number;
  /** The ledger's causes, in the order shown. */
  causes: Cause[];
  incidentKinds: Record<string, IncidentKind>;
  /** Of a simulation that has ended. */
  outcome(simulation: T["simulation"]): Outcome;
  scoreboard(simulation: T["simulation"]): Scoreboard;
  reasons(simulation: T["simulation"]): UnitReason[];
}

/** How an episode came out, in the terms that all games share. It needs a checked episode, and no analysis. */
export interface ResultFacts {
  /** By seat. */
  fallbackTurns: number[];
  turns: number;
  /** False if a fault or a deadline cut the episode short, so that its scores say little of the policies. */
  complete: boolean;
  /** What is scored, by seat, out of `possible`. Null if a check failed and the file has no scores. */
  results: number[] | null;
  possible: number;
  /** What results count, and what a win is called: "trains on time" and "met par". */
  terms: { unit: string; win: string };
}

/** What it takes to open a game's episodes. Properties and not methods, so that no game can stand for another. */
export interface Game<T extends GameTypes = GameTypes> extends GameTerms<T> {
  /**
   * Takes uncompressed bytes. Throws `InputError`, and nothing else, whatever they hold. An episode that
   * `borrows` them may keep views of them, join tokens and all, so it must never be passed on.
   */
  read: (bytes: Uint8Array, borrows?: boolean) => T["episode"];
  simulate: (episode: T["episode"]) => T["simulation"];
  checker: (episode: T["episode"], simulation: T["simulation"]) => Checker;
  analyser: (episode: T["episode"], simulation: T["simulation"]) => Analyser<T["details"]>;
  resultFacts: (replay: Replay<T>) => ResultFacts;
  explainer: (replay: Replay<T>) => Explainer<T["simulation"]>;
  /** The latest frame that the file recorded at or before `tick`. */
  recordedFrame: (episode: T["episode"], tick: number) => T["frame"] | null;
}

/** Writes episodes down, as files and as the body of a link. */
export interface Codec<T extends GameTypes = GameTypes> {
  /** The game's own format, with the checks as the episode holds them: a diverged file stays diverged. */
  write: (episode: T["episode"]) => Uint8Array;
  /**
   * Seed, settings, names, decisions, sources and ending, as JSON that deflates well. `talk` adds
   * radio, notes, latencies and failure details. Links last for ever, so the shape is frozen.
   */
  pack: (episode: T["episode"], options: { talk: boolean }) => unknown;
  /** An episode with no checks. Throws `InputError`, and nothing else, whatever it is given. */
  unpack: (packed: unknown) => T["episode"];
}

/** The little of a game that is always loaded. The rest comes in parts, each on demand. */
export interface GameModule<T extends GameTypes = GameTypes> {
  id: T["episode"]["game"];
  title: string;
  /** Whether uncompressed bytes look like this game's replay, whole or not. */
  claims(bytes: Uint8Array): boolean;
  rules(): Promise<Game<T>>;
  codec(): Promise<Codec<T>>;
  play(): Promise<Play<T>>;
  protocol(): Promise<Protocol<T>>;
  experiments(): Promise<Experiments<T>>;
  tactics(): Promise<Tactics<T>>;
}
