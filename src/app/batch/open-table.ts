import { uniq } from "es-toolkit";
import * as v from "valibot";
import { InputError } from "../../../engine/core/errors.ts";
import { addressLabel, fileNameIn, shareableUrl } from "../../../engine/input/url-privacy.ts";
import { addressParams, parseAddress } from "../../../engine/input/address.ts";
import { BLOBS, checkArchiveSize, fileOrArchive, holdsArchive } from "../../../engine/input/archive.ts";
import type { BatchFile } from "../../../engine/input/batch.ts";
import { downloading } from "../../../engine/input/fetch.ts";
import { pushAddress } from "../address.ts";
import type { Opening } from "../opening/load.ts";
import { tryOpening } from "../opening/open.ts";
import { page, showScreen, tell } from "../page.ts";
import { quickThread } from "../worker/threads.ts";
import { fillTable } from "./fill-table.ts";
import { restoreTable, table, tableParams, writeTableAddress } from "./table.ts";

/** Starts the address of a table that only this page can show again: dropped files, or a signed URL. */
const UNLISTED = "dropped-";

const ListOfFiles = v.pipe(
  v.string(),
  v.parseJson(),
  v.array(
    v.object({ name: v.string(), url: v.string(), labels: v.optional(v.array(v.nullable(v.string()))) }),
  ),
);

const unlistedAddress = () => UNLISTED + Date.now().toString(36);

/** What is brought to the Compare tab is its other side. Anywhere else, it starts a new table. */
export function showBatchOf(found: BatchFile[]): Promise<void> {
  if (page().screen === "batch" && table().tab === "compare") return addToBatch(found);
  const params = addressParams(location);
  // The start page stands in for a dropped table that a reload has lost. Brought again, it is as it was left.
  const isLost = page().screen === "start" && params.get("batch")?.startsWith(UNLISTED);
  return showDropped(found, (entries) => entries, isLost ? params : new URLSearchParams());
}

/** Sets more episodes beside those of the table, as the new side of a comparison. */
export function addToBatch(found: BatchFile[]): Promise<void> {
  const { entries: shown, folder } = table();
  // Of the path that they share, only the last folder is a name for them.
  const above = folder.replace(/[^/\\]*[/\\]$/, "").length;
  const olds = inFolder(
    [...shown.values()].map((entry) => ({ ...entry, name: entry.name.slice(above) })),
    "first",
    [],
  );
  const params = tableParams();
  params.delete("by");
  params.delete("old-version");
  return showDropped(
    found,
    (entries) => {
      const news = inFolder(entries, "second", topFolders(olds));
      params.set("old", topFolders(olds)[0]);
      params.set("new", topFolders(news)[0]);
      return [...olds, ...news];
    },
    params,
  );
}

const topFolders = (entries: BatchFile[]) =>
  uniq(entries.map(({ name }) => /^[^/]+\//.exec(name)?.[0] ?? ""));

/** The entries, under a new folder if they are in none or in one whose name is taken. */
function inFolder(entries: BatchFile[], folder: string, taken: string[]): BatchFile[] {
  const tops = topFolders(entries);
  if (!tops.some((top) => top === "" || taken.includes(top))) return entries;
  while (taken.includes(`${folder}/`)) folder += "+";
  return entries.map((entry) => ({ ...entry, name: `${folder}/${entry.name}` }));
}

function showDropped(
  found: BatchFile[],
  arrange: (entries: BatchFile[]) => BatchFile[],
  params: URLSearchParams,
) {
  writeTableAddress();
  return tryOpening(false, async (opening) => {
    opening.report(found.length === 1 ? found[0].name : "the folder");
    const entries = arrange(await episodesIn(found, opening.lifetime.signal));
    pushAddress();
    void fillTable(unlistedAddress(), entries, params);
  });
}

async function episodesIn(found: BatchFile[], signal: AbortSignal): Promise<BatchFile[]> {
  const entries = await quickThread.run("episodesIn", [found], { signal });
  if (entries.length === 0)
    throw new InputError("empty", "There are no replay files there. Choose the folder that holds them.");
  if (entries.length === 1 && entries[0].problem) throw new InputError("malformed", entries[0].problem);
  return entries;
}

/** `address` is the URL of a list of files or of an archive, or the name given to a table that was shown earlier. */
export async function showBatchAt(address: string, params: URLSearchParams): Promise<void> {
  if (table().address === address) {
    restoreTable(params);
    return showScreen("batch");
  }
  if (address.startsWith(UNLISTED)) {
    showScreen("start");
    return tell(
      "A browser cannot reopen a folder or a signed address by itself. Bring it here again, and the table will be as you left it.",
    );
  }
  await showListed(address, params, true);
}

/** Unless the page's address names it already, whatever is on screen stays until the list has been read. */
export function showListed(address: string, params: URLSearchParams, addressed = false): Promise<void> {
  writeTableAddress();
  return tryOpening(addressed, async (opening) => {
    opening.report("the list of replays");
    const listed = parseAddress(address, location.href);
    const url = listed.kind === "url" ? listed.url : address;
    const entries = await listedAt(url, opening);
    if (!addressed) pushAddress();
    void fillTable(shareableUrl(address) ?? unlistedAddress(), entries, params);
  });
}

async function listedAt(listUrl: string, opening: Opening): Promise<BatchFile[]> {
  const { signal } = opening.lifetime;
  const onProgress = (received: number, total: number | null) =>
    opening.report(opening.name, received, total);
  const from = await BLOBS.put(fileOrArchive(downloading(listUrl, checkArchiveSize, { signal, onProgress })));
  if (await holdsArchive(from)) return episodesIn([{ name: fileNameIn(listUrl), from }], signal);
  const list = v.safeParse(ListOfFiles, await from.text());
  if (list.success) {
    return list.output.map(({ name, url, labels }) => ({
      name: name === url || URL.canParse(name) ? addressLabel(name) : name,
      from: URL.canParse(url, listUrl) ? new URL(url, listUrl).href : url,
      labels,
    }));
  }
  throw new InputError("malformed", "It should be a JSON array of { name, url }, a zip or a tar.gz.");
}
