/**
 * Long work is a generator that pauses every few milliseconds, so that it can be shown and stopped.
 * It yields a promise where it cannot go on until that has settled.
 */
export type Work<Result> = Generator<Promise<unknown> | void, Result>;

/** Drives work that never waits, and gives its result. */
export function runToEnd<Progress, Result>(
  work: Generator<Progress, Result>,
  onProgress?: (progress: Progress) => void,
): Result {
  for (;;) {
    const step = work.next();
    if (step.done) return step.value;
    onProgress?.(step.value);
  }
}

/** Drives work that may wait. */
export async function finish<Result>(work: Work<Result>): Promise<Result> {
  for (;;) {
    const step = work.next();
    if (step.done) return step.value;
    if (step.value) await step.value;
  }
}

/** Runs `work`, handing on a fresh report at each of its pauses. */
export function* reporting<Report, Result>(
  work: Generator<unknown, Result>,
  report: () => Report,
): Generator<Report, Result> {
  for (;;) {
    const step = work.next();
    if (step.done) return step.value;
    yield report();
  }
}

/** The same work, ending with what `change` makes of its result. */
export function* mapResult<From, To>(work: Work<From>, change: (result: From) => To): Work<To> {
  return change(yield* work);
}
