import { terminalText } from "./terminal.ts";

/** A command to paste into a shell. Its words come from files' names, which stay text. */
export const commandLine = (...words: string[]): string =>
  [
    "signalbox",
    ...words.map((word) => (/^[\w./:=,@+-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`)),
  ].join(" ");

/** A fence longer than any run of backticks in the command keeps it whole. */
export function commandMarkdown(command: string): string {
  const fence = "`".repeat(1 + Math.max(0, ...(command.match(/`+/g) ?? []).map(({ length }) => length)));
  return fence + terminalText(command) + fence;
}
