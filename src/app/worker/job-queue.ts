import { createEndpoint, proxy, transfer, wrap, type Remote } from "comlink";
import { clamp, delay, noop } from "es-toolkit";
import type { Episode } from "../../../engine/core/episode.ts";
import { MOST_SPARE_THREADS } from "../../../engine/core/spare-threads.ts";
import { isMissingScript } from "../../../engine/core/errors.ts";
import { tell } from "../page.ts";
import type { JobName, JOBS, KeyedEpisode } from "./jobs.ts";
import type { Runner, Slice } from "./runner.ts";
import JobWorker from "./worker.ts?worker";

type JobWork<Name extends JobName> = Awaited<ReturnType<(typeof JOBS)[Name]>>;
export type JobProgress<Name extends JobName> = JobWork<Name> extends Generator<infer P, unknown> ? P : never;
export type JobResult<Name extends JobName> = JobWork<Name> extends Generator<unknown, infer R> ? R : never;

interface JobOptions<Name extends JobName> {
  signal?: AbortSignal;
  onProgress?: (progress: JobProgress<Name>[]) => void;
}

class WorkerFailure extends Error {}

let nextId = 0;

async function startSpare(): Promise<MessagePort> {
  const port = await wrap<Runner>(new JobWorker())[createEndpoint]();
  return transfer(port, [port]);
}

/** One worker, started when first needed. If it fails, its jobs start again on the page's own thread. */
export class JobQueue {
  private worker: Worker | undefined;
  private remote: Remote<Runner> | undefined;
  private readonly waiting = new Set<(failure: WorkerFailure) => void>();
  private failed = false;
  private readonly spares: number;

  /** `spares` is how many more workers its experiments may use. */
  constructor(spares = 0) {
    this.spares = spares;
  }

  private start(): void {
    if (this.worker || this.failed) return;
    try {
      const worker = (this.worker = new JobWorker());
      const fail = () => this.worker === worker && this.fail();
      worker.addEventListener("error", fail);
      this.remote = wrap<Runner>(worker);
      if (this.spares > 0) void this.remote.allowSpares(this.spares, proxy(startSpare));
      // A worker that is ended from outside sends no event. A page without locks cannot tell.
      const lock = `worker-${Math.random()}`;
      this.remote
        .holdLock(lock)
        .then(() => navigator.locks.request(lock, fail))
        .catch(noop);
    } catch {
      this.fail();
    }
  }

  close(): void {
    this.worker?.terminate();
    this.worker = this.remote = undefined;
  }

  async run<Name extends JobName>(
    name: Name,
    args: Parameters<(typeof JOBS)[Name]>,
    { signal, onProgress }: JobOptions<Name> = {},
  ): Promise<JobResult<Name>> {
    // Jobs are deterministic, so one that starts again can skip what it has already reported.
    for (let reported = 0; ;) {
      const id = nextId++;
      try {
        let slice = await this.call((runner) => runner.start(id, name, args));
        for (let seen = 0; ; slice = await this.call((runner) => runner.advance(id))) {
          if (signal?.aborted) await this.call((runner) => runner.stop(id));
          signal?.throwIfAborted();
          const fresh = slice.progress.slice(Math.max(0, reported - seen));
          seen += slice.progress.length;
          reported += fresh.length;
          if (fresh.length > 0) onProgress?.(fresh as JobProgress<Name>[]);
          if (slice.done) return slice.result as JobResult<Name>;
        }
      } catch (error) {
        if (!(error instanceof WorkerFailure)) throw error;
      }
    }
  }

  private async call<T extends Slice | void>(
    ask: (runner: Runner | Remote<Runner>) => T | Promise<T>,
  ): Promise<T> {
    this.start();
    const { remote } = this;
    if (!remote) {
      await delay(0);
      return ask((await import("./runner.ts")).runner);
    }
    return new Promise((resolve, reject) => {
      this.waiting.add(reject);
      void Promise.resolve(ask(remote))
        // The page may have the script that the worker lacks. If not, it is the page that offers a reload.
        .then(resolve, (error: Error) => (isMissingScript(error) ? this.fail() : reject(error)))
        .finally(() => this.waiting.delete(reject));
    });
  }

  private fail(): void {
    this.failed = true;
    this.close();
    tell("A background worker failed. Signalbox is carrying on without it, so long jobs may feel slower.");
    for (const reject of this.waiting) reject(new WorkerFailure());
    this.waiting.clear();
  }
}

/** For what the user is waiting on. Searches have a queue of their own, and never hold it up. */
export const quickQueue = new JobQueue();
/** One core is left to the page, so that it keeps up with the display. */
export const slowQueue = new JobQueue(clamp((navigator.hardwareConcurrency || 1) - 2, 0, MOST_SPARE_THREADS));

export const keyed = (episode: Episode): KeyedEpisode => ({ key: nextId++, episode });
