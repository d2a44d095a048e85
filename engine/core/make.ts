/** The three ways to make an episode. Each chooses who plays, and leaves the rest to the turn loop. */
import { SEAT_COUNT, SEATS } from "./episode.ts";
import { badSetting } from "./errors.ts";
import { forkPolicies, resolveEdits, type Fork } from "./fork.ts";
import type { Game, GameTypes } from "./game.ts";
import type { Replay } from "./replay.ts";
import type { Scanned } from "./scan.ts";
import { recordEpisode, type Play } from "./turn-loop.ts";
import type { Work } from "./work.ts";

export interface PlayOptions {
  seed: bigint;
  /** Four baseline names. Left out, the game's usual baseline plays every seat. */
  seats?: string[];
  /** Config keys and their values, as typed. */
  settings?: Record<string, string>;
}

export function playFromSeed<T extends GameTypes>(
  game: Game<T>,
  play: Play<T>,
  { seed, seats, settings = {} }: PlayOptions,
): Work<Scanned<T>> {
  const names = chooseBaselines([...play.baselines.keys()], seats);
  const policies = names.map((name) => play.baselines.get(name)!);
  return recordEpisode(
    game,
    play.recorder({ ...play.setUp(seed, settings, names), madeBy: "signalbox" }),
    policies,
  );
}

/** A baseline for each seat, from names typed in any case. */
function chooseBaselines(known: string[], seats = SEATS.map(() => known[0])): string[] {
  const choice = known.join(" or ");
  if (seats.length !== SEAT_COUNT)
    throw badSetting(`There are four seats, not ${seats.length}. Name ${choice} for each.`);
  return seats.map((typed) => {
    if (known.includes(typed.toLowerCase())) return typed.toLowerCase();
    throw badSetting(`This game has no baseline ${JSON.stringify(typed.slice(0, 40))}. Use ${choice}.`);
  });
}

/** Throws `InputError` for a bad edit. */
export function playFork<T extends GameTypes>(
  game: Game<T>,
  play: Play<T>,
  replay: Replay<T>,
  { edits, redecide }: Fork,
): Work<Scanned<T>> {
  const { episode, origin } = replay;
  const { resolved, firstTurn, texts } = resolveEdits(play, replay, edits);
  const recorder = play.recorder({ ...episode, madeBy: "signalbox", whatIf: [...origin.edits, ...texts] });
  return recordEpisode(game, recorder, forkPolicies(play, episode, { edits: resolved, firstTurn, redecide }));
}

/** The same decisions, with checks, views and results made afresh. */
export function playAgain<T extends GameTypes>(
  game: Game<T>,
  play: Play<T>,
  episode: T["episode"],
): Work<Scanned<T>> {
  const policies = forkPolicies(play, episode, { edits: [], firstTurn: Infinity, redecide: false });
  return recordEpisode(game, play.recorder(episode), policies);
}
