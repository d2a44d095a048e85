import { sum } from "es-toolkit";
import type { Brief, Divergence } from "../core/explainer.ts";
import { readEpisode } from "../input/read.ts";
import { messageOf } from "../core/errors.ts";
import { replayOf, type Replay } from "../core/replay.ts";
import { causesBySeat, lossesOf, sumCauses, type CauseTotals } from "./ledger.ts";

/** What checking one file found. */
export interface Verdict {
  file: string;
  game: string;
  status: Replay["status"];
  ticks: number;
  firstMismatchTick: number | null;
  /** From our simulation, so not what happened if the episode diverged. */
  scores: number[];
  /** What differs, if the episode diverged. */
  error: string | null;
  /** Clues to why, if it diverged in mid-episode. */
  divergence: Divergence | null;
  /** What agreed with our simulation, such as "496 hashes". */
  checked: string[];
  /** The last tick whose check passed, or null. Only a file checked to its end is verified. */
  checkedThrough: number | null;
  whatIf: boolean;
}

export interface UnreadableRow {
  file: string;
  game: null;
  status: "unreadable";
  ticks: null;
  firstMismatchTick: null;
  scores: null;
  error: string;
}

export interface ReadableRow extends Verdict, Brief {
  map: string;
  variant: string;
  seed: string;
  /** By seat, as are `wins`, `recordedScores` and `ledger`. */
  players: string[];
  /** The file's word if the episode diverged. */
  wins: boolean[];
  recordedScores: number[] | null;
  ledger: CauseTotals[];
  /** The cause that lost the most ticks, if any were lost. */
  mainCause: { id: string; label: string; ticks: number } | null;
  /** The share of all ticks that were lost, from 0 to 1. */
  lossShare: number;
}

/** All that is kept of an episode when there are thousands: small, plain data. */
export type EpisodeRow = ReadableRow | UnreadableRow;

/** Never throws: a file that cannot be read is a row with its reason. */
export async function summarise(file: string, bytes: Uint8Array): Promise<EpisodeRow> {
  try {
    const { game, episode } = await readEpisode(bytes);
    return rowOf(file, replayOf(game, episode));
  } catch (error) {
    return unreadableRow(file, error);
  }
}

export function unreadableRow(file: string, error: unknown): UnreadableRow {
  const unknown = { ticks: null, firstMismatchTick: null, scores: null };
  return { file, game: null, status: "unreadable", ...unknown, error: messageOf(error) };
}

export function verdictOf(file: string, replay: Replay): Verdict {
  const { status, mismatch, checked, checkedThrough } = replay.verification;
  return {
    file,
    game: replay.game,
    status,
    ticks: replay.ticks,
    firstMismatchTick: mismatch?.tick ?? null,
    scores: replay.outcome.scores,
    error: mismatch?.message ?? null,
    divergence: replay.stopsEarly ? replay.explainer.divergence() : null,
    checked,
    checkedThrough: checkedThrough < 0 ? null : checkedThrough,
    whatIf: replay.origin.kind === "what-if",
  };
}

export function rowOf(file: string, replay: Replay): ReadableRow {
  const { map, variant, seed, seats, recordedOutcome } = replay.episode;
  const ledger = causesBySeat(replay.ledger);
  const totals = sumCauses(ledger);
  const losses = lossesOf(replay.rules.causes, totals);
  return {
    ...verdictOf(file, replay),
    map,
    variant,
    seed: String(seed),
    players: seats.map(({ name, alias }) => name || alias),
    wins: replay.result?.wins ?? seats.map(() => false),
    recordedScores: recordedOutcome?.scores ?? null,
    ...replay.explainer.brief(),
    ledger,
    mainCause: losses.at(0) ?? null,
    lossShare: sum(losses.map(({ ticks }) => ticks)) / (sum(Object.values(totals)) || 1),
  };
}

/** Only an episode that really was played, and is checked to its end, may stand for its players. */
export const isEvidence = (row: EpisodeRow): row is ReadableRow => row.status === "verified" && !row.whatIf;

/** The scores that may be shown as what happened. */
export const trustedScores = (row: EpisodeRow): number[] | null =>
  row.status === "diverged" ? row.recordedScores : row.scores;

/** As much of a row as it takes to rank it. */
export type Rank = Pick<ReadableRow, "status" | "lockups" | "lossShare"> | Pick<UnreadableRow, "status">;

/** Sorts by lockups, then by the share of time lost. Unreadable files come last. */
export function worstFirst(a: Rank, b: Rank): number {
  if (a.status === "unreadable" || b.status === "unreadable") {
    return Number(a.status === "unreadable") - Number(b.status === "unreadable");
  }
  return b.lockups - a.lockups || b.lossShare - a.lossShare;
}
