import { clamp, range } from "es-toolkit";
import { JobQueue } from "../worker/job-queue.ts";

const MOST_WORKERS = 8;

/** Does `work` for each item, in order, with a worker a core. `inFlight` lets one read files while it simulates. */
export async function onAllCores<Item>(
  items: Item[],
  { signal, inFlight }: { signal: AbortSignal; inFlight: number },
  work: (jobs: JobQueue, item: Item, index: number) => Promise<void>,
): Promise<void> {
  const queues = range(clamp(navigator.hardwareConcurrency || 1, 1, MOST_WORKERS)).map(() => new JobQueue());
  const waiting = items.entries();
  const drain = async (jobs: JobQueue) => {
    for (const [index, item] of waiting) await work(jobs, item, index);
  };
  const close = () => queues.forEach((queue) => queue.close());
  // A job that is under way ends with its worker, and is never heard of again.
  signal.addEventListener("abort", close);
  try {
    await Promise.all(range(inFlight).flatMap(() => queues.map(drain)));
  } finally {
    close();
  }
}
