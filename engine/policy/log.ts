/**
 * The policy log: what a user's policy replied, printed and threw, which a replay does not hold. It is the user's own,
 * so it is no part of an `Episode` or a `Replay`, and whatever shares those cannot leak it.
 */
import * as v from "valibot";
import { InputError, messageOf } from "../core/errors.ts";
import { policyAt } from "../core/provenance.ts";
import type { Replay } from "../core/replay.ts";
import { seatNumber, whole } from "../core/shapes.ts";
import { decodeText } from "../text/decode.ts";
import { counted } from "../text/prose.ts";

/** One request to a user's policy, and all that came of it. Every string is untrusted text. */
export interface Attempt {
  turn: number;
  seat: number;
  /** 1, or 2 for the retry. */
  attempt: number;
  /** The name that the replay records. */
  policy: string;
  /** A module's path, as it was typed. Null for a function, and for a command, whose line may hold a secret. */
  module: string | null;
  /** The request's `episode`, which is random. */
  episode?: string;
  ms: number;
  /** The raw text, or null if none came. */
  reply: string | null;
  notes: string;
  /** What it printed. */
  output: string;
  /** How many more characters it printed than `output` keeps. */
  outputCut: number;
  /** Why the attempt failed, as in "your policy threw TypeError: …", and the user's own frames of the stack. */
  error: { message: string; stack: string | null } | null;
  /** A sentence for each order that the game did not take as given. */
  rejected: string[];
}

export interface PolicyLog {
  /** By turn, then seat, then attempt. */
  attempts: Attempt[];
  /** Why some or all of the file is not shown. */
  note: string | null;
}

/** The log of the replay `OUT` is `OUT.log`. */
export const LOG_SUFFIX = ".log";
/** Where to look for it, since a replay may have been compressed later. */
export const logNamesOf = (replayName: string): string[] =>
  [replayName, replayName.replace(/\.(gz|z)$/, "")].map((name) => name + LOG_SUFFIX);
/** The command's server sends this with a replay that has a log, so no address names one. It holds `path=…`. */
export const LOG_HEADER = "Signalbox-Logged-Replay";
/** Enough of a file for `isPolicyLog`. */
export const LOG_HEAD_BYTES = 1024;
export const MAX_LOG_BYTES = 64 * 2 ** 20;
/** The characters kept of one attempt's output, and of each of its other texts. */
export const LONGEST_OUTPUT = 2 ** 16;
const MOST_REJECTIONS = 50;
/** Past this many bytes, texts are kept short, which leaves the longest episode room for all its attempts. */
const ROOMY_BYTES = MAX_LOG_BYTES / 4;
const LONGEST_WHEN_FULL = 40;

const KIND = "policy-log";
const VERSION = 1;

const headerShape = v.object({
  signalbox: v.literal(KIND),
  version: v.number(),
  hash: v.optional(v.string()),
  attempts: v.optional(v.number(), 0),
});

const count = whole(0, Number.MAX_SAFE_INTEGER);
const attemptShape = v.object({
  turn: count,
  seat: seatNumber,
  attempt: whole(1, 2),
  policy: v.string(),
  module: v.nullable(v.string()),
  episode: v.optional(v.pipe(v.string(), v.regex(/^\w{1,32}$/))),
  ms: v.pipe(v.number(), v.minValue(0)),
  reply: v.nullable(v.string()),
  notes: v.string(),
  output: v.string(),
  outputCut: count,
  error: v.nullable(v.object({ message: v.string(), stack: v.nullable(v.string()) })),
  rejected: v.array(v.string()),
});

const inOrder = (attempts: Attempt[]): Attempt[] =>
  attempts.toSorted((a, b) => a.turn - b.turn || a.seat - b.seat || a.attempt - b.attempt);

/** Output is cut between lines where it can be, since half a `draw` line is of no use. */
function shortened(attempt: Attempt, longest: number): Attempt {
  const { reply, notes, output, outputCut, error, rejected } = attempt;
  const short = (text: string) =>
    text.length > longest ? `${text.slice(0, longest)}… (${text.length - longest} more characters)` : text;
  const end = output.length > longest ? output.lastIndexOf("\n", longest - 1) + 1 || longest : output.length;
  return {
    ...attempt,
    reply: reply && short(reply),
    notes: short(notes),
    output: output.slice(0, end),
    outputCut: outputCut + output.length - end,
    error: error && { message: short(error.message), stack: error.stack && short(error.stack) },
    rejected: rejected.slice(0, longest === LONGEST_WHEN_FULL ? 1 : MOST_REJECTIONS).map(short),
  };
}

/** JSON lines: a header that names the episode, and then the attempts, which may be given in any order. */
export function writePolicyLog(replay: Replay, attempts: Attempt[]): Uint8Array {
  const encoder = new TextEncoder();
  const header = { signalbox: KIND, version: VERSION, hash: replay.finalHash, attempts: attempts.length };
  let bytes = 0;
  const lines = inOrder(attempts).map((attempt) => {
    const line = JSON.stringify(shortened(attempt, bytes < ROOMY_BYTES ? LONGEST_OUTPUT : LONGEST_WHEN_FULL));
    bytes += encoder.encode(line).length;
    return line;
  });
  return encoder.encode([JSON.stringify(header), ...lines, ""].join("\n"));
}

