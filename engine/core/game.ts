import type { Explainer } from "./explainer.ts";
import type { Analyser, Cause, Findings, IncidentKind } from "./findings.ts";
import type { Ref } from "../text/prose.ts";
import type { Episode, Outcome } from "./episode.ts";
import type { Replay } from "./replay.ts";
import type { Checker } from "./checker.ts";

/** The types that one game fills in. Shared code uses them as they stand here. */
export interface GameTypes {
  episode: Episode;
  simulation: Simulation;
  /** What the game's analyser keeps for its explainer. Plain data. */
  details: unknown;
  frame: RecordedFrame;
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
  /** Figures that belong to no seat, such as "On time" and "15 / par 15". */
  shared: { label: string; value: string }[];
}

/** Where the file itself says the units were. Each game adds the positions. */
export interface RecordedFrame {
  tick: number;
  /** Null if the file holds no scores for this tick. */
  scoreboard: Scoreboard | null;
}

/** What a unit did in the last tick, from the step's own record. */
export interface UnitReason {
  id: Ref;
  reason: string;
  blockedBy: Ref | null;
}

/** All that shared code knows of a game. */
export interface Game<T extends GameTypes = GameTypes> {
  id: string;
  title: string;
  /** "train", "van". */
  unitNoun: string;
  /** The game's own number for the turn that starts at tick 0. */
  firstTurn: number;
  /** Ticks a second at 1×. */
  ticksPerSecond: number;
  /** The ledger's causes, in the order shown. */
  causes: Cause[];
  incidentKinds: Record<string, IncidentKind>;

  /** Takes uncompressed bytes. Throws `InputError`, and nothing else, whatever they hold. */
  read(bytes: Uint8Array): T["episode"];
  simulate(episode: T["episode"]): T["simulation"];
  checker(episode: T["episode"], simulation: T["simulation"]): Checker;
  analyser(episode: T["episode"], simulation: T["simulation"]): Analyser<T["details"]>;
  explainer(replay: Replay<T>): Explainer<T["simulation"]>;

  /** Of a simulation that has ended. */
  outcome(simulation: T["simulation"]): Outcome;
  scoreboard(simulation: T["simulation"]): Scoreboard;
  reasons(simulation: T["simulation"]): UnitReason[];
  /** The latest frame that the file recorded at or before `tick`. */
  recordedFrame(episode: T["episode"], tick: number): T["frame"] | null;
}
