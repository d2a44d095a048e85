/** Chooses the episodes and the seats that each kind of comparison is about. */
import { difference, groupBy, identity, intersection, uniq } from "es-toolkit";
import { badSetting } from "../../core/errors.ts";
import { listText } from "../../text/phrases.ts";
import { namingAmong, withoutCopies } from "../rows/identity.ts";
import { byVersion, checkPlayer, plays, seatsOf } from "../rows/one-player.ts";
import { compareVariant, type BatchComparison } from "./figures.ts";
import { changedSeats, seatsOfPlayers, withOwnRecordings, type Design } from "./pairing.ts";
import { isEvidence, type CheckedRow, type ResultRow } from "../rows/row.ts";
import { inOneVersionEach } from "./versions.ts";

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
  return compareBy(designFor, [oldRows, newRows], [old, next], {
    related: withOwnRecordings,
    inVersions: (sides) => inOneVersionEach(sides, [old, next]),
  });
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
  const sides = players.map((player) => rows.filter((row) => plays(row, player)));
  return compareBy(designFor, sides, players, { inVersions: (both) => inOneVersionEach(both, players) });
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
      after && counted.has(before) && plays(before, player) ? [[after, before as ResultRow] as const] : [],
    ),
  );
  const design = { ...seatsOfPlayers(player, undefined), origins };
  const versions = byVersion([...origins.keys()], player, (after) => origins.get(after)!).map(
    ([, own]) => own,
  );
  // With no what-if at all, the comparison gives the reason.
  return (versions.length > 0 ? versions : [[]]).flatMap((afters) => {
    const elsewhere = new Set(difference([...origins.keys()], afters).map((after) => origins.get(after)));
    return compareBy(() => design, [befores, afters], [player], {
      inVersions: ([olds, news]) => [olds.filter((row) => !elsewhere.has(row)), news],
    });
  });
}

export const isComparable = (row: CheckedRow): row is ResultRow => row.status === "verified" && row.complete;

/** A side may be made of what-ifs, to be set against their recordings, but the two are never averaged together. */
function countedAmong(rows: CheckedRow[]): ResultRow[] {
  const comparable = rows.filter(isComparable);
  return comparable.some(isEvidence) ? comparable.filter(isEvidence) : comparable;
}

/** Narrows the old side and the new. */
type Choice = (sides: ResultRow[][]) => ResultRow[][];

/** Both lists are old and then new. */
function compareBy(
  designFor: (olds: ResultRow[], news: ResultRow[]) => Design,
  given: CheckedRow[][],
  players: (string | undefined)[],
  { related = identity, inVersions }: { related?: Choice; inVersions: Choice },
): BatchComparison[] {
  const comparable = given.map((rows) => rows.filter(isComparable));
  const counted = given.map(countedAmong);
  const played = counted.map((rows, side) =>
    rows.filter((row) => players[side] === undefined || plays(row, players[side])),
  );
  const distinct = played.map(withoutCopies);
  const partnered = related(distinct);
  const sides = inVersions(partnered);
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
    unpaired: dropped(distinct, partnered),
    otherPlayers: dropped(counted, played),
    otherVariants: otherVariants.length,
    unusable: dropped(given, comparable),
    whatIfs: dropped(comparable, counted),
    copies: dropped(played, distinct),
    otherVersions: dropped(partnered, sides),
  };
  const nameOf = namingAmong(counted.flat(), ({ policies }, seat) => policies[seat]);
  const comparisons = Object.keys(news)
    .filter((key) => key in olds)
    .flatMap(
      (key) => compareVariant(designFor(olds[key], news[key]), olds[key], news[key], nameOf, leftOut) ?? [],
    );
  if (comparisons.length > 0) return comparisons.sort((a, b) => b.new.episodes - a.new.episodes);
  const holds = (side: typeof olds) => listText(Object.keys(side).map(inQuotes), 3) || "none";
  throw badSetting(
    `Nothing pairs, and nothing can be compared: that takes whole, verified episodes of one game and variant on both sides. The old side has ${holds(olds)}, and the new has ${holds(news)}.`,
  );
}

const inQuotes = (text: string) => `“${text}”`;
