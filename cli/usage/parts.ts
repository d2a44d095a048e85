// What the commands' declarations share.
import { Option } from "commander";
import { DEFAULT_PORT, wholeNumber } from "../options.ts";

export const FILE = "a replay file, - for standard input, an http(s) URL or a Signalbox link";
export const FILES =
  "replay files, folders or archives of them, URLs, Signalbox links, or - for standard input";

export const unitOption = (help = "open with this train, van or place selected") =>
  new Option("--unit <ID>", help);
export const tickOption = (help = "open paused at this tick") =>
  new Option("--tick <T>", help).argParser(wholeNumber(0, Infinity));

export const POLICY = "a baseline or a module's path, with +ID for each tactic; or exec:COMMAND";

export const timeoutOption = () =>
  new Option("--timeout <SECONDS>", "the time for each attempt, in place of the league's").argParser(Number);

export const reuseOption = () =>
  new Option("--reuse", "let a policy's process play many episodes, if it is slow to start");

export const portOption = () =>
  new Option("--port <N>", `the page's port; by default ${DEFAULT_PORT}, or any if that is taken`).argParser(
    wholeNumber(0, 65535),
  );
export const noOpenOption = () =>
  new Option("--no-open", "print the page's address without opening a browser");

export const watchOption = (...conflicts: string[]) =>
  new Option("--watch", "show it in the page, and play again whenever your policy is saved").conflicts([
    "json",
    "reuse",
    ...conflicts,
  ]);

/** Loads a command's code only when it is run, which keeps start-up short. */
export const lazily =
  <Args extends unknown[]>(load: () => Promise<{ run: (...args: Args) => Promise<void> }>) =>
  async (...args: Args) =>
    (await load()).run(...args);

export const examples = (...lines: string[]) =>
  `\nExamples:\n${lines.map((line) => `  signalbox ${line}`).join("\n")}`;
