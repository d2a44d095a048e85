import { parentPort } from "node:worker_threads";
import { expose, type Endpoint } from "comlink";
import { runnerOn } from "../../engine/jobs/runner.ts";
import { NODE } from "./platform.ts";

expose(runnerOn(NODE), parentPort as unknown as Endpoint);
