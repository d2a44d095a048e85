import { once } from "es-toolkit";
import type { Episode } from "../../../engine/core/episode.ts";
import type { SearchOptions } from "../../../engine/core/experiments.ts";
import { siftEdits, type Fork } from "../../../engine/core/fork.ts";
import type { ReviewOptions } from "../../../engine/core/review.ts";
import { playFork } from "../../../engine/core/make.ts";
import { replayOf, type Replay } from "../../../engine/core/replay.ts";
import { scan } from "../../../engine/core/scan.ts";
import { lendThreads } from "../../../engine/core/spare-threads.ts";
import { runToEnd } from "../../../engine/core/work.ts";
import { gameNamed } from "../../../engine/games/index.ts";
import { loadPlay } from "../../../engine/actions/play.ts";
import { writeReplay } from "../../../engine/actions/write.ts";
import type { Entry } from "../batch/entry.ts";
import { sparesOn } from "./spare-workers.ts";

/** An episode and a number that stands for it, since its identity is lost on the way to a worker. */
export interface KeyedEpisode {
  key: number;
  episode: Episode;
}

let lastScanned: { key: number; replay: Replay } | undefined;

/** One recording is forked many times in a row, so its scan is kept. */
async function experimentsOn({ key, episode }: KeyedEpisode) {
  const gameModule = gameNamed(episode.game);
  const [rules, experiments] = await Promise.all([gameModule.rules(), gameModule.experiments()]);
  if (lastScanned?.key !== key) {
    lastScanned = { key, replay: replayOf(rules, episode) };
    lendThreads(lastScanned.replay, sparesOn({ key, episode }));
  }
  return { experiments, replay: lastScanned.replay };
}

/** What a spare worker does for another's experiments. */
export const SPARE_JOBS = {
  adopt: async (keyed: KeyedEpisode): Promise<void> => void (await experimentsOn(keyed)),

  async piece(key: number, piece: unknown): Promise<unknown> {
    if (lastScanned?.key !== key) throw new Error("This worker has gone on to another replay.");
    const { replay } = lastScanned;
    return runToEnd((await gameNamed(replay.game).experiments()).piece!(replay, piece));
  },
};

/** Work that takes a single step. */
function* atOnce<Result>(result: Result): Generator<null, Result> {
  yield null;
  return result;
}

const batchJobs = once(() => import("../batch/jobs.ts"));

/** All the long work of the page. Each job is a generator, so it can report and be stopped. */
export const JOBS = {
  /** Starts the worker and loads a game's code, ahead of the job that will need them. */
  async prepare(game: string) {
    await gameNamed(game).experiments();
    return atOnce(null);
  },

  async scan(episode: Episode) {
    return scan(await gameNamed(episode.game).rules(), episode);
  },

  /** Makes what it can of the edits, and says what was wrong with the rest. */
  async fork(episode: KeyedEpisode, typed: string[], redecide: boolean) {
    const { replay } = await experimentsOn(episode);
    const [game, play] = await loadPlay(replay.game);
    const { edits, problems } = siftEdits(play, replay, typed);
    return (function* () {
      const scanned = edits.length > 0 ? yield* playFork(game, play, replay, { edits, redecide }) : null;
      return { scanned, edits, problems };
    })();
  },

  async measure(episode: KeyedEpisode, fork: Fork) {
    const { experiments, replay } = await experimentsOn(episode);
    return experiments.measure(replay, fork);
  },

  /** With `changes` unbounded, the search is for best play. */
  async search(episode: KeyedEpisode, options: SearchOptions) {
    const { experiments, replay } = await experimentsOn(episode);
    return (
      (options.changes === Infinity && experiments.bestPlay?.(replay, options.seat)) ||
      experiments.search(replay, options)
    );
  },

  async review(episode: KeyedEpisode, options: ReviewOptions) {
    const { experiments, replay } = await experimentsOn(episode);
    return experiments.review(replay, options);
  },

  /** The episode as a file with no join tokens. */
  async write(episode: Episode) {
    return atOnce(await writeReplay({ episode }));
  },

  episodesIn: async (found: Entry[]) => atOnce(await (await batchJobs()).episodesIn(found)),
  summarise: async (entry: Entry) => atOnce(await (await batchJobs()).summariseEntry(entry)),
  lessons: async (entry: Entry, player: string) => atOnce(await (await batchJobs()).lessonsIn(entry, player)),
  parting: async (first: Entry, second: Entry) => atOnce(await (await batchJobs()).partingOf(first, second)),
};

export type JobName = keyof typeof JOBS;
