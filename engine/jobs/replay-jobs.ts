import { loadPlay } from "../actions/play.ts";
import { bestPlaySearch } from "../actions/search.ts";
import type { Episode } from "../core/episode.ts";
import type { SearchOptions } from "../core/experiments.ts";
import { siftEdits, type Fork } from "../core/fork.ts";
import { playFork } from "../core/make.ts";
import { replayOf, type Replay } from "../core/replay.ts";
import type { ReviewOptions } from "../core/review.ts";
import { scan } from "../core/scan.ts";
import { runToEnd, type Work } from "../core/work.ts";
import { gameNamed } from "../games/index.ts";
import type { Platform } from "./platform.ts";

/** An episode and a number that stands for it, since its identity is lost on the way to a thread. */
export interface KeyedEpisode {
  key: number;
  episode: Episode;
}

/** The jobs about one replay: its scan, its what-ifs and its experiments. */
export function replayJobs(platform: Platform) {
  let adopted: { key: number; replay: Replay } | undefined;
  let helping: { key: number; work: (piece: unknown) => Work<unknown> } | undefined;

  /** One recording is forked many times in a row, so its scan is kept. */
  async function experimentsOn({ key, episode }: KeyedEpisode) {
    const gameModule = gameNamed(episode.game);
    const [rules, experiments] = await Promise.all([gameModule.rules(), gameModule.experiments()]);
    if (adopted?.key !== key) {
      adopted = { key, replay: replayOf(rules, episode) };
      platform.onAdopted?.(adopted.replay);
    }
    return { experiments, replay: adopted.replay };
  }

  return {
    /** Starts the thread and loads a game's code, ahead of the job that will need them. */
    prepare: async (game: string) => void (await gameNamed(game).experiments()),

    scan: async (episode: Episode) => scan(await gameNamed(episode.game).rules(), episode),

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
      return experiments.kind === "rivals" ? experiments.measure(replay, fork) : null;
    },

    async search(
      episode: KeyedEpisode,
      options: Omit<SearchOptions, "changes"> & { changes: number | "best" },
    ) {
      const { experiments, replay } = await experimentsOn(episode);
      const { seat, changes } = options;
      if (changes === "best") return bestPlaySearch(replay, seat);
      return experiments.search(replay, { ...options, changes });
    },

    async review(episode: KeyedEpisode, options: ReviewOptions) {
      const { experiments, replay } = await experimentsOn(episode);
      return experiments.review(replay, options);
    },

    // A spare thread's part in another's experiment.

    async adopt({ key, episode }: KeyedEpisode) {
      helping = { key, work: (await gameNamed(episode.game).experiments()).pieces(episode) };
    },

    piece: (key: number, piece: unknown) =>
      helping?.key === key
        ? Promise.resolve(helping.work(piece)).then(runToEnd)
        : Promise.reject(new Error("This thread has gone on to another replay.")),
  };
}
