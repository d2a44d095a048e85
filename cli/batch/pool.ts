import { availableParallelism } from "node:os";
import { setImmediate } from "node:timers/promises";
import { minBy, range } from "es-toolkit";
import { pMapIterable } from "p-map";
import { unreadableRow, type EpisodeRow } from "../../engine/report/row.ts";
import { clearStatus, note } from "../io/print.ts";
import { Progress } from "../io/progress.ts";
import { sourcesIn, type Source } from "./files.ts";
import { runJob, TASKS, type Item, type Result, type Settings, type Task } from "./tasks.ts";
import { JOBS_IN_HAND, Thread } from "./thread.ts";

/** A thread has to start and warm up, which fewer quick jobs than this do not repay. */
const QUICK_JOBS_PER_THREAD = 16;
/** How far the threads may run ahead of a slow job or a slow reader. */
const MOST_RESULTS_WAITING = 512;

interface Batch<T extends Task, Kept> {
  task: T;
  items: Item<T>[];
  settings: Settings<T>;
  /** For progress: "Played". */
  verb: string;
  /** What the results so far show, for the end of the progress line. */
  soFar?: () => string;
  /** Whether a single job repays a thread. */
  slow?: boolean;
  /** Called as each job ends, in any order. What it gives is kept in place of the result. */
  keep: (result: Promise<Result<T>>, item: Item<T>) => Promise<Kept>;
}

/** Runs a task on every core, and yields one result an item, in the order given. */
export async function* runBatch<T extends Task, Kept>({
  task,
  items,
  settings,
  verb,
  slow,
  soFar,
  keep,
}: Batch<T, Kept>): AsyncGenerator<Kept> {
  const wanted = Math.min(
    availableParallelism(),
    Math.ceil(items.length / (slow ? 1 : QUICK_JOBS_PER_THREAD)),
  );
  const threads = wanted > 1 ? range(wanted).map(() => new Thread()) : [];
  const progress = new Progress();
  let done = 0;

  const run = async (item: Item<T>) => {
    const job = { task, item, settings };
    const thread = minBy(threads, ({ waiting }) => waiting.length);
    // Without threads, the pause lets a signal be heard.
    const result = thread ? (thread.run(job) as Promise<Result<T>>) : setImmediate(job).then(runJob);
    const kept = await keep(result, item);
    done++;
    progress.show(() => `${verb} ${done} of ${items.length}${soFar?.() ?? ""}`);
    return kept;
  };
  const concurrency = threads.length * (slow ? 1 : JOBS_IN_HAND) || 1;
  try {
    const backpressure = Math.max(concurrency, MOST_RESULTS_WAITING);
    yield* pMapIterable(items, run, { concurrency, backpressure }) as AsyncIterable<Kept>;
    await Promise.all(
      threads.map((thread) => thread.run({ task: "finish", item: undefined, settings: undefined })),
    );
  } finally {
    clearStatus();
    await Promise.all([TASKS.finish(), ...threads.map((thread) => thread.close())]);
  }
}

/** One row for each episode. Whatever goes wrong with one is its row. */
export const scanSources = <T extends "verify" | "report" | "compare">(task: T, items: Source[]) =>
  runBatch({
    task: task as "report",
    items,
    settings: undefined,
    verb: "Scanned",
    keep: (row, { name }) => row.catch((error) => unreadableRow(name, error)),
  }) as AsyncGenerator<Result<T>>;

export async function* scanAll<T extends "verify" | "report">(
  task: T,
  inputs: string[],
): AsyncGenerator<Result<T>> {
  yield* scanSources(task, await sourcesIn(inputs));
}

export async function toArray<T>(results: AsyncIterable<T>): Promise<T[]> {
  const all: T[] = [];
  for await (const result of results) all.push(result);
  return all;
}

/** Where rows are not printed, the first that could not be read is named, with its reason. */
export function noteUnreadable(rows: EpisodeRow[]): void {
  const [first, ...others] = rows.filter((row) => row.status === "unreadable");
  const more =
    others.length > 0
      ? ` \`signalbox verify\` lists the ${others.length === 1 ? "other" : `${others.length} others`}.`
      : "";
  if (first) note(`Left out ${first.file}: ${first.error}${more}`);
}
