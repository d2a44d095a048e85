/** A replay file as we read it. Only the keys named here are kept, so nothing else can be passed on. */
import * as v from "valibot";
import { markShape } from "../../../core/provenance.ts";
import { bySeat, seatNumber } from "../../../core/shapes.ts";
import type { Keyframe } from "../episode.ts";
import { aliases, config, count, editTexts, word } from "./shapes.ts";

const counts = v.optional(bySeat(count));
const texts = v.optional(bySeat(v.string()));

const isCount = (value: unknown): boolean => Number.isSafeInteger(value) && (value as number) >= 0;
const isFourCounts = (value: unknown): boolean =>
  Array.isArray(value) && value.length === 4 && value.every(isCount);

/** Tested directly, since a file has thousands of these numbers and a schema for each is slow. */
const keyframe = v.custom<Keyframe>((input) => {
  const { t, d, del, road, back, jam } = (input ?? {}) as Record<string, unknown>;
  return (
    isCount(t) && isCount(d) && isCount(jam) && isFourCounts(del) && isFourCounts(road) && isFourCounts(back)
  );
}, "expected whole numbers t, d and jam, and lists of four del, road and back");

const planEntry = v.custom<{ turn: number; seat: number }>((input) => {
  const { turn, seat } = (input ?? {}) as Record<string, unknown>;
  return isCount(turn) && isCount(seat) && Number(seat) < 4;
}, "expected a plan with a turn, and a seat from 0 to 3");

export const clockEvents = v.array(
  v.variant("type", [
    v.object({
      type: v.literal("budget_guard"),
      t: count,
      turn: count,
      remaining_s: v.optional(v.pipe(v.number(), v.finite()), 0),
    }),
    v.object({
      type: v.literal("fallback"),
      t: count,
      turn: count,
      seat: seatNumber,
      attempt: v.optional(count, 0),
      cause: v.fallback(word, "unknown"),
      detail: v.optional(v.string(), ""),
    }),
  ]),
);

export const endingKeys = v.object({ reason: v.optional(word), end_rule: v.optional(word) });

const decimals = v.optional(bySeat(v.pipe(v.number(), v.finite())));

const results = v.object({
  names: texts,
  aliases: texts,
  colours: texts,
  depots: v.optional(bySeat(v.array(count))),
  policy_kinds: texts,
  scores: decimals,
  win: v.optional(bySeat(v.boolean())),
  delivered: counts,
  total_delivered: v.optional(count),
  orders_created: counts,
  backlog_final: counts,
  mean_trip_seconds: decimals,
  stalled_vehicle_seconds: counts,
  own_stall_pct: counts,
  vans: counts,
  jam_index_mean: v.optional(count),
  jam_index_peak: v.optional(count),
  gridlock_events: v.optional(count),
  turns_llm: counts,
  fallback_turns: counts,
  fallback_causes: v.optional(
    bySeat(
      v.partial(
        v.object({
          timeout: count,
          parse_error: count,
          transport_error: count,
          no_credentials: count,
          budget_guard: count,
        }),
      ),
    ),
  ),
  ...endingKeys.entries,
  final_tick: v.optional(count),
  final_turn: v.optional(v.pipe(v.number(), v.integer())),
  seed: v.optional(
    v.pipe(
      v.number(),
      v.integer(),
      v.transform((seed) => BigInt(seed)),
    ),
  ),
  winner: v.nullish(seatNumber),
});

const seed = v.nullish(
  v.pipe(
    v.number("expected a whole number, without quotes"),
    v.check(
      (value) => Number.isInteger(value) && Math.abs(value) <= 2 ** 63,
      "expected a whole number that fits 64 bits",
    ),
  ),
);

export const replayFile = v.object({
  seed,
  config,
  city: v.nullish(
    v.object({
      depots: v.optional(
        v.pipe(
          bySeat(v.object({ alias: v.string() })),
          v.transform((depots) => depots.map(({ alias }) => alias)),
          aliases,
        ),
      ),
    }),
  ),
  seat_depots: v.nullish(
    v.pipe(
      bySeat(seatNumber),
      v.check((depots) => new Set(depots).size === 4, "expected each depot once"),
    ),
  ),
  names: v.nullish(v.object({ players: texts, policy_kinds: texts })),
  turn_ticks: v.nullish(count),
  tick_count: v.nullish(count),
  plans: v.array(planEntry),
  keyframes: v.nullish(v.array(keyframe), () => []),
  vehicles_b64: v.nullish(v.string(), ""),
  events: v.nullish(v.custom<({ type?: unknown } | null)[]>(Array.isArray, "expected a list"), () => []),
  results: v.nullish(results),
  signalbox: v.nullish(v.object({ what_if: v.optional(editTexts), ...markShape.entries })),
});

export type ReplayFile = v.InferOutput<typeof replayFile>;

/** Where a file keeps what is missing from its usual place. */
export const configExtras = v.object({
  config: v.object({
    seed,
    players: v.fallback(v.optional(bySeat(v.object({ name: v.string() }))), undefined),
  }),
});
