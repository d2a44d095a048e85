import { join } from "node:path";
import type { LineUp } from "../../engine/actions/line-up.ts";
import { badSetting } from "../../engine/core/errors.ts";
import { counted } from "../../engine/text/prose.ts";
import { EXIT } from "../errors.ts";
import { checkOutput, saveOutput, type Output } from "../io/output.ts";
import { STANDARD_STREAM, statsOf } from "../io/paths.ts";
import { note } from "../io/print.ts";
import { episodesIn } from "./files.ts";

export type Save = (name: string, file: Uint8Array, log?: Uint8Array) => Promise<void>;

/**
 * Checks every file that a batch will write, by its name in the folder, before the batch starts. Then it writes them
 * as they come, and says how many there are when it ends, however that is.
 */
export async function writingInto<T>(
  { path: folder, ...options }: Omit<Output, "content">,
  files: Map<string, LineUp>,
  batch: (save: Save) => Promise<T>,
): Promise<T> {
  const existing = statsOf(folder);
  if (folder === "" || folder === STANDARD_STREAM || existing?.isDirectory() === false)
    throw badSetting(`This writes many files, and ${folder || '""'} is no folder. Give -o a folder.`);
  const outputOf = (name: string): Output => ({
    ...options,
    path: join(folder, name),
    content: files.get(name)!,
    makesFolders: true,
  });
  for (const name of files.keys()) await checkOutput(outputOf(name));

  const found = existing ? await episodesIn([folder]).catch(() => []) : [];
  const earlier = new Set(found.map(({ name }) => name));
  let written = 0;
  const tell = (start: string) => {
    if (written === 0) return;
    note(`${start} ${counted(written, "episode")} to ${folder}.`);
    if (earlier.size > 0) note(`It also holds ${counted(earlier.size, "file")} from before.`);
  };
  const stop = () => {
    tell("Stopped. Wrote");
    process.exit(EXIT.interrupted);
  };
  process.once("SIGINT", stop);
  try {
    return await batch(async (name, file, log) => {
      await saveOutput(outputOf(name), file, log);
      earlier.delete(join(folder, name));
      written++;
    });
  } finally {
    process.off("SIGINT", stop);
    tell("Wrote");
  }
}
