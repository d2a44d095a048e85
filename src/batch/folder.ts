import { isReplayCandidate } from "../../engine/report/row.ts";

/** Every file under what was dropped. */
export async function filesIn(entries: FileSystemEntry[]): Promise<File[]> {
  const found = entries.map(async (entry) => {
    if (entry.isFile) return new Promise<File>((...settle) => (entry as FileSystemFileEntry).file(...settle));
    const children = await childrenOf(entry as FileSystemDirectoryEntry);
    return filesIn(children.filter((child) => isReplayCandidate(child.name)));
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
