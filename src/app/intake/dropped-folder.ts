import type { BatchFile } from "../../../engine/input/batch.ts";
import { isLitter } from "../../../engine/input/folder.ts";

/** Every file under what was dropped, by its path from there. */
export async function filesIn(entries: FileSystemEntry[]): Promise<BatchFile[]> {
  const found = entries.map((entry) => filesAt(entry).catch(() => unreadable(entry)));
  return (await Promise.all(found)).flat();
}

async function filesAt(entry: FileSystemEntry): Promise<BatchFile[]> {
  if (entry.isDirectory) {
    const children = await childrenOf(entry as FileSystemDirectoryEntry);
    return filesIn(children.filter((child) => !isLitter(child.name)));
  }
  const file = await new Promise<File>((...settle) => (entry as FileSystemFileEntry).file(...settle));
  return [{ name: entry.fullPath.slice(1), from: file }];
}

/** It gets a row of its own, and costs the others nothing. */
const unreadable = ({ fullPath, name, isDirectory }: FileSystemEntry): BatchFile => ({
  name: fullPath.slice(1),
  from: new File([], name),
  problem: `The browser cannot read this ${isDirectory ? "folder" : "file"}. Check its permissions and its name.`,
});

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
