import { addLabels } from "../../../engine/core/provenance.ts";
import { forPlayer, seatsOf } from "../../../engine/report/rows/one-player.ts";
import type { ReadableRow } from "../../../engine/report/rows/row.ts";
import { fromBatch, fromSource, type Loader } from "../opening/load.ts";
import { showReplay } from "../opening/open.ts";
import { INITIAL_VIEW, writeView, type View } from "../../../engine/input/view.ts";
import { isReadable } from "./rows.ts";
import { shortName, table, tableParams, writeTableAddress } from "./table.ts";

const rowNamed = (file: string): ReadableRow | undefined =>
  table()
    .rows.filter(isReadable)
    .find((row) => row.file === file);

function loaderOf(file: string): Loader {
  const listed = table().entries.get(file)!;
  const { from, labels } = listed;
  // Two folders may hold the same names.
  if (typeof from !== "string") return fromBatch({ ...listed, name: shortName(file) });
  return async (opening) => {
    const loaded = await fromSource({ replay: from })(opening);
    if (!labels || loaded.replay.episode.labels) return loaded;
    // Its URL would not bring the labels back, so it is kept as a dropped file is.
    addLabels(loaded.replay.episode, labels);
    return { ...loaded, source: null };
  };
}

interface Options {
  /** A second file, to set beside it. */
  versus?: string;
  /** Whose seat becomes the user's. By default, the table's player. */
  player?: string | null;
  /** Which of that player's seats, if they have several. */
  seat?: number | null;
}

export function openEpisode(file: string, view: Partial<View>, options: Options = {}): void {
  const { versus, player = table().player } = options;
  const row = rowNamed(file);
  const seat = options.seat ?? (row && player ? seatsOf(row, player).at(0) : undefined);
  const params = writeView({ ...INITIAL_VIEW, ...view });
  // With no tick, two episodes open where they part.
  if (view.tick === undefined) params.delete("t");
  if (row && seat !== undefined) params.set("seat", row.aliases[seat]);
  params.set("table", tableParams().toString());
  writeTableAddress();
  void showReplay(loaderOf(file), { params, versus: versus === undefined ? undefined : loaderOf(versus) });
}

export function openAtWorst(file: string, player = table().player): void {
  const row = table().spots.whole(rowNamed(file)!);
  const { tick, ref } = ((player && forPlayer(row, player)) || row).worstMoment;
  openEpisode(file, { tick, selection: ref, panel: "summary" }, { player });
}

export function openSideBySide(first: string, second: string, player?: string | null): void {
  const view = { layout: "split", focus: "base", panel: "what-if" } as const;
  openEpisode(first, view, { versus: second, player });
}
