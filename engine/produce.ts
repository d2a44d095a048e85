import { parseEdit } from "./core/edit.ts";
import type { Episode } from "./core/episode.ts";
import { checkWrittenSize, InputError } from "./core/errors.ts";
import type { Effect, Fix } from "./core/experiments.ts";
import { playAgain, playFork, playFromSeed, type PlayOptions } from "./core/make.ts";
import { replayFrom, type Replay } from "./core/replay.ts";
import { finish, runToEnd } from "./core/work.ts";
import { gameNamed } from "./games/index.ts";

export const loadPlay = (id: string) => Promise.all([gameNamed(id).rules(), gameNamed(id).play()]);

/** Plays a game's scripted baselines. */
export async function playEpisode(id: string, options: PlayOptions): Promise<Replay> {
  const [game, play] = await loadPlay(id);
  return replayFrom(game, await finish(playFromSeed(game, play, options)));
}

/**
 * The episode as it would have gone after edits such as `6:T21=route:D`, with fresh checks. The other
 * seats keep their decisions, unless `redecide` lets the scripted ones react.
 */
export async function whatIf(parent: Replay, edits: string[], { redecide = false } = {}): Promise<Replay> {
  const [game, play] = await loadPlay(parent.game);
  const scanned = await finish(playFork(game, play, parent, { edits: edits.map(parseEdit), redecide }));
  return replayFrom(game, scanned, { name: parent.name, parent });
}

/** What edits do to each seat's score over redraws of the game's noise, or null in a game without noise. */
export async function measureEffect(
  replay: Replay,
  edits: string[],
  { redecide = false } = {},
): Promise<Effect[] | null> {
  const experiments = await gameNamed(replay.game).experiments();
  return runToEnd(experiments.measure(replay, { edits: edits.map(parseEdit), redecide }));
}

/** The small changes that would have helped most, best first. `seat` is from 0 to 3. */
export async function findFixes(
  replay: Replay,
  { seat, changes = 1 }: { seat?: number; changes?: number } = {},
): Promise<Fix[]> {
  const experiments = await gameNamed(replay.game).experiments();
  return runToEnd(experiments.search(replay, { seat: seat ?? null, changes })).fixes;
}

/** A replay in its game's own format, uncompressed and without join tokens. */
export async function writeReplay({ episode }: { episode: Episode }): Promise<Uint8Array> {
  // A link's episode has a seal in place of checks, and the games' formats have no place for one.
  if (episode.seal?.status === "diverged") {
    const message =
      "This link's episode failed its check, which a file made from it could not show. Ask for the replay file.";
    throw new InputError("bad-link", message);
  }
  if (episode.seal?.status === "verified")
    ({ episode } = await finish(playAgain(...(await loadPlay(episode.game)), episode)));
  const bytes = (await gameNamed(episode.game).codec()).write(episode);
  checkWrittenSize(bytes.length);
  return bytes;
}
