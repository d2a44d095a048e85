import { gameNamed } from "./games.ts";
import { InputError } from "./replay/errors.ts";
import type { PlayOptions } from "./replay/recorder.ts";
import { replayOf, type Replay } from "./replay/replay.ts";
import { runToEnd } from "./replay/run-to-end.ts";
import { parseEdit } from "./whatif/edit.ts";
import type { Effect, Fix } from "./whatif/hindsight.ts";

/** Plays a game's scripted baselines. */
export async function playEpisode(game: string, options: PlayOptions): Promise<Replay> {
  const listing = gameNamed(game);
  const [rules, recorder] = await Promise.all([listing.rules(), listing.recorder()]);
  return replayOf(rules, recorder.play(options));
}

/**
 * The episode as it would have gone after edits such as `6:T21=route:D`, with fresh checks. The other
 * seats keep their decisions, unless `redecide` lets the scripted ones react.
 */
export async function whatIf(replay: Replay, edits: string[], { redecide = false } = {}): Promise<Replay> {
  const listing = gameNamed(replay.game);
  const [hindsight, recorder] = await Promise.all([listing.hindsight(), listing.recorder()]);
  const fork = hindsight.fork(replay, { edits: edits.map(parseEdit), redecide });
  return replayOf(replay.rules, recorder.record(fork));
}

/** What edits do to each seat's score over redraws of the game's noise, or null in a game without noise. */
export async function measureEffect(
  replay: Replay,
  edits: string[],
  { redecide = false } = {},
): Promise<Effect[] | null> {
  const hindsight = await gameNamed(replay.game).hindsight();
  return runToEnd(hindsight.measure(replay, { edits: edits.map(parseEdit), redecide }));
}

/** The small changes that would have helped most, best first. `seat` is from 0 to 3. */
export async function findFixes(
  replay: Replay,
  { seat, changes = 1 }: { seat?: number; changes?: number } = {},
): Promise<Fix[]> {
  const hindsight = await gameNamed(replay.game).hindsight();
  return runToEnd(hindsight.search(replay, { seat: seat ?? null, changes })).fixes;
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
