import { readdirSync } from "node:fs";
import { dirname, join, normalize, resolve, sep } from "node:path";
import { memoize, once } from "es-toolkit";
import type { PolicyLabels } from "../../engine/core/episode.ts";
import { InputError, messageOf } from "../../engine/core/errors.ts";
import { parseAddress } from "../../engine/input/address.ts";
import { byName, episodesOf, type BatchFile } from "../../engine/input/batch.ts";
import {
  DAMAGED_INDEX,
  isLitter,
  readIndex,
  UNLABELLED_INDEX,
  type Listing,
} from "../../engine/input/folder.ts";
import { LOG_SUFFIX } from "../../engine/policy/log.ts";
import {
  archiveAbove,
  filesAt,
  isArchiveAddress,
  isArchiveOnDisk,
  isStream,
  memberAt,
} from "../io/archives.ts";
import { bytesAt, readBytes } from "../io/input.ts";
import { indexesAbove, isAddress, labelOf, onDisk, statsOf } from "../io/paths.ts";
import { note } from "../io/print.ts";

const isDirectory = (input: string) => statsOf(input)?.isDirectory() ?? false;

/** An archive counts as a folder, as does a folder in one. */
export const isFolder = async (input: string): Promise<boolean> =>
  isDirectory(input) ||
  isArchiveOnDisk(input) ||
  isArchiveAddress(input) ||
  (await packedBelow(input)).length > 0;

const indexAt = memoize((path: string) => readIndex(() => readBytes(path)));
const noteDamaged = memoize((path: string) => note(`${path}: ${DAMAGED_INDEX}`));
const indexesFor = memoize(indexesAbove);

/** What the nearest index in this folder or above it says of a file. A damaged one further up may be some other program's. */
async function listingOf(file: string, folder: string): Promise<Listing | undefined> {
  for (const path of indexesFor(folder)) {
    const index = await indexAt(path);
    if (!index && dirname(path) === resolve(dirname(file))) noteDamaged(path);
    const listing = index?.(file);
    if (listing) return listing;
  }
}

/** For files that no index among them labels. */
const withListings = (files: BatchFile[], folder: string): Promise<BatchFile[]> =>
  Promise.all(
    files.map(async (file) => (file.labels ? file : { ...file, ...(await listingOf(file.name, folder)) })),
  );

const episodesInArchive = memoize(async (input: string) => {
  const episodes = await episodesOf(await filesAt(input), bytesAt);
  return isArchiveOnDisk(input) ? withListings(episodes, dirname(input)) : episodes;
});

async function packedBelow(folder: string): Promise<BatchFile[]> {
  const archive = await archiveAbove(folder);
  const episodes = archive === undefined ? [] : await episodesInArchive(archive);
  return episodes.filter(({ name }) => normalize(name).startsWith(join(folder, sep)));
}

/** One file with what its folder or archive says of it. */
async function fileAt(input: string): Promise<BatchFile> {
  const member = await memberAt(input);
  if (member) {
    const episodes = await episodesInArchive((await archiveAbove(input))!);
    return { ...(episodes.find(({ name }) => name === member.name) ?? member), name: labelOf(input) };
  }
  const listing = statsOf(input)?.isFile() ? await listingOf(input, dirname(input)) : undefined;
  const isLink = isAddress(input) && parseAddress(input).kind === "episode";
  return { name: labelOf(input), from: isLink ? { link: input } : input, ...listing };
}

/** The labels that the index beside or above a file gives its seats. */
export const labelsOf = async (input: string): Promise<PolicyLabels | undefined> =>
  (await fileAt(input)).labels;

const noteUnlabelled = once(() => note(UNLABELLED_INDEX));

/** The inputs, with each folder or archive replaced by the episodes in and below it. */
export async function episodesIn(inputs: string[], { namesPlayers = true } = {}): Promise<BatchFile[]> {
  // As in `verify runs/*`.
  const logs = new Set(inputs.map((input) => input + LOG_SUFFIX));
  const found: BatchFile[][] = [];
  for (const input of inputs.filter((input) => !logs.has(input)))
    found.push(
      await expand(input).catch((error) => [
        { name: labelOf(input), from: input, problem: messageOf(error) },
      ]),
    );
  const episodes = found.flat();
  if (namesPlayers && episodes.some(({ unlabelled }) => unlabelled)) noteUnlabelled();
  if (episodes.length > 0) return episodes;
  const names = inputs.map(labelOf).join(" or ");
  throw new InputError("empty", `There are no replays in ${names}. Check the folder's name.`);
}

async function expand(input: string): Promise<BatchFile[]> {
  if (isDirectory(input)) {
    const files = filesIn(input).map((path) => ({ name: path, from: path }));
    return withListings(await episodesOf(files, bytesAt), join(input, ".."));
  }
  if (isStream(input) || isArchiveOnDisk(input) || isArchiveAddress(input)) return episodesInArchive(input);
  const packed = await packedBelow(input);
  return packed.length > 0 ? packed : [await fileAt(input)];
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
