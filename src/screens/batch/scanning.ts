import { clamp, range, throttle } from "es-toolkit";
import * as v from "valibot";
import { parseAddress } from "../../../engine/input/address.ts";
import { isReplayCandidate } from "../../../engine/input/candidates.ts";
import { fetchReplay } from "../../../engine/input/fetch.ts";
import { InputError } from "../../../engine/core/errors.ts";
import type { EpisodeRow } from "../../../engine/report/row.ts";
import { closeReplay, failToOpen } from "../../app/opening/open.ts";
import { pushAddress } from "../../app/state/history.ts";
import { setState, tell } from "../../app/state/store.ts";
import { JobQueue } from "../../app/worker/job-queue.ts";
import { latestOnly } from "../../app/worker/latest.ts";
import { readTableView } from "./address.ts";
import { EMPTY_BATCH, useBatch } from "./batch-store.ts";
import type { Entry } from "./entry.ts";

const MOST_WORKERS = 8;
/** Each worker reads its next files while it simulates one. */
const FILES_IN_FLIGHT = 3;
const PUBLISH_EVERY_MS = 400;
const DROPPED = "dropped-";

const Listing = v.pipe(v.string(), v.parseJson(), v.array(v.object({ name: v.string(), url: v.string() })));

const scanning = latestOnly(failToOpen);

export async function showBatchOf(found: Entry[]): Promise<void> {
  const entries = found.filter(({ name }) => isReplayCandidate(name));
  if (entries.length === 0)
    return tell("There are no replay files there. Choose the folder that holds them.", "error");
  const address = DROPPED + Date.now().toString(36);
  pushAddress(`batch=${address}`);
  closeReplay("batch");
  useBatch.setState(EMPTY_BATCH);
  await scanning.run((signal) => fillTable(address, entries, signal));
}

/** `address` is the URL of a list of files, or the name given to files that were dropped earlier. */
export async function showBatchAt(address: string, params: URLSearchParams): Promise<void> {
  if (useBatch.getState().address === address) return;
  if (address.startsWith(DROPPED)) {
    setState({ screen: "start" });
    return tell("A browser cannot reopen a folder by itself. Drop it here again.");
  }
  useBatch.setState({ ...EMPTY_BATCH, ...readTableView(params) });
  await scanning.run(async (signal) => fillTable(address, await listedAt(address, signal), signal));
}

async function listedAt(address: string, signal: AbortSignal): Promise<Entry[]> {
  const listed = parseAddress(address, location.href);
  const listUrl = listed.kind === "url" ? listed.url : address;
  const gameModule = v.safeParse(Listing, new TextDecoder().decode(await fetchReplay(listUrl, { signal })));
  if (!gameModule.success) {
    throw new InputError(
      "malformed",
      "That is not a list of replays. It should be a JSON array of { name, url }.",
    );
  }
  return gameModule.output.map(({ name, url }) => ({ name, from: URL.parse(url, listUrl)?.href ?? url }));
}

async function fillTable(address: string, found: Entry[], signal: AbortSignal): Promise<void> {
  const entries = byUniqueName(found);
  useBatch.setState({ address, entries });

  const rows: EpisodeRow[] = [];
  const publish = throttle(() => useBatch.setState({ rows: [...rows] }), PUBLISH_EVERY_MS, { signal });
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
