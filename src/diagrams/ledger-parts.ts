import type { Cause, LedgerRow } from "../../engine/analysis/findings.ts";
import type { Replay } from "../../engine/replay/replay.ts";

/** One stretch of a ledger bar. A row's parts add up to its total. */
export interface Part {
  label: string;
  ticks: number;
  /** A CSS background. */
  fill: string;
}

/** Lost time is told apart by hatching as well as by colour, and keeps clear of the seats' colours. */
const LOSS_COLOURS = ["#d95757", "#e0a040", "#a8663f", "#c9b26a", "#96506a", "#e88b66", "#8f8a4e"];
const HATCHES = [null, "45deg", "90deg", "-45deg"];
const QUIET_COLOURS = { work: "var(--track)", idle: "var(--line)" };

function hatched(colour: string, variant: number): string {
  const angle = HATCHES[variant % HATCHES.length];
  return angle ? `repeating-linear-gradient(${angle}, #0000 0 4px, #0003 4px 5px) ${colour}` : colour;
}

function fillOf(cause: Cause, causes: Cause[]): string {
  const variant = causes.filter(({ nature }) => nature === cause.nature).indexOf(cause);
  const colour =
    cause.nature === "loss" ? LOSS_COLOURS[variant % LOSS_COLOURS.length] : QUIET_COLOURS[cause.nature];
  return hatched(colour, variant);
}

export function partsByCause({ rules: { causes } }: Replay, row: LedgerRow): Part[] {
  return causes.map((cause) => ({
    label: cause.label,
    ticks: row.causes[cause.id] ?? 0,
    fill: fillOf(cause, causes),
  }));
}

export function partsByFault({ episode }: Replay, row: LedgerRow): Part[] {
  const blamed = episode.seats.map(({ alias }, seat) => ({
    label: `Held up by ${alias}`,
    ticks: Object.values(row.faults).reduce((sum, bySeat) => sum + bySeat[seat], 0),
    fill: hatched(`var(--seat${seat})`, seat),
  }));
  const rest = blamed.reduce((left, part) => left - part.ticks, row.total);
  return [...blamed, { label: "Held up by nobody", ticks: rest, fill: QUIET_COLOURS.idle }];
}
