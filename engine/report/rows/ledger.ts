import type { LedgerRow } from "../../core/findings.ts";
import { SEATS } from "../../core/episode.ts";

/** Ticks by the id of their cause. */
export type CauseTotals = Record<string, number>;

export function sumCauses(parts: CauseTotals[]): CauseTotals {
  const totals: CauseTotals = {};
  for (const part of parts) {
    for (const cause in part) if (part[cause] > 0) totals[cause] = (totals[cause] ?? 0) + part[cause];
  }
  return totals;
}

export const causesBySeat = (ledger: LedgerRow[]): CauseTotals[] =>
  SEATS.map((seat) => sumCauses(ledger.filter((row) => row.seat === seat).map((row) => row.causes)));

/** The causes that lost time, dearest first. `losses` has their labels by id. */
export const lossesOf = (losses: Record<string, string>, totals: CauseTotals) =>
  Object.entries(losses)
    .filter(([id]) => id in totals)
    .map(([id, label]) => ({ id, label, ticks: totals[id] }))
    .sort((a, b) => b.ticks - a.ticks);
