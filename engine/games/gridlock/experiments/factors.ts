/** What the redraws show to have mattered, besides any change that a seat could make. */
import { maxBy, meanBy, sum } from "es-toolkit";
import type { Factor, Margin } from "../../../core/review.ts";
import { agreeing, seatLink } from "../../../text/phrases.ts";
import { prose } from "../../../text/prose.ts";
import { lastingRing } from "../analysis/incidents.ts";
import type { GridlockReplay } from "../types.ts";
import { LEAST_CREDITED } from "./margins.ts";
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

/** Plans, depot and luck, each in the lead where it counted for most. Dearest first. */
export function factorsOf(replay: GridlockReplay, runs: Run[], margins: Margin[]): Factor[] {
  const { episode } = replay;
  const largest = (part: "plans" | "depot" | "luck", among: Margin[]) => {
    const margin = maxBy(among, (one) => Math.abs(one[part]));
    if (!margin) return [];
    const seats = margin[part] > 0 ? margin.seats : margin.seats.toReversed();
    const [favoured, other] = seats.map((seat) => seatLink(episode, seat));
    return [{ favoured, other, gain: Math.abs(margin[part]) }];
  };
  const credited = margins.filter((margin) => margin.credited);
  const unequal = margins.filter(({ depot, depotError }) => Math.abs(depot) > depotError);
  return [
    ...lockOf(replay, runs),
    ...largest("plans", credited).map(({ favoured, other, gain }) => {
      const text = prose`That much of its margin over ${other} goes with its plans when the two swap them.`;
      return { title: prose`${favoured}'s plans`, text, gain };
    }),
    ...largest("depot", unequal).map(({ favoured, other, gain }) => {
      const text = prose`That much of its margin over ${other} stays with the seat when the two swap plans.`;
      return { title: prose`${favoured}'s depot`, text, gain };
    }),
    ...largest("luck", margins).map(({ favoured, other, gain }) => {
      const text = prose`It did that much better against ${other} than it does on average over redraws of the tie noise.`;
      return { title: prose`${favoured}'s luck`, text, gain };
    }),
  ]
    .filter(({ gain }) => gain >= LEAST_CREDITED)
    .sort((a, b) => b.gain - a.gain);
}
