import type { LedgerRow } from "../analysis/findings.ts";
import { SEATS } from "../replay/episode.ts";

/** Ticks by the id of their cause. */
export type CauseTotals = Record<string, number>;

export function sumCauses(parts: CauseTotals[]): CauseTotals {
  const totals: CauseTotals = {};
  for (const part of parts) {
    for (const [cause, ticks] of Object.entries(part)) {
      if (ticks > 0) totals[cause] = (totals[cause] ?? 0) + ticks;
    }
  }
  return totals;
}

export const causesBySeat = (ledger: LedgerRow[]): CauseTotals[] =>
  SEATS.map((seat) => sumCauses(ledger.filter((row) => row.seat === seat).map((row) => row.causes)));

export const sum = (values: number[]): number => values.reduce((total, value) => total + value, 0);
