import { isReplayCandidate } from "../../../engine/input/candidates.ts";

/** Every file under what was dropped, by its path from there. */
export async function filesIn(entries: FileSystemEntry[]): Promise<{ path: string; file: File }[]> {
  const found = entries.map(async (entry) => {
    if (entry.isDirectory) {
      const children = await childrenOf(entry as FileSystemDirectoryEntry);
      return filesIn(children.filter((child) => isReplayCandidate(child.name)));
    }
    const file = await new Promise<File>((...settle) => (entry as FileSystemFileEntry).file(...settle));
    return { path: entry.fullPath.slice(1), file };
  });
  return (await Promise.all(found)).flat();
}

/** The browser hands a folder over a hundred entries at a time. */
async function childrenOf(folder: FileSystemDirectoryEntry): Promise<FileSystemEntry[]> {
  const reader = folder.createReader();
  const children: FileSystemEntry[] = [];
  for (;;) {
    const batch = await new Promise<FileSystemEntry[]>((...settle) => reader.readEntries(...settle));
    if (batch.length === 0) return children;
    children.push(...batch);
  }
}
