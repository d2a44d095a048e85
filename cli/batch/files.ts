import { closeSync, openSync, readdirSync, readSync } from "node:fs";
import { dirname, join } from "node:path";
import { memoize } from "es-toolkit";
import { InputError, messageOf } from "../../engine/core/errors.ts";
import { ARCHIVE_HEAD_BYTES, isArchive, unpack, type Member } from "../../engine/input/archive.ts";
import {
  DAMAGED_INDEX,
  episodesAmong,
  INDEX_NAME,
  isLitter,
  readIndex,
  type PolicyLabels,
} from "../../engine/input/folder.ts";
import { download, readBytes } from "../io/input.ts";
import { isAddress, labelOf, onDisk, STANDARD_STREAM, statsOf } from "../io/paths.ts";
import { note } from "../io/print.ts";

/** One episode of a batch. It crosses to a thread. */
export interface Source {
  /** What results call it. */
  name: string;
  /** A path or an address, its bytes, or why it cannot be had. */
  from: string | Uint8Array | { problem: string };
  labels?: PolicyLabels;
}

const isDirectory = (input: string) => statsOf(input)?.isDirectory() ?? false;

/** An archive counts as a folder. One that is not on disk is told by its name. */
export function isFolder(input: string): boolean {
  if (isAddress(input)) return /\.(zip|tar|tgz|tar\.gz)…?$/i.test(labelOf(input));
  return isDirectory(input) || (statsOf(input)?.isFile() === true && isArchive(headOf(input)));
}

function headOf(path: string): Uint8Array {
  const head = new Uint8Array(ARCHIVE_HEAD_BYTES);
  try {
    const file = openSync(onDisk(path), "r");
    const length = readSync(file, head);
    closeSync(file);
    return head.subarray(0, length);
  } catch {
    // Reading it as a replay will give the reason.
    return head;
  }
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
export async function sourcesIn(inputs: string[]): Promise<Source[]> {
  const found: Source[][] = [];
  for (const input of inputs) {
    const name = labelOf(input);
    found.push(await expand(input, name).catch((error) => [{ name, from: { problem: messageOf(error) } }]));
  }
  const sources = found.flat();
  if (sources.length > 0) return sources;
  const names = inputs.map(labelOf).join(" or ");
  throw new InputError("empty", `There are no replays in ${names}. Check the folder's name.`);
}

async function expand(input: string, name: string): Promise<Source[]> {
  if (isDirectory(input)) {
    const files = filesIn(input).map((path) => ({ name: path, from: path }));
    const episodes = await episodesAmong(files, ({ from }) => readBytes(from));
    return episodes.map(({ problem, ...source }) => (problem ? { ...source, from: { problem } } : source));
  }
  if (input !== STANDARD_STREAM && !isFolder(input))
    return [{ name, from: input, labels: await labelsOf(input) }];

  const bytes = await (isAddress(input) ? download(input) : readBytes(input));
  if (!isArchive(bytes)) return [{ name, from: bytes }];
  const members: Member[] = [];
  for await (const member of unpack(bytes)) members.push(member);
  const episodes = await episodesAmong(members.sort(byName), (member) => Promise.resolve(member.bytes));
  return episodes.map((member) => ({
    name: `${name}/${member.name}`,
    from: member.problem ? { problem: member.problem } : member.bytes,
    labels: member.labels,
  }));
}

const byName = (a: { name: string }, b: { name: string }) => (a.name < b.name ? -1 : 1);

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
