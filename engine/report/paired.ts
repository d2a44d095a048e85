/** Chooses the episodes and the seats that each kind of comparison is about. */
import { groupBy, partition, uniq } from "es-toolkit";
import { badSetting } from "../core/errors.ts";
import { shortList } from "../text/phrases.ts";
import { plainText } from "../text/prose.ts";
import { checkPlayer, plays, seatsOf } from "./one-player.ts";
import { compareVariant, type BatchComparison } from "./paired-figures.ts";
import { changedSeats, seatsOfPlayer, type Design } from "./pairing.ts";
import { isEvidence, type EpisodeRow, type ReadableRow } from "./row.ts";

/**
 * Two batches, paired by seed: one comparison for each variant that both have, the largest first. It measures
 * `player`'s seats or, by default, those whose policy differs. Throws `InputError` if nothing can be compared.
 */
export function compareBatches(
  oldRows: EpisodeRow[],
  newRows: EpisodeRow[],
  player?: string,
): BatchComparison[] {
  if (player === undefined) return compareBy(changedSeats, oldRows, newRows);
  checkPlayer([...oldRows, ...newRows], player);
  const [inOld, inNew] = [oldRows, newRows].map((rows) => rows.some((row) => plays(row, player)));
  return compareBy(() => seatsOfPlayer(player, inOld, inNew), oldRows, newRows);
}

/** Two players of one batch, paired within an episode where they share one, and otherwise by seed. */
export function comparePlayers(rows: EpisodeRow[], oldPlayer: string, newPlayer: string): BatchComparison[] {
  const [oldRows, newRows] = [oldPlayer, newPlayer].map((player) => {
    checkPlayer(rows, player);
    return rows.filter((row) => plays(row, player));
  });
  return compareBy(
    () => ({ seats: (row, _, isNew) => seatsOf(row, isNew ? newPlayer : oldPlayer) }),
    oldRows,
    newRows,
  );
}

/** Episodes, each with what a change to `player`'s seats made of it. */
export function compareWhatIfs(
  trials: { before: EpisodeRow; after: ReadableRow | null }[],
  player: string,
): BatchComparison[] {
  const befores = trials.map(({ before }) => before);
  checkPlayer(befores, player);
  const counted = new Set<EpisodeRow>(countedAmong(befores));
  const origins = new Map(
    trials.flatMap(({ before, after }) =>
      after && counted.has(before) ? [[after, before as ReadableRow] as const] : [],
    ),
  );
  return compareBy(() => ({ ...seatsOfPlayer(player, true, false), origins }), befores, [...origins.keys()]);
}

export const isComparable = (row: EpisodeRow): row is ReadableRow =>
  row.status === "verified" && row.complete;

/** A side may be made of what-ifs, to be set against their recordings, but the two are never averaged together. */
function countedAmong(rows: EpisodeRow[]): ReadableRow[] {
  const comparable = rows.filter(isComparable);
  return comparable.some(isEvidence) ? comparable.filter(isEvidence) : comparable;
}

function compareBy(
  designFor: (olds: ReadableRow[], news: ReadableRow[]) => Design,
  oldRows: EpisodeRow[],
  newRows: EpisodeRow[],
): BatchComparison[] {
  const sides = [oldRows, newRows].map(countedAmong);
  const [olds, news] = sides.map((rows) =>
    groupBy(rows, ({ game, variant }): string => `${game}, ${variant}`),
  );
  const [comparable, unusable] = partition(uniq([...oldRows, ...newRows]), isComparable);
  const otherVariants = [olds, news].flatMap((side) =>
    Object.keys(side).flatMap((key) => (key in olds && key in news ? [] : side[key])),
  );
  const leftOut = {
    otherVariants: otherVariants.length,
    unusable: unusable.length,
    whatIfs: comparable.length - uniq(sides.flat()).length,
  };
  const comparisons = Object.keys(news)
    .filter((key) => key in olds)
    .flatMap((key) => compareVariant(designFor(olds[key], news[key]), olds[key], news[key], leftOut) ?? []);
  if (comparisons.length > 0) return comparisons.sort((a, b) => b.new.episodes - a.new.episodes);
  const holds = (side: typeof olds) =>
    plainText(
      shortList(
        Object.keys(side).map((key) => `“${key}”`),
        3,
      ),
    ) || "none";
  throw badSetting(
    `Nothing pairs, and nothing can be compared: that takes whole, verified episodes of one game and variant on both sides. The old side has ${holds(olds)}, and the new has ${holds(news)}.`,
  );
}
