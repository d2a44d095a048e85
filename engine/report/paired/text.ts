import { round } from "es-toolkit";
import { boundsText, leaningText } from "../../analysis/interval.ts";
import { agreeing, capitalised, joined, percent, shortList } from "../../text/phrases.ts";
import { counted, prose, quote, signed, type Prose } from "../../text/prose.ts";
import { leaningOf, type BatchComparison, type Difference, type Regression } from "./figures.ts";

/** "+0.9 (+0.6 to +1.2)". */
export const differenceText = ({ mean, low, high }: Difference): string =>
  leaningText(mean) + (low === null || high === null ? "" : ` (${boundsText({ low, high })})`);

const named = (names: string[]): Prose => shortList(names.map(quote), 4);

/** It credits the new policy only where that is all that differs. */
export function verdictText(comparison: BatchComparison): Prose {
  const { difference, resultDifference, terms, better, worse, pairs, differs } = comparison;
  if (pairs > 0 && better + worse === 0) return ["Every seed scores the same."];
  if (difference.low === null) return ["There are too few episodes to tell."];
  if (leaningOf(difference) === 0) return ["No difference shows: the interval includes zero."];
  const word = difference.mean > 0 ? "better" : "worse";
  // Seats that share a result differ by tie-breaks alone.
  if (leaningOf(resultDifference) !== leaningOf(difference))
    return prose`The new ${differs.measured ? "" : "side "}scores ${word}, but that does not show in ${terms.unit}.`;
  const { measured, others, seating } = differs;
  const isReseated = seating && pairs > 0;
  const also = others ? "the other seats differ" : isReseated && "the seating differs";
  if (measured) return prose`The new is ${word}${also ? `, but ${also} too` : ""}.`;
  const { versions } = comparison.new;
  const fares = prose`${named(versions)} ${agreeing(versions.length, "does", "do")} ${word}`;
  if (others) {
    const company = (names: string[]) => (names.length > 0 ? named(names) : ["itself"]);
    return prose`It is the other seats that differ: ${fares} beside ${company(others.new)} than beside ${company(others.old)}.`;
  }
  if (isReseated) return prose`It is the seating that differs: ${fares} in the new.`;
  return prose`The new is ${word}, though the files show no change in who played.`;
}

/** A verdict on a policy that lost turns is partly one on the fallback. Empty if none did. */
export function fallbackText(comparison: BatchComparison): string {
  const shares = (["old", "new"] as const)
    .filter((side) => comparison[side].fallbackShare > 0)
    .map((side) => `${percent(comparison[side].fallbackShare)} of the ${side} side's turns`);
  return shares.length > 0
    ? `The game's fallback played ${shares.join(" and ")}, for want of a usable reply.`
    : "";
}

/** "12 to 9 trains on time", and "−3". It is in score only where the result held. */
export function fallOf(
  { results, before, after }: Regression,
  unit: string,
): { text: string; change: string } {
  const resultFell = results[1] < results[0];
  const [from, to] = resultFell ? results : [before, after];
  return {
    text: `${round(from, 1)} to ${round(to, 1)} ${resultFell ? unit : "in score"}`,
    change: signed(to - from, Number.isInteger(to - from) ? 0 : 1) + (resultFell ? "" : " pts"),
  };
}

/** How the comparison was made, and what it leaves out. */
export function methodText(comparison: BatchComparison): Prose[] {
  const { method, pairs, better, worse, same, old, new: next, leftOut } = comparison;
  const { others } = comparison.differs;
  const onlyIn = (side: "old" | "new") =>
    others?.[side].length ? [prose`${named(others[side])} (${side})`] : [];
  const seatsOn = ({ versions, seats }: typeof old) =>
    prose`${named(versions)} in ${counted(round(seats, 1), "seat")}`;
  const omitted = [
    [leftOut.unpaired, "with no partner"],
    [leftOut.otherPlayers, "without the player"],
    [leftOut.otherVariants, "of a game or variant that one side lacks"],
    [leftOut.unusable, "unreadable, not verified or cut short"],
    [leftOut.whatIfs, "with a what-if, among recordings"],
    [leftOut.copies, "repeating another's episode"],
    [leftOut.otherVersions, "played by another version or policy"],
  ] as const;
  const omissions = omitted
    .filter(([count]) => count > 0)
    .map(([count, why]) => `${counted(count, "file")} ${why}`);
  const whatIfs = old.whatIfs + next.whatIfs;
  return [
    method === "paired"
      ? prose`${counted(pairs, "pair")} by seed: ${better} better, ${worse} worse, ${same} the same.${pairs > 1 ? " Intervals are 95%." : ""}`
      : prose`Fewer than two seeds pair, so the 95% intervals are Welch's, and wide: seeds differ more than policies do. Play both on the same seeds.`,
    prose`It measures ${seatsOn(old)} (old), and ${seatsOn(next)} (new).`,
    others ? prose`The other seats differ: ${joined(", and ", [...onlyIn("old"), ...onlyIn("new")])}.` : [],
    whatIfs > 0 ? prose`What-ifs, which never happened, are ${whatIfs} of these episodes.` : [],
    omissions.length > 0 ? prose`Left out: ${omissions.join("; ")}.` : [],
  ].filter(({ length }) => length > 0);
}

/** The comparison's figures: a label, the old, the new and the difference. */
export function figureRows(comparison: BatchComparison): string[][] {
  const { old, new: next, terms, difference, resultDifference } = comparison;
  const row = (label: string, key: "score" | "result", change: Difference) => [
    label,
    old[key].toFixed(1),
    next[key].toFixed(1),
    differenceText(change),
  ];
  const points = 100 * (next.winShare - old.winShare);
  const rows = [
    row("Score", "score", difference),
    row(capitalised(terms.unit), "result", resultDifference),
    [capitalised(terms.win), percent(old.winShare), percent(next.winShare), `${signed(points)} pp`],
  ];
  // Where the score is the result itself, once is enough.
  return old.score === old.result && next.score === next.result ? rows.slice(1) : rows;
}
