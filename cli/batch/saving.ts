import { join } from "node:path";
import { badSetting } from "../../engine/core/errors.ts";
import { counted } from "../../engine/text/prose.ts";
import { EXIT } from "../errors.ts";
import { STANDARD_STREAM } from "../io/input.ts";
import { saveInFolder } from "../io/output.ts";
import { note } from "../io/print.ts";

export type Save = (name: string, file: Uint8Array, input?: string) => Promise<void>;

/** Writes a batch's files as they come, and says how many there are when it ends, however that is. */
export async function writingInto<T>(
  { output, force }: { output: string; force?: boolean },
  batch: (save: Save) => Promise<T>,
): Promise<T> {
  if (output === STANDARD_STREAM) throw badSetting("This writes many files. Give -o a folder.");
  let written = 0;
  const tell = (start: string) =>
    written > 0 && note(`${start} ${counted(written, "episode")} to ${output}.`);
  // Files are written in one step, so none is half done when a signal is heard.
  const stop = () => {
    tell("Stopped. Wrote");
    process.exit(EXIT.interrupted);
  };
  process.once("SIGINT", stop);
  try {
    return await batch(async (name, file, input) => {
      await saveInFolder(join(output, name), file, { force, input });
      written++;
    });
  } finally {
    process.off("SIGINT", stop);
    tell("Wrote");
  }
}
