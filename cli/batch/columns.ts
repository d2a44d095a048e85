import { sum } from "es-toolkit";
import type { Cause } from "../../engine/core/findings.ts";
import { SEATS } from "../../engine/core/episode.ts";
import type { HotSpot, MapHotSpots } from "../../engine/report/hotspots.ts";
import { lossesOf } from "../../engine/report/ledger.ts";
import type { PlayerTotal } from "../../engine/report/players.ts";
import { trustedScores, type EpisodeRow, type ReadableRow } from "../../engine/report/row.ts";
import { percent } from "../../engine/text/phrases.ts";
import type { Cell, Columns } from "../io/table.ts";

export type PlayerRow = PlayerTotal & { causes: Cause[] };
export type SpotRow = Pick<MapHotSpots, "game" | "map"> & HotSpot;

const LONGEST_NAME = 24;
const CAUSES_SHOWN = 3;

const ifRead = (cellOf: (row: ReadableRow) => Cell) => (row: EpisodeRow) =>
  row.status === "unreadable" ? null : cellOf(row);

const bySeat = (name: string, cellOf: (row: ReadableRow, seat: number) => Cell): Columns<EpisodeRow> =>
  Object.fromEntries(SEATS.map((seat) => [`${name}${seat}`, ifRead((row) => cellOf(row, seat))]));

const rounded = (value: number, decimals: number) => Number(value.toFixed(decimals));

function shortened(name: string): string {
  const letters = [...name];
  return letters.length > LONGEST_NAME ? `${letters.slice(0, LONGEST_NAME - 1).join("")}…` : name;
}

function timeLost({ ledger, causes }: PlayerRow): string {
  const ticks = sum(Object.values(ledger));
  return lossesOf(causes, ledger)
    .slice(0, CAUSES_SHOWN)
    .map((loss) => `${loss.label} ${percent(loss.ticks / ticks)}`)
    .join(", ");
}

export const EPISODE_TABLE: Columns<EpisodeRow> = {
  File: (row) => row.file,
  Game: (row) => row.game,
  Map: ifRead((row) => row.map),
  Seed: ifRead((row) => row.seed),
  Players: ifRead((row) => row.players.map(shortened).join(", ")),
  Scores: (row) => trustedScores(row)?.join(" ") ?? null,
  Check: (row) => row.status + (row.status !== "unreadable" && row.whatIf ? " what-if" : ""),
  Lockups: ifRead((row) => row.lockups),
  Fallbacks: ifRead((row) => sum(row.fallbackTurns)),
  "Worst at": ifRead((row) => row.worstMoment.tick),
  "Main loss or problem": (row) =>
    row.status === "unreadable" ? row.error : (row.error ?? row.mainCause?.label ?? null),
};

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
};

export const PLAYER_TABLE: Columns<PlayerRow> = {
  Player: (total) => shortened(total.player),
  Episodes: (total) => total.episodes,
  "Mean score": (total) => total.meanScore.toFixed(1),
  "95% interval": ({ interval }) => interval && `${interval.low.toFixed(1)} to ${interval.high.toFixed(1)}`,
  Wins: (total) => total.wins,
  "Fallback turns": (total) => percent(total.fallbackShare),
  "Time lost": timeLost,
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
};

export const SPOT_TABLE: Columns<SpotRow> = {
  Game: (spot) => spot.game,
  Map: (spot) => spot.map,
  "Hot spot": (spot) => spot.label,
  Episodes: (spot) => spot.episodes.length,
  Lockups: (spot) => spot.lockups,
  "Ticks lost": (spot) => spot.weight,
  "Worst in": ({ episodes: [worst] }) => `${worst.file}, tick ${worst.tick}`,
};

export const SPOT_CSV: Columns<SpotRow> = {
  game: (spot) => spot.game,
  map: (spot) => spot.map,
  ref: (spot) => spot.ref,
  label: (spot) => spot.label,
  episodes: (spot) => spot.episodes.length,
  lockups: (spot) => spot.lockups,
  ticksLost: (spot) => spot.weight,
  worstFile: (spot) => spot.episodes[0].file,
  worstTick: (spot) => spot.episodes[0].tick,
};
