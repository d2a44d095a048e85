import { join } from "node:path";
import { Worker } from "node:worker_threads";
import { InputError } from "../../engine/core/errors.ts";
import type { Job } from "./tasks.ts";
import type { Answer } from "./worker.ts";

/** A thread has its next job at hand while the main one deals with its last result. */
export const JOBS_IN_HAND = 2;
/** Left alone, V8 goes on growing this for thousands of files, and gains no speed by it. */
const THREAD_LIMITS = { maxYoungGenerationSizeMb: 24 };

/** Does its jobs in order. One that kills it fails alone, and a new worker takes on the rest. */
export class Thread {
  readonly waiting: { job: Job; resolve: (result: unknown) => void; reject: (error: unknown) => void }[] = [];
  private worker: Worker | undefined;

  run(job: Job): Promise<unknown> {
    return new Promise((resolve, reject) => {
      this.waiting.push({ job, resolve, reject });
      (this.worker ??= this.start()).postMessage(job);
    });
  }

  async close(): Promise<void> {
    this.waiting.length = 0;
    await this.worker?.terminate();
  }

  private start(): Worker {
    let cause = new Error("A thread ended before its work was done.");
    return new Worker(join(import.meta.dirname, "../cli/worker.js"), { resourceLimits: THREAD_LIMITS })
      .on("message", (answer: Answer) => {
        const waiter = this.waiting.shift();
        if ("result" in answer) waiter?.resolve(answer.result);
        else
          waiter?.reject(
            answer.code ? new InputError(answer.code, answer.message) : new Error(answer.message),
          );
      })
      .on("error", (error) => (cause = error))
      .on("exit", () => {
        this.worker = undefined;
        this.waiting.shift()?.reject(cause);
        for (const { job } of this.waiting) (this.worker ??= this.start()).postMessage(job);
      });
  }
}
