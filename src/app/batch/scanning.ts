import { clamp, range, throttle } from "es-toolkit";
import { InputError } from "../../../engine/core/errors.ts";
import { addressLabel, parseAddress, shareableUrl } from "../../../engine/input/address.ts";
import { episodesAmong, isLitter } from "../../../engine/input/folder.ts";
import { fetchReplay } from "../../../engine/input/fetch.ts";
import type { EpisodeRow } from "../../../engine/report/row.ts";
import { pushAddress } from "../address.ts";
import { attempt, cancelOpening, failToOpen } from "../opening/open.ts";
import { showScreen, tell } from "../page.ts";
import { JobQueue } from "../worker/job-queue.ts";
import { bytesOf, type Entry } from "./entry.ts";
import { showRows, startTable, useBatch, writeTableAddress } from "./table.ts";
import * as v from "valibot";

const MOST_WORKERS = 8;
/** Each worker reads its next files while it simulates one. */
const FILES_IN_FLIGHT = 3;
const PUBLISH_EVERY_MS = 400;
/** Starts the address of a table that only this page can show again: dropped files, or a signed URL. */
const UNLISTED = "dropped-";

const ListOfFiles = v.pipe(
  v.string(),
  v.parseJson(),
  v.array(v.object({ name: v.string(), url: v.string() })),
);

const unlistedAddress = () => UNLISTED + Date.now().toString(36);

/** The table outlasts any replay opened from it, and goes on filling until another takes its place. */
let filling = new AbortController();

export async function showBatchOf(found: Entry[]): Promise<void> {
  cancelOpening();
  const entries = await episodesAmong(
    found.filter(({ name }) => !isLitter(name)),
    bytesOf,
  );
  if (entries.length === 0)
    return tell("There are no replay files there. Choose the folder that holds them.", "error");
  pushAddress();
  await fillTable(unlistedAddress(), entries, new URLSearchParams());
}

/** `address` is the URL of a list of files, or the name given to a table that was shown earlier. */
export async function showBatchAt(address: string, params: URLSearchParams): Promise<void> {
  if (useBatch.getState().address === address) return showScreen("batch");
  if (address.startsWith(UNLISTED)) {
    showScreen("start");
    return tell("A browser cannot reopen a folder or a signed address by itself. Bring it here again.");
  }
  await attempt(true, async (opening) => {
    opening.report("the list of replays");
    const listed = parseAddress(address, location.href);
    const url = listed.kind === "url" ? listed.url : address;
    const entries = await listedAt(url, opening.lifetime.signal);
    void fillTable(shareableUrl(address) ?? unlistedAddress(), entries, params);
  });
}

async function listedAt(listUrl: string, signal: AbortSignal): Promise<Entry[]> {
  const list = v.safeParse(ListOfFiles, new TextDecoder().decode(await fetchReplay(listUrl, { signal })));
  if (!list.success) throw new InputError("malformed", "It should be a JSON array of { name, url }.");
  return list.output.map(({ name, url }) => ({
    name: URL.canParse(name) ? addressLabel(name) : name,
    from: URL.parse(url, listUrl)?.href ?? url,
  }));
}

async function fillTable(address: string, found: Entry[], params: URLSearchParams): Promise<void> {
  filling.abort();
  const { signal } = (filling = new AbortController());
  const entries = byUniqueName(found);
  startTable(address, entries, params);
  showScreen("batch");
  writeTableAddress();

  const rows: EpisodeRow[] = [];
  const publish = throttle(() => showRows([...rows]), PUBLISH_EVERY_MS, { signal });
  const queue = entries.values();
  const drain = async (jobs: JobQueue) => {
    for (const { name, from } of queue) {
      rows.push(await jobs.run("summarise", [name, from], { signal }));
      publish();
    }
  };
  const queues = range(clamp(navigator.hardwareConcurrency, 1, MOST_WORKERS)).map(() => new JobQueue());
  try {
    await Promise.all(queues.flatMap((queue) => range(FILES_IN_FLIGHT).map(() => drain(queue))));
    publish.flush();
  } catch (error) {
    if (!signal.aborted) failToOpen("the table", error);
  } finally {
    for (const queue of queues) queue.close();
  }
}

/** Rows are known by name, and two folders may each hold a file called `replay`. */
function byUniqueName(found: Entry[]): Map<string, Entry> {
  const entries = new Map<string, Entry>();
  for (const entry of found) {
    let { name } = entry;
    for (let copy = entries.size + 1; entries.has(name); copy++) name = `${entry.name} (${copy})`;
    entries.set(name, { ...entry, name });
  }
  return entries;
}
