// The JSON of the small chat records. Parsing drops unknown keys, and puts the rest in the game's order.
import { mapValues, pick } from "es-toolkit";
import * as v from "valibot";
import { bySeat, seatNumber, whole } from "../../../core/shapes.ts";
import { MOST_TICKS } from "../limits.ts";

export const tickSchema = whole(0, MOST_TICKS);
export const turnSchema = v.pipe(tickSchema, v.minValue(1));

const figure = v.pipe(v.number(), v.finite());

export const registrationSchema = v.object({
  slot: seatNumber,
  policy: v.fallback(v.string(), ""),
  kind: v.picklist(["llm", "scripted"]),
  baseline: v.fallback(v.picklist(["timetable", "yielder"]), "yielder"),
});

/** One failed attempt to get a decision. Only a directive's source says whether the turn was lost. */
export const failureSchema = v.object({
  turn: turnSchema,
  slot: seatNumber,
  attempt: v.fallback(figure, 1),
  cause: v.string(),
  detail: v.fallback(v.string(), ""),
});

/** The detail of the one more record with which the game closes a lost turn. */
export const FELL_BACK = "seat fell back to the yielder orders";

export const budgetGuardSchema = v.object({ turn: turnSchema, remaining_s: figure });

/** In the game's order. */
const RESULT_KEYS = [
  ...["names", "aliases", "scores", "win", "winner", "reason", "endRule", "fleetOnTime", "parOnTime"],
  ...["arrivedTotal", "onTime", "arrived", "latenessTicks", "stranded", "deadlockedTrains", "deadlocks"],
  ...["deadlockTicks", "jams", "jamTicks", "longestJamTicks", "malfunctions", "malfunctionTicks"],
  ...["finalTick", "turnsPlayed", "seed", "network", "policyKinds", "crossPlay", "llmTurns", "fallbackTurns"],
  ...["ordersRejected", "deadSeats", "stopDetail"],
];

export type Results = Record<string, unknown>;

const plain = (value: unknown) => (typeof value === "object" && value !== null ? "unreadable" : value);

/** Each known field is kept as it is stated, however odd, so that no odd field can hide another from the check. */
export const knownResults = (stated: Results): Results =>
  mapValues(pick(stated, RESULT_KEYS), (value) => (Array.isArray(value) ? value.map(plain) : plain(value)));

const ifSound = <S extends v.GenericSchema>(shape: S) => v.fallback(v.optional(shape), undefined);

/** The fields that are used as well as checked. */
export const usedResultsSchema = v.object({
  names: ifSound(bySeat(v.string())),
  scores: ifSound(bySeat(figure)),
  win: ifSound(bySeat(v.boolean())),
  endRule: ifSound(v.string()),
  finalTick: ifSound(tickSchema),
  policyKinds: ifSound(bySeat(v.string())),
  ordersRejected: ifSound(bySeat(figure)),
  deadSeats: ifSound(bySeat(v.boolean())),
  stopDetail: ifSound(v.string()),
});

export type Registration = v.InferOutput<typeof registrationSchema>;
export type Failure = v.InferOutput<typeof failureSchema>;
export type BudgetGuard = v.InferOutput<typeof budgetGuardSchema>;

/** Undefined if the text is not JSON. A seed can exceed 2⁵³, where JSON.parse would round it, so it comes back as its digits. */
export function parseJson(text: string, revive?: (text: string) => string): unknown {
  const quoted = text.replace(/"seed"\s*:\s*("?)(-?\d[\d.eE+-]*)\1/g, (_, quote: string, digits: string) =>
    quote ? '"seed":null' : `"seed":"${digits}"`,
  );
  try {
    return JSON.parse(
      quoted,
      revive && ((_, value: unknown) => (typeof value === "string" ? revive(value) : value)),
    );
  } catch {
    return undefined;
  }
}

export const writeJson = (value: unknown): string =>
  JSON.stringify(value).replace(/"seed":"(\d+)"/, '"seed":$1');
