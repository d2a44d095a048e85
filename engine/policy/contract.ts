/** What Signalbox and a user's own policy say to each other. */
import type { FailedAttempt } from "../core/protocol.ts";
import type { Prose } from "../text/prose.ts";
import type { Attempt, PolicyLog } from "./log.ts";

// eslint-disable-next-line @typescript-eslint/no-explicit-any -- Its type is for the policy's author to give.
type Loose = any;

export interface DecisionContext<Briefing = unknown, Map = unknown> {
  /** Null in a game that has none, like `map`. */
  briefing: Briefing;
  map: Map;
  /** 1, or 2 for the retry. */
  attempt: number;
  /** In a retry, why the first attempt failed. */
  failure: string | null;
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

/**
 * A baseline's name, a function or, in Node, a module's path or `exec:COMMAND`. `NAME=` may go before those two.
 * `+ID` after a baseline or a module adds a tactic, as `tactics` does to a function.
 */
export type PolicyChoice = string | AnyDecide | { name: string; decide: AnyDecide; tactics?: string[] };

export interface PolicyOptions {
  /** The seconds allowed for each attempt, in place of the league's. */
  timeout?: number;
  /** Hears of failed attempts, lost turns and rejected orders. By default they go to the console. */
  onTrouble?: (trouble: Trouble) => void;
  /** Hears of each decision that a policy is asked for. */
  onTurn?: (turn: number, seat: number) => void;
  /** Hears of all that came of each attempt. By default, what the policy printed goes to the console. */
  onAttempt?: (attempt: Attempt, alias: string) => void;
  /** The policy log of the episode that is taken over, which has the notes of the turn before. */
  log?: PolicyLog | null;
  /** Lifts the deadlines, and stops a module or a command in its debugger at this turn. */
  inspectTurn?: number;
  host?: PolicyHost;
}

/** One decision that is wanted. A command reads it as a line of JSON. */
export interface Request {
  game: string;
  /** Tells episodes apart and says nothing of them, since the seed would give the future away. */
  episode: string;
  /** A command may give it back as `reply_to`. */
  id: string;
  attempt: number;
  failure: string | null;
  briefing: object | null;
  map: object | null;
  view: object;
}

export type Printed = Pick<Attempt, "output" | "outputCut">;

export interface Answer extends Partial<Printed> {
  /** Its text. */
  reply: string | FailedAttempt;
  /** Without start-up, or any time for which we were suspended. */
  ms: number;
}

export interface Terms {
  seconds: number;
  /** Whether to stop in a debugger. */
  pause: boolean;
}

/** What a host must know to start a policy. */
export interface StartOptions extends Pick<PolicyOptions, "timeout"> {
  replyKeys: string[];
  inspecting: boolean;
}

/** A user's policy, in one seat for one episode. */
export interface UserPolicy {
  /** Of its files, if it has any. */
  digest?: string | null;
  /** A module's path, as it was typed. */
  module?: string;
  /** It is a function, here or in a module, so its requests have the map's tables in place of its data. */
  isFunction?: boolean;
  /** Rejects with an `InputError` only if the policy cannot start. */
  ask(request: Request, terms: Terms): Promise<Answer>;
  /** Gives what it printed as it ended. Rejects with an `InputError` if its replies prove to have been out of step. */
  release?(): Promise<Printed>;
}

/** Runs the policies that are named by a path or a command, which the engine alone cannot. */
export interface PolicyHost {
  /** What it may be recorded as, shortest first. */
  namesOf(source: string): string[];
  /** Null if `source` is neither a file nor a command. */
  start(source: string, seat: number, options: StartOptions): Promise<UserPolicy | null>;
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

export const LONGEST_REPLY = 2 ** 20;
