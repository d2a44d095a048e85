import { groupBy, maxBy, memoize, uniq, uniqBy } from "es-toolkit";
import { SEATS } from "../../core/episode.ts";
import { beginAlike, isSamePlayer, seatsBegunAlike } from "../rows/identity.ts";
import { seatsOf } from "../rows/one-player.ts";
import type { ResultRow } from "../rows/row.ts";
import type { Sample } from "../rows/sample.ts";

export type Pair = [before: Sample, after: Sample];

/** What to measure, and against what. */
export interface Design {
  /** The seats to measure in an episode, given those that it is set against. */
  seats(row: ResultRow, others: ResultRow[], isNew: boolean): number[];
  /** Whether the seats are a guess, which must come to one policy. */
  guesses?: boolean;
  /** The old episode that a new one was made from, where that is known. */
  origins?: Map<ResultRow, ResultRow>;
}

/** The seats in which two batches differ, by the surest sign that they give. */
export function changedSeats(olds: ResultRow[], news: ResultRow[]): Design {
  const [oldOwn, newOwn] = [policiesOwnTo(olds, news), policiesOwnTo(news, olds)];
  const seatsWith = ({ policies }: ResultRow, names: string[]) =>
    SEATS.filter((seat) => names.includes(policies[seat]));
  return {
    guesses: true,
    seats(row, others, isNew) {
      const differing = (isSame: (other: ResultRow, seat: number) => boolean) =>
        SEATS.filter((seat) => !others.some((other) => isSame(other, seat)));
      const [own, theirs] = isNew ? [newOwn, oldOwn] : [oldOwn, newOwn];
      const [held, heldThere] = [seatsWith(row, own), seatsWith(others[0], theirs)];
      const found = [
        differing(({ edits }, seat) => edits[seat].join(" ") === row.edits[seat].join(" ")),
        // One policy took another's place, though the seats were shuffled or the opponents changed.
        held.length === heldThere.length ? held : [],
        differing((other, seat) => isSamePlayer([row, seat], [other, seat])),
        // A user's policy may have changed in a way that its digest does not show.
        SEATS.filter((seat) => row.kinds[seat] === "llm"),
      ];
      return found.find((seats) => seats.length > 0) ?? [...SEATS];
    },
  };
}

/** Of the policies that only this side has, or has in this version, those that play most. The rest are chance opponents. */
export function policiesOwnTo(side: ResultRow[], otherSide: ResultRow[]): string[] {
  const elsewhere = new Map<string, Set<string | null>>();
  for (const { policies, digests } of otherSide)
    policies.forEach((name, seat) =>
      elsewhere.set(name, (elsewhere.get(name) ?? new Set()).add(digests[seat])),
    );
  const isOwn = (name: string, digest: string | null) => {
    const known = elsewhere.get(name);
    return !known || (digest !== null && !known.has(digest) && !known.has(null));
  };
  const counts = new Map<string, number>();
  for (const { policies, digests } of side) {
    for (const name of uniq(policies.filter((name, seat) => isOwn(name, digests[seat]))))
      counts.set(name, (counts.get(name) ?? 0) + 1);
  }
  const most = Math.max(...counts.values());
  return [...counts.keys()].filter((name) => counts.get(name) === most);
}

/** A side that has no player of its own measures whoever sat in the other's place. */
export function seatsOfPlayers(oldPlayer: string | undefined, newPlayer: string | undefined): Design {
  // Where nothing pairs, every episode is set against the same long list.
  const placesAmong = memoize((others: ResultRow[]) =>
    uniq(others.flatMap((other) => seatsOf(other, (oldPlayer ?? newPlayer)!))),
  );
  return {
    seats(row, others, isNew) {
      const player = isNew ? newPlayer : oldPlayer;
      return player === undefined ? placesAmong(others) : seatsOf(row, player);
    },
  };
}

const seedOf = ({ seed, map }: ResultRow): string => `${seed} ${map}`;

/** What-ifs are set against their own recordings, and nothing else, wherever the other side has any of those. */
export function withOwnRecordings(sides: ResultRow[][]): ResultRow[][] {
  if (!sides.flat().some(({ whatIf }) => whatIf)) return sides;
  const own = sides.map((rows, side) => {
    const others = groupBy(sides[1 - side], seedOf);
    return rows.filter((row) => others[seedOf(row)]?.some((other) => beginAlike(row, other)));
  });
  return own[0].length > 0 ? own : sides;
}

/** The pairs, if seeds pair, and the old and new samples. Each has one list a seed. */
export function samplesOf(
  design: Design,
  olds: ResultRow[],
  news: ResultRow[],
): { seeds: Pair[][]; sides: Sample[][][] } {
  const seeds = pairBySeed(design, olds, news);
  if (seeds.length < 2 && !design.origins) {
    const wholes = [samplesBySeed(design, olds, news, false), samplesBySeed(design, news, olds, true)];
    // One pair gives no interval, where the batches as wholes may.
    if (seeds.length === 0 || wholes.every(({ length }) => length > 1)) return { seeds: [], sides: wholes };
  }
  return { seeds, sides: [0, 1].map((side) => seeds.map((pairs) => pairs.map((pair) => pair[side]))) };
}

/** One list of pairs a seed. Where a seed was played several times, each episode takes the partner most like it. */
function pairBySeed(design: Design, olds: ResultRow[], news: ResultRow[]): Pair[][] {
  const [free, wanting] = [olds, news].map((rows) => groupBy(rows, seedOf));
  return Object.entries(wanting).flatMap(([key, afters]) => {
    const befores = new Set(free[key]);
    // An episode that is on both sides is its own partner, so it chooses first.
    const ordered = afters.toSorted((a, b) => Number(befores.has(b)) - Number(befores.has(a)));
    const pairs = ordered.flatMap((after): Pair[] => {
      const likeness = (row: ResultRow) => seatsBegunAlike(row, after).length;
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
function samplesBySeed(design: Design, rows: ResultRow[], others: ResultRow[], isNew: boolean): Sample[][] {
  const casts = uniqBy(others, ({ policies, digests, names, edits }) =>
    JSON.stringify([policies, digests, names, edits]),
  );
  const samples = rows
    .map((row) => ({ row, seats: design.seats(row, casts, isNew) }))
    .filter(({ seats }) => seats.length > 0);
  return Object.values(groupBy(samples, ({ row }) => row.seed));
}
