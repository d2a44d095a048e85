import { availableParallelism } from "node:os";
import type { BatchFile } from "../../engine/input/batch.ts";
import type { JobResult } from "../../engine/jobs/jobs.ts";
import { mapOnThreads, type Pool } from "../../engine/jobs/pool.ts";
import { onThisThread } from "../../engine/jobs/runner.ts";
import { Thread } from "../../engine/jobs/thread.ts";
import { unreadableRow, type CheckedRow } from "../../engine/report/rows/row.ts";
import { clearStatus, note } from "../io/print.ts";
import { Progress } from "../io/progress.ts";
import { NODE } from "../threads/platform.ts";
import { JOBS_IN_HAND, workerThreads } from "../threads/start.ts";

/** A thread has to start and warm up, which fewer quick jobs than this do not repay. */
const QUICK_JOBS_PER_THREAD = 16;

interface Batch<Item, Result> {
  items: Item[];
  /** For progress: "Played". */
  verb: string;
  /** What the results so far show, for the end of the progress line. */
  soFar?: () => string;
  /** Whether a single job repays a thread. */
  slow?: boolean;
  /** From `withPool`. Left out, the batch has threads of its own. */
  pool?: Pool;
  /** Runs an item's job, and does with its result whatever should not wait for the items before it. */
  work: (thread: Thread, item: Item) => Promise<Result>;
}

function poolFor(jobs: number, slow?: boolean): Pool {
  const count = Math.min(availableParallelism(), Math.ceil(jobs / (slow ? 1 : QUICK_JOBS_PER_THREAD)));
  return count > 1
    ? { threads: workerThreads(count), inHand: slow ? 1 : JOBS_IN_HAND }
    : { threads: [new Thread(() => onThisThread(NODE))], inHand: 1 };
}

/** Keeps the threads of a batch for the jobs that follow it, which then run on warm code. */
export async function withPool(jobs: number, use: (pool: Pool) => Promise<void>): Promise<void> {
  const pool = { ...poolFor(jobs), staysOpen: true };
  try {
    await use(pool);
  } finally {
    await Promise.all(pool.threads.map((thread) => thread.close()));
  }
}

/** Works on every core, shows how far it is, and yields one result an item, in the order given. */
export async function* runBatch<Item, Result>(batch: Batch<Item, Result>): AsyncGenerator<Result> {
  const { items, verb, slow, soFar, work, pool = poolFor(items.length, slow) } = batch;
  const progress = new Progress();
  let done = 0;
  try {
    yield* mapOnThreads(pool, items, async (thread, item) => {
      const result = await work(thread, item);
      done++;
      progress.show(() => `${verb} ${done} of ${items.length}${soFar?.() ?? ""}`);
      return result;
    });
  } finally {
    clearStatus();
  }
}

/** One row for each file. Whatever goes wrong with one is its row. */
export const scanFiles = <Name extends "verdict" | "lightRow">(job: Name, items: BatchFile[], pool?: Pool) =>
  runBatch({
    items,
    pool,
    verb: "Scanned",
    work: (thread, file) =>
      thread.run(job as "verdict", [file]).catch((error) => unreadableRow(file.name, error)),
  }) as AsyncGenerator<JobResult<Name>>;

export async function toArray<T>(results: AsyncIterable<T>): Promise<T[]> {
  const all: T[] = [];
  for await (const result of results) all.push(result);
  return all;
}

/** Where rows are not printed, the first that could not be read is named, with its reason. */
export function noteUnreadable(rows: CheckedRow[]): void {
  const [first, ...others] = rows.filter((row) => row.status === "unreadable");
  const more =
    others.length > 0
      ? ` \`signalbox verify\` lists the ${others.length === 1 ? "other" : `${others.length} others`}.`
      : "";
  if (first) note(`Left out ${first.file}: ${first.error}${more}`);
}
