import { compact } from "es-toolkit";

import { SEATS } from "../core/episode.ts";
import { lostTicks, ticksByCause, type LedgerRow } from "../core/findings.ts";
import type { Replay } from "../core/replay.ts";
import { playersOfPair } from "../core/seats.ts";
import { agreeing, listText } from "../text/phrases.ts";
import { counted, numeral, plainText, seatRef, type Prose, type Ref } from "../text/prose.ts";
import { differingDecisions, firstDecision, type Difference, type FirstDecision } from "./decisions.ts";

export interface BeforeAfter {
  label: string;
  before: number;
  after: number;
}

/** How a second replay of one game differs from a first. */
export interface Comparison {
  /** The first tick whose hashes differ, or null if none does as far as both can be trusted. */
  firstDifference: number | null;
  decisions: Difference[];
  /** One of them failed its check, so its ledger stops short and only the scores are compared. */
  partial: boolean;
  /** Seed and settings are the same, so a change can be called a gain or a loss. */
  likeForLike: boolean;
  /** What must be known before the figures are read: a failed check, a fault, or another player, seed, size, setting or length. */
  caveats: string[];
  /** What `seats` holds. */
  measure: "Score" | "Before the fault";
  /** Empty if either replay failed its check and recorded no result. `players` names them where they differ. */
  seats: (BeforeAfter & { ref: Ref; players?: [string, string] })[];
  /** Ticks lost by each train or fleet that fared differently, with how it ended up in each. Ticks are those of the shorter episode. */
  units: (BeforeAfter & { ref: Ref; fates: [Prose, Prose] })[];
  /** Ticks by ledger cause, for the causes that differ. */
  causes: (BeforeAfter & { lost: boolean })[];
}

const PARTIAL_COMPARISON =
  "A recording here failed its check, so only its recorded scores are compared, and part of any change may come from that failure.";

export function compare(a: Replay, b: Replay): Comparison {
  const partial = a.diverged || b.diverged;
  const forfeited = [a, b].map(({ result }) => result?.forfeited);
  const isVoid = forfeited.every(Boolean);
  const [before, after] = isVoid ? forfeited : [a.result?.scores, b.result?.scores];
  const [inA, inB] = playersOfPair(a.episode, b.episode);
  const changedSeats = b.origin.parent === a ? [] : SEATS.filter((seat) => inA[seat] !== inB[seat]);
  const seats = SEATS.flatMap((seat) => {
    const [first, second] = [a.episode.seats[seat], b.episode.seats[seat]];
    if (!before || !after) return [];
    return {
      label: bothNames(first.alias, second.alias),
      ref: seatRef(seat),
      before: before[seat],
      after: after[seat],
      ...(changedSeats.includes(seat) && {
        players: [inA[seat], inB[seat]] as [string, string],
      }),
    };
  });
  const sizes = [a, b].map((replay) => replay.rules.reasons(replay.cursor().simulation).length);
  const ledgers =
    partial || sizes[0] !== sizes[1]
      ? null
      : [a, b].map((replay) => replay.ledgerAt(Math.min(a.ticks, b.ticks)));
  const causes = a.rules.causes.map(({ id, label, nature }) => {
    const [before, after] = ledgers?.map((ledger) => ticksByCause(ledger, id)) ?? [0, 0];
    return { label, lost: nature === "loss", before, after };
  });
  return {
    firstDifference: firstDifference(a, b),
    decisions: differingDecisions(a, b),
    partial,
    likeForLike: a.episode.seed === b.episode.seed && a.episode.variant === b.episode.variant,
    caveats: compact([
      partial && PARTIAL_COMPARISON,
      isVoid && `A fault scored every seat 0, so these are the ${a.rules.scoreNoun}s that each had by then.`,
      changedSeats.length > 0 &&
        `Seats are paired by number, and ${changedSeats.length === SEATS.length ? "all" : changedSeats.length} of them ${agreeing(changedSeats.length, "has", "have")} another player in the second.`,
      ...differences(a, b, sizes, ledgers !== null),
    ]),
    measure: isVoid ? "Before the fault" : "Score",
    seats,
    units: ledgers ? unitChanges(a, b, ledgers) : [],
    causes: causes.filter(({ before, after }) => before !== after),
  };
}

