import { sum } from "es-toolkit";
import { meanInterval } from "../analysis/interval.ts";
import { SEATS } from "../core/episode.ts";
import { sumCauses, type CauseTotals } from "./ledger.ts";
import { seatsOf } from "./one-player.ts";
import { isWholeEvidence, type EpisodeRow, type ReadableRow } from "./row.ts";
import { resultOf, scoreOf, winOf } from "./sample.ts";

type Interval = { low: number; high: number } | null;

/** One player's record in one variant of one game. */
export interface PlayerTotal {
  game: string;
  variant: string;
  player: string;
  episodes: number;
  /** Seats taken over those episodes. */
  seats: number;
  meanScore: number;
  /** The 95% interval of the mean. One episode gives none. */
  interval: Interval;
  /** The same two in trains on time, or parcels. */
  meanResult: number;
  resultInterval: Interval;
  terms: ReadableRow["terms"];
  /** Episodes that one of the player's seats won. */
  wins: number;
  /** The share of the player's turns that the fallback played, from 0 to 1. */
  fallbackShare: number;
  ledger: CauseTotals;
  /** The causes in `ledger` that lose time, by id. */
  losses: Record<string, string>;
}

interface Tally extends Pick<
  PlayerTotal,
  "game" | "variant" | "player" | "terms" | "seats" | "wins" | "ledger" | "losses"
> {
  /** One an episode: seats that share an episode are not independent samples. */
  scores: number[];
  results: number[];
  turns: number;
  fallbackTurns: number;
}

type Naming = (row: ReadableRow, seat: number) => string;

/** Adds up rows as they come, so that they need not be kept. */
export class PlayerTally {
  private readonly tallies = new Map<string, Tally>();
  private readonly nameOf: Naming;

  constructor(nameOf: Naming = ({ players }, seat) => players[seat]) {
    this.nameOf = nameOf;
  }

  /** False if the row does not count. Only a whole episode that really happened does. `only` names a player. */
  add(row: EpisodeRow, only?: string): boolean {
    if (!isWholeEvidence(row)) return false;
    const counted = only === undefined ? SEATS : seatsOf(row, only);
    for (const player of new Set(counted.map((seat) => this.nameOf(row, seat)))) {
      const seats = counted.filter((seat) => this.nameOf(row, seat) === player);
      const tally = this.tallyOf(row, player);
      tally.scores.push(scoreOf({ row, seats }));
      tally.results.push(resultOf({ row, seats }));
      tally.seats += seats.length;
      tally.wins += winOf({ row, seats });
      tally.turns += row.turns * seats.length;
      tally.fallbackTurns += sum(seats.map((seat) => row.fallbackTurns[seat]));
      tally.ledger = sumCauses([tally.ledger, ...seats.map((seat) => row.ledger[seat])]);
    }
    return true;
  }

  /** By game and variant, and then best first. */
  totals(): PlayerTotal[] {
    return [...this.tallies.values()]
      .map(({ scores, results, turns, fallbackTurns, ...tally }) => {
        const [meanScore, interval] = estimate(scores);
        const [meanResult, resultInterval] = estimate(results);
        const fallbackShare = fallbackTurns / (turns || 1);
        return {
          ...tally,
          episodes: scores.length,
          meanScore,
          interval,
          meanResult,
          resultInterval,
          fallbackShare,
        };
      })
      .sort(
        (a, b) =>
          a.game.localeCompare(b.game) || a.variant.localeCompare(b.variant) || b.meanScore - a.meanScore,
      );
  }

  private tallyOf({ game, variant, terms, losses }: ReadableRow, player: string): Tally {
    const key = JSON.stringify([game, variant, player]);
    const known = this.tallies.get(key);
    if (known) return known;
    const tally = {
      game,
      variant,
      player,
      terms,
      seats: 0,
      wins: 0,
      ledger: {},
      losses,
      scores: [],
      results: [],
      turns: 0,
      fallbackTurns: 0,
    };
    this.tallies.set(key, tally);
    return tally;
  }
}

function estimate(samples: number[]): [mean: number, interval: Interval] {
  const { mean, low, high } = meanInterval(samples);
  return [mean, samples.length > 1 ? { low, high } : null];
}

export function playerTotals(rows: Iterable<EpisodeRow>, nameOf?: Naming): PlayerTotal[] {
  const tally = new PlayerTally(nameOf);
  for (const row of rows) tally.add(row);
  return tally.totals();
}
