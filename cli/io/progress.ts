import { note, showStatus } from "./print.ts";

/** Tells standard error how long work is going: in place on a terminal, and a line at a time in a log. */
export class Progress {
  private readonly periodMs = process.stderr.isTTY ? 200 : 2000;
  private dueAt = performance.now() + this.periodMs;

  /** A message that takes work to make can be a function. */
  show(message: string | (() => string)): void {
    if (performance.now() < this.dueAt) return;
    this.dueAt = performance.now() + this.periodMs;
    const text = typeof message === "string" ? message : message();
    // A line that wraps could not be replaced.
    if (process.stderr.isTTY) showStatus(text.slice(0, (process.stderr.columns || Infinity) - 1));
    else note(text);
  }
}
