import { groupBy, meanBy, sumBy, uniq } from "es-toolkit";
import { meanInterval } from "../../analysis/interval.ts";
import { SEATS } from "../../core/episode.ts";
import { namingAmong, withoutCopies, type Naming } from "./identity.ts";
import { sumCauses, type CauseTotals } from "./ledger.ts";
import { namesIn, seatsOf } from "./one-player.ts";
import { isWholeEvidence, type EpisodeRow, type ReadableRow } from "./row.ts";
import { fallbackShareOf, resultOf, scoreOf, winOf, type Sample } from "./sample.ts";

type Bounds = { low: number; high: number } | null;

/** One player's record in one variant of one game. */
export interface PlayerTotal {
  game: string;
  variant: string;
  player: string;
  episodes: number;
  /** Seats taken over those episodes. */
  seats: number;
  meanScore: number;
  /** The 95% interval of the mean. One seed gives none. */
  interval: Bounds;
  /** The same two in trains on time, or parcels. */
  meanResult: number;
  resultInterval: Bounds;
  terms: ReadableRow["terms"];
  /** Episodes that one of the player's seats won. */
  wins: number;
  /** The share of the player's turns that the fallback played, from 0 to 1. */
  fallbackShare: number;
  ledger: CauseTotals;
  /** The causes in `ledger` that lose time, by id. */
  losses: Record<string, string>;
}

/** A player's seats in one episode. */
interface Appearance extends Sample {
  player: string;
  row: ReadableRow;
}

/** Only a whole episode that really happened counts, and only once. */
export const countedRows = (rows: EpisodeRow[]): ReadableRow[] => withoutCopies(rows.filter(isWholeEvidence));

/** For scripts: each seat counts once, under its entry in `players`. `only` keeps to one player's seats. */
export function playerTotals(rows: Iterable<EpisodeRow>, only?: string): PlayerTotal[] {
  const counted = countedRows([...rows]);
  const nameOf = namingAmong(counted, ({ players }, seat) => players[seat]);
  return totalsOf(counted.flatMap((row) => appearancesIn(row, nameOf, only)));
}

function appearancesIn(row: ReadableRow, nameOf: Naming, only?: string): Appearance[] {
  const seats = only === undefined ? SEATS : seatsOf(row, only);
  return uniq(seats.map((seat) => nameOf(row, seat))).map((player) => ({
    player,
    row,
    seats: seats.filter((seat) => nameOf(row, seat) === player),
  }));
}

/**
 * For people, who go on to choose a player by the name that they see: each total is of all that `--player` finds by it.
 * So a baseline's includes the seats that it played for a named account.
 */
export function shownTotals(rows: EpisodeRow[], nameOf: Naming, only?: string): PlayerTotal[] {
  const counted = countedRows(rows);
  if (only !== undefined) return totalsOf(counted.flatMap((row) => appearancesIn(row, nameOf, only)));
  const players = uniq(counted.flatMap((row) => SEATS.map((seat) => nameOf(row, seat))));
  // Quoted, since a player may be called `__proto__`.
  const keyOf = (name: string) => JSON.stringify(name.toLowerCase());
  const spellings = groupBy(players, keyOf);
  return totalsOf(
    counted.flatMap((row) =>
      uniq(uniq(namesIn(row)).map(keyOf))
        .flatMap((key) => spellings[key] ?? [])
        .map((player) => ({ player, row, seats: seatsOf(row, player) })),
    ),
  );
}

/** By game and variant, and then best first. */
function totalsOf(appearances: Appearance[]): PlayerTotal[] {
  const keyOf = ({ row, player }: Appearance) => JSON.stringify([row.game, row.variant, player]);
  return Object.values(groupBy(appearances, keyOf))
    .map(totalOf)
    .sort(
      (a, b) =>
        a.game.localeCompare(b.game) || a.variant.localeCompare(b.variant) || b.meanScore - a.meanScore,
    );
}

function totalOf(samples: Appearance[]): PlayerTotal {
  const [{ player, row }] = samples;
  const { game, variant, terms, losses } = row;
  return {
    game,
    variant,
    player,
    terms,
    losses,
    episodes: samples.length,
    seats: sumBy(samples, ({ seats }) => seats.length),
    meanScore: meanBy(samples, scoreOf),
    interval: boundsOf(samples, scoreOf),
    meanResult: meanBy(samples, resultOf),
    resultInterval: boundsOf(samples, resultOf),
    wins: sumBy(samples, winOf),
    fallbackShare: fallbackShareOf(samples),
    ledger: sumCauses(samples.flatMap(({ row, seats }) => seats.map((seat) => row.ledger[seat]))),
  };
}

/** Episodes of one seed share most of their luck, so each seed is one sample, weighted by its episodes. */
function boundsOf(samples: Appearance[], valueOf: (sample: Sample) => number): Bounds {
  const mean = meanBy(samples, valueOf);
  const seeds = Object.values(groupBy(samples, ({ row }) => row.seed));
  const pullOf = (alike: Sample[]) => sumBy(alike, (sample) => valueOf(sample) - mean) / samples.length;
  const { low, high } = meanInterval(seeds.map((alike) => mean + seeds.length * pullOf(alike)));
  return seeds.length > 1 ? { low, high } : null;
}
