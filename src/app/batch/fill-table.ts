import { throttle, uniq } from "es-toolkit";
import type { BatchFile } from "../../../engine/input/batch.ts";
import { UNLABELLED_INDEX } from "../../../engine/input/folder.ts";
import { mapOnThreads } from "../../../engine/jobs/pool.ts";
import { seatsOf } from "../../../engine/report/rows/one-player.ts";
import type { EpisodeRow } from "../../../engine/report/rows/row.ts";
import { failToOpen } from "../opening/open.ts";
import { showScreen, tell } from "../page.ts";
import { batchThreads } from "../worker/threads.ts";
import { rememberedPlayers } from "../you.ts";
import { isReadable } from "./rows.ts";
import { changeTable, showRows, showScanned, startTable, table, writeTableAddress } from "./table.ts";

const FILES_IN_FLIGHT = 3;
const PROGRESS_GAP_MS = 400;
/** Drawing the table takes the cores that fill it, so it waits until it has doubled, or for this long. */
const LONGEST_ROWS_GAP_MS = 4000;
const SCREENFUL = 32;

/** The table outlasts any replay opened from it, and goes on filling until another takes its place. */
let filling = new AbortController();

/** Shows a new table, and fills it as the files are scanned. */
export async function fillTable(address: string, found: BatchFile[], params: URLSearchParams): Promise<void> {
  filling.abort();
  const { signal } = (filling = new AbortController());
  const entries = byUniqueName(found);
  startTable(address, entries, params);
  showScreen("batch");
  writeTableAddress();
  if (found.some(({ unlabelled }) => unlabelled)) tell(UNLABELLED_INDEX);

  const { spots } = table();
  const rows: EpisodeRow[] = [];
  let shownAt = 0;
  const publish = () => {
    shownAt = performance.now();
    showRows([...rows]);
  };
  const report = throttle(
    () => {
      const hasGrown = rows.length <= SCREENFUL || rows.length >= 2 * table().rows.length;
      if (hasGrown || performance.now() > shownAt + LONGEST_ROWS_GAP_MS) return publish();
      showScanned(rows.length);
      // The next file may be slow to come, and these rows must not wait for it.
      report();
    },
    PROGRESS_GAP_MS,
    { signal },
  );
  try {
    const pool = { threads: batchThreads(), inHand: FILES_IN_FLIGHT, signal };
    const packed = mapOnThreads(pool, [...entries.values()], (thread, file) =>
      thread.run("packedRow", [file]),
    );
    for await (const row of packed) {
      rows.push(spots.keep(row));
      report();
    }
    report.cancel();
    if (signal.aborted) return;
    publish();
    if (table().player === undefined) changeTable({ player: rememberedPlayerOf(rows) });
  } catch (error) {
    if (!signal.aborted) failToOpen("the table", error);
  }
}

/** Rows are known by name, and two folders may each hold a file called `replay`. */
function byUniqueName(found: BatchFile[]): Map<string, BatchFile> {
  const entries = new Map<string, BatchFile>();
  for (const entry of found) {
    let { name } = entry;
    for (let copy = entries.size + 1; entries.has(name); copy++) name = `${entry.name} (${copy})`;
    entries.set(name, { ...entry, name });
  }
  return entries;
}

/** The user's own policy, if it is in every episode. One that was not would hide rows that nobody asked to hide. */
function rememberedPlayerOf(rows: EpisodeRow[]): string | undefined {
  if (!rows.every(isReadable)) return undefined;
  const account = rememberedPlayers().find((name) => rows.every(({ names }) => names.includes(name)));
  if (account === undefined) return undefined;
  const labels = uniq(rows.flatMap((row) => seatsOf(row, account).map((seat) => row.players[seat])));
  return labels.length === 1 ? labels[0] : undefined;
}
