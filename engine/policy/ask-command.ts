import { takeoverAt } from "../core/handovers.ts";
import type { Replay } from "../core/replay.ts";
import { commandLine } from "../text/command-line.ts";
import { terminalText } from "../text/terminal.ts";
import type { Attempt } from "./log.ts";

/** A log may come from anyone, and no more than a script's path may pass from it to a command line. */
const MODULE_PATH = /^(?![^]*exec:)[^=]+\.[cm]?[jt]s$/i;

export const ANY_POLICY = "POLICY";

/** A path that no command could take for an option. */
const asPath = (path: string) => terminalText(path).replace(/^-/, "./-");

/** The command that stops a policy at an attempt's turn. For a command, the user fills in `POLICY`. */
export function askCommand(replayPath: string, { episode }: Replay, { turn, seat, module }: Attempt): string {
  const policy = module && MODULE_PATH.test(module) ? asPath(module) : ANY_POLICY;
  const { alias } = episode.seats[seat];
  // A policy that took the seat over had no memory of the turns before.
  const takeover = takeoverAt(episode, seat, turn);
  return commandLine(
    ...["ask", asPath(replayPath), "--seat", terminalText(alias), "--policy", policy],
    ...(takeover ? ["--from", String(takeover.turn)] : []),
    ...["--turn", String(turn), "--inspect"],
  );
}
