import { join } from "node:path";
import { badSetting } from "../../engine/core/errors.ts";
import { counted } from "../../engine/text/prose.ts";
import { EXIT } from "../errors.ts";
import { STANDARD_STREAM, statsOf } from "../io/paths.ts";
import { saveInFolder } from "../io/output.ts";
import { note } from "../io/print.ts";
import { episodesIn } from "./files.ts";

export type Save = (name: string, file: Uint8Array, input?: string) => Promise<void>;

/** Writes a batch's files as they come, and says how many there are when it ends, however that is. */
export async function writingInto<T>(
  { output, force }: { output: string; force?: boolean },
  batch: (save: Save) => Promise<T>,
): Promise<T> {
  if (output === STANDARD_STREAM) throw badSetting("This writes many files. Give -o a folder.");
  const earlier = new Set(
    statsOf(output)?.isDirectory()
      ? await episodesIn([output]).then(
          (found) => found.map(({ name }) => name),
          () => [],
        )
      : [],
  );
  let written = 0;
  const tell = (start: string) => {
    if (written === 0) return;
    note(`${start} ${counted(written, "episode")} to ${output}.`);
    // They may be another version's, under the same name.
    if (earlier.size > 0)
      note(
        `It also holds ${counted(earlier.size, "file")} from before, which compare, review and report will read too.`,
      );
  };
  // Files are written in one step, so none is half done when a signal is heard.
  const stop = () => {
    tell("Stopped. Wrote");
    process.exit(EXIT.interrupted);
  };
  process.once("SIGINT", stop);
  try {
    return await batch(async (name, file, input) => {
      await saveInFolder(join(output, name), file, { force, input });
      earlier.delete(join(output, name));
      written++;
    });
  } finally {
    process.off("SIGINT", stop);
    tell("Wrote");
  }
}
