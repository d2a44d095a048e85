import { loadPlay, playEpisode, whatIf, whatPoliciesLack } from "../actions/play.ts";
import { bestPlaySearch } from "../actions/search.ts";
import { writeReplay } from "../actions/write.ts";
import { partingOf } from "../analysis/compare.ts";
import type { Episode } from "../core/episode.ts";
import type { SearchOptions } from "../core/experiments.ts";
import { siftEdits, type Fork } from "../core/fork.ts";
import { playFork } from "../core/make.ts";
import { replayOf, type Replay } from "../core/replay.ts";
import type { ReviewOptions } from "../core/review.ts";
import { scan } from "../core/scan.ts";
import { runToEnd, type Work } from "../core/work.ts";
import { gameNamed } from "../games/index.ts";
import { byName, bytesOf, episodesOf, type BatchFile, type Read } from "../input/batch.ts";
import { withoutLitter } from "../input/folder.ts";
import { checkReplay, skimReplay } from "../input/read.ts";
import { openAddress, openReplay } from "../open.ts";
import type { PolicyHost, PolicyOptions } from "../policy/contract.ts";
import { inheritedAttempts } from "../policy/inheritance.ts";
import { outlinesOf, readPolicyLog, writePolicyLog, type Attempt, type Outline } from "../policy/log.ts";
import { lessonsFor, type EpisodeLessons } from "../report/tactics/player-review.ts";
import { lineOf, packRow } from "../report/rows/packed-row.ts";
import { playedOf } from "../report/rows/played.ts";
import { lightRowOf, rowOf, unreadableRow, verdictOf } from "../report/rows/row.ts";
import { lineUpOfTrial, runTrial, type Trial } from "../report/paired/trial.ts";

/** What differs between a browser's threads and Node's. */
export interface Platform {
  read: Read;
  /** Runs users' policies. With `reuse`, a process plays many episodes. */
  policyHost?: (reuse?: boolean) => PolicyHost;
  /** Tells what users' policies will be called, without running them. */
  namingHost?: PolicyHost;
  /** Ends whatever the jobs have left running. */
  finish?: () => Promise<void>;
  /** Hears of each replay that experiments are about to run on. */
  onAdopted?: (replay: Replay) => void;
}

/** An episode and a number that stands for it, since its identity is lost on the way to a thread. */
export interface KeyedEpisode {
  key: number;
  episode: Episode;
}

export interface WhatIfSettings {
  player: string;
  edits: string[];
  policies: string[];
  timeout?: number;
  reuse?: boolean;
  redecide: boolean;
  /** Whether the what-if's file is wanted. */
  save: boolean;
}

interface SetUp {
  game: string;
  seats?: string[];
  settings?: Record<string, string>;
  timeout?: number;
  reuse?: boolean;
}

/**
 * All that a thread can be asked to do, for the page and the command. A job takes and gives plain data. One that
 * gives a generator is run a slice at a time, so that it can report and be stopped.
 */
