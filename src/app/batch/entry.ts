import { fetchReplay } from "../../../engine/input/fetch.ts";
import { checkFileSize } from "../../../engine/input/limits.ts";
import { summarise, unreadableRow, type EpisodeRow } from "../../../engine/report/row.ts";

/** One file of a batch: a dropped file or a URL. Its bytes are read when needed, and never kept. */
export interface Entry {
  name: string;
  from: File | string;
}

export async function bytesOf({ from }: Entry): Promise<Uint8Array> {
  if (typeof from === "string") return fetchReplay(from);
  checkFileSize(from.size);
  return new Uint8Array(await from.arrayBuffer());
}

export async function summariseEntry(entry: Entry): Promise<EpisodeRow> {
  try {
    return await summarise(entry.name, await bytesOf(entry));
  } catch (error) {
    return unreadableRow(entry.name, error);
  }
}
