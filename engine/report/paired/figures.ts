/** The figures of a comparison, in one variant of one game. */
import { mean, meanBy, uniq } from "es-toolkit";
import { intervalOf, welchInterval } from "../../analysis/interval.ts";
import type { Naming } from "../rows/identity.ts";
import { WhichPlayer } from "../rows/one-player.ts";
import { samplesOf, type Design, type Pair } from "./pairing.ts";
import type { ResultRow } from "../rows/row.ts";
import { fallbackShareOf, resultOf, scoreOf, winOf, type Measure, type Sample } from "../rows/sample.ts";
import { whatDiffers, type Differs } from "./what-differs.ts";

/** The 95% interval is null where there are too few episodes to give one. */
export interface Difference {
  mean: number;
  low: number | null;
  high: number | null;
}

/** 1 or −1 if the interval lies wholly on that side of zero, and otherwise 0. */
export const leaningOf = ({ low, high }: Difference): number =>
  (low ?? 0) > 0 ? 1 : (high ?? 0) < 0 ? -1 : 0;

/** What was measured on one side of a comparison. */
interface Side {
  policies: string[];
  /** The same, each with its digest where the name stands for several versions. */
  versions: string[];
  episodes: number;
  /** How many seats of an episode, on average. */
  seats: number;
  score: number;
  /** In trains on time, or parcels. */
  result: number;
  /** The share of episodes that met par or were won. */
  winShare: number;
  /** The share of these seats' turns that the game's fallback played. */
  fallbackShare: number;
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
  terms: ResultRow["terms"];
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
  differs: Differs;
  /** Worst first. */
  regressions: Regression[];
  /** Files that take no part. */
  leftOut: {
    unpaired: number;
    /** Without the player who is measured. */
    otherPlayers: number;
    /** Of a game or variant that one side lacks. */
    otherVariants: number;
    /** Unreadable, not verified or cut short. */
    unusable: number;
    /** Saved among episodes that were really played. */
    whatIfs: number;
    /** Of an episode that its side has already. */
    copies: number;
    /** Played by a version of the policy that is not the one measured. */
    otherVersions: number;
  };
}

const MOST_REGRESSIONS = 5;

/** Episodes on one seed are not independent, so together they are one sample. */
const bySeed = (side: Sample[][], measure: Measure) => side.map((samples) => meanBy(samples, measure));

export function compareVariant(
  design: Design,
  olds: ResultRow[],
  news: ResultRow[],
  nameOf: Naming,
  leftOut: BatchComparison["leftOut"],
): BatchComparison | null {
  const { seeds, sides } = samplesOf(design, olds, news);
  const [before, after] = sides;
  if (before.length === 0 || after.length === 0) return null;
  if (design.guesses) checkGuess(seeds.flat(), after.flat(), nameOf);
  const matches = seeds.flat().map(([a, b]): [Sample[], Sample[]] => [[a], [b]]);

  const gains = (measure: Measure) =>
    seeds.map((pairs) => meanBy(pairs, ([a, b]) => measure(b) - measure(a)));
  const differenceIn = (measure: Measure): Difference => {
    const [a, b] = [bySeed(before, measure), bySeed(after, measure)];
    if (a.length < 2 || b.length < 2) return { mean: mean(b) - mean(a), low: null, high: null };
    return seeds.length > 0 ? intervalOf(gains(measure)) : welchInterval(a, b);
  };
  const difference = differenceIn(scoreOf);
  const differences = gains(scoreOf).sort((a, b) => a - b);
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
    detectable: leaningOf(difference) !== 0,
    differences,
    better: differences.filter((gain) => gain > 0).length,
    worse: differences.filter((gain) => gain < 0).length,
    same: differences.filter((gain) => gain === 0).length,
    old: sideOf(before, nameOf),
    new: sideOf(after, nameOf),
    differs: whatDiffers(matches.length > 0 ? matches : [[before.flat(), after.flat()]], nameOf),
    regressions: worstOf(seeds.flat()),
    leftOut: { ...leftOut, unpaired: leftOut.unpaired + uniq([...olds, ...news]).length - used.size },
  };
}

const namesAmong = (samples: Sample[], nameOf: Naming): string[] =>
  uniq(samples.flatMap(({ row, seats }) => seats.map((seat) => nameOf(row, seat)))).sort();

/** The mean of rivals hides what each gained, so a guess that comes to several is refused, unless all fared alike. */
function checkGuess(pairs: Pair[], news: Sample[], nameOf: Naming): void {
  const candidates = namesAmong(news, nameOf);
  const wasEdited = ({ row, seats }: Sample) => seats.some((seat) => row.edits[seat].length > 0);
  if (candidates.length === 1 || [...news, ...pairs.flat()].some(wasEdited)) return;
  const resultsOf = ({ row }: Sample) => row.results ?? [];
  const gains =
    pairs.length > 0
      ? pairs.map(([a, b]) => resultsOf(b).map((result, seat) => result - resultsOf(a)[seat]))
      : news.map(resultsOf);
  if (gains.every((bySeat) => uniq(bySeat).length === 1)) return;
  throw new WhichPlayer("The files do not show whose seats are to be measured.", candidates, "new");
}

function sideOf(side: Sample[][], nameOf: Naming): Side {
  const samples = side.flat();
  return {
    seats: meanBy(samples, ({ seats }) => seats.length),
    policies: namesAmong(samples, ({ policies }, seat) => policies[seat]),
    versions: namesAmong(samples, nameOf),
    episodes: samples.length,
    score: mean(bySeed(side, scoreOf)),
    result: mean(bySeed(side, resultOf)),
    winShare: mean(bySeed(side, winOf)),
    fallbackShare: fallbackShareOf(samples),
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
