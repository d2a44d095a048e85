import type { Cause, LedgerRow } from "../../../../engine/core/findings.ts";
import type { Replay } from "../../../../engine/core/replay.ts";

/** One stretch of a ledger bar. A row's parts add up to its total. */
export interface Part {
  label: string;
  ticks: number;
  /** A CSS background. */
  fill: string;
}

/** Causes of one nature differ in hatching as well as colour. Games list their gravest loss last, so it is red. */
const COLOURS = {
  work: ["var(--track)"],
  idle: ["var(--line)", "color-mix(in srgb, var(--muted) 75%, var(--line))"],
  loss: ["#8f8a4e", "#c9b26a", "#a8663f", "#e0a040", "#96506a", "#e88b66", "#d94848"],
};
const HATCHES = [null, "45deg", "90deg", "-45deg"];

function hatched(colour: string, variant: number): string {
  const angle = HATCHES[variant % HATCHES.length];
  return angle ? `repeating-linear-gradient(${angle}, #0000 0 4px, #0004 4px 5px) ${colour}` : colour;
}

export function fillOf(cause: Cause, causes: Cause[]): string {
  const kin = causes.filter(({ nature }) => nature === cause.nature);
  const colours = cause.nature === "loss" ? COLOURS.loss.slice(-kin.length) : COLOURS[cause.nature];
  const variant = kin.indexOf(cause);
  return hatched(colours[variant % colours.length], variant);
}

export function partsByCause({ rules: { causes } }: Replay, row: LedgerRow): Part[] {
  return causes.map((cause) => ({
    label: cause.label,
    ticks: row.causes[cause.id] ?? 0,
    fill: fillOf(cause, causes),
  }));
}

export function partsBySeat({ episode }: Replay, row: LedgerRow): Part[] {
  const waitedOn = episode.seats.map(({ alias }, seat) => ({
    label: `Waited on ${alias}`,
    ticks: Object.values(row.faults).reduce((sum, bySeat) => sum + bySeat[seat], 0),
    fill: hatched(`var(--seat${seat})`, seat),
  }));
  const rest = waitedOn.reduce((left, part) => left - part.ticks, row.total);
  return [...waitedOn, { label: "Waited on nobody", ticks: rest, fill: COLOURS.idle[0] }];
}
