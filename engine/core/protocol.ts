import type { Edit } from "./edit.ts";
import type { GameTypes } from "./game.ts";
import type { Replay } from "./replay.ts";
import type { Recorder } from "./turn-loop.ts";
import type { Prose } from "../text/prose.ts";

export interface FailedAttempt {
  /** In the games' own words. */
  cause: "timeout" | "parse_error" | "transport_error";
  /** Goes into the replay, so it never quotes the policy, whose output may hold a secret. */
  detail: string;
  /** For its author, where there is more to say than `detail`: what it wrote or threw, and where. */
  message?: string;
  stack?: string;
}

export interface Reading<T extends GameTypes = GameTypes> {
  decision: T["decision"];
  /** What the game does not take as given. */
  rejections: Prose[];
  /** What the seat is shown again at its next turn, in a game that `keepsNotes`. */
  notes?: string;
}

/** What it took to get a decision. */
interface Exchange {
  /** In order, from the first attempt. */
  failures: FailedAttempt[];
  latencyMs: number;
}

/** The game's side of what passes between it and its seats, in an episode that is being played. */
export interface Conversation<T extends GameTypes = GameTypes> {
  /** What the seat is shown for the turn now due. */
  view(seat: number, turn: number, notes: string): object;
  /** The decision that is played, with all that the game records of how it came about. */
  conclude(seat: number, turn: number, decision: T["decision"], exchange: Exchange): T["decision"];
}

/** How a game asks a seat for a decision, and reads its reply. */
export interface Protocol<T extends GameTypes = GameTypes> {
  briefing(episode: T["episode"]): object | null;
  /** A help to policies, which tells nothing that the briefing does not: data for a command, and calls on tables for a function. */
  map?: {
    dataOf(episode: T["episode"]): object;
    tablesOf(episode: T["episode"]): object;
    from(tables: object): unknown;
  };
  /** The seconds that the league allows for each of a turn's attempts. */
  deadlines: number[];
  /** The keys of a reply that mean something. */
  replyKeys: string[];
  /** Whether a seat is shown notes of its own that replays do not hold. */
  keepsNotes: boolean;
  /** The episode with a policy entered as a seat's player, from a turn on. */
  enrol(episode: T["episode"], seat: number, name: string, turn: number): T["episode"];
  converse(recorder: Recorder<T>): Conversation<T>;
  /** `simulation` is at the turn's start. Null if the attempt fails, for the reason in `unreadable`. */
  read(simulation: T["simulation"], seat: number, turn: number, text: string): Reading<T> | null;
  unreadable: string;
  /** The reply that makes an episode's decision, whatever went before it. Null if it has none. */
  replyOf(replay: Replay<T>, seat: number, turn: number): object | null;
  /** The edits that turn an episode's decision into another. Talk is no part of them. */
  editsFor(episode: T["episode"], seat: number, turn: number, decision: T["decision"]): Edit[];
}
