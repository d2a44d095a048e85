import { InputError } from "../../../engine/core/errors.ts";
import { parseAddress } from "../../../engine/input/address.ts";
import { byName, type BatchFile } from "../../../engine/input/batch.ts";
import { isPolicyLog, LOG_HEAD_BYTES, logNamesOf } from "../../../engine/policy/log.ts";
import { isTyping } from "../../ui/dom.ts";
import { closeDialog, page } from "../page.ts";
import { filesIn } from "./dropped-folder.ts";
import { fromBatch, fromSource } from "../opening/load.ts";
import { showLog } from "../opening/log-file.ts";
import { failToOpen, showReplay } from "../opening/open.ts";

export const chosenFile = (file: File): BatchFile => ({
  name: file.webkitRelativePath || file.name,
  from: file,
});

/** One replay opens, with its policy log if that comes too. Several, a folder or an archive make a table. */
export function openFiles(files: File[]): Promise<void> {
  return bringIn(async () => {
    const { holdsArchive } = await import("../../../engine/input/archive.ts");
    const [file, log, ...others] = files.map(chosenFile).sort(byName);
    const isOne = others.length === 0 && (!log || logNamesOf(file.name).includes(log.name));
    if (!isOne || files[0].webkitRelativePath || (await holdsArchive(files[0])))
      return openTable(files.map(chosenFile));
    const isLog = !log && isPolicyLog(new Uint8Array(await files[0].slice(0, LOG_HEAD_BYTES).arrayBuffer()));
    await (isLog ? addLog(file) : showReplay(fromBatch({ ...file, log })));
  });
}

async function addLog(file: BatchFile): Promise<void> {
  const base = page().controller?.state.base;
  if (!base?.scanned)
    throw new InputError("not-a-replay", "It is a policy log. Drop it together with its replay.");
  await showLog({ file, replayPath: base.name }, base);
}

async function openTable(found: BatchFile[]): Promise<void> {
  await (await import("../batch/open-table.ts")).showBatchOf(found);
}

async function bringIn(open: () => Promise<void>): Promise<void> {
  closeDialog();
  await open().catch((error: unknown) => failToOpen("what you chose", error));
}

/** Opens anything that a user might paste: a replay's URL, a watch link, a Signalbox link. */
export function openText(text: string): void {
  const fragment = new URLSearchParams(text.trim().split("#")[1]);
  const batch = fragment.get("batch");
  if (batch)
    return void bringIn(async () => (await import("../batch/open-table.ts")).showListed(batch, fragment));
  // The dialog holds what was typed, which may need correcting.
  if (page().dialog !== "open") closeDialog();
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
    await bringIn(async () => openTable(await filesIn(entries)));
  } else if (files.length > 0) {
    await openFiles(files);
  } else if (text.trim()) {
    openText(text);
  }
}
