import * as v from "valibot";
import type { Episode } from "../core/episode.ts";
import { markOf, markShape, withMark } from "../core/provenance.ts";
import type { Replay } from "../core/replay.ts";
import { bySeat, whole } from "../core/shapes.ts";

const MOST_TICKS = 10_000_000;
const LONGEST_NAME = 200;

const tick = whole(0, MOST_TICKS);
const outcome = v.object({
  scores: bySeat(v.number()),
  wins: bySeat(v.boolean()),
  endRule: v.string(),
  ending: v.string(),
});

/** What a link holds around the game's own packing. Links last for ever, so it only ever gains optional keys. */
export const envelopeSchema = v.pipe(
  v.object({
    game: v.string(),
    /** The last tick that the sender could vouch for, its hash, and the file's status. */
    seal: v.tuple([tick, v.string(), v.picklist(["verified", "unchecked", "diverged"])]),
    /** The first bad tick and what the file recorded. It is `unproven` if no check passed. */
    diverged: v.optional(
      v.object({
        at: tick,
        ticks: v.nullable(tick),
        outcome: v.nullable(outcome),
        unproven: v.optional(v.boolean()),
      }),
    ),
    /** Only for a file whose checks stop early. */
    checkedThrough: v.optional(tick),
    whatIf: v.optional(v.array(v.string())),
    mark: v.optional(markShape),
    /** The file's name, in a shared comparison. */
    name: v.optional(v.pipe(v.string(), v.maxLength(LONGEST_NAME))),
    episode: v.unknown(),
  }),
  v.check(({ seal, diverged }) => (seal[2] === "diverged") === (diverged !== undefined)),
);

export type Envelope = v.InferOutput<typeof envelopeSchema>;

/** Seals a replay at its last tick or, if it diverged, at the last one that passed its check. */
export function wrap(replay: Replay, packed: unknown, named: boolean): Envelope {
  const { recordedTicks, recordedOutcome, whatIf } = replay.episode;
  const { status, mismatch, checkedThrough } = replay.verification;
  const cursor = replay.cursor();
  cursor.seek(replay.trustedThrough);
  return {
    game: replay.game,
    seal: [cursor.tick, cursor.hash, status],
    diverged: mismatch
      ? {
          at: mismatch.tick,
          ticks: recordedTicks,
          outcome: recordedOutcome,
          unproven: !cursor.trusted || undefined,
        }
      : undefined,
    checkedThrough: status === "unchecked" && checkedThrough >= 0 ? checkedThrough : undefined,
    whatIf: whatIf ?? undefined,
    mark: markOf(replay.episode),
    name: (named && replay.name.slice(-LONGEST_NAME)) || undefined,
    episode: packed,
  };
}

export function unwrap(
  { seal, diverged, checkedThrough = -1, whatIf, mark }: Envelope,
  unpacked: Episode,
): Episode {
  const [tick, hash, status] = seal;
  const vouches = status !== "unchecked" && !diverged?.unproven;
  return {
    ...withMark(unpacked, whatIf ?? null, mark),
    ...(diverged && { recordedTicks: diverged.ticks, recordedOutcome: diverged.outcome }),
    seal: {
      tick,
      hash,
      status,
      checkedThrough: vouches ? tick : diverged ? -1 : Math.min(checkedThrough, tick),
      firstMismatchTick: diverged?.at ?? null,
    },
  };
}
