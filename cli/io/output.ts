import { fstatSync, statSync } from "node:fs";
import { writeFile } from "node:fs/promises";
import writeFileAtomic from "write-file-atomic";
import { InputError } from "../../engine/core/errors.ts";
import { isAddress, labelOf, STANDARD_STREAM } from "./input.ts";
import { note, write } from "./print.ts";
import { systemError } from "../errors.ts";

/** Writes the whole file or none of it, and never over `input`, by whatever name. */
export async function writeOutput(path: string, data: string | Uint8Array, input?: string): Promise<void> {
  if (path === STANDARD_STREAM) return write(data);
  try {
    const existing = statSync(path, { throwIfNoEntry: false, bigint: true });
    if (existing?.isFile() && input && !isAddress(input)) {
      const source =
        input === STANDARD_STREAM ? fstatSync(0, { bigint: true }) : statSync(input, { bigint: true });
      if (source.dev === existing.dev && source.ino === existing.ino) {
        throw new InputError(
          "bad-setting",
          `${path} is the input, which is never overwritten. Give -o another name.`,
        );
      }
    }
    // Renaming a new file over a device or a pipe would replace it.
    await (existing && !existing.isFile() ? writeFile(path, data) : writeFileAtomic(path, Buffer.from(data)));
  } catch (error) {
    throw systemError(error, `write ${labelOf(path)}`, "Give -o a file in a folder that you can write to.");
  }
  note(`Wrote ${path}.`);
}
