/** The three ways to make an episode. Each chooses who plays, and leaves the rest to the turn loop. */
import { SEATS } from "./episode.ts";
import { forkPolicies, resolveEdits, type Fork, type Takeover } from "./fork.ts";
import type { Game, GameTypes } from "./game.ts";
import type { Replay } from "./replay.ts";
import type { Scanned } from "./scan.ts";
import { recordEpisode, type Play } from "./turn-loop.ts";
import type { Work } from "./work.ts";

export interface SeedOptions {
  seed: bigint;
  /** Four baseline names. Left out, the game's usual baseline plays every seat. */
  seats?: string[];
  /** Config keys and their values, as typed. */
  settings?: Record<string, string>;
  /** False leaves the findings until they are asked for, which then takes another play. */
  analyses?: boolean;
}

export const enrolled = <T extends GameTypes>(episode: T["episode"], takeovers: Takeover<T>[]) =>
  takeovers.toSorted((a, b) => a.turn - b.turn).reduce((so, takeover) => takeover.enrol(so), episode);

/** `takeovers` play their seats in place of the baselines. */
export function playFromSeed<T extends GameTypes>(
  game: Game<T>,
  play: Play<T>,
  { seed, seats, settings = {}, analyses }: SeedOptions,
  takeovers: Takeover<T>[] = [],
): Work<Scanned<T>> {
  const [usual] = play.baselines.keys();
  const names = seats ?? SEATS.map(() => usual);
  const recorder = play.recorder({
    ...enrolled(play.setUp(seed, settings, names), takeovers),
    madeBy: "signalbox",
  });
  const policies = names.map((name) => play.baselines.get(name)!);
  for (const takeover of takeovers) policies[takeover.seat] = takeover.policyIn(recorder);
  return recordEpisode(game, recorder, policies, analyses);
}

/** Throws `InputError` for a bad edit. */
export function playFork<T extends GameTypes>(
  game: Game<T>,
  play: Play<T>,
  replay: Replay<T>,
  { edits, redecide }: Fork,
  takeovers: Takeover<T>[] = [],
): Work<Scanned<T>> {
  const { episode, origin } = replay;
  const { resolved, firstTurn, texts } = resolveEdits(play, replay, edits, takeovers);
  const whatIf = [...origin.edits, ...texts];
  const recorder = play.recorder({ ...enrolled(episode, takeovers), madeBy: "signalbox", whatIf });
  const seated = resolved.map((edit, index) =>
    index < edits.length ? edit : { ...edit, policy: takeovers[index - edits.length].policyIn(recorder) },
  );
  return recordEpisode(game, recorder, forkPolicies(play, episode, { edits: seated, firstTurn, redecide }));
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
