import type { Cause, LedgerRow } from "../../../../engine/core/findings.ts";
import type { Replay } from "../../../../engine/core/replay.ts";
import type { BarPart } from "../../../ui/charts.tsx";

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

export function partsByCause(causes: Cause[], ticks: LedgerRow["causes"]): BarPart[] {
  return causes.map((cause) => ({
    label: cause.label,
    value: ticks[cause.id] ?? 0,
    fill: fillOf(cause, causes),
  }));
}

export function partsBySeat({ episode }: Replay, row: LedgerRow): BarPart[] {
  const waitedOn = episode.seats.map(({ alias }, seat) => ({
    label: `Waited on ${alias}`,
    value: Object.values(row.faults).reduce((sum, bySeat) => sum + bySeat[seat], 0),
    fill: hatched(`var(--seat${seat})`, seat),
  }));
  const rest = waitedOn.reduce((left, part) => left - part.value, row.total);
  return [...waitedOn, { label: "Waited on nobody", value: rest, fill: COLOURS.idle[0] }];
}
