/** The library in Node, where a policy may also be a module's path or `exec:COMMAND`. */
import * as anywhere from "../engine/index.ts";
import "./io/inflate.ts";
import { withProcesses } from "./policy/processes.ts";

export * from "../engine/index.ts";
export { withProcesses };

export const playEpisode: typeof anywhere.playEpisode = (game, options) =>
  withProcesses((host) => anywhere.playEpisode(game, { host, ...options }));

export const whatIf: typeof anywhere.whatIf = (replay, edits, options) =>
  withProcesses((host) => anywhere.whatIf(replay, edits, { host, ...options }));

export const askPolicy: typeof anywhere.askPolicy = (replay, options) =>
  withProcesses((host) => anywhere.askPolicy(replay, { host, ...options }));
