import type { Replay } from "../../engine/core/replay.ts";
import type { Review, ReviewOptions } from "../../engine/core/review.ts";
import { runToEnd } from "../../engine/core/work.ts";
import { gameNamed } from "../../engine/games/index.ts";
import { clearStatus, note, showStatus } from "./print.ts";

/** Tells standard error how long work is going: in place on a terminal, and a line at a time in a log. */
export class Progress {
  private readonly periodMs = process.stderr.isTTY ? 200 : 2000;
  private dueAt = performance.now() + this.periodMs;

  /** A message that takes work to make can be a function. */
  show(message: string | (() => string)): void {
    if (performance.now() < this.dueAt) return;
    this.dueAt = performance.now() + this.periodMs;
    const text = typeof message === "string" ? message : message();
    // A line that wraps could not be replaced.
    if (process.stderr.isTTY) showStatus(text.slice(0, (process.stderr.columns || Infinity) - 1));
    else note(text);
  }
}

/** Runs a generator to its result, showing the share that each of its steps reports as done. */
export function withProgress<Step, Result>(
  label: string,
  steps: Generator<Step, Result>,
  shareDone: (step: Step) => number,
): Result {
  const progress = new Progress();
  const result = runToEnd(steps, (step) => progress.show(`${label}: ${Math.floor(100 * shareDone(step))}%`));
  clearStatus();
  return result;
}

export async function reviewWithProgress(replay: Replay, options: ReviewOptions): Promise<Review> {
  const experiments = await gameNamed(replay.game).experiments();
  let done = 0;
  return withProgress(
    "Reviewing",
    experiments.review(replay, options),
    (soFar) => (done = soFar?.done ?? done),
  );
}
