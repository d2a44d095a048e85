import { gameNamed } from "./games.ts";
import type { PlayOptions } from "./replay/recorder.ts";
import { replayOf, type Replay } from "./replay/replay.ts";
import { parseEdit } from "./whatif/edit.ts";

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

/** A replay in its game's own format, uncompressed and without join tokens. */
export async function writeReplay(replay: Replay): Promise<Uint8Array> {
  const recorder = await gameNamed(replay.game).recorder();
  return recorder.write(replay.episode);
}
