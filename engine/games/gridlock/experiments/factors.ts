/** What the redraws show to have mattered, besides any change that a seat could make. */
import { maxBy, meanBy, sum } from "es-toolkit";
import type { Factor } from "../../../core/review.ts";
import { agreeing, seatLink } from "../../../text/phrases.ts";
import { prose, type Link, type Prose } from "../../../text/prose.ts";
import { lastingRing } from "../analysis/incidents.ts";
import type { GridlockReplay } from "../types.ts";
import { LEAST_CREDITED, type Split } from "./margins.ts";
import type { Run } from "./reruns.ts";

const perFleet = (delivered: number[]): number => sum(delivered) / delivered.length;

/** What a ring that lasted to the end took from a fleet, if the same plans ever get by without one. */
function lockOf({ incidents, outcome }: GridlockReplay, runs: Run[]): Factor[] {
  const free = runs.filter(({ locked }) => !locked);
  if (free.length === 0 || !lastingRing(incidents)) return [];
  const [could, did] = [meanBy(free, ({ delivered }) => perFleet(delivered)), perFleet(outcome.scores)].map(
    Math.round,
  );
  const text = prose`With the same plans, ${free.length} of ${runs.length} redraws ${agreeing(free.length, "ends", "end")} with the city unlocked. A fleet then delivers ${could} on average, against ${did}.`;
  return [{ title: ["The city locked"], text, gain: could - did }];
}

/** The order of a split's parts. */
const PARTS = ["plans", "depot", "luck"] as const;

/** Plans, depot and luck, each in the lead where it counted for most. Dearest first. */
export function factorsOf(replay: GridlockReplay, runs: Run[], splits: Split[]): Factor[] {
  const largest = (title: (typeof PARTS)[number], text: (other: Link) => Prose): Factor[] => {
    const part = PARTS.indexOf(title);
    const sure = splits.filter(({ parts }) => parts[part].sure);
    const split = maxBy(sure, ({ parts }) => Math.abs(parts[part].value));
    if (!split) return [];
    const { value } = split.parts[part];
    const seats = value > 0 ? split.seats : split.seats.toReversed();
    const [favoured, other] = seats.map((seat) => seatLink(replay.episode, seat));
    return [{ title: prose`${favoured}'s ${title}`, text: text(other), gain: Math.abs(value) }];
  };
  return [
    ...lockOf(replay, runs),
    ...largest(
      "plans",
      (other) => prose`That much of its margin over ${other} goes with its plans when the two swap them.`,
    ),
    ...largest(
      "depot",
      (other) =>
        prose`That much of its margin over ${other} stays with the seat, whichever of the two plays there.`,
    ),
    ...largest(
      "luck",
      (other) =>
        prose`It did that much better against ${other} than it does on average over redraws of the tie noise.`,
    ),
  ]
    .filter(({ gain }) => gain >= LEAST_CREDITED)
    .sort((a, b) => b.gain - a.gain);
}
