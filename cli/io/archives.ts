/** Archives on disk or at an address, and the paths that lead into them, as `round.zip/ereq_1.replay` does. */
import { createReadStream } from "node:fs";
import { normalize } from "node:path";
import { memoize } from "es-toolkit";
import { badSetting, InputError } from "../../engine/core/errors.ts";
import {
  ARCHIVE_HEAD_BYTES,
  checkArchiveSize,
  fileOrArchive,
  filesInArchive,
  holdsArchive,
  isArchive,
} from "../../engine/input/archive.ts";
import type { BatchFile } from "../../engine/input/batch.ts";
import { downloading } from "../../engine/input/fetch.ts";
import { systemError } from "../errors.ts";
import { urlOf, withDownloadProgress } from "./download.ts";
import { headOf, isAddress, labelOf, nearestExisting, onDisk, STANDARD_STREAM, statsOf } from "./paths.ts";
import { STORE, wholeFile } from "./spans.ts";

/** One that is not on disk is told by its name. A label ends in … where it has left out a query. */
const AT_ADDRESS = /^[^?#]*?\/\/[^/?#]+\/[^?#]*?\.(zip|tar|tgz|tar\.gz)…?(?=\/|$)/i;

export const isArchiveOnDisk = (path: string): boolean =>
  statsOf(path)?.isFile() === true && isArchive(headOf(path, ARCHIVE_HEAD_BYTES));

export const isArchiveAddress = (input: string): boolean =>
  isAddress(input) && /\.(zip|tar|tgz|tar\.gz)…?$/i.test(labelOf(input));

/** It can be read only once, and may hold an archive. */
export const isStream = (input: string): boolean =>
  input === STANDARD_STREAM || statsOf(input)?.isFIFO() === true;

async function spanAt(input: string) {
  if (isAddress(input))
    return withDownloadProgress(input, (options) =>
      STORE.put(fileOrArchive(downloading(urlOf(input), checkArchiveSize, options))),
    );
  try {
    if (!isStream(input)) return wholeFile(onDisk(input));
    const stream = input === STANDARD_STREAM ? process.stdin : createReadStream(input);
    return await STORE.put(fileOrArchive(stream));
  } catch (error) {
    throw systemError(error, `read ${input}`, "Check the path.");
  }
}

/** The files in what may be an archive, or else the one file that it is. It is fetched and unpacked only once. */
export const filesAt = memoize(async (input: string): Promise<BatchFile[]> => {
  const [name, from] = [labelOf(input), await spanAt(input)];
  return (await holdsArchive(from, STORE.read)) ? filesInArchive(name, from, STORE) : [{ name, from }];
});

/** The archive that a path or an address leads into, if any. */
export async function archiveAbove(input: string): Promise<string | undefined> {
  if (statsOf(input)) return undefined;
  if (!isAddress(input)) return [nearestExisting(input)].find(isArchiveOnDisk);
  const archive = AT_ADDRESS.exec(input)?.[0];
  if (archive === undefined || archive === input) return undefined;
  if (archive.endsWith("…"))
    throw new InputError(
      "bad-address",
      "This archive's address lacks its query, which Signalbox never prints. Download the archive, and put its path in place of the address.",
    );
  // A server may have a folder of such a name.
  const files = await filesAt(archive).catch(() => []);
  return files.some(({ name, problem }) => problem || name !== archive) ? archive : undefined;
}

/** The file that a path or an address names inside an archive, if it leads into one. */
export async function memberAt(input: string): Promise<BatchFile | undefined> {
  const archive = await archiveAbove(input);
  if (archive === undefined) return undefined;
  // An archive that cannot be unpacked stands for itself, with the reason.
  const member = (await filesAt(archive)).find(
    ({ name }) => name === archive || normalize(name) === normalize(input),
  );
  if (member) return member;
  throw badSetting(`Cannot read ${labelOf(input)}: the archive has no such file. Check the path.`);
}
