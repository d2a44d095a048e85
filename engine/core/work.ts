/** Drives a long piece of work without pause, and gives its result. */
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
