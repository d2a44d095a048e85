import { parseAddress } from "../../../engine/input/address.ts";
import { isTyping } from "../../ui/dom.ts";
import { chosenEntry, isArchiveFile, type Entry } from "../batch/entry.ts";
import { closeDialog } from "../page.ts";
import { fromFile, fromSource } from "./load.ts";
import { failToOpen, showReplay } from "./open.ts";

/** One replay opens. Several, a folder or an archive make a table. */
export async function openFiles(files: File[]): Promise<void> {
  closeDialog();
  const isOne = files.length === 1 && !files[0].webkitRelativePath && !(await isArchiveFile(files[0]));
  await (isOne ? showReplay(fromFile(files[0])) : openTable(files.map(chosenEntry)));
}

async function openTable(found: Entry[]): Promise<void> {
  await (await import("../batch/scanning.ts")).showBatchOf(found);
}

/** Opens anything that a user might paste: a replay's URL, a watch link, a Signalbox link. */
export function openText(text: string): void {
  closeDialog();
  try {
    const address = parseAddress(text.trim());
    const source = address.kind === "url" ? { replay: address.url } : { episode: address.data };
    void showReplay(fromSource(source), { params: address.params });
  } catch (error) {
    failToOpen("the pasted text", error);
  }
}

/** Asks for files with the browser's own picker. */
export function chooseFiles(kind: "one" | "many" | "folder", use: (files: File[]) => unknown): void {
  const input = document.createElement("input");
  input.type = "file";
  input.multiple = kind !== "one";
  input.webkitdirectory = kind === "folder";
  input.addEventListener("change", () => use([...(input.files ?? [])]));
  input.click();
}

/** Lets replays be dropped or pasted anywhere on the page. */
export function acceptDropsAndPastes(): void {
  const { classList } = document.documentElement;
  addEventListener("dragover", (event) => {
    event.preventDefault();
    classList.toggle("dropping", event.dataTransfer?.types.includes("Files"));
  });
  addEventListener("dragleave", (event) => event.relatedTarget ?? classList.remove("dropping"));
  addEventListener("drop", (event) => {
    event.preventDefault();
    classList.remove("dropping");
    if (event.dataTransfer) void take(event.dataTransfer);
  });
  addEventListener("paste", (event) => {
    if (event.clipboardData && !isTyping(event.target)) void take(event.clipboardData);
  });
}

async function take(data: DataTransfer): Promise<void> {
  // The browser empties `data` as soon as the event is over, so it is read before anything is awaited.
  const entries = [...data.items].flatMap((item) => item.webkitGetAsEntry() ?? []);
  const files = [...data.files];
  const text = data.getData("text/plain");
  if (entries.some((entry) => entry.isDirectory)) {
    await openTable(await filesIn(entries));
  } else if (files.length > 0) {
    await openFiles(files);
  } else if (text.trim()) {
    openText(text);
  }
}

import { isLitter } from "../../../engine/input/folder.ts";

/** Every file under what was dropped, by its path from there. */
async function filesIn(entries: FileSystemEntry[]): Promise<Entry[]> {
  const found = entries.map(async (entry) => {
    if (entry.isDirectory) {
      const children = await childrenOf(entry as FileSystemDirectoryEntry);
      return filesIn(children.filter((child) => !isLitter(child.name)));
    }
    const file = await new Promise<File>((...settle) => (entry as FileSystemFileEntry).file(...settle));
    return { name: entry.fullPath.slice(1), from: file };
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
