import { join } from "node:path";
import { Worker } from "node:worker_threads";
import { wrap } from "comlink";
import nodeEndpoint from "comlink/dist/esm/node-adapter.mjs";
import { range } from "es-toolkit";
import { Thread, type Start } from "../../engine/jobs/thread.ts";

/** A thread has its next job at hand while the main one deals with its last result. */
export const JOBS_IN_HAND = 2;
/** Left alone, V8 goes on growing this for thousands of files, and gains no speed by it. */
const THREAD_LIMITS = { maxYoungGenerationSizeMb: 24 };

const startWorker: Start = (onDeath) => {
  let cause = new Error("A thread ended before its work was done.");
  const worker = new Worker(join(import.meta.dirname, "../cli/worker.js"), { resourceLimits: THREAD_LIMITS })
    .on("error", (error) => (cause = error))
    .on("exit", () => onDeath(cause));
  return { runner: wrap(nodeEndpoint(worker)), end: () => worker.terminate() };
};

/** A job that kills its thread fails alone, and a new thread takes on the rest. */
export const workerThreads = (count: number): Thread[] => range(count).map(() => new Thread(startWorker));
