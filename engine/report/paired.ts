import { groupBy, mean, meanBy, uniq } from "es-toolkit";
import { meanInterval, welchInterval } from "../analysis/interval.ts";
import { badSetting } from "../core/errors.ts";
import { shortList } from "../text/phrases.ts";
import { plainText } from "../text/prose.ts";
import {
  CHANGED_SEATS,
  pairBySeed,
  samplesBySeed,
  seatsOfPlayer,
  type Design,
  type Pair,
  type Sample,
} from "./pairing.ts";
import { checkPlayer, plays, seatsOf } from "./one-player.ts";
import type { EpisodeRow, ReadableRow } from "./row.ts";

/** The 95% interval is null where there are too few episodes to give one. */
export interface Difference {
  mean: number;
  low: number | null;
  high: number | null;
}

/** What was measured on one side of a comparison. */
interface Side {
  policies: string[];
  episodes: number;
  score: number;
  /** In trains on time, or parcels. */
  result: number;
  /** The share of episodes that met par or were won. */
  winShare: number;
  whatIfs: number;
}

export interface Regression {
  seed: string;
  /** The two files. */
  old: string;
  new: string;
  before: number;
  after: number;
  /** The same two in trains on time, or parcels. */
  results: [before: number, after: number];
}

/** A new batch against an old one, in one variant of one game. Differences are new minus old. */
export interface BatchComparison {
  game: string;
  variant: string;
  terms: ReadableRow["terms"];
  /** Welch's interval stands in where no seeds pair. */
  method: "paired" | "welch";
  pairs: number;
  /** In the score of the seats measured. */
  difference: Difference;
  resultDifference: Difference;
  /** Whether the interval of `difference` excludes zero. */
  detectable: boolean;
  /** Each pair's own difference in score, lowest first. */
  differences: number[];
  better: number;
  worse: number;
  same: number;
  old: Side;
  new: Side;
  /** Worst first. */
  regressions: Regression[];
  /** Files that take no part: with no partner; of a variant that one side lacks; unreadable, not verified or cut short. */
  leftOut: { unpaired: number; otherVariants: number; unusable: number };
}

const MOST_REGRESSIONS = 5;

/**
 * Two batches, paired by seed: one comparison for each variant that both have, the largest first. It measures
 * `player`'s seats or, by default, those whose policy differs. Throws `InputError` if nothing can be compared.
 */
export function compareBatches(
  oldRows: EpisodeRow[],
  newRows: EpisodeRow[],
  player?: string,
): BatchComparison[] {
  if (player === undefined) return compareBy(CHANGED_SEATS, oldRows, newRows);
  checkPlayer([...oldRows, ...newRows], player);
  const [inOld, inNew] = [oldRows, newRows].map((rows) => rows.some((row) => plays(row, player)));
  return compareBy(seatsOfPlayer(player, inOld, inNew), oldRows, newRows);
}

