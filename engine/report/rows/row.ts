import { meanBy, round, sum, sumBy } from "es-toolkit";
import { SEATS, type PolicyLabels, type Seat } from "../../core/episode.ts";
import type { RowFacts, Divergence, Spot } from "../../core/explainer.ts";
import type { ResultFacts } from "../../core/game.ts";
import { isHandedOver, isOwnTurn, isRenamed, labelledPolicy, settledTurn } from "../../core/handovers.ts";
import { addLabels, digestAt, policyAt } from "../../core/provenance.ts";
import { skimReplay } from "../../input/read.ts";
import { isMissingScript, messageOf } from "../../core/errors.ts";
import type { Replay } from "../../core/replay.ts";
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

/** Who played an episode and how it came out: all that a comparison needs, and none of the analysis. */
export interface ResultRow extends Verdict, ResultFacts {
  map: string;
  variant: string;
  seed: string;
  finalHash: string;
  /** By seat, as are all the lists below: the label in the folder's index, or else the name in the replay. */
  players: string[];
  /** The names in the replay, which are those of accounts. */
  names: string[];
  aliases: string[];
  kinds: Seat["kind"][];
  /** What played, as far as the index or the file tells, and otherwise the player. */
  policies: string[];
  /** Of the files of a user's policy, which tells its versions apart. */
  digests: (string | null)[];
  /** Only in a what-if: those two lists in its recording, but for the seats of which it no longer tells. */
  recording?: Pick<ResultRow, "policies" | "digests"> & { forgotten: number[] };
  /** A what-if's changes to each seat's decisions. */
  edits: string[][];
  /** The file's word if the episode diverged. */
  wins: boolean[];
  recordedScores: number[] | null;
}

export interface ReadableRow extends ResultRow, RowFacts, Figures {
  ledger: CauseTotals[];
  /** The labels of the causes that lose time, by id. */
  losses: Record<string, string>;
}

/** What a table shows of an episode: for all its seats or, after `forPlayer`, for one player's. */
interface Figures {
  /** The mean of the seats' `results`. */
  result: number | null;
  lockups: number;
  /** The cause that lost the most ticks, if any were lost. */
  mainCause: { id: string; label: string; ticks: number } | null;
  /** The share of all ticks that were lost, from 0 to 1. */
  lossShare: number;
}

export const LOCKUP_DEFINITION =
  "A lock-up is a closed circle in which each waits for the next: a deadlock of trains, or a ring of full lanes.";

/** All that is kept of an episode when there are thousands: small, plain data. */
export type EpisodeRow = ReadableRow | UnreadableRow;
export type CheckedRow = ResultRow | UnreadableRow;

/** Never throws: a file that cannot be read is a row with its reason. */
export async function summarise(file: string, bytes: Uint8Array, labels?: PolicyLabels): Promise<EpisodeRow> {
  try {
    const replay = await skimReplay(bytes);
    addLabels(replay.episode, labels);
    return rowOf(file, replay);
  } catch (error) {
    return unreadableRow(file, error);
  }
}

