import { createEndpoint, proxy, transfer, wrap } from "comlink";
import { clamp, noop, range } from "es-toolkit";
import { isMissingScript } from "../../../engine/core/errors.ts";
import { MOST_SPARE_THREADS } from "../../../engine/core/spare-threads.ts";
import { readUrl } from "../../../engine/input/batch.ts";
import { Thread, type Connection } from "../../../engine/jobs/thread.ts";
import { tell } from "../page.ts";
import type { PageWorker } from "./worker.ts";
import JobWorker from "./worker.ts?worker";

const CORES = navigator.hardwareConcurrency || 1;
const MOST_BATCH_THREADS = 8;

async function startSpare(): Promise<MessagePort> {
  const port = await wrap(new JobWorker())[createEndpoint]();
  return transfer(port, [port]);
}

/** `spares` is how many more workers its experiments may use. */
function startWorker(spares: number, onFailure: () => void): Connection {
  const worker = new JobWorker();
  const runner = wrap<PageWorker>(worker);
  let ended = false;
  const fail = () => ended || onFailure();
  worker.addEventListener("error", fail);
  if (spares > 0) void runner.allowSpares(spares, proxy(startSpare));
  // A worker that is ended from outside sends no event. A page without locks cannot tell.
  const lock = `worker-${Math.random()}`;
  runner
    .holdLock(lock)
    .then(() => navigator.locks.request(lock, fail))
    .catch(noop);
  return {
    runner,
    // The page may have the script that the worker lacks. If not, it is the page that offers a reload.
    onError: (error) => isMissingScript(error) && fail(),
    end() {
      ended = true;
      worker.terminate();
    },
  };
}

/** A worker. If it fails, its jobs begin again on the page's own thread. */
function workerThread(spares = 0): Thread {
  let failed = false;
  return new Thread((onDeath) => {
    const fail = () => {
      failed = true;
      tell("A background worker failed. Signalbox is carrying on without it, so long jobs may feel slower.");
      onDeath();
    };
    try {
      if (!failed) return startWorker(spares, fail);
    } catch {
      fail();
    }
    return import("../../../engine/jobs/runner.ts").then(({ onThisThread }) =>
      onThisThread({ read: readUrl }),
    );
  });
}

/** For what the user is waiting on. Searches have a thread of their own, and never hold it up. */
export const quickThread = workerThread();
/** One core is left to the page, so that it keeps up with the display. */
export const slowThread = workerThread(clamp(CORES - 2, 0, MOST_SPARE_THREADS));

/** One a core, for `mapOnThreads`. */
export const batchThreads = (): Thread[] =>
  range(Math.min(CORES, MOST_BATCH_THREADS)).map(() => workerThread());
