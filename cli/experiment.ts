import { availableParallelism } from "node:os";
import { setImmediate } from "node:timers/promises";
import { noop, once, range } from "es-toolkit";
import type { Replay } from "../engine/core/replay.ts";
import type { Review, ReviewOptions } from "../engine/core/review.ts";
import { lendThreads, MOST_SPARE_THREADS, type SpareThread } from "../engine/core/spare-threads.ts";
import { gameNamed } from "../engine/games/index.ts";
import { JOBS_IN_HAND, Thread } from "./batch/thread.ts";
import { clearStatus } from "./io/print.ts";
import { Progress } from "./io/progress.ts";

/** How long the experiment runs between listening for the other threads. */
const SLICE_MS = 2;

/** Runs an experiment on every core that it can use, showing the share that its steps report as done. */
export async function runExperiment<Step, Result>(
  label: string,
  replay: Replay,
  steps: Generator<Step, Result>,
  shareDone: (step: Step) => number,
): Promise<Result> {
  const progress = new Progress();
  const threads = range(Math.min(availableParallelism() - 1, MOST_SPARE_THREADS)).map(() => new Thread());
  lendThreads(
    replay,
    threads.flatMap((thread) => new Array<SpareThread>(JOBS_IN_HAND).fill(workingOn(replay, thread))),
  );
  try {
    for (let pauseAt = 0; ;) {
      const step = steps.next();
      if (step.done) return step.value;
      progress.show(`${label}: ${Math.floor(100 * shareDone(step.value))}%`);
      if (performance.now() < pauseAt) continue;
      await setImmediate();
      pauseAt = performance.now() + SLICE_MS;
    }
  } finally {
    clearStatus();
    lendThreads(replay, []);
    await Promise.all(threads.map((thread) => thread.close()));
  }
}

/** The thread starts only when there is a piece for it. */
function workingOn({ episode }: Replay, thread: Thread): SpareThread {
  const adopt = once(() => thread.run({ task: "adopt", item: episode, settings: undefined }).catch(noop));
  return (item) => {
    void adopt();
    return thread.run({ task: "piece", item, settings: undefined });
  };
}

export async function reviewWithProgress(replay: Replay, options: ReviewOptions): Promise<Review> {
  const steps = (await gameNamed(replay.game).experiments()).review(replay, options);
  let done = 0;
  return runExperiment("Reviewing", replay, steps, (soFar) => (done = soFar?.done ?? done));
}
