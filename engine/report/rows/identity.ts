/** Tells when two seats had the same player, and when two files hold the same episode. */
import { isEqual, partition } from "es-toolkit";
import { SEATS } from "../../core/episode.ts";
import type { CheckedRow, ResultRow } from "./row.ts";

export type SeatIn = [row: ResultRow, seat: number];
export type Naming = (row: ResultRow, seat: number) => string;

/** For people. An alias names a seat and nobody in it, so a seat with no other name goes by what played it. */
export function playerAt({ players, aliases, policies }: ResultRow, seat: number): string {
  const alias = aliases[seat];
  return [players[seat], policies[seat]].find((name) => name !== alias) ?? `${alias} (unnamed)`;
}

/** `mine@1a2b3c4d`: one version of a policy, by the digest of its files. */
export const versionName = (name: string, digest: string | null): string => `${name}@${digest ?? "unknown"}`;

/** Names the players of these rows, each with its version where the name has several. */
export function namingAmong(rows: CheckedRow[], nameOf: Naming = playerAt): Naming {
  const digests = new Map<string, string | null>();
  const ambiguous = new Set<string>();
  for (const row of rows) {
    if (row.status === "unreadable") continue;
    for (const seat of SEATS) {
      const name = nameOf(row, seat);
      if (!digests.has(name)) digests.set(name, row.digests[seat]);
      else if (digests.get(name) !== row.digests[seat]) ambiguous.add(name);
    }
  }
  return (row, seat) => {
    const name = nameOf(row, seat);
    return ambiguous.has(name) ? versionName(name, row.digests[seat]) : name;
  };
}

export const isLabelled = ({ players, names }: ResultRow, seat: number) => players[seat] !== names[seat];

/** Whether nothing shows a difference. A file may lack a digest, or the index that labels its seats. */
export function isSamePlayer([a, seatA]: SeatIn, [b, seatB]: SeatIn): boolean {
  const names = isLabelled(a, seatA) === isLabelled(b, seatB) ? "policies" : "names";
  const digests = [a.digests[seatA], b.digests[seatB]];
  return a[names][seatA] === b[names][seatB] && (digests.includes(null) || digests[0] === digests[1]);
}

/** A what-if's row with the players of its recording, before any seat was handed over. */
export const asRecorded = (row: ResultRow): ResultRow => (row.recording ? { ...row, ...row.recording } : row);

export const isForgotten = (row: ResultRow, seat: number): boolean =>
  row.recording?.forgotten.includes(seat) ?? false;

const hasSamePlayers = (a: ResultRow, b: ResultRow) =>
  SEATS.every((seat) => isSamePlayer([a, seat], [b, seat]));

/** The seats in which nothing shows that different players began two episodes. */
export const seatsBegunAlike = (a: ResultRow, b: ResultRow): number[] =>
  SEATS.filter(
    (seat) =>
      isForgotten(a, seat) ||
      isForgotten(b, seat) ||
      isSamePlayer([asRecorded(a), seat], [asRecorded(b), seat]),
  );

/** Of two episodes on one seed, that tells a what-if's own recording. */
export const beginAlike = (a: ResultRow, b: ResultRow): boolean =>
  seatsBegunAlike(a, b).length === SEATS.length;

const TRAITS = [
  "game",
  "variant",
  "names",
  "digests",
  "edits",
  "scores",
  "fallbackTurns",
  "complete",
] as const;

/** Remembers the episodes of a batch as they come. The same episode twice is one sample, however it was saved. */
export class Copies {
  private readonly seen = new Map<string, ResultRow[]>();

  /** Whether an earlier row had these players reach this state from this seed. */
  isCopy(row: CheckedRow): boolean {
    if (row.status !== "verified") return false;
    const key = `${row.seed} ${row.finalHash}`;
    const alike = this.seen.get(key) ?? [];
    const isSame = (other: ResultRow) =>
      TRAITS.every((trait) => isEqual(row[trait], other[trait])) &&
      hasSamePlayers(row, other) &&
      beginAlike(row, other);
    if (alike.some(isSame)) return true;
    this.seen.set(key, [...alike, row]);
    return false;
  }
}

/** Each episode once, in the order given. Of two copies, the one that an index labels stays. */
export function withoutCopies<Row extends CheckedRow>(rows: Row[]): Row[] {
  const copies = new Copies();
  const hasLabels = (row: CheckedRow) =>
    row.status === "verified" && SEATS.some((seat) => isLabelled(row, seat));
  const labelledFirst = partition(rows, hasLabels).flat();
  const kept = new Set(labelledFirst.filter((row) => !copies.isCopy(row)));
  return rows.filter((row) => kept.delete(row));
}
