import { readdirSync } from "node:fs";
import { dirname, join } from "node:path";
import { memoize } from "es-toolkit";
import { InputError, messageOf } from "../../engine/core/errors.ts";
import { parseAddress } from "../../engine/input/address.ts";
import { ARCHIVE_HEAD_BYTES, filesInArchive, isArchive, isArchiveBlob } from "../../engine/input/archive.ts";
import { byName, episodesOf, type BatchFile } from "../../engine/input/batch.ts";
import {
  DAMAGED_INDEX,
  INDEX_NAME,
  isLitter,
  readIndex,
  type PolicyLabels,
} from "../../engine/input/folder.ts";
import { bytesAt, readBytes } from "../io/input.ts";
import { headOf, isAddress, labelOf, onDisk, STANDARD_STREAM, statsOf } from "../io/paths.ts";
import { note } from "../io/print.ts";

const isDirectory = (input: string) => statsOf(input)?.isDirectory() ?? false;

/** An archive counts as a folder. One that is not on disk is told by its name. */
export function isFolder(input: string): boolean {
  if (isAddress(input)) return /\.(zip|tar|tgz|tar\.gz)…?$/i.test(labelOf(input));
  return (
    isDirectory(input) || (statsOf(input)?.isFile() === true && isArchive(headOf(input, ARCHIVE_HEAD_BYTES)))
  );
}

const indexIn = memoize(async (folder: string) => {
  const path = join(folder, INDEX_NAME);
  if (!statsOf(path)) return null;
  const index = await readIndex(() => readBytes(path));
  if (!index) note(`${path}: ${DAMAGED_INDEX}`);
  return index;
});

/** The labels that the index beside a file gives its seats. */
export const labelsOf = async (input: string): Promise<PolicyLabels | undefined> =>
  statsOf(input)?.isFile() ? (await indexIn(dirname(input)))?.(input) : undefined;

/** The inputs, with each folder or archive replaced by the episodes in and below it. */
export async function episodesIn(inputs: string[]): Promise<BatchFile[]> {
  const found: BatchFile[][] = [];
  for (const input of inputs) {
    const file = { name: labelOf(input), from: input };
    found.push(await expand(file).catch((error) => [{ ...file, problem: messageOf(error) }]));
  }
  const episodes = found.flat();
  if (episodes.length > 0) return episodes;
  const names = inputs.map(labelOf).join(" or ");
  throw new InputError("empty", `There are no replays in ${names}. Check the folder's name.`);
}

async function expand(file: BatchFile & { from: string }): Promise<BatchFile[]> {
  const { name, from: input } = file;
  if (isDirectory(input))
    return episodesOf(
      filesIn(input).map((path) => ({ name: path, from: path })),
      readBytes,
    );
  if (isFolder(input)) return episodesOf(await filesInArchive(file, bytesAt));
  if (input === STANDARD_STREAM) {
    const from = new Blob([(await readBytes(input)) as Uint8Array<ArrayBuffer>]);
    return (await isArchiveBlob(from)) ? episodesOf(await filesInArchive({ name, from })) : [{ name, from }];
  }
  if (isAddress(input) && parseAddress(input).kind === "episode") return [{ name, from: { link: input } }];
  return [{ ...file, labels: await labelsOf(input) }];
}

function filesIn(folder: string): string[] {
  let entries;
  try {
    entries = readdirSync(onDisk(folder), { withFileTypes: true });
  } catch {
    return [folder];
  }
  return entries
    .filter(({ name }) => !isLitter(name))
    .sort(byName)
    .flatMap((entry) => {
      const path = join(folder, entry.name);
      if (entry.isDirectory()) return filesIn(path);
      // A link to a folder could lead in a circle, and a pipe could wait for ever.
      return entry.isFile() || (entry.isSymbolicLink() && (statsOf(path)?.isFile() ?? true)) ? path : [];
    });
}
