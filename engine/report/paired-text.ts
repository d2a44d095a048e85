import { capitalised, percent, shortList } from "../text/phrases.ts";
import { counted, listOf, prose, quote, signed, type Prose } from "../text/prose.ts";
import type { BatchComparison, Difference } from "./paired.ts";

/** "+0.9 (+0.6 to +1.2)", with a second decimal where one would hide the side of zero that it is on. */
export function differenceText({ mean, low, high }: Difference): string {
  const decimals = [mean, low, high].some((value) => value && Math.abs(value) < 0.1) ? 2 : 1;
  const interval =
    low === null || high === null ? "" : ` (${signed(low, decimals)} to ${signed(high, decimals)})`;
  return signed(mean, decimals) + interval;
}

export function verdictText({ difference, detectable, better, worse, pairs }: BatchComparison): string {
  if (pairs > 0 && better + worse === 0) return "Every seed scores the same.";
  if (difference.low === null) return "There are too few episodes to tell.";
  if (!detectable) return "No difference shows: the interval includes zero.";
  return `The new is ${difference.mean > 0 ? "better" : "worse"}.`;
}

/** How the comparison was made, and what it leaves out. */
export function methodText(comparison: BatchComparison): Prose[] {
  const { method, pairs, better, worse, same, old, new: next, leftOut } = comparison;
  const names = ({ policies }: typeof old) => shortList(policies.map(quote), 4);
  const omitted = [
    [leftOut.unpaired, "with no partner"],
    [leftOut.otherVariants, "of a game or variant that one side lacks"],
    [leftOut.unusable, "unreadable, not verified or cut short"],
  ] as const;
  const omissions = omitted
    .filter(([count]) => count > 0)
    .map(([count, why]) => `${counted(count, "file")} ${why}`);
  const whatIfs = old.whatIfs + next.whatIfs;
  return [
    method === "paired"
      ? prose`${counted(pairs, "pair")} by seed: ${better} better, ${worse} worse, ${same} the same. Intervals are 95%.`
      : prose`Nothing pairs, so the 95% intervals are Welch's, and wide: seeds differ more than policies do. Play both on the same seeds.`,
    prose`It measures the seats of ${names(old)} (old) and of ${names(next)} (new).`,
    whatIfs > 0 ? prose`What-ifs, which never happened, are ${whatIfs} of these episodes.` : [],
    omissions.length > 0 ? prose`Left out: ${listOf(omissions)}.` : [],
  ].filter(({ length }) => length > 0);
}

/** The comparison's figures: a label, the old, the new and the difference. */
export function figureRows({
  old,
  new: next,
  terms,
  difference,
  resultDifference,
}: BatchComparison): string[][] {
  const points = 100 * (next.winShare - old.winShare);
  const rows = [
    ["Score", old.score.toFixed(1), next.score.toFixed(1), differenceText(difference)],
    [
      capitalised(terms.unit),
      old.result.toFixed(1),
      next.result.toFixed(1),
      differenceText(resultDifference),
    ],
    [capitalised(terms.win), percent(old.winShare), percent(next.winShare), `${signed(points)} pp`],
  ];
  // Where the score is the result itself, once is enough.
  return old.score === old.result && next.score === next.result ? rows.slice(1) : rows;
}
