import { expose, wrap } from "comlink";
import { InputError, type ProblemCode } from "../core/errors.ts";
import { jobsOn, type JobName } from "./jobs.ts";
import type { Platform } from "./platform.ts";

/** How long a job runs before it reports, and can be stopped. */
const SLICE_MS = 30;

export interface Slice {
  progress: unknown[];
  /** Given once the job has ended. An `InputError` would lose its class between threads, so it crosses in parts. */
  end?: { result: unknown } | { code: ProblemCode; message: string };
}

const isGenerator = (value: unknown): value is Generator<unknown, unknown> =>
  Object.prototype.toString.call(value) === "[object Generator]";

function refusal(error: unknown): Slice {
  if (!(error instanceof InputError)) throw error;
  return { progress: [], end: { code: error.code, message: error.message } };
}

/** What a thread exposes: it runs jobs a slice at a time, as their caller asks. */
export function runnerOn(platform: Platform) {
  const jobs: Record<JobName, (...args: never[]) => Promise<unknown>> = jobsOn(platform);
  const running = new Map<number, Generator<unknown, unknown>>();

  function advance(id: number, job = running.get(id)!): Slice {
    running.delete(id);
    const progress: unknown[] = [];
    for (const deadline = performance.now() + SLICE_MS; performance.now() < deadline;) {
      const step = job.next();
      if (step.done) return { progress, end: { result: step.value } };
      progress.push(step.value);
    }
    running.set(id, job);
    return { progress };
  }

  return {
    start: (id: number, name: JobName, args: unknown[]): Promise<Slice> =>
      jobs[name](...(args as never[]))
        .then((result) => (isGenerator(result) ? advance(id, result) : { progress: [], end: { result } }))
        .catch(refusal),
    advance: (id: number): Promise<Slice> => Promise.resolve(id).then(advance).catch(refusal),
    stop: (id: number) => void running.delete(id),
    finish: (): Promise<Slice> =>
      Promise.resolve(platform.finish?.()).then(() => ({ progress: [] }), refusal),
  };
}

export type Runner = ReturnType<typeof runnerOn>;

/** Stands in for a thread. Jobs still go by messages, so the event loop turns between their slices. */
export function onThisThread(platform: Platform) {
  const runner = runnerOn(platform);
  const { port1, port2 } = new MessageChannel();
  expose(runner, port1);
  return { runner: wrap<Runner>(port2), end: () => runner.finish().finally(() => port1.close()) };
}
