import type { Episode } from "../../engine/core/episode.ts";
import { InputError } from "../../engine/core/errors.ts";
import { replayOf, type Replay } from "../../engine/core/replay.ts";
import { runToEnd } from "../../engine/core/work.ts";
import { gameNamed } from "../../engine/games/index.ts";
import { skimReplay } from "../../engine/input/read.ts";
import { openReplay } from "../../engine/open.ts";
import type { PolicyOptions } from "../../engine/policy/contract.ts";
import { playEpisode, whatIf } from "../../engine/actions/play.ts";
import { writeReplay } from "../../engine/actions/write.ts";
import { lessonsFor, type EpisodeLessons } from "../../engine/report/habits.ts";
import { lightRowOf, rowOf, unreadableRow, verdictOf, type UnreadableRow } from "../../engine/report/row.ts";
import { runTrial, type Trial } from "../../engine/report/trial.ts";
import { inflatedAtOnce } from "../io/inflate.ts";
import { openInput, type Opener } from "../io/input.ts";
import { PolicyProcesses } from "../policy/processes.ts";
import { reportTrouble } from "../policy/trouble.ts";
import type { Source } from "./files.ts";

export async function openSource({ from }: Source, open: Opener = openReplay): Promise<Replay> {
  if (typeof from === "string") return (await openInput(from, open)).replay;
  if ("problem" in from) throw new InputError("malformed", from.problem);
  return open(inflatedAtOnce(from));
}

/** An input that cannot be read is a row with its reason, and does not stop its batch. */
async function withReplay<T>(
  source: Source,
  work: (replay: Replay) => T | Promise<T>,
  unread: (row: UnreadableRow) => T,
  open?: Opener,
): Promise<T> {
  const replay = await openSource(source, open).catch((error) => unreadableRow(source.name, error));
  return "episode" in replay ? work(replay) : unread(replay);
}

const scanning =
  <T>(describe: (source: Source, replay: Replay) => T) =>
  (source: Source) =>
    withReplay<T | UnreadableRow>(
      source,
      (replay) => describe(source, replay),
      (row) => row,
      skimReplay,
    );

export interface WhatIfSettings {
  player: string;
  edits: string[];
  policies: string[];
  timeout: number;
  redecide: boolean;
  /** Whether the what-if's file is wanted. */
  save: boolean;
}

interface SetUp {
  game: string;
  seats?: string[];
  settings?: Record<string, string>;
  timeout: number;
}

/** Each thread keeps its own processes for users' policies, from one episode to the next. */
const host = new PolicyProcesses();
const asking = (file?: string): PolicyOptions => ({
  host,
  onTrouble: (trouble) => reportTrouble({ ...trouble, file }),
});

let adopted: Replay;

/** All that a thread can be asked to do. Each takes one item of a batch, and the settings that all items share. */
export const TASKS = {
  verify: scanning(({ name }, replay) => verdictOf(name, replay)),
  report: scanning(({ name, labels }, replay) => rowOf(name, replay, labels)),
  compare: scanning(({ name, labels }, replay) => lightRowOf(name, replay, labels)),

  review: (source: Source, player: string) =>
    withReplay<EpisodeLessons>(
      source,
      (replay) => lessonsFor(source.name, replay, player, source.labels),
      (row) => ({ row, lessons: null }),
    ),

  whatIf: (source: Source, { player, edits, policies, save, ...options }: WhatIfSettings) =>
    withReplay<Trial & { file?: Uint8Array }>(
      source,
      async (replay) => {
        let file: Uint8Array | undefined;
        const trial = await runTrial(
          source.name,
          replay,
          { player, labels: source.labels },
          async (personalise) => {
            const changed = await whatIf(replay, personalise(edits), {
              ...options,
              policies: personalise(policies),
              labels: source.labels,
              ...asking(source.name),
            });
            if (save) file = await writeReplay(changed);
            return changed;
          },
        );
        return { ...trial, file };
      },
      (before) => ({ before, after: null }),
    ),

  play: async (seed: bigint, { game, ...options }: SetUp) =>
    writeReplay(await playEpisode(game, { ...options, seed, ...asking() })),

  /** Takes on the episode that the pieces to come belong to. */
  adopt: async (episode: Episode) => {
    adopted = replayOf(await gameNamed(episode.game).rules(), episode);
  },
  piece: async (piece: unknown) =>
    runToEnd((await gameNamed(adopted.game).experiments()).piece!(adopted, piece)),

  /** A thread's last job. */
  finish: () => host.close(),
};

export type Task = keyof typeof TASKS;
export type Item<T extends Task> = Parameters<(typeof TASKS)[T]>[0];
export type Settings<T extends Task> = Parameters<(typeof TASKS)[T]>[1];
export type Result<T extends Task> = Awaited<ReturnType<(typeof TASKS)[T]>>;

export interface Job<T extends Task = Task> {
  task: T;
  item: Item<T>;
  settings: Settings<T>;
}

export const runJob = <T extends Task>({ task, item, settings }: Job<T>): Promise<Result<T>> =>
  (TASKS[task] as (item: unknown, settings: unknown) => Promise<Result<T>>)(item, settings);
