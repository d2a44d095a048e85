import { fstatSync, writeFileSync } from "node:fs";
import { promisify } from "node:util";
import { terminalJson, terminalText } from "../../engine/text/terminal.ts";
import { systemError } from "../errors.ts";

let statusShowing = false;

/** A line on a terminal's standard error that whatever is written next replaces. */
export function showStatus(message: string): void {
  clearStatus();
  process.stderr.write(message);
  statusShowing = true;
}

export function clearStatus(): void {
  if (!statusShowing) return;
  process.stderr.cursorTo(0);
  process.stderr.clearLine(0);
  statusShowing = false;
}

const STANDARD_OUTPUT = 1;
let readerLeft = false;

/** Whether the reader, such as `head`, has seen enough. A command still ends as it would have, with its exit code. */
export const isUnread = (): boolean => readerLeft;

/** Writes all of it to standard output or throws, and waits for a slow reader so that nothing piles up. */
export async function write(data: string | Uint8Array): Promise<void> {
  if (readerLeft) return;
  if (process.stdout.isTTY) clearStatus();
  try {
    // Node's stream for a file takes a short write for a whole one.
    if (fstatSync(STANDARD_OUTPUT).isFile()) writeFileSync(STANDARD_OUTPUT, data);
    else await promisify<string | Uint8Array, void>(process.stdout.write.bind(process.stdout))(data);
  } catch (error) {
    readerLeft = (error as NodeJS.ErrnoException).code === "EPIPE";
    if (!readerLeft) throw systemError(error, "write the output", "What was written is not whole.");
  }
}

/** For text that is already safe for a terminal. */
export const print = (text: string): Promise<void> => write(`${text}\n`);

export const printJson = (value: unknown): Promise<void> => print(terminalJson(value));

/** Text that keeps its line breaks, on standard error. */
export const noteLines = (text: string): void => text.trimEnd().split(/\r?\n/).forEach(note);

/** A message on standard error. */
export function note(message: string): void {
  clearStatus();
  process.stderr.write(`${terminalText(message)}\n`);
}
