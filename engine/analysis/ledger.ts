import type { Cause, LedgerRow } from "../core/findings.ts";

export const ticksByCause = (ledger: LedgerRow[], cause: string): number =>
  ledger.reduce((sum, row) => sum + (row.causes[cause] ?? 0), 0);

/** The ticks of one row that a better policy might have saved. */
export const lostTicks = (causes: Cause[], row: LedgerRow): number =>
  causes.reduce((sum, { id, nature }) => sum + (nature === "loss" ? (row.causes[id] ?? 0) : 0), 0);
