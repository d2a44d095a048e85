import { groupBy, maxBy, memoize, uniq, uniqBy } from "es-toolkit";
import { SEATS } from "../core/episode.ts";
import { seatsOf } from "./one-player.ts";
import type { ReadableRow } from "./row.ts";
import type { Sample } from "./sample.ts";

export type Pair = [before: Sample, after: Sample];

/** What to measure, and against what. */
export interface Design {
  /** The seats to measure in an episode, given those that it is set against. */
  seats(row: ReadableRow, others: ReadableRow[], isNew: boolean): number[];
  /** The old episode that a new one was made from, where that is known. */
  origins?: Map<ReadableRow, ReadableRow>;
}

/** The seats in which two batches differ, by the surest sign that they give. */
export function changedSeats(olds: ReadableRow[], news: ReadableRow[]): Design {
  const [oldOwn, newOwn] = [policiesOwnTo(olds, news), policiesOwnTo(news, olds)];
  const seatsWith = ({ policies }: ReadableRow, names: string[]) =>
    SEATS.filter((seat) => names.includes(policies[seat]));
  return {
    seats(row, others, isNew) {
      const differing = (textOf: (row: ReadableRow, seat: number) => string) =>
        SEATS.filter((seat) => others.every((other) => textOf(other, seat) !== textOf(row, seat)));
      const [own, theirs] = isNew ? [newOwn, oldOwn] : [oldOwn, newOwn];
      const [held, heldThere] = [seatsWith(row, own), seatsWith(others[0], theirs)];
      const found = [
        differing(({ edits }, seat) => edits[seat].join(" ")),
        // One policy took another's place, though the seats were shuffled or the opponents changed.
        held.length === heldThere.length ? held : [],
        differing(({ policies }, seat) => policies[seat]),
        // Two versions of a user's own policy may go by one name.
        SEATS.filter((seat) => row.kinds[seat] === "llm"),
      ];
      return found.find((seats) => seats.length > 0) ?? [...SEATS];
    },
  };
}

/** Of the policies that only this side has, those that play most often. The rest are chance opponents. */
function policiesOwnTo(side: ReadableRow[], otherSide: ReadableRow[]): string[] {
  const elsewhere = new Set(otherSide.flatMap(({ policies }) => policies));
  const counts = new Map<string, number>();
  for (const name of side.flatMap(({ policies }) => uniq(policies)))
    if (!elsewhere.has(name)) counts.set(name, (counts.get(name) ?? 0) + 1);
  const most = Math.max(...counts.values());
  return [...counts.keys()].filter((name) => counts.get(name) === most);
}

/** On a side where the player never plays, it measures whoever sat in their place. */
export function seatsOfPlayer(player: string, inOld: boolean, inNew: boolean): Design {
  // Where nothing pairs, every episode is set against the same long list.
  const placesAmong = memoize((others: ReadableRow[]) =>
    uniq(others.flatMap((other) => seatsOf(other, player))),
  );
  return {
    seats: (row, others, isNew) => ((isNew ? inNew : inOld) ? seatsOf(row, player) : placesAmong(others)),
  };
}

/** One list of pairs a seed. Where a seed was played several times, each episode takes the partner most like it. */
export function pairBySeed(design: Design, olds: ReadableRow[], news: ReadableRow[]): Pair[][] {
  const [free, wanting] = [olds, news].map((rows) =>
    groupBy(rows, ({ seed, map }): string => `${seed} ${map}`),
  );
  return Object.entries(wanting).flatMap(([key, afters]) => {
    const befores = new Set(free[key]);
    // An episode that is on both sides is its own partner, so it chooses first.
    const ordered = afters.toSorted((a, b) => Number(befores.has(b)) - Number(befores.has(a)));
    const pairs = ordered.flatMap((after): Pair[] => {
      const likeness = ({ policies }: ReadableRow) =>
        SEATS.filter((seat) => policies[seat] === after.policies[seat]).length;
      const before =
        design.origins?.get(after) ?? (befores.has(after) ? after : maxBy([...befores], likeness));
      if (!before || !befores.has(before)) return [];
      const pair: Pair = [
        { row: before, seats: design.seats(before, [after], false) },
        { row: after, seats: design.seats(after, [before], true) },
      ];
      return pair.every(({ seats }) => seats.length > 0) && befores.delete(before) ? [pair] : [];
    });
    return pairs.length > 0 ? [pairs] : [];
  });
}

/** One side as a whole, for when nothing pairs: one list of samples a seed. */
export function samplesBySeed(
  design: Design,
  rows: ReadableRow[],
  others: ReadableRow[],
  isNew: boolean,
): Sample[][] {
  const casts = uniqBy(others, ({ policies, names, edits }) => JSON.stringify([policies, names, edits]));
  const samples = rows.map((row) => ({ row, seats: design.seats(row, casts, isNew) }));
  return Object.values(
    groupBy(
      samples.filter(({ seats }) => seats.length > 0),
      ({ row }) => row.seed,
    ),
  );
}
