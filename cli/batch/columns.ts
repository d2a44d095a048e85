import { sum } from "es-toolkit";
import { SEATS } from "../../engine/core/episode.ts";
import type { HotSpot, MapHotSpots } from "../../engine/report/rows/hot-spots.ts";
import { lossesOf } from "../../engine/report/rows/ledger.ts";
import type { PlayerTotal } from "../../engine/report/rows/players.ts";
import {
  checkText,
  resultText,
  trustedScores,
  type EpisodeRow,
  type ReadableRow,
} from "../../engine/report/rows/row.ts";
import { percent } from "../../engine/text/phrases.ts";
import type { Cell, Columns } from "../io/table.ts";

export type SpotRow = Pick<MapHotSpots, "game" | "map"> & HotSpot;

const ifRead = (cellOf: (row: ReadableRow) => Cell) => (row: EpisodeRow) =>
  row.status === "unreadable" ? null : cellOf(row);

const bySeat = (name: string, cellOf: (row: ReadableRow, seat: number) => Cell): Columns<EpisodeRow> =>
  Object.fromEntries(SEATS.map((seat) => [`${name}${seat}`, ifRead((row) => cellOf(row, seat))]));

const rounded = (value: number, decimals: number) => Number(value.toFixed(decimals));

function timeLost({ ledger, losses }: PlayerTotal): string | null {
  const [main] = lossesOf(losses, ledger);
  return main ? `${percent(main.ticks, sum(Object.values(ledger)))} ${main.label.toLowerCase()}` : null;
}

/** Blank for the usual episode, so that a folder of those has no such column. */
const checkOf = (row: EpisodeRow) => (checkText(row) === "verified" ? null : checkText(row));

/** `folder` is what all the files' paths start with. */
export const episodeTable = (folder: string): Columns<EpisodeRow> => ({
  File: (row) => row.file.slice(folder.length),
  Check: checkOf,
  Result: ifRead(resultText),
  "Lock-ups": ifRead((row) => row.lockups),
  Lost: ifRead((row) => percent(row.lossShare).replace("under 1", "0")),
  "Main loss": ifRead((row) => row.mainCause?.label ?? null),
  Fallbacks: ifRead((row) => sum(row.fallbackTurns) || null),
  "Worst at": ifRead((row) => row.worstMoment.tick),
  Map: ifRead((row) => row.map),
  Seed: ifRead((row) => row.seed),
});
export const SPARE_EPISODE_COLUMNS = ["Seed", "Map", "Worst at", "Fallbacks", "Main loss"];

export const EPISODE_CSV: Columns<EpisodeRow> = {
  file: (row) => row.file,
  game: (row) => row.game,
  map: ifRead((row) => row.map),
  variant: ifRead((row) => row.variant),
  seed: ifRead((row) => row.seed),
  status: (row) => row.status,
  whatIf: ifRead((row) => row.whatIf),
  ticks: (row) => row.ticks,
  firstMismatchTick: (row) => row.firstMismatchTick,
  ...bySeat("player", (row, seat) => row.players[seat]),
  ...bySeat("score", (row, seat) => trustedScores(row)?.[seat] ?? null),
  ...bySeat("win", (row, seat) => row.wins[seat]),
  lockups: ifRead((row) => row.lockups),
  fallbackTurns: ifRead((row) => sum(row.fallbackTurns)),
  mainCause: ifRead((row) => row.mainCause?.label ?? null),
  worstTick: ifRead((row) => row.worstMoment.tick),
  error: (row) => row.error,
  result: ifRead((row) => row.result),
  lossShare: ifRead((row) => rounded(row.lossShare, 4)),
};

export const PLAYER_TABLE: Columns<PlayerTotal> = {
  Player: (total) => total.player,
  Episodes: (total) => total.episodes,
  Result: (total) => total.meanResult.toFixed(1),
  "± 95%": ({ resultInterval, meanResult }) =>
    resultInterval && (resultInterval.high - meanResult).toFixed(1),
  Wins: (total) => total.wins,
  Fallbacks: ({ fallbackShare }) => (fallbackShare > 0 ? percent(fallbackShare) : null),
  "Most time lost": timeLost,
};

export const PLAYER_CSV: Columns<PlayerTotal> = {
  game: (total) => total.game,
  variant: (total) => total.variant,
  player: (total) => total.player,
  episodes: (total) => total.episodes,
  seats: (total) => total.seats,
  meanScore: (total) => rounded(total.meanScore, 3),
  low: ({ interval }) => interval && rounded(interval.low, 3),
  high: ({ interval }) => interval && rounded(interval.high, 3),
  wins: (total) => total.wins,
  fallbackShare: (total) => rounded(total.fallbackShare, 4),
  ledger: (total) =>
    Object.entries(total.ledger)
      .map((entry) => entry.join("="))
      .join(" "),
  meanResult: (total) => rounded(total.meanResult, 3),
};

export const spotTable = (folder: string): Columns<SpotRow> => ({
  Map: (spot) => spot.map,
  "Hot spot": (spot) => spot.label,
  Episodes: (spot) => spot.count,
  "Lock-ups": (spot) => spot.lockups,
  "Ticks lost": (spot) => spot.weight,
  "Worst in": ({ episodes: [worst] }) => worst.file.slice(folder.length),
  At: ({ episodes: [worst] }) => worst.tick,
});

export const SPOT_CSV: Columns<SpotRow> = {
  game: (spot) => spot.game,
  map: (spot) => spot.map,
  ref: (spot) => spot.ref,
  label: (spot) => spot.label,
  episodes: (spot) => spot.count,
  lockups: (spot) => spot.lockups,
  ticksLost: (spot) => spot.weight,
  worstFile: (spot) => spot.episodes[0].file,
  worstTick: (spot) => spot.episodes[0].tick,
};