export function jobsOn(platform: Platform) {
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

  async function open(file: BatchFile, opener: typeof checkReplay = openReplay): Promise<Replay> {
    const { from } = file;
    if (typeof from === "object" && "link" in from) return (await openAddress(from.link)).replay;
    return opener(await bytesOf(file, platform.read));
  }

  /** A file that cannot be read is a row with its reason, and does not stop its batch. */
  const openOrRow = (file: BatchFile, opener?: typeof checkReplay) =>
    open(file, opener).catch((error) => unreadableRow(file.name, error));

  const summing =
    <Row>(
      describe: (name: string, replay: Replay, labels: BatchFile["labels"]) => Row,
      opener = checkReplay,
    ) =>
    (file: BatchFile) =>
      open(file, opener)
        .then((replay) => describe(file.name, replay, file.labels))
        .catch((error) => unreadableRow(file.name, error));

  /** Plays an episode of a batch with users' policies. What they had to say comes back beside it. */
  async function logging(reuse: boolean | undefined, play: (options: PolicyOptions) => Promise<Replay>) {
    const attempts: Attempt[] = [];
    const onAttempt = (attempt: Attempt) => attempts.push(attempt);
    const replay = await play({ host: platform.policyHost?.(reuse), onAttempt, onTrouble: () => {} });
    return { replay, attempts, outlines: outlinesOf(replay, attempts) };
  }

  const filesOf = async (replay: Replay, attempts: Attempt[]) => ({
    file: await writeReplay(replay),
    log: attempts.length > 0 ? writePolicyLog(replay, attempts) : undefined,
  });

  const logOf = async ({ log }: BatchFile, replay: Replay) =>
    log &&
    bytesOf(log, platform.read).then(
      (bytes) => readPolicyLog(bytes, replay),
      () => null,
    );

  return {
    // One replay.

    /** Starts the thread and loads a game's code, ahead of the job that will need them. */
    prepare: async (game: string) => void (await gameNamed(game).experiments()),

    scan: async (episode: Episode) => scan(await gameNamed(episode.game).rules(), episode),

    /** The episode as a file with no join tokens. */
    write: (episode: Episode) => writeReplay({ episode }),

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

    // A batch.

    /** The episodes among what was dropped, by name. An archive opens as a folder, unless it is inside one. */
    async episodesIn(dropped: BatchFile[]) {
      const { filesInArchive, holdsArchive } = await import("../input/archive.ts");
      const expanded = withoutLitter(dropped).map(async (file) => {
        const { name, from } = file;
        const opens = from instanceof Blob && !name.includes("/") && (await holdsArchive(from));
        return opens ? filesInArchive(name, from) : file;
      });
      return episodesOf((await Promise.all(expanded)).flat().sort(byName), platform.read);
    },

    verdict: summing(verdictOf),
    rowLine: (file: BatchFile) => summing(rowOf, skimReplay)(file).then(lineOf),
    lightRow: summing(lightRowOf),
    packedRow: (file: BatchFile) => summing(rowOf, skimReplay)(file).then(packRow),

    parting: async (first: BatchFile, second: BatchFile) =>
      partingOf(await open(first, checkReplay), await open(second, checkReplay)),

    async lessons(file: BatchFile, player: string): Promise<EpisodeLessons> {
      const replay = await openOrRow(file);
      if (!("episode" in replay)) return { row: replay, lessons: null };
      return lessonsFor(file.name, replay, player, file.labels);
    },

    async lineUp(file: BatchFile, { player, policies }: Pick<WhatIfSettings, "player" | "policies">) {
      const replay = await open(file, checkReplay).catch(() => null);
      return (
        replay && lineUpOfTrial(replay, { player, policies, labels: file.labels, host: platform.namingHost })
      );
    },

    async trial(
      source: BatchFile,
      { player, edits, policies, save, reuse, ...options }: WhatIfSettings,
    ): Promise<Trial & { file?: Uint8Array; log?: Uint8Array; outlines?: Outline[]; lacks?: string[] }> {
      const { name, labels } = source;
      const replay = await openOrRow(source);
      if (!("episode" in replay)) return { before: replay, after: null };
      const log = policies.length > 0 ? await logOf(source, replay) : null;
      let made = {};
      const trial = await runTrial(name, replay, { player, labels }, async (personalise) => {
        const {
          replay: changed,
          attempts,
          outlines,
        } = await logging(reuse, (asking) =>
          whatIf(replay, personalise(edits), {
            ...options,
            ...asking,
            policies: personalise(policies),
            labels,
            log,
          }),
        );
        const files = save && (await filesOf(changed, [...inheritedAttempts(changed, log), ...attempts]));
        made = { ...files, outlines, lacks: await whatPoliciesLack(changed, log) };
        return changed;
      });
      return { ...trial, ...made };
    },

    async play(name: string, seed: bigint, { game, reuse, ...options }: SetUp) {
      const { replay, attempts, outlines } = await logging(reuse, (asking) =>
        playEpisode(game, { ...options, ...asking, seed, analyses: false }),
      );
      return { ...(await filesOf(replay, attempts)), played: playedOf(name, replay), outlines };
    },
  };
}

type Jobs = ReturnType<typeof jobsOn>;
export type JobName = keyof Jobs;
export type JobArguments<Name extends JobName> = Parameters<Jobs[Name]>;

type Given<Name extends JobName> = Awaited<ReturnType<Jobs[Name]>>;
type ProgressOf<Work> = Work extends Generator<infer Progress, unknown> ? Progress : never;
type ResultOf<Work> = Work extends Generator<unknown, infer Result> ? Result : Work;
export type JobProgress<Name extends JobName> = ProgressOf<Given<Name>>;
export type JobResult<Name extends JobName> = ResultOf<Given<Name>>;
