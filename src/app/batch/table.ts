import { debounce } from "es-toolkit";
import { useMemo } from "react";
import { create } from "zustand";
import { gameNamed } from "../../../engine/games/index.ts";
import type { EpisodeRow } from "../../../engine/report/row.ts";
import { replaceAddress } from "../address.ts";
import { fromFile, fromSource, type Loader } from "../opening/load.ts";
import { showReplay } from "../opening/open.ts";
import { page } from "../page.ts";
import { INITIAL_VIEW, writeView, type View } from "../view.ts";
import type { Entry } from "./entry.ts";

export const STATUSES = ["verified", "unchecked", "diverged", "unreadable"] as const;
const TABS = ["episodes", "players", "hot-spots"] as const;

/** Null is worst first. */
export type Sort = { column: string; direction: 1 | -1 } | null;

/** A folder of episodes, and the table as the user left it. It outlasts the opening of any one of them. */
interface Table {
  /** What the address calls this batch. */
  address: string | null;
  entries: Map<string, Entry>;
  rows: EpisodeRow[];
  tab: (typeof TABS)[number];
  text: string;
  player: string | null;
  /** A game and variant, as `variantOf` names it. */
  variant: string | null;
  status: EpisodeRow["status"] | null;
  sort: Sort;
  /** Up to two files, to be compared. */
  ticked: string[];
  scrollTop: number;
  map: string | null;
  spot: string | null;
}

const EMPTY_TABLE: Table = {
  address: null,
  entries: new Map(),
  rows: [],
  tab: "episodes",
  text: "",
  player: null,
  variant: null,
  status: null,
  sort: null,
  ticked: [],
  scrollTop: 0,
  map: null,
  spot: null,
};

export const useBatch = create(() => EMPTY_TABLE);
const set = useBatch.setState;

/** The part of the table that its address restores. */
const ADDRESSED = ["tab", "text", "player", "variant", "status"] as const;
const QUIET_MS = 200;

export function startTable(address: string, entries: Table["entries"], params: URLSearchParams): void {
  set({
    ...EMPTY_TABLE,
    address,
    entries,
    tab: TABS.find((tab) => tab === params.get("tab")) ?? EMPTY_TABLE.tab,
    text: params.get("text") ?? "",
    player: params.get("player"),
    variant: params.get("variant"),
    status: STATUSES.find((status) => status === params.get("status")) ?? null,
  });
}

export function writeTableAddress(): void {
  const table = useBatch.getState();
  if (page().screen !== "batch" || page().opening || table.address === null) return;
  const changed = ADDRESSED.filter((key) => table[key] !== EMPTY_TABLE[key]);
  replaceAddress(
    new URLSearchParams([["batch", table.address], ...changed.map((key) => [key, String(table[key])])]),
  );
}

const writeAddressSoon = debounce(writeTableAddress, QUIET_MS);

export function filterTable(filters: Partial<Pick<Table, (typeof ADDRESSED)[number]>>): void {
  set(filters);
  writeAddressSoon();
}

export const showRows = (rows: EpisodeRow[]) => set({ rows });
export const sortTable = (sort: Sort) => set({ sort });
export const rememberScroll = (scrollTop: number) => set({ scrollTop });
export const chooseMap = (map: string) => set({ map, spot: null });
export const chooseSpot = (spot: string | null) => set({ spot });
export const toggleTicked = (file: string) =>
  set(({ ticked }) => ({
    ticked: ticked.includes(file) ? ticked.filter((other) => other !== file) : [...ticked.slice(-1), file],
  }));

function loaderOf(file: string): Loader {
  const from = useBatch.getState().entries.get(file)?.from ?? file;
  return typeof from === "string" ? fromSource({ replay: from }) : fromFile(from);
}

const paramsFor = (view: Partial<View>) => writeView({ ...INITIAL_VIEW, ...view });

export function openAt(file: string, { tick, ref }: { tick: number; ref: string | null }): void {
  void showReplay(loaderOf(file), { params: paramsFor({ tick, selection: ref, panel: "summary" }) });
}

export function openSideBySide([first, second]: string[]): void {
  const params = paramsFor({ layout: "split", focus: "base", panel: "what-if" });
  void showReplay(loaderOf(first), { params, versus: loaderOf(second) });
}

export const gameTitle = (id: string): string => gameNamed(id).title;

export const variantOf = ({ game, variant }: { game: string; variant: string }): string =>
  `${gameTitle(game)} · ${variant}`;

export function useFilteredRows(): EpisodeRow[] {
  const rows = useBatch((state) => state.rows);
  const words = useBatch((state) => state.text.trim().toLowerCase());
  const player = useBatch((state) => state.player);
  const variant = useBatch((state) => state.variant);
  const status = useBatch((state) => state.status);
  return useMemo(() => {
    const mentioned = (...texts: (string | undefined)[]) =>
      words === "" || texts.some((text) => text?.toLowerCase().includes(words));
    return rows.filter((row) => {
      if (status !== null && row.status !== status) return false;
      if (row.status === "unreadable")
        return player === null && variant === null && mentioned(row.file, row.error);
      return (
        (player === null || row.players.includes(player)) &&
        (variant === null || variantOf(row) === variant) &&
        mentioned(row.file, row.game, row.map, row.seed, row.mainCause?.label, ...row.players)
      );
    });
  }, [rows, words, player, variant, status]);
}
