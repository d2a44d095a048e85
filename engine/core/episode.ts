export const SEAT_COUNT = 4;
export const SEATS = [0, 1, 2, 3] as const;

export interface Seat {
  /** The game's name for the seat: Alpha, Carbon. */
  alias: string;
  /** The player's name. Untrusted text. */
  name: string;
  kind: "llm" | "scripted";
}

/** Links store indices into this list, so its order is frozen. */
export const SOURCES = ["scripted", "llm", "fallback"] as const;
export type DecisionSource = (typeof SOURCES)[number];

/** How an episode came out. */
export interface Outcome {
  scores: number[];
  wins: boolean[];
  /** What each seat had earned, where a fault then scored them all 0. */
  forfeited?: number[];
  /** The game's own end rule, such as `tickCap` or `full_time`. */
  endRule: string;
  /** Why it ended, as a sentence. */
  ending: string;
}

/** What a link knows in place of the file's own checks. */
export interface Seal {
  /** The last tick that the sender could show, and the hash there. */
  tick: number;
  hash: string;
  /** A link is never more trustworthy than the file it was made from. */
  status: "verified" | "unchecked" | "diverged";
  /** The last tick whose check passed in that file, or −1. */
  checkedThrough: number;
  firstMismatchTick: number | null;
}

/** From this turn on, the policy of this name plays the seat. Null is a player that the file does not name. */
export type PolicyStart = [turn: number, policy: string | null];

/** A user's policy that took a seat from a turn on, and a short digest of its files, or "" if it has none. */
export type PolicyVersion = [seat: number, turn: number, policy: string, digest: string];

/** By seat: the policy that played it, such as `flow:v2`, or null where the index does not say. */
export type PolicyLabels = (string | null)[];

/** How an episode came to be. The games' formats have no place for it, so our files and links carry a mark. */
export interface Provenance {
  /** A copy of a recording is still the game's. */
  madeBy: "game" | "signalbox";
  /** The edits that made it, oldest first, if it is a what-if and not a recording. */
  whatIf: string[] | null;
  /** A link left out its radio, notes and failed attempts, so there may have been any. */
  withoutTalk: boolean;
  /** By seat, in order of turn. A turn whose source is `fallback` was the game's fallback's all the same. */
  policies: PolicyStart[][];
  /** In order of turn. Read it with `digestAt`. */
  versions?: PolicyVersion[];
  /** From the index of the folder that the recording was in. A league's file names only accounts. */
  labels?: PolicyLabels;
}

/**
 * Everything read from a replay: set-up, decisions and what was recorded about them. Each game
 * extends it. It is plain data, so it crosses to a worker, and it never holds a join token.
 */
export interface Episode extends Provenance {
  game: string;
  seed: bigint;
  /** The network or city. Episodes on one map share a board. */
  map: string;
  /** Names the settings. Episodes of different variants are never pooled. */
  variant: string;
  seats: Seat[];
  turnTicks: number;
  /** The most ticks the episode can last. */
  plannedTicks: number;
  /** What the file says happened, right or wrong. Null where it does not say. */
  recordedTicks: number | null;
  recordedOutcome: Outcome | null;
  seal?: Seal;
}

/** Empty if the file names nobody, or only repeats the seat's alias. */
export const playerOf = ({ alias, name }: Pick<Seat, "alias" | "name">): string =>
  name === alias ? "" : name;

/** `flow`, for `flow:v2`. */
export const unversioned = (label: string): string => label.replace(/:v\d+$/, "");
