/** Chooses the episodes and the seats that each kind of comparison is about. */
import { groupBy, intersection, uniq } from "es-toolkit";
import { badSetting } from "../../core/errors.ts";
import { listText } from "../../text/phrases.ts";
import { withoutCopies } from "../rows/identity.ts";
import { checkPlayer, plays, seatsOf } from "../rows/one-player.ts";
import { compareVariant, type BatchComparison } from "./figures.ts";
import { changedSeats, seatsOfPlayers, type Design } from "./pairing.ts";
import { isEvidence, type CheckedRow, type ResultRow } from "../rows/row.ts";
import { inOneVersion } from "./versions.ts";

/**
 * Two batches, paired by seed: one comparison for each variant that both have, the largest first. It measures
 * `player`'s seats, against `oldPlayer`'s if that is another, or by default those whose policy differs. Throws
 * `InputError` if nothing can be compared, or it is not clear what should be.
 */
export function compareBatches(
  oldRows: CheckedRow[],
  newRows: CheckedRow[],
  player?: string,
  oldPlayer?: string,
): BatchComparison[] {
  if (oldPlayer !== undefined) checkPlayer(oldRows, oldPlayer);
  if (player !== undefined) checkPlayer([...oldRows, ...newRows], player);
  const among = (rows: CheckedRow[], name?: string) =>
    name !== undefined && rows.some((row) => plays(row, name)) ? name : undefined;
  const [old, next] = [among(oldRows, oldPlayer ?? player), among(newRows, player ?? oldPlayer)];
  const designFor = (old ?? next) === undefined ? changedSeats : () => seatsOfPlayers(old, next);
  return compareBy(designFor, [oldRows, newRows], [old, next]);
}

/** Two players of one batch, paired within an episode where they share one, and otherwise by seed. */
export function comparePlayers(rows: CheckedRow[], oldPlayer: string, newPlayer: string): BatchComparison[] {
  const players = [oldPlayer, newPlayer];
  for (const player of players) checkPlayer(rows, player);
  const designFor = (olds: ResultRow[], news: ResultRow[]) => {
    const both = intersection(olds, news).find(
      (row) => intersection(seatsOf(row, oldPlayer), seatsOf(row, newPlayer)).length > 0,
    );
    if (!both) return seatsOfPlayers(oldPlayer, newPlayer);
    throw badSetting(
      `${JSON.stringify(oldPlayer)} and ${JSON.stringify(newPlayer)} name the same seat in ${both.file}. Choose two players.`,
    );
  };
  return compareBy(
    designFor,
    players.map((player) => rows.filter((row) => plays(row, player))),
    players,
  );
}

/** Episodes, each with what a change to `player`'s seats made of it. Each version of the player is compared apart. */
export function compareWhatIfs(
  trials: { before: CheckedRow; after: ResultRow | null }[],
  player: string,
): BatchComparison[] {
  const befores = trials.map(({ before }) => before);
  checkPlayer(befores, player);
  const counted = new Set<CheckedRow>(withoutCopies(countedAmong(befores)));
  const origins = new Map(
    trials.flatMap(({ before, after }) =>
      after && counted.has(before) ? [[after, before as ResultRow] as const] : [],
    ),
  );
  const design = { ...seatsOfPlayers(player, undefined), origins };
  const versionOf = (after: ResultRow) => {
    const before = origins.get(after)!;
    return String(before.digests[seatsOf(before, player)[0]]);
  };
  const versions = Object.values(groupBy([...origins.keys()], versionOf));
  // With no what-if at all, the comparison gives the reason.
  return (versions.length > 0 ? versions : [[]]).flatMap((afters) =>
    compareBy(() => design, [befores, afters]),
  );
}

export const isComparable = (row: CheckedRow): row is ResultRow => row.status === "verified" && row.complete;

/** A side may be made of what-ifs, to be set against their recordings, but the two are never averaged together. */
function countedAmong(rows: CheckedRow[]): ResultRow[] {
  const comparable = rows.filter(isComparable);
  return comparable.some(isEvidence) ? comparable.filter(isEvidence) : comparable;
}

/** Both lists are old and then new. Given `players`, each side keeps to one version of its own. */
function compareBy(
  designFor: (olds: ResultRow[], news: ResultRow[]) => Design,
  given: CheckedRow[][],
  players?: (string | undefined)[],
): BatchComparison[] {
  const comparable = given.map((rows) => rows.filter(isComparable));
  const counted = given.map(countedAmong);
  const distinct = counted.map(withoutCopies);
  const [old, next] = distinct.map((rows, side) => ({ rows, player: players?.[side] }));
  const sides = players ? [inOneVersion(old, next, "old"), inOneVersion(next, old, "new")] : distinct;
  const [olds, news] = sides.map((rows) =>
    groupBy(rows, ({ game, variant }): string => `${game}, ${variant}`),
  );
  const otherVariants = [olds, news].flatMap((side) =>
    Object.keys(side).flatMap((key) => (key in olds && key in news ? [] : side[key])),
  );
  // Two players of one batch share their rows.
  const dropped = (from: CheckedRow[][], to: CheckedRow[][]) =>
    uniq(from.flat()).length - uniq(to.flat()).length;
  const leftOut = {
    otherVariants: otherVariants.length,
    unusable: dropped(given, comparable),
    whatIfs: dropped(comparable, counted),
    copies: dropped(counted, distinct),
    otherVersions: dropped(distinct, sides),
  };
  const comparisons = Object.keys(news)
    .filter((key) => key in olds)
    .flatMap((key) => compareVariant(designFor(olds[key], news[key]), olds[key], news[key], leftOut) ?? []);
  if (comparisons.length > 0) return comparisons.sort((a, b) => b.new.episodes - a.new.episodes);
  const holds = (side: typeof olds) => listText(Object.keys(side).map(inQuotes), 3) || "none";
  throw badSetting(
    `Nothing pairs, and nothing can be compared: that takes whole, verified episodes of one game and variant on both sides. The old side has ${holds(olds)}, and the new has ${holds(news)}.`,
  );
}

const inQuotes = (text: string) => `“${text}”`;
