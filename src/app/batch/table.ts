import { debounce } from "es-toolkit";
import { create } from "zustand";
import type { BatchFile } from "../../../engine/input/batch.ts";
import { sharedFolder } from "../../../engine/input/folder.ts";
import { SpotStore } from "../../../engine/report/rows/packed-row.ts";
import type { EpisodeRow } from "../../../engine/report/rows/row.ts";
import { replaceAddress, REST_MS } from "../address.ts";
import { page } from "../page.ts";
import { readTableView, writeTableView, type TableView } from "./table-view.ts";

/** A folder of episodes, and the table as the user left it. It outlasts the opening of any one of them. */
export interface Table extends TableView {
  /** What the address calls this batch. */
  address: string | null;
  entries: Map<string, BatchFile>;
  /** The path that all the files share, which is never shown with them. */
  folder: string;
  /** In the order of `entries`, so that figures do not depend on which worker was first. It only grows. */
  rows: EpisodeRow[];
  /** How many files have been scanned, which may be more than have their row yet. */
  scanned: number;
  spots: SpotStore;
}

function tableOf(address: string | null, entries: Table["entries"], params: URLSearchParams): Table {
  const folder = sharedFolder(entries.keys());
  return {
    ...readTableView(params),
    address,
    entries,
    folder,
    rows: [],
    scanned: 0,
    spots: new SpotStore(),
  };
}

export const useBatch = create(() => tableOf(null, new Map(), new URLSearchParams()));
export const table = useBatch.getState;
const set = useBatch.setState;

export const startTable = (...of: Parameters<typeof tableOf>) => set(tableOf(...of));
export const restoreTable = (params: URLSearchParams) => set(readTableView(params));
export const showRows = (rows: EpisodeRow[]) => set({ rows, scanned: rows.length });
export const showScanned = (scanned: number) => set({ scanned });

export const isScanned = ({ rows, entries }: Table): boolean => rows.length === entries.size;
export const shortName = (file: string): string => file.slice(table().folder.length);

export const tableParams = (): URLSearchParams =>
  new URLSearchParams([["batch", table().address ?? ""], ...writeTableView(table())]);

export function writeTableAddress(): void {
  if (page().screen === "batch" && !page().opening) replaceAddress(tableParams());
}

const writeAtRest = debounce(writeTableAddress, REST_MS);

export function changeTable(changes: Partial<TableView>): void {
  set(changes);
  writeTableAddress();
}

/** For what changes many times a second. */
export function driftTable(changes: Partial<TableView>): void {
  set(changes);
  writeAtRest();
}

/** Other rows, or another order, are read from the top. */
export const filterTable = (changes: Partial<TableView>) => changeTable({ ...changes, top: 0 });

export const clearFilters = () =>
  filterTable({ text: null, player: null, oldVersion: null, variant: null, status: null });

export function toggleTicked(name: string): void {
  const { ticked } = table();
  changeTable({
    ticked: ticked.includes(name) ? ticked.filter((other) => other !== name) : [...ticked.slice(-1), name],
  });
}
