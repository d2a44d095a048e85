import { gameNamed } from "../../engine/games.ts";
import type { Episode } from "../../engine/replay/episode.ts";
import { replayOf, type Replay } from "../../engine/replay/replay.ts";
import { runToEnd } from "../../engine/replay/run-to-end.ts";
import { scan, type ScanProgress } from "../../engine/replay/scan.ts";
import type { Fork, SearchOptions } from "../../engine/whatif/hindsight.ts";

/** An episode and a number that stands for it, since its identity is lost on the way to a worker. */
export interface Parent {
  key: number;
  episode: Episode;
}

let lastParent: { key: number; replay: Replay } | undefined;

/** One recording is forked many times in a row, so its scan is kept. */
async function hindsightOn({ key, episode }: Parent) {
  const listing = gameNamed(episode.game);
  const [rules, hindsight] = await Promise.all([listing.rules(), listing.hindsight()]);
  if (lastParent?.key !== key) lastParent = { key, replay: replayOf(rules, episode) };
  return { hindsight, replay: lastParent.replay };
}

/** Work that takes a single step. */
function* atOnce<Result>(result: Result): Generator<null, Result> {
  yield null;
  return result;
}

/** All the long work of the page. Each job is a generator, so it can report and be stopped. */
export const JOBS = {
  async scan(episode: Episode) {
    return scan(await gameNamed(episode.game).rules(), episode);
  },

  async fork(parent: Parent, fork: Fork) {
    const { hindsight, replay } = await hindsightOn(parent);
    const episode = hindsight.fork(replay, fork);
    const progress: ScanProgress[] = [];
    const result = runToEnd(scan(replay.rules, episode), (step) => progress.push(step));
    return atOnce({ episode, progress, result });
  },

  async measure(parent: Parent, fork: Fork) {
    const { hindsight, replay } = await hindsightOn(parent);
    return hindsight.measure(replay, fork);
  },

  async search(parent: Parent, options: SearchOptions) {
    const { hindsight, replay } = await hindsightOn(parent);
    return hindsight.search(replay, options);
  },

  async insights(parent: Parent) {
    const { hindsight, replay } = await hindsightOn(parent);
    return hindsight.insights(replay);
  },

  /** The episode as a file with no join tokens. */
  async write(episode: Episode) {
    return atOnce((await gameNamed(episode.game).recorder()).write(episode));
  },

  async summarise(name: string, from: File | string) {
    const { summariseEntry } = await import("../batch/entry.ts");
    return atOnce(await summariseEntry({ name, from }));
  },
};

export type JobName = keyof typeof JOBS;
