/** The two ways to use several threads: a job for each item of a batch, and the pieces of one experiment. */
import { once, range } from "es-toolkit";
import { pMapIterable } from "p-map";
import type { Replay } from "../core/replay.ts";
import { lendThreads, type SpareThread } from "../core/spare-threads.ts";
import { keyed, type Thread } from "./thread.ts";

/** How far the threads may run ahead of a slow job or a slow reader. */
const MOST_RESULTS_WAITING = 512;

export interface Pool {
  threads: Thread[];
  /** Unless their owner has more for them to do, they are closed when the batch ends, however that is. */
  staysOpen?: boolean;
  /** With more than one job in hand, a thread need not wait for its next. */
  inHand: number;
  signal?: AbortSignal;
}

/** Does `work` for each item on whichever thread is free, and yields the results in the items' order. */
export async function* mapOnThreads<Item, Result>(
  { threads, staysOpen, inHand, signal }: Pool,
  items: Item[],
  work: (thread: Thread, item: Item) => Promise<Result>,
): AsyncGenerator<Result> {
  const free = range(inHand).flatMap(() => threads);
  const onFreeThread = (item: Item) => {
    const thread = free.shift()!;
    return work(thread, item).finally(() => free.push(thread));
  };
  const close = () => Promise.all(threads.map((thread) => thread.close()));
  signal?.addEventListener("abort", () => void close());
  try {
    const limits = { concurrency: free.length, backpressure: Math.max(free.length, MOST_RESULTS_WAITING) };
    yield* pMapIterable(items, onFreeThread, limits) as AsyncIterable<Result>;
    await Promise.all(threads.map((thread) => thread.finish()));
  } finally {
    if (!staysOpen) await close();
  }
}

/** Lets the experiments on a replay share out their pieces. A thread starts only when there is a piece for it. */
export function shareExperiments(replay: Replay, threads: Thread[], inHand: number): void {
  const episode = keyed(replay.episode);
  const spares = threads.flatMap((thread) => {
    const adopted = once(() => thread.run("adopt", [episode]));
    const spare: SpareThread = (piece) => adopted().then(() => thread.run("piece", [episode.key, piece]));
    return range(inHand).map(() => spare);
  });
  lendThreads(replay.episode, spares);
}
