import { gameNamed } from "./games/index.ts";
import { InputError } from "./core/errors.ts";
import type { PlayOptions } from "./core/recorder.ts";
import { replayOf, type Replay } from "./core/replay.ts";
import { runToEnd } from "./core/work.ts";
import { parseEdit } from "./core/edit.ts";
import type { Effect, Fix } from "./core/experiments.ts";

/** Plays a game's scripted baselines. */
export async function playEpisode(game: string, options: PlayOptions): Promise<Replay> {
  const gameModule = gameNamed(game);
  const [rules, recorder] = await Promise.all([gameModule.rules(), gameModule.recorder()]);
  return replayOf(rules, recorder.play(options));
}

/**
 * The episode as it would have gone after edits such as `6:T21=route:D`, with fresh checks. The other
 * seats keep their decisions, unless `redecide` lets the scripted ones react.
 */
export async function whatIf(replay: Replay, edits: string[], { redecide = false } = {}): Promise<Replay> {
  const gameModule = gameNamed(replay.game);
  const [experiments, recorder] = await Promise.all([gameModule.experiments(), gameModule.recorder()]);
  const fork = experiments.fork(replay, { edits: edits.map(parseEdit), redecide });
  return replayOf(replay.rules, recorder.record(fork));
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
export async function writeReplay(replay: Replay): Promise<Uint8Array> {
  const recorder = await gameNamed(replay.game).recorder();
  const { episode, status } = replay;
  // A link's episode has a seal in place of checks, and the games' formats have no place for one.
  if (episode.seal && status === "diverged") {
    const message =
      "This link's episode failed its check, which a file made from it could not show. Ask for the replay file.";
    throw new InputError("bad-link", message);
  }
  return recorder.write(episode.seal && status === "verified" ? recorder.record(episode) : episode);
}