/** What goes beside a replay. None if no policy of the user's played in it. */
export const policyLogFile = (replay: Replay, attempts: Attempt[]): Uint8Array | undefined =>
  attempts.length > 0 ? writePolicyLog(replay, attempts) : undefined;

/** By the start of a file, whichever version wrote it and for whatever episode. */
export const isPolicyLog = (head: Uint8Array): boolean =>
  parseLine(headerShape, decodeText(head).split("\n")[0]) !== null;

const unreadLog = (reason: string): PolicyLog => ({
  attempts: [],
  note: `The policy log is not shown: ${reason}`,
});

const HUGE_LOG = unreadLog(
  `it holds more than ${MAX_LOG_BYTES / 2 ** 20} MiB, which is more than Signalbox writes.`,
);

const STALE_LOG = unreadLog("it was written for another episode. Play this one again to get its log.");

/** Never throws: a log that cannot be used comes back empty, with a note. `replay` must have been scanned. */
export function readPolicyLog(bytes: Uint8Array, replay: Replay): PolicyLog {
  if (bytes.length > MAX_LOG_BYTES) return HUGE_LOG;
  const lines = decodeText(bytes).matchAll(/[^\r\n]+/g);
  const header = parseLine(headerShape, lines.next().value?.[0] ?? "");
  if (!header) return unreadLog("the file is empty, or is not a log that Signalbox wrote.");
  if (header.version !== VERSION) return unreadLog("a newer Signalbox wrote it.");
  if (header.hash !== replay.finalHash) return STALE_LOG;

  const { episode, lastSimulatedTick } = replay;
  const lastTurn = replay.turnAt(lastSimulatedTick, lastSimulatedTick);
  const attempts = new Map<string, Attempt>();
  let damaged = false;
  for (const [line] of lines) {
    const read = parseLine(attemptShape, line);
    const key = `${read?.turn}:${read?.seat}:${read?.attempt}`;
    damaged = !read || read.turn > lastTurn || attempts.has(key);
    if (!read || damaged) break;
    // A policy that always fails ends in the same state as its fallback, so the hash alone can match another's play.
    if (policyAt(episode, read.seat, read.turn) !== read.policy) return STALE_LOG;
    attempts.set(key, shortened(read, 2 * LONGEST_OUTPUT));
  }
  const note =
    damaged || attempts.size < header.attempts
      ? `The policy log is cut short or damaged: ${attempts.size} of its ${counted(header.attempts, "attempt")} could be read.`
      : null;
  return { attempts: inOrder([...attempts.values()]), note };
}

/** The same for a file that is being read, and may fail to be. */
export const loadPolicyLog = (reading: Promise<Uint8Array>, replay: Replay): Promise<PolicyLog> =>
  reading.then(
    (bytes) => readPolicyLog(bytes, replay),
    (error) =>
      error instanceof InputError && error.code === "too-large"
        ? HUGE_LOG
        : unreadLog(`it could not be read (${messageOf(error)}).`),
  );

function parseLine<S extends v.GenericSchema>(shape: S, line: string): v.InferOutput<S> | null {
  const result = v.safeParse(v.pipe(v.string(), v.parseJson(), shape), line, { abortEarly: true });
  return result.success ? result.output : null;
}

/** One seat's attempts at one turn. Empty if no policy of the user's played it. */
export const attemptsAt = ({ attempts }: PolicyLog, turn: number, seat: number): Attempt[] =>
  attempts.filter((attempt) => attempt.turn === turn && attempt.seat === seat);

export const isTroubled = ({ error, rejected }: Attempt): boolean => error !== null || rejected.length > 0;

/** Enough of an attempt for a summary, and small enough to pass between threads. */
export type Outline = ReturnType<typeof outlineOf>;

export function outlineOf({ policy, turn, attempt, error, rejected, output }: Attempt, alias: string) {
  return { policy, turn, alias, attempt, error, rejected, hasPrinted: output !== "" };
}

export const outlinesOf = ({ episode }: Replay, attempts: Attempt[]): Outline[] =>
  inOrder(attempts)
    .filter((attempt) => isTroubled(attempt) || attempt.output !== "")
    .map((attempt) => outlineOf(attempt, episode.seats[attempt.seat].alias));

/** What a seat noted at a turn, as far as a log tells. */
export const notesAt = (log: PolicyLog | null | undefined, turn: number, seat: number): string =>
  (log && attemptsAt(log, turn, seat).at(-1)?.notes) ?? "";

/** What a log still says of a what-if that parts from its episode at `turn`: from there on, the policy was not asked. */
export const logBefore = (log: PolicyLog, turn: number): PolicyLog => ({
  ...log,
  attempts: log.attempts.filter((attempt) => attempt.turn < turn),
});
