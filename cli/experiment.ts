import { availableParallelism } from "node:os";
import { setImmediate } from "node:timers/promises";
import type { Replay } from "../engine/core/replay.ts";
import type { Review, ReviewOptions } from "../engine/core/review.ts";
import { MOST_SPARE_THREADS } from "../engine/core/spare-threads.ts";
import { gameNamed } from "../engine/games/index.ts";
import { shareExperiments } from "../engine/jobs/pool.ts";
import { clearStatus } from "./io/print.ts";
import { Progress } from "./io/progress.ts";
import { JOBS_IN_HAND, workerThreads } from "./threads/start.ts";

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
  const threads = workerThreads(Math.min(availableParallelism() - 1, MOST_SPARE_THREADS));
  shareExperiments(replay, threads, JOBS_IN_HAND);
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
    await Promise.all(threads.map((thread) => thread.close()));
  }
}

export async function reviewWithProgress(replay: Replay, options: ReviewOptions): Promise<Review> {
  const steps = (await gameNamed(replay.game).experiments()).review(replay, options);
  let done = 0;
  return runExperiment("Reviewing", replay, steps, (soFar) => (done = soFar?.done ?? done));
}
