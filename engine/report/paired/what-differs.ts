/** A pair speaks of a policy only if all else is equal, so a comparison says what is not. */
import { difference, intersection, uniq, uniqBy } from "es-toolkit";
import { SEATS } from "../../core/episode.ts";
import { isSamePlayer, type Naming, type SeatIn } from "../rows/identity.ts";
import type { Sample } from "../rows/sample.ts";

export interface Differs {
  /** Whether the files show a change in the seats that are measured: another policy, version or edit. */
  measured: boolean;
  /** Who played the other seats on one side and not on the other. Null if they are the same. */
  others: { old: string[]; new: string[] } | null;
  /** Whether some seat has another player, besides any change that is measured. It may though the same players took part. */
  seating: boolean;
}

type Sides = [before: Sample[], after: Sample[]];

const editsAt = ([row, seat]: SeatIn) => row.edits[seat].join(" ");
const isSame = (a: SeatIn, b: SeatIn) => isSamePlayer(a, b) && editsAt(a) === editsAt(b);

/** The seats of each list that are left once each has been matched with one like it. */
function unmatched([olds, news]: SeatIn[][]): SeatIn[][] {
  const free = [...news];
  const left = olds.filter((old) => {
    const match = free.findIndex((next) => isSame(old, next));
    if (match >= 0) free.splice(match, 1);
    return match < 0;
  });
  return [left, free];
}

/** Each of `matches` sets some old episodes against some new: one pair or, where nothing pairs, the two wholes. */
export function whatDiffers(matches: Sides[], nameOf: Naming): Differs {
  const label = (at: SeatIn) => nameOf(...at) + (editsAt(at) && " with edits");
  const measuredIn = (samples: Sample[]) =>
    samples.flatMap(({ row, seats }) => seats.map((seat): SeatIn => [row, seat]));
  const othersIn = (samples: Sample[]) =>
    measuredIn(samples.map(({ row, seats }) => ({ row, seats: difference(SEATS, seats) })));
  const distinct = (seats: SeatIn[]) => uniqBy(seats, (at) => `${nameOf(...at)} ${editsAt(at)}`);

  // Two players of one episode had all the rest in common.
  const apart = matches.filter(([before, after]) => before.length > 1 || before[0].row !== after[0].row);
  const others = apart.map((sides) =>
    unmatched(sides.map(othersIn).map((seats) => (sides[0].length > 1 ? distinct(seats) : seats))),
  );
  const [old, next] = [0, 1].map((side) => uniq(others.flatMap((left) => left[side].map(label))).sort());
  const measured = matches.some((sides) => unmatched(sides.map(measuredIn).map(distinct)).flat().length > 0);
  const isReseated = ([[a], [b]]: Sides) =>
    difference(SEATS, measured ? intersection(a.seats, b.seats) : []).some(
      (seat) => !isSame([a.row, seat], [b.row, seat]),
    );
  return {
    measured,
    others: old.length + next.length > 0 ? { old, new: next } : null,
    seating: apart.some(isReseated),
  };
}
