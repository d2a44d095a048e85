import { once } from "node:events";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import { Worker } from "node:worker_threads";
import { pMapIterable } from "p-map";
import { unreadableRow } from "../../engine/report/row.ts";
import { labelOf, STANDARD_STREAM } from "../io/input.ts";
import { clearStatus } from "../io/print.ts";
import { Progress } from "../io/progress.ts";
import { expandFolders } from "./files.ts";
import { runJob, type Job, type Result, type Task } from "./job.ts";

/** A thread has to start and warm up, which fewer files than this do not repay. */
const FILES_PER_THREAD = 16;
/** How far the threads may run ahead of a slow file or a slow reader. */
const MOST_RESULTS_WAITING = 512;
/** Left alone, V8 goes on growing this for thousands of files, and gains no speed by it. */
const THREAD_LIMITS = { maxYoungGenerationSizeMb: 24 };

/** Scans files and folders on every core, and yields one result a file, in the order given. */
export async function* scanAll<T extends Task>(task: T, inputs: string[]): AsyncGenerator<Result<T>> {
  const files = expandFolders(inputs);
  const concurrency = Math.min(availableParallelism(), Math.ceil(files.length / FILES_PER_THREAD));
  const idle: Worker[] = [];
  const run = (input: string) =>
    concurrency === 1 || input === STANDARD_STREAM
      ? runJob({ task, input })
      : runInThread({ task, input }, idle);

  const progress = new Progress();
  let done = 0;
  try {
    for await (const result of pMapIterable(files, run, {
      concurrency,
      backpressure: MOST_RESULTS_WAITING,
    })) {
      yield result;
      progress.show(`Scanned ${++done} of ${files.length} files`);
    }
  } finally {
    clearStatus();
    await Promise.all(idle.map((worker) => worker.terminate()));
  }
}

async function runInThread<T extends Task>(job: Job<T>, idle: Worker[]): Promise<Result<T>> {
  const worker =
    idle.pop() ??
    new Worker(join(import.meta.dirname, "../cli/worker.js"), { resourceLimits: THREAD_LIMITS });
  try {
    worker.postMessage(job);
    const [result] = (await once(worker, "message")) as [Result<T>];
    idle.push(worker);
    return result;
  } catch (error) {
    // The thread died on this file. The next job starts another.
    return unreadableRow(labelOf(job.input), error);
  }
}
