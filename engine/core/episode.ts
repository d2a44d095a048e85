export const SEAT_COUNT = 4;
export const SEATS = [0, 1, 2, 3] as const;

export interface Seat {
  /** The game's name for the seat: Alpha, Carbon. */
  alias: string;
  /** The player's name. Untrusted text. */
  name: string;
  kind: "llm" | "scripted";
}

export type DecisionSource = "llm" | "scripted" | "fallback";

/** How an episode came out. */
export interface Outcome {
  scores: number[];
  wins: boolean[];
  /** The game's own end rule, such as `tickCap` or `full_time`. */
  endRule: string;
  /** Why it ended, as a sentence. */
  ending: string;
}

/** What a link knows in place of the file's own checks. */
export interface Seal {
  /** The last tick that the sender could vouch for, and the hash there. */
  tick: number;
  hash: string;
  /** A link is never more trustworthy than the file it was made from. */
  status: "verified" | "unchecked" | "diverged";
  firstMismatchTick: number | null;
  /** No check of a diverged file passed, so even tick 0, where it is sealed, is in doubt. */
  unproven: boolean;
}

/**
 * Everything read from a replay: set-up, decisions and what was recorded about them. Each game
 * extends it. It is plain data, so it crosses to a worker, and it never holds a join token.
 */
export interface Episode {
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
  /** The edits that made this episode, as typed, if it is a what-if and not a recording. */
  whatIf: string[] | null;
  seal?: Seal;
}
