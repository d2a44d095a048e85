import type { Edit } from "./edit.ts";
import type { DecisionSource } from "./episode.ts";
import type { Game, GameTypes } from "./game.ts";
import { Scanner, type Scanned } from "./scan.ts";
import type { Checker } from "./verification.ts";
import type { Work } from "./work.ts";

/** One seat's answer for one turn. Each game adds what was decided and said. */
export interface Decision {
  /** Null if the file does not say. */
  source: DecisionSource | null;
  /** The name of the policy that holds the seat, or null if none is known. */
  policy: string | null;
  /** The attempts that failed, as the game records them. */
  failures: unknown[];
}

/** Whatever plays a seat: its recorded decisions, a baseline, edits on top of either, or a user's own code. */
export type Policy<T extends GameTypes = GameTypes> = (
  simulation: T["simulation"],
  seat: number,
  turn: number,
) => T["decision"] | Promise<T["decision"]>;

/** Writes an episode down as it is played. Where a checker compares with the file, it writes the file. */
export interface Recorder<T extends GameTypes = GameTypes> extends Checker {
  /** Whole once `finish` has been called. */
  readonly episode: T["episode"];
  readonly simulation: T["simulation"];
  /** Hands the simulation the decisions of the turn now due, by seat. */
  decide(turn: number, decisions: T["decision"][]): void;
}

/** An edit that a game has made sense of. */
export type SeatEdit<T extends GameTypes = GameTypes> = {
  /** In its usual spelling. */
  edit: Edit;
  seat: number;
  /** Edits in force apply in this order, so the highest has the last word. */
  precedence: number;
} & (
  | {
      /** Null takes the seat back from an earlier handover. */ baseline: string | null;
      policy?: Policy<T>;
      isReply?: boolean;
    }
  | { apply: (decision: T["decision"]) => T["decision"] }
);

/** What it takes to play a game. */
export interface Play<T extends GameTypes = GameTypes> {
  /** By name. The first is the usual one, and the game's own fallback. */
  baselines: Map<string, Policy<T>>;
  /** An episode in which the named policies have yet to decide. Throws `InputError` for a bad setting. */
  setUp: (seed: bigint, settings: Record<string, string>, policies: string[]) => T["episode"];
  /** Answers as the episode did. Past its end, it leaves everything as it stands. */
  recorded: (episode: T["episode"]) => (seat: number, turn: number) => T["decision"];
  /** Throws `InputError` for a bad edit. */
  resolve: (episode: T["episode"], edit: Edit) => SeatEdit<T>;
  /** Starts afresh, with this episode's set-up, players and provenance. */
  recorder: (episode: T["episode"]) => Recorder<T>;
}

/** The one loop that asks who plays a turn. All seats answer before any answer applies. */
export function* playTurns<T extends GameTypes>(
  simulation: T["simulation"],
  policies: Policy<T>[],
  firstTurn: number,
  playTurn: (turn: number, decisions: T["decision"][]) => void,
): Work<void> {
  for (let turn = firstTurn; !simulation.ended; turn++) {
    let answers = policies.map((policy, seat) => policy(simulation, seat, turn));
    if (answers.some((answer) => answer instanceof Promise))
      yield Promise.all(answers.map(async (answer) => answer)).then((settled) => (answers = settled));
    playTurn(turn, answers as T["decision"][]);
    yield;
  }
}

/** Plays, records and analyses a whole episode, in one simulation. */
export function* recordEpisode<T extends GameTypes>(
  game: Game<T>,
  recorder: Recorder<T>,
  policies: Policy<T>[],
  analyses = true,
): Work<Scanned<T>> {
  const { episode, simulation } = recorder;
  const scanner = new Scanner(game, episode, simulation, recorder, { analyses });
  yield* playTurns(simulation, policies, game.firstTurn, (turn, decisions) => {
    recorder.decide(turn, decisions);
    scanner.playUntil(simulation.tick + episode.turnTicks);
  });
  return { episode, result: scanner.finish(), progress: scanner.progress() };
}

/**
 * Decisions bring their failed attempts seat by seat. This puts those of a recording back as it listed them,
 * and new ones in rounds, as the games do: every first attempt before any second.
 */
export function inOriginalOrder<Event extends { turn: number }>(
  events: Event[],
  original: Event[],
  roundOf: (event: Event) => number,
): Event[] {
  const places = new Map(original.map((event, place) => [event, place]));
  const placeOf = (event: Event) => places.get(event) ?? original.length + roundOf(event);
  return events.toSorted((a, b) => a.turn - b.turn || placeOf(a) - placeOf(b));
}
