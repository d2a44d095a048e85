import { once } from "node:events";
import { terminalJson, terminalText } from "../../engine/text/terminal.ts";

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

/** Writes to standard output, and waits for a slow reader so that nothing piles up. */
export async function write(data: string | Uint8Array): Promise<void> {
  if (process.stdout.isTTY) clearStatus();
  if (!process.stdout.write(data)) await once(process.stdout, "drain");
}

/** For text that is already safe for a terminal. */
export const print = (text: string): Promise<void> => write(`${text}\n`);

export const printJson = (value: unknown): Promise<void> => print(terminalJson(value));

/** A message on standard error. */
export function note(message: string): void {
  clearStatus();
  process.stderr.write(`${terminalText(message)}\n`);
}