function differences(a: Replay, b: Replay, sizes: number[], comparesTicks: boolean): string[] {
  const [first, second] = [a.episode, b.episode];
  const counting = comparesTicks
    ? `, so ticks are counted over the first ${numeral(Math.min(a.ticks, b.ticks))} of each`
    : "";
  return [
    first.seed !== second.seed &&
      `The seeds differ (${first.seed} and ${second.seed}), so the two had different work to do, and a change may be the seed's alone.`,
    first.variant !== second.variant && `The settings differ: ${first.variant}, against ${second.variant}.`,
    sizes[0] !== sizes[1] &&
      `The first has ${counted(sizes[0], a.rules.unitNoun)} and the second ${sizes[1]}, so ticks are not compared.`,
    a.ticks !== b.ticks &&
      `The first lasts ${counted(a.ticks, "tick")} and the second ${numeral(b.ticks)}${counting}. Scores are final ones.`,
  ].filter((line) => line !== false);
}

/** Seats are paired by number, and in some games a seat's alias changes with the seed. */
const bothNames = (first: string, second: string) => (first === second ? first : `${first} → ${second}`);

/** Where two episodes part. Plain data. */
export interface Parting {
  firstDifference: number | null;
  decision: FirstDecision | null;
}

export const partingOf = (a: Replay, b: Replay): Parting => ({
  firstDifference: firstDifference(a, b),
  decision: firstDecision(a, b),
});

const MOST_EDITS_NAMED = 3;

/** The end of a sentence about two episodes: ", parting at 2:T22=route:J6". */
export function partingText({ firstDifference, decision }: Parting, code = (edit: string) => edit): string {
  if (decision) return `, parting at ${listText(decision.edits.map(code), MOST_EDITS_NAMED)}`;
  return firstDifference === null ? "" : `, parting at tick ${firstDifference}`;
}

function firstDifference(a: Replay, b: Replay): number | null {
  const [left, right] = [a.cursor(), b.cursor()];
  const last = Math.min(a.trustedThrough, b.trustedThrough);
  const isIdentical = (tick: number) => sameBytes(left.seek(tick).save(), right.seek(tick).save());
  for (let start = 0, startsAlike = isIdentical(0); start <= last; start += a.episode.turnTicks) {
    const end = Math.min(start + a.episode.turnTicks, last);
    // Hashing every tick is dear, and a turn that starts and ends on the same bytes, tallies and all, needs none.
    if (startsAlike && isIdentical(end)) continue;
    for (let tick = start; tick <= end; tick++)
      if (left.seek(tick).hash !== right.seek(tick).hash) return tick;
    startsAlike = isIdentical(end);
  }
  const bothWhole = !a.diverged && !b.diverged;
  return bothWhole && a.ticks !== b.ticks ? last + 1 : null;
}

function unitChanges(a: Replay, b: Replay, [first, second]: LedgerRow[][]): Comparison["units"] {
  const [fateInA, fateInB] = [fates(a), fates(b)];
  return first.flatMap((row) => {
    const twin = second.find(({ ref }) => ref === row.ref);
    if (!twin) return [];
    const [before, after] = [lostTicks(a.rules.causes, row), lostTicks(b.rules.causes, twin)];
    const both: [Prose, Prose] = [fateInA(row), fateInB(twin)];
    const same = before === after && plainText(both[0]) === plainText(both[1]);
    return same ? [] : { label: bothNames(row.id, twin.id), ref: row.ref, before, after, fates: both };
  });
}

function fates(replay: Replay): (row: LedgerRow) => Prose {
  const end = replay.cursor().seek(replay.findings.through);
  return (row) => replay.explainer.inspect(end, row.ref)?.status ?? [];
}

/** A plain loop, since a general comparison of two snapshots takes longer than playing a turn. */
function sameBytes(a: Uint8Array, b: Uint8Array): boolean {
  if (a.length !== b.length) return false;
  for (let at = 0; at < a.length; at++) if (a[at] !== b[at]) return false;
  return true;
}
