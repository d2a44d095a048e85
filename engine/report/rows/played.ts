/** What `play` says of the episodes that it has made. */
import { meanBy, round } from "es-toolkit";
import { SEATS } from "../../core/episode.ts";
import type { Replay } from "../../core/replay.ts";
import { counted } from "../../text/prose.ts";
import { playerAt } from "./identity.ts";
import { lightRowOf, verdictOf, type Verdict } from "./row.ts";

export interface Played {
  verdict: Verdict;
  seed: string;
  /** By seat, as are the two lists below. */
  players: string[];
  fallbackTurns: number[];
  /** One figure, where the seats share it. */
  results: number[];
  possible: number;
  unit: string;
}

export function playedOf(file: string, replay: Replay): Played {
  const row = lightRowOf(file, replay);
  return {
    verdict: verdictOf(file, replay),
    seed: row.seed,
    players: SEATS.map((seat) => playerAt(row, seat)),
    fallbackTurns: row.fallbackTurns,
    results: row.results!.slice(0, replay.rules.cooperative ? 1 : undefined),
    possible: row.possible,
    unit: row.terms.unit,
  };
}

/** "Seed 7: 12 of 24 trains on time.", or the mean of many. */
export function playedText(episodes: Played[]): string {
  const [{ seed, players, results, possible, unit }] = episodes;
  const means = results.map((_, seat) => meanBy(episodes, (played) => played.results[seat]));
  const figures = means.map((mean) => (episodes.length > 1 ? round(mean, 1).toFixed(1) : mean));
  const result =
    figures.length === 1
      ? `${figures[0]} of ${possible} ${unit}`
      : `${figures.map((figure, seat) => `${players[seat]} ${figure}`).join(", ")} ${unit}`;
  return `${episodes.length > 1 ? `Mean of ${counted(episodes.length, "episode")}` : `Seed ${seed}`}: ${result}.`;
}
