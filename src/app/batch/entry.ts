import { fetchReplay } from "../../../engine/input/fetch.ts";
import type { PolicyLabels } from "../../../engine/input/folder.ts";
import { checkFileSize } from "../../../engine/core/limits.ts";

/** One file of a batch: a dropped file or a URL. Its bytes are read when needed, and never kept. */
export interface Entry {
  /** Its whole path, which is also its row's `file`. */
  name: string;
  from: File | string;
  labels?: PolicyLabels;
  /** Why it cannot be read, where that is known already. */
  problem?: string;
}

export const chosenEntry = (file: File): Entry => ({
  name: file.webkitRelativePath || file.name,
  from: file,
});

export async function bytesOf({ from }: Entry): Promise<Uint8Array> {
  if (typeof from === "string") return fetchReplay(from);
  checkFileSize(from.size);
  return new Uint8Array(await from.arrayBuffer());
}

export async function isArchiveFile(file: File): Promise<boolean> {
  const { ARCHIVE_HEAD_BYTES, isArchive } = await import("../../../engine/input/archive.ts");
  try {
    return isArchive(new Uint8Array(await file.slice(0, ARCHIVE_HEAD_BYTES).arrayBuffer()));
  } catch {
    // Opening it as a replay will give the reason.
    return false;
  }
}
