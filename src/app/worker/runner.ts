import { JOBS, SPARE_JOBS, type JobName } from "./jobs.ts";
import { allowSpares } from "./spare-workers.ts";

/** How long a job runs before it reports, and can be stopped. */
const SLICE_MS = 30;

export type Slice = { progress: unknown[] } & ({ done: false } | { done: true; result: unknown });

const running = new Map<number, Generator<unknown, unknown>>();

/** Runs jobs a slice at a time, as their caller asks. It is the same in a worker and on the page. */
export const runner = {
  ...SPARE_JOBS,
  allowSpares,

  async start(id: number, name: JobName, args: unknown[]): Promise<Slice> {
    const jobs: Record<JobName, (...args: never[]) => Promise<Generator<unknown, unknown>>> = JOBS;
    running.set(id, await jobs[name](...(args as never[])));
    return runner.advance(id);
  },

  advance(id: number): Slice {
    const job = running.get(id);
    running.delete(id);
    if (!job) throw new Error("That job is not running.");
    const progress: unknown[] = [];
    for (const deadline = performance.now() + SLICE_MS; performance.now() < deadline;) {
      const step = job.next();
      if (step.done) return { progress, done: true, result: step.value };
      progress.push(step.value);
    }
    running.set(id, job);
    return { progress, done: false };
  },

  /** Takes a lock that is let go only when this thread ends, so that the page can tell if it does. */
  holdLock: (name: string) =>
    new Promise((held, failed) => {
      navigator.locks.request(name, () => new Promise(() => held(null))).catch(failed);
    }),

  stop(id: number): void {
    running.delete(id);
  },
};

export type Runner = typeof runner;
