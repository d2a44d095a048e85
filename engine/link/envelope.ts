import * as v from "valibot";
import { SEAT_COUNT, type Episode } from "../core/episode.ts";
import type { Replay } from "../core/replay.ts";

const MOST_TICKS = 10_000_000;

const tick = v.pipe(v.number(), v.integer(), v.minValue(0), v.maxValue(MOST_TICKS));
const bySeat = <T extends v.GenericSchema>(item: T) => v.pipe(v.array(item), v.length(SEAT_COUNT));
const outcome = v.object({
  scores: bySeat(v.number()),
  wins: bySeat(v.boolean()),
  endRule: v.string(),
  ending: v.string(),
});

/** What a link holds around the game's own packing. Links last for ever, so the shape is frozen. */
export const envelopeSchema = v.pipe(
  v.object({
    game: v.string(),
    seal: v.tuple([tick, v.string(), v.picklist(["verified", "unchecked", "diverged"])]),
    diverged: v.optional(
      v.object({
        at: tick,
        ticks: v.nullable(tick),
        outcome: v.nullable(outcome),
        unproven: v.optional(v.boolean()),
      }),
    ),
    whatIf: v.optional(v.array(v.string())),
    episode: v.unknown(),
  }),
  v.check(({ seal, diverged }) => (seal[2] === "diverged") === (diverged !== undefined)),
);

export type Envelope = v.InferOutput<typeof envelopeSchema>;

/** Seals a replay at its last tick or, if it diverged, at the last one that passed its check. */
export function wrap(replay: Replay, packed: unknown): Envelope {
  const { recordedTicks, recordedOutcome, whatIf } = replay.episode;
  const { mismatch } = replay.verification;
  const cursor = replay.cursor();
  cursor.seek(replay.timeline.trustedThrough);
  return {
    game: replay.game,
    seal: [cursor.tick, cursor.hash, replay.status],
    diverged: mismatch
      ? {
          at: mismatch.tick,
          ticks: recordedTicks,
          outcome: recordedOutcome,
          unproven: !cursor.trusted || undefined,
        }
      : undefined,
    whatIf: whatIf ?? undefined,
    episode: packed,
  };
}

export function unwrap(
  { seal: [tick, hash, status], diverged, whatIf }: Envelope,
  unpacked: Episode,
): Episode {
  return {
    ...unpacked,
    ...(diverged && { recordedTicks: diverged.ticks, recordedOutcome: diverged.outcome }),
    whatIf: whatIf ?? null,
    seal: {
      tick,
      hash,
      status,
      firstMismatchTick: diverged?.at ?? null,
      unproven: diverged?.unproven ?? false,
    },
  };
}
