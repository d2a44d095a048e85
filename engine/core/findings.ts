import type { Ref } from "../text/prose.ts";

/** Watches a simulation go by. */
export interface Analyser<Details = unknown> {
  /** Called at every tick from 0, after `settle`. */
  observe(): void;
  /** May come before the episode's end, when a later check fails. */
  finish(): Findings<Details>;
}

/** What one pass over an episode learned. Plain data, so it crosses from a worker. */
export interface Findings<Details = unknown> {
  /** The last tick analysed. */
  through: number;
  /** By start tick. */
  incidents: Incident[];
  ledger: LedgerRow[];
  /** Stretches in which nothing moves, in order. */
  lulls: { startTick: number; endTick: number }[];
  details: Details;
}

/** Games add their own fields, such as `lanes` or `victims`; `explain --json` prints them all. */
export interface Incident {
  kind: string;
  startTick: number;
  /** Null if it lasts to the end. */
  endTick: number | null;
  units: Ref[];
  /** What to select in order to see it. */
  focus: Ref;
}

export const isLive = (
  { startTick, endTick }: Pick<Incident, "startTick" | "endTick">,
  tick: number,
): boolean => startTick <= tick && (endTick === null || tick < endTick);

/**
 * The index of the next incident that way, or −1. `current` is the one being shown, if any is: several
 * can start at one tick, and each gets its turn.
 */
export function adjacentIncident(
  incidents: Pick<Incident, "startTick">[],
  tick: number,
  current: number,
  direction: 1 | -1,
): number {
  if (incidents[current]?.startTick === tick)
    return current + direction in incidents ? current + direction : -1;
  return direction > 0
    ? incidents.findIndex(({ startTick }) => startTick >= tick)
    : incidents.findLastIndex(({ startTick }) => startTick <= tick);
}

export interface IncidentKind {
  label: string;
  /** Red, amber, grey, and trouble that is no fault of the policy. */
  severity: "severe" | "warning" | "minor" | "failure";
}

export interface Cause {
  id: string;
  label: string;
  /** Time well spent, time that no policy could save, and time lost. */
  nature: "work" | "idle" | "loss";
}

/** Every tick of one train or fleet. `causes` adds up to `total` exactly. */
export interface LedgerRow {
  id: string;
  ref: Ref;
  seat: number;
  total: number;
  causes: Record<string, number>;
  /** For each cause that lies with another unit, its ticks by the seat waited on: that at the head of the chain. It is not blame. */
  faults: Record<string, number[]>;
}

export const ticksByCause = (ledger: LedgerRow[], cause: string): number =>
  ledger.reduce((sum, row) => sum + (row.causes[cause] ?? 0), 0);

/** The ticks of one row that a better policy might have saved. */
export const lostTicks = (causes: Cause[], row: LedgerRow): number =>
  causes.reduce((sum, { id, nature }) => sum + (nature === "loss" ? (row.causes[id] ?? 0) : 0), 0);
