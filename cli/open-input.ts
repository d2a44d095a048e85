import { addLabels } from "../engine/core/provenance.ts";
import { openAddress, openReplay, type Opened } from "../engine/open.ts";
import { labelsOf } from "./batch/files.ts";
import { isArchiveOnDisk, memberAt } from "./io/archives.ts";
import { withDownloadProgress } from "./io/download.ts";
import { folderError, readBytes } from "./io/input.ts";
import { isAddress } from "./io/paths.ts";

/** Opens whatever the commands call FILE. */
export async function openInput(input: string): Promise<Opened> {
  if (isArchiveOnDisk(input)) throw folderError(input, "an archive");
  if (isAddress(input) && !(await memberAt(input)))
    return withDownloadProgress(input, (options) => openAddress(input, options));
  const replay = await openReplay(await readBytes(input));
  addLabels(replay.episode, await labelsOf(input));
  return { replay, params: new URLSearchParams() };
}
