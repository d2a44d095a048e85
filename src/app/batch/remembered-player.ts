import { uniq } from "es-toolkit";
import { seatsOf } from "../../../engine/report/rows/one-player.ts";
import type { EpisodeRow } from "../../../engine/report/rows/row.ts";
import { rememberedPlayers } from "../you.ts";
import { isReadable } from "./rows.ts";

/** The user's own policy, if it is in every episode. One that was not would hide rows that nobody asked to hide. */
export function rememberedPlayerOf(rows: EpisodeRow[]): string | undefined {
  if (!rows.every(isReadable)) return undefined;
  const account = rememberedPlayers().find((name) => rows.every(({ names }) => names.includes(name)));
  if (account === undefined) return undefined;
  const labels = uniq(rows.flatMap((row) => seatsOf(row, account).map((seat) => row.players[seat])));
  return labels.length === 1 ? labels[0] : undefined;
}
