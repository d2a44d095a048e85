// What a worker does for the table.
import { firstDifference } from "../../../engine/analysis/compare.ts";
import { messageOf } from "../../../engine/core/errors.ts";
import { episodesAmong, isLitter } from "../../../engine/input/folder.ts";
import { openReplay } from "../../../engine/open.ts";
import { lessonsFor, type Example } from "../../../engine/report/habits.ts";
import { summarise, unreadableRow } from "../../../engine/report/row.ts";
import { bytesOf, isArchiveFile, type Entry } from "./entry.ts";
import { packRow, type PackedRow } from "./packed-row.ts";

/** The episodes among what was dropped, by name. An archive opens as a folder, unless it is inside one. */
export async function episodesIn(found: Entry[]): Promise<Entry[]> {
  const expanded = await Promise.all(
    found
      .filter(({ name }) => !isLitter(name))
      .map(async (entry) => {
        const isLoose = typeof entry.from !== "string" && !entry.name.includes("/");
        if (!isLoose || !(await isArchiveFile(entry.from as File))) return entry;
        return membersOf(entry).catch((error) => ({ ...entry, problem: messageOf(error) }));
      }),
  );
  const files = expanded.flat().sort((a, b) => (a.name < b.name ? -1 : 1));
  return episodesAmong(files, bytesOf);
}

/** Each becomes a `File`, which the browser may keep on disk. */
async function membersOf(archive: Entry): Promise<Entry[]> {
  const { unpack } = await import("../../../engine/input/archive.ts");
  const members: Entry[] = [];
  for await (const { name, bytes } of unpack(await bytesOf(archive))) {
    const from = new File([bytes as Uint8Array<ArrayBuffer>], name.slice(name.lastIndexOf("/") + 1));
    members.push({ name: `${archive.name}/${name}`, from });
  }
  return members;
}

export async function summariseEntry(entry: Entry): Promise<PackedRow> {
  const { name, labels, problem } = entry;
  try {
    return packRow(
      problem ? unreadableRow(name, problem) : await summarise(name, await bytesOf(entry), labels),
    );
  } catch (error) {
    return packRow(unreadableRow(name, error));
  }
}

const replayIn = async (entry: Entry) => openReplay(await bytesOf(entry));

export const lessonsIn = async (entry: Entry, player: string): Promise<Example[] | null> =>
  (await lessonsFor(entry.name, await replayIn(entry), player, entry.labels)).lessons;

export const partingOf = async (first: Entry, second: Entry): Promise<number | null> =>
  firstDifference(await replayIn(first), await replayIn(second));
