/** The library in Node, where a policy may also be a module's path or `exec:COMMAND`. */
import * as anywhere from "../engine/index.ts";
import { inflatedAtOnce } from "./io/inflate.ts";
import { withProcesses } from "./policy/processes.ts";

export * from "../engine/index.ts";
export { withProcesses };

export const openReplay: typeof anywhere.openReplay = (bytes) => anywhere.openReplay(inflatedAtOnce(bytes));

export const summarise: typeof anywhere.summarise = (file, bytes, labels) =>
  anywhere.summarise(file, inflatedAtOnce(bytes), labels);

export const playEpisode: typeof anywhere.playEpisode = (game, options) =>
  withProcesses((host) => anywhere.playEpisode(game, { host, ...options }));

export const whatIf: typeof anywhere.whatIf = (replay, edits, options) =>
  withProcesses((host) => anywhere.whatIf(replay, edits, { host, ...options }));
