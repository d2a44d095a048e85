import { gameNamed } from "../../../engine/games/index.ts";
import type { Episode } from "../../../engine/core/episode.ts";
import { replayOf, type Replay } from "../../../engine/core/replay.ts";
import { runToEnd } from "../../../engine/core/work.ts";
import { scan, type ScanProgress } from "../../../engine/core/scan.ts";
import type { Fork, SearchOptions } from "../../../engine/core/experiments.ts";

/** An episode and a number that stands for it, since its identity is lost on the way to a worker. */
export interface Parent {
  key: number;
  episode: Episode;
}

let lastParent: { key: number; replay: Replay } | undefined;

/** One recording is forked many times in a row, so its scan is kept. */
async function experimentsOn({ key, episode }: Parent) {
  const gameModule = gameNamed(episode.game);
  const [rules, experiments] = await Promise.all([gameModule.rules(), gameModule.experiments()]);
  if (lastParent?.key !== key) lastParent = { key, replay: replayOf(rules, episode) };
  return { experiments, replay: lastParent.replay };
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
    const { experiments, replay } = await experimentsOn(parent);
    const episode = experiments.fork(replay, fork);
    const progress: ScanProgress[] = [];
    const result = runToEnd(scan(replay.rules, episode), (step) => progress.push(step));
    return atOnce({ episode, progress, result });
  },

  async measure(parent: Parent, fork: Fork) {
    const { experiments, replay } = await experimentsOn(parent);
    return experiments.measure(replay, fork);
  },

  async search(parent: Parent, options: SearchOptions) {
    const { experiments, replay } = await experimentsOn(parent);
    return experiments.search(replay, options);
  },

  async insights(parent: Parent) {
    const { experiments, replay } = await experimentsOn(parent);
    return experiments.insights(replay);
  },

  /** The episode as a file with no join tokens. */
  async write(episode: Episode) {
    return atOnce((await gameNamed(episode.game).recorder()).write(episode));
  },

  async summarise(name: string, from: File | string) {
    const { summariseEntry } = await import("../../screens/batch/entry.ts");
    return atOnce(await summariseEntry({ name, from }));
  },
};

export type JobName = keyof typeof JOBS;
