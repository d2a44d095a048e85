import { useMemo } from "react";
import { create } from "zustand";
import { gameNamed } from "../../../engine/games/index.ts";
import type { EpisodeRow } from "../../../engine/report/row.ts";
import type { Entry } from "./entry.ts";

export const STATUSES = ["verified", "unchecked", "diverged", "unreadable"] as const;
export const TABS = ["episodes", "players", "hot-spots"] as const;

/** A folder of episodes, and the table as the user left it. It outlasts the opening of any one of them. */
export interface BatchState {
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
  /** Null is worst first. */
  sort: { column: string; direction: 1 | -1 } | null;
  /** Up to two files, to be compared. */
  ticked: string[];
  scrollTop: number;
  map: string | null;
  spot: string | null;
}

export const EMPTY_BATCH: BatchState = {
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

export const useBatch = create(() => EMPTY_BATCH);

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