export function unreadableRow(file: string, error: unknown): UnreadableRow {
  // That is no fault of the file's.
  if (isMissingScript(error)) throw error;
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

export function lightRowOf(file: string, replay: Replay): ResultRow {
  const { episode } = replay;
  const { map, variant, seed, seats, labels, recordedOutcome } = episode;
  const names = seats.map(({ name, alias }) => name || alias);
  return {
    ...verdictOf(file, replay),
    map,
    variant,
    seed: String(seed),
    finalHash: replay.finalHash,
    players: names.map((name, seat) => labels?.[seat] ?? name),
    names,
    aliases: seats.map(({ alias }) => alias),
    kinds: seats.map(({ kind }) => kind),
    policies: names.map((name, seat) => labelledPolicy(episode, seat) ?? name),
    digests: SEATS.map((seat) => digestAt(episode, seat, settledTurn(episode, seat))),
    ...(replay.origin.kind === "what-if" && { recording: recordingOf(replay, names) }),
    edits: editsBySeat(replay),
    wins: replay.result?.wins ?? seats.map(() => false),
    recordedScores: recordedOutcome?.scores ?? null,
    ...replay.resultFacts,
  };
}

export function rowOf(file: string, replay: Replay): ReadableRow {
  const losses = replay.rules.causes.filter(({ nature }) => nature === "loss");
  const row = {
    ...lightRowOf(file, replay),
    ...replay.explainer.rowFacts(),
    ledger: causesBySeat(replay.ledger),
    losses: Object.fromEntries(losses.map(({ id, label }) => [id, label])),
  };
  return { ...row, ...figuresOf(row, [...SEATS]) };
}

function recordingOf({ episode, rules: { firstTurn } }: Replay, names: string[]): ResultRow["recording"] {
  const atStart = (read: typeof policyAt, seat: number) => {
    const turn = [firstTurn, firstTurn + 1].find((one) => isOwnTurn(episode, seat, one));
    return turn === undefined ? null : read(episode, seat, turn);
  };
  const known = SEATS.map((seat) => episode.labels?.[seat] ?? atStart(policyAt, seat));
  return {
    policies: names.map((name, seat) => known[seat] ?? name),
    digests: SEATS.map((seat) => atStart(digestAt, seat)),
    forgotten: SEATS.filter(
      (seat) => known[seat] === null && (isRenamed(episode, seat) || isHandedOver(episode, seat, firstTurn)),
    ),
  };
}

function editsBySeat(replay: Replay): string[][] {
  const seatOf = (edit: string) => {
    const subject = /:(\w+)/.exec(edit)?.[1];
    const seat = replay.episode.seats.findIndex(({ alias }) => alias === subject);
    return seat < 0 ? replay.ledger.find(({ id }) => id === subject)?.seat : seat;
  };
  return SEATS.map((seat) => replay.origin.edits.filter((edit) => seatOf(edit) === seat));
}

export const lockupsOf = (lockupSeats: number[][] | undefined, seats: number[]): number =>
  lockupSeats?.filter((members) => members.some((seat) => seats.includes(seat))).length ?? 0;

export function figuresOf(
  { results, lockupSeats, ledger, losses }: Omit<ReadableRow, keyof Figures>,
  seats: number[],
): Figures {
  const totals = sumCauses(seats.map((seat) => ledger[seat]));
  const lost = lossesOf(losses, totals);
  return {
    result: results && meanBy(seats, (seat) => results[seat]),
    lockups: lockupsOf(lockupSeats, seats),
    mainCause: lost.at(0) ?? null,
    lossShare: sumBy(lost, ({ ticks }) => ticks) / (sum(Object.values(totals)) || 1),
  };
}

/** Only an episode that really was played, and is checked to its end, may stand for its players. */
export const isEvidence = <Row extends ResultRow>(row: Row | UnreadableRow): row is Row =>
  row.status === "verified" && !row.whatIf;

/** A result is a whole episode's, so one that was cut short would drag its players down. */
export const isWholeEvidence = <Row extends ResultRow>(row: Row | UnreadableRow): row is Row =>
  isEvidence(row) && row.complete;

/** A row that is kept for long does without its largest part. */
export const withoutSpots = (row: EpisodeRow): EpisodeRow =>
  row.status === "unreadable" ? row : { ...row, hotSpots: [] };

type SpotCost = Pick<Spot, "weight" | "lockups">;
export const byTrouble = (a: SpotCost, b: SpotCost): number => b.lockups - a.lockups || b.weight - a.weight;

/** The scores that may be shown as what happened. */
export const trustedScores = (row: EpisodeRow): number[] | null =>
  row.status === "diverged" ? row.recordedScores : row.scores;

/** How far the row can be trusted, in a word or two. */
export function checkText(row: EpisodeRow): string {
  if (row.status === "unreadable" || row.status === "diverged") return row.status;
  if (row.whatIf) return "what-if";
  return row.status === "verified" && !row.complete ? "cut short" : row.status;
}

/** "14 of 24", in `terms.unit`. */
export const resultText = ({ result, possible }: ReadableRow): string | null =>
  result === null ? null : `${round(result, 1)} of ${possible}`;

/** Sorts by the result as a share of what was possible, and then by the score. Rows without one come last. */
export function worstFirst(a: EpisodeRow, b: EpisodeRow): number {
  const share = (row: EpisodeRow) =>
    row.status === "unreadable" ? 3 : row.result === null ? 2 : row.result / row.possible;
  return share(a) - share(b) || sum(trustedScores(a) ?? []) - sum(trustedScores(b) ?? []);
}
