import { on } from "node:events";
import { parentPort } from "node:worker_threads";
import { InputError, messageOf, type ProblemCode } from "../../engine/core/errors.ts";
import { runJob, type Job } from "./tasks.ts";

/** An error loses its class and its code between threads, so it crosses in parts. */
export type Answer = { result: unknown } | { message: string; code: ProblemCode | null };

for await (const [job] of on(parentPort!, "message") as AsyncIterable<[Job]>) {
  const answer: Answer = await runJob(job).then(
    (result) => ({ result }),
    (error) => ({ message: messageOf(error), code: error instanceof InputError ? error.code : null }),
  );
  parentPort!.postMessage(answer);
}
