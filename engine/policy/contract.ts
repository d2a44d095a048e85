/** What Signalbox and a user's own policy say to each other. */
import type { FailedAttempt } from "../core/protocol.ts";
import type { Prose } from "../text/prose.ts";

// eslint-disable-next-line @typescript-eslint/no-explicit-any -- Its type is for the policy's author to give.
type Loose = any;

export interface DecisionContext<Briefing = unknown, Map = unknown> {
  /** Null in a game that has none, like `map`. */
  briefing: Briefing;
  map: Map;
  /** 1, or 2 for the retry. */
  attempt: number;
  /** Lasts for one seat and episode. */
  memory: Record<string, Loose>;
}

/** A policy as a function. It gives the reply as an object, or the raw text of a model's reply. */
export type Decide<View, Reply, Context> = (
  view: View,
  context: Context,
) => Reply | string | PromiseLike<Reply | string>;

/** A policy for whichever game is being played. */
export type AnyDecide = Decide<Loose, unknown, DecisionContext<Loose, Loose>>;

/** A baseline's name, a function or, in Node, a module's path or `exec:COMMAND`. `NAME=` may go before those two. */
export type PolicyChoice = string | AnyDecide | { name: string; decide: AnyDecide };

export interface PolicyOptions {
  /** The seconds allowed for one attempt. */
  timeout?: number;
  /** Hears of failed attempts, lost turns and rejected orders. By default they go to the console. */
  onTrouble?: (trouble: Trouble) => void;
  /** Hears of each decision that a policy is asked for. */
  onTurn?: (turn: number, seat: number) => void;
  host?: PolicyHost;
}

/** One decision that is wanted. A command reads it as a line of JSON. */
export interface Request {
  game: string;
  /** Tells episodes apart and says nothing of them, since the seed would give the future away. */
  episode: string;
  attempt: number;
  briefing: object | null;
  view: object;
}

/** A user's policy, in one seat for one episode. */
export interface UserPolicy {
  /** Of its files, if it has any. */
  digest?: string | null;
  /** Gives the reply's text. Rejects with an `InputError` only if the policy cannot start. */
  ask(request: Request): Promise<string | FailedAttempt>;
  release?(): void;
}

/** Runs the policies that are named by a path or a command, which the engine alone cannot. */
export interface PolicyHost {
  /** What it may be recorded as, shortest first. */
  namesOf(source: string): string[];
  /** Null if `source` is neither a file nor a command. */
  start(source: string, seat: number, timeoutSeconds: number): Promise<UserPolicy | null>;
}

/** Something that a policy's author should hear of. */
export interface Trouble {
  kind: "failed-attempt" | "fallback" | "rejected";
  seed: bigint;
  seat: number;
  turn: number;
  /** The seat's alias, and its policy's name. */
  alias: string;
  policy: string;
  text: Prose;
}

export const DEFAULT_TIMEOUT_SECONDS = 20;
export const LONGEST_REPLY = 2 ** 20;

export const threw: FailedAttempt = { cause: "transport_error", detail: "the policy threw an error" };

export const timedOut = (seconds: number): FailedAttempt => ({
  cause: "timeout",
  detail: `the policy gave no reply in ${seconds} s`,
});

export const empty: FailedAttempt = { cause: "parse_error", detail: "the reply is empty" };

export const tooLong: FailedAttempt = { cause: "parse_error", detail: "the reply is longer than 1 MiB" };
