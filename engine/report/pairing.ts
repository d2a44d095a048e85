import { groupBy, maxBy, uniq, uniqBy } from "es-toolkit";
import { SEATS } from "../core/episode.ts";
import { seatsOf } from "./one-player.ts";
import type { ReadableRow } from "./row.ts";

/** The seats of one episode that stand for a policy. */
export interface Sample {
  row: ReadableRow;
  seats: number[];
}

export type Pair = [before: Sample, after: Sample];

/** What to measure, and against what. */
export interface Design {
  /** The seats to measure in an episode, given those that it is set against. */
  seats(row: ReadableRow, others: ReadableRow[], isNew: boolean): number[];
  /** The old episode that a new one was made from, where that is known. */
  origins?: Map<ReadableRow, ReadableRow>;
}

export const CHANGED_SEATS: Design = {
  seats(row, others) {
    const absent = (from: ReadableRow[], { policies }: ReadableRow) =>
      SEATS.filter((seat) => !from.some((other) => other.policies.includes(policies[seat])));
    const unique = absent(others, row);
    const found = [
      // One policy took another's place, though the seats may have been shuffled.
      others.length > 1 || absent([row], others[0]).length === unique.length ? unique : [],
      SEATS.filter((seat) => others.every(({ policies }) => policies[seat] !== row.policies[seat])),
      // Two versions of a user's own policy may go by one name.
      SEATS.filter((seat) => row.kinds[seat] === "llm"),
    ];
    return found.find((seats) => seats.length > 0) ?? [...SEATS];
  },
};

/** On a side where the player never plays, it measures whoever sat in their place. */
export const seatsOfPlayer = (player: string, inOld: boolean, inNew: boolean): Design => ({
  seats: (row, others, isNew) =>
    (isNew ? inNew : inOld) ? seatsOf(row, player) : uniq(others.flatMap((other) => seatsOf(other, player))),
});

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
  const casts = uniqBy(others, ({ policies, names }) => JSON.stringify([policies, names]));
  const samples = rows.map((row) => ({ row, seats: design.seats(row, casts, isNew) }));
  return Object.values(
    groupBy(
      samples.filter(({ seats }) => seats.length > 0),
      ({ row }) => row.seed,
    ),
  );
}
