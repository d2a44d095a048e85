// The shapes of the small chat records. Parsing drops unknown keys, and puts the rest in the game's order.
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

export const budgetGuardSchema = v.object({ turn: turnSchema, remaining_s: figure });

const { entries: optionalResults } = v.partial(
  v.object({
    win: bySeat(v.boolean()),
    winner: v.fallback(v.null(), null),
    reason: v.string(),
    endRule: v.string(),
    fleetOnTime: figure,
    parOnTime: figure,
    arrivedTotal: figure,
    onTime: bySeat(figure),
    arrived: bySeat(figure),
    latenessTicks: bySeat(figure),
    stranded: figure,
    deadlockedTrains: figure,
    deadlocks: figure,
    deadlockTicks: figure,
    jams: figure,
    jamTicks: figure,
    longestJamTicks: figure,
    malfunctions: figure,
    malfunctionTicks: figure,
    finalTick: tickSchema,
    turnsPlayed: figure,
    seed: v.string(),
    network: v.string(),
    policyKinds: bySeat(v.string()),
    crossPlay: v.boolean(),
    llmTurns: bySeat(figure),
    fallbackTurns: bySeat(figure),
    ordersRejected: bySeat(figure),
    deadSeats: bySeat(v.boolean()),
    stopDetail: v.string(),
  }),
);

export const resultsSchema = v.object({
  names: v.optional(bySeat(v.string())),
  aliases: v.optional(bySeat(v.string())),
  scores: bySeat(figure),
  ...optionalResults,
});

export type Registration = v.InferOutput<typeof registrationSchema>;
export type Failure = v.InferOutput<typeof failureSchema>;
export type BudgetGuard = v.InferOutput<typeof budgetGuardSchema>;
export type Results = v.InferOutput<typeof resultsSchema>;
