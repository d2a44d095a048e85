import { numeral } from "../text/prose.ts";
import { InputError } from "./errors.ts";

/** `what` opens the sentence: "The number of turns". */
export function checkLimit(what: string, amount: number, limit: number): void {
  if (Math.abs(amount) <= limit) return;
  throw new InputError(
    "too-large",
    `${what} is ${numeral(amount)}, and Signalbox handles at most ${numeral(limit)}. Use an episode within that limit.`,
  );
}

/** The most that a replay may hold, as stored and once inflated. */
export const MAX_FILE_BYTES = 128 * 2 ** 20;

export function checkFileSize(byteCount: number): void {
  if (byteCount <= MAX_FILE_BYTES) return;
  throw new InputError(
    "too-large",
    `This file holds more than ${MAX_FILE_BYTES / 2 ** 20} MiB, the most that Signalbox opens. A real replay is a few megabytes at most, so check that it is the right file.`,
  );
}

/** Whatever we write, we must be able to open. */
export function checkWrittenSize(byteCount: number): void {
  if (byteCount <= MAX_FILE_BYTES) return;
  throw new InputError(
    "too-large",
    `This episode's file would hold more than ${MAX_FILE_BYTES / 2 ** 20} MiB, the most that Signalbox opens. Use fewer ticks or turns, or settings that raise fewer events.`,
  );
}