/** Two players of one batch, paired within an episode where they share one, and otherwise by seed. */
export function comparePlayers(rows: EpisodeRow[], oldPlayer: string, newPlayer: string): BatchComparison[] {
  const [oldRows, newRows] = [oldPlayer, newPlayer].map((player) => {
    checkPlayer(rows, player);
    return rows.filter((row) => plays(row, player));
  });
  return compareBy(
    { seats: (row, _, isNew) => seatsOf(row, isNew ? newPlayer : oldPlayer) },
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
  const origins = new Map(
    trials.flatMap(({ before, after }) => (after && isComparable(before) ? [[after, before] as const] : [])),
  );
  return compareBy({ ...seatsOfPlayer(player, true, false), origins }, befores, [...origins.keys()]);
}

/** A what-if counts here, since setting one against its recording is what it is for. */
export const isComparable = (row: EpisodeRow): row is ReadableRow =>
  row.status === "verified" && row.complete;

function compareBy(design: Design, oldRows: EpisodeRow[], newRows: EpisodeRow[]): BatchComparison[] {
  const [olds, news] = [oldRows, newRows].map((rows) =>
    groupBy(rows.filter(isComparable), ({ game, variant }): string => `${game}, ${variant}`),
  );
  const unusable = uniq([...oldRows, ...newRows]).filter((row) => !isComparable(row)).length;
  const otherVariants = [olds, news].flatMap((side) =>
    Object.keys(side).flatMap((key) => (key in olds && key in news ? [] : side[key])),
  );
  const comparisons = Object.keys(news).flatMap(
    (key) =>
      (key in olds &&
        compareVariant(design, olds[key], news[key], { unusable, otherVariants: otherVariants.length })) ||
      [],
  );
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

type Measure = (sample: Sample) => number;
const scoreOf: Measure = ({ row, seats }) => meanBy(seats, (seat) => row.scores[seat]);
const resultOf: Measure = ({ row, seats }) => meanBy(seats, (seat) => row.results?.[seat] ?? 0);
const winOf: Measure = ({ row, seats }) => Number(seats.some((seat) => row.wins[seat]));

/** Episodes on one seed are not independent, so together they are one sample. */
const bySeed = (side: Sample[][], measure: Measure) => side.map((samples) => meanBy(samples, measure));

function compareVariant(
  design: Design,
  olds: ReadableRow[],
  news: ReadableRow[],
  leftOut: Omit<BatchComparison["leftOut"], "unpaired">,
): BatchComparison | null {
  let seeds = pairBySeed(design, olds, news);
  let [before, after] = [0, 1].map((side) => seeds.map((pairs) => pairs.map((pair) => pair[side])));
  if (seeds.length < 2 && !design.origins) {
    const wholes = [samplesBySeed(design, olds, news, false), samplesBySeed(design, news, olds, true)];
    // One pair gives no interval, where the batches as wholes may.
    if (seeds.length === 0 || wholes.every(({ length }) => length > 1))
      [seeds, [before, after]] = [[], wholes];
  }
  if (before.length === 0 || after.length === 0) return null;

  const gains = (measure: Measure) =>
    seeds.map((pairs) => meanBy(pairs, ([a, b]) => measure(b) - measure(a)));
  const differenceIn = (measure: Measure): Difference => {
    const [a, b] = [bySeed(before, measure), bySeed(after, measure)];
    if (a.length < 2 || b.length < 2) return { mean: mean(b) - mean(a), low: null, high: null };
    const interval = seeds.length > 0 ? meanInterval(gains(measure)) : welchInterval(a, b);
    return { mean: interval.mean, low: interval.low, high: interval.high };
  };
  const difference = differenceIn(scoreOf);
  const differences = gains(scoreOf).sort((a, b) => a - b);
  const signs = differences.map(Math.sign);
  const used = new Set([...before, ...after].flat().map(({ row }) => row));
  const { game, variant, terms } = news[0];
  return {
    game,
    variant,
    terms,
    method: seeds.length > 0 ? "paired" : "welch",
    pairs: seeds.length,
    difference,
    resultDifference: differenceIn(resultOf),
    detectable: (difference.low ?? 0) > 0 || (difference.high ?? 0) < 0,
    differences,
    better: signs.filter((sign) => sign > 0).length,
    worse: signs.filter((sign) => sign < 0).length,
    same: signs.filter((sign) => sign === 0).length,
    old: sideOf(before),
    new: sideOf(after),
    regressions: worstOf(seeds.flat()),
    leftOut: { ...leftOut, unpaired: uniq([...olds, ...news]).length - used.size },
  };
}

function sideOf(side: Sample[][]): Side {
  const samples = side.flat();
  return {
    policies: uniq(samples.flatMap(({ row, seats }) => seats.map((seat) => row.policies[seat]))).sort(),
    episodes: samples.length,
    score: mean(bySeed(side, scoreOf)),
    result: mean(bySeed(side, resultOf)),
    winShare: mean(bySeed(side, winOf)),
    whatIfs: samples.filter(({ row }) => row.whatIf).length,
  };
}

const worstOf = (pairs: Pair[]): Regression[] =>
  pairs
    .map(([a, b]): Regression => ({
      seed: a.row.seed,
      old: a.row.file,
      new: b.row.file,
      before: scoreOf(a),
      after: scoreOf(b),
      results: [resultOf(a), resultOf(b)],
    }))
    .filter(({ before, after }) => after < before)
    .sort((a, b) => a.after - a.before - (b.after - b.before))
    .slice(0, MOST_REGRESSIONS);
