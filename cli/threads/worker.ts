import { parentPort } from "node:worker_threads";
import { expose, type Endpoint } from "comlink";
import { Mutex } from "es-toolkit";
import { runnerOn, type Runner } from "../../engine/jobs/runner.ts";
import { NODE } from "./platform.ts";

const runner = runnerOn(NODE);
const turn = new Mutex();

/** One job at a time, each after the last has answered. So if the thread dies, its oldest job is to blame. */
const start: Runner["start"] = async (...job) => {
  await turn.acquire();
  return runner.start(...job).finally(() => setImmediate(() => turn.release()));
};

expose({ ...runner, start }, parentPort as unknown as Endpoint);
