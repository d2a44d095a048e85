import { InputError } from "../core/errors.ts";

const MIB = 2 ** 20;

/** The most that a replay may hold, as stored and once inflated. */
export const MAX_FILE_BYTES = 128 * MIB;

export function checkFileSize(byteCount: number): void {
  if (byteCount <= MAX_FILE_BYTES) return;
  throw new InputError(
    "too-large",
    `This file holds more than ${MAX_FILE_BYTES / MIB} MiB, the most that Signalbox opens. A real replay is a few megabytes at most, so check that it is the right file.`,
  );
}
