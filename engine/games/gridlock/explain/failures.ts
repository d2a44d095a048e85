import { compact } from "es-toolkit";
import { fallbackCauses, firstOf, lostTurnsLine, retriedLine } from "../../../analysis/fallbacks.ts";
import { SEATS, type DecisionSource } from "../../../core/episode.ts";
import { TALK_LEFT_OUT } from "../../../core/trust.ts";
import { attemptWords, causeWords, ownFailure } from "../../../policy/failures.ts";
import { seatLink } from "../../../text/phrases.ts";
import { counted, prose, tickLink, type Prose } from "../../../text/prose.ts";
import type { ClockEvent, GridlockEpisode } from "../episode.ts";
import type { GridlockReplay } from "../types.ts";
import { turnLink } from "../words.ts";

const CAUSE_WORDS = new Map([
  ["timeout", "the request timed out"],
  ["parse_error", "the reply could not be read"],
  ["transport_error", "there was a transport error"],
  ["no_credentials", "it had no credentials"],
  ["budget_guard", "the budget guard was on"],
  ["invalid_reply", "the reply was invalid or late"],
  ["player_failure", "there was a failure inside the player"],
]);

type Failure = Extract<ClockEvent, { type: "fallback" }>;

/** The recorded cause can mislead. Its detail, and whether the budget guard was on, say more. */
function causeOf({ clockEvents }: GridlockEpisode, { cause, detail, turn }: Failure): string {
  const own = ownFailure(detail);
  if (own) return own;
  if (cause === "parse_error" && detail.startsWith("invalid private player reply")) return "invalid_reply";
  if (cause === "transport_error" && detail.startsWith("player policy reported fallback"))
    return "player_failure";
  // Earlier releases record a turn under the guard as a first attempt with no credentials.
  const isGuarded = () => clockEvents.some((event) => event.type === "budget_guard" && event.turn <= turn);
  return cause === "no_credentials" && isGuarded() ? "budget_guard" : cause;
}

export function failureWords(episode: GridlockEpisode, failure: Failure): Prose {
  const cause = causeOf(episode, failure);
  return attemptWords(
    failure,
    causeWords(CAUSE_WORDS, cause),
    failure.attempt > 0 && cause !== "budget_guard",
  );
}

export const failuresOf = ({ clockEvents }: GridlockEpisode, seat: number): Failure[] =>
  clockEvents.filter((event) => event.type === "fallback").filter((failure) => failure.seat === seat);

export function whyTurnsWereLost(episode: GridlockEpisode, seat: number, turns: number[]): Prose | null {
  const failures = failuresOf(episode, seat).map((failure) => ({
    ...failure,
    cause: causeOf(episode, failure),
  }));
  return fallbackCauses(turns, failures, (cause) => causeWords(CAUSE_WORDS, cause));
}

/** All that went wrong between the policies and the game. It comes from the file, so a failed check hides none of it. */
export function failureLines(replay: GridlockReplay): Prose[] {
  const { episode, outcome } = replay;
  const guard = episode.clockEvents.find(({ type }) => type === "budget_guard");
  return compact([
    ...SEATS.flatMap((seat) => seatFailures(replay, seat)),
    episode.withoutTalk && TALK_LEFT_OUT,
    guard &&
      prose`The budget guard came on at ${turnLink(episode.turnTicks, guard.turn)}: no model was asked from then on.`,
    episode.ending.reason !== "complete" &&
      prose`${outcome.ending} It ended at ${tickLink(episode.tickCount)} of ${episode.config.episodeTicks}.`,
  ]);
}

function seatFailures(replay: GridlockReplay, seat: number): Prose[] {
  const { episode } = replay;
  const decidedBy = (source: DecisionSource) =>
    [...episode.plans.keys()].filter((turn) => episode.plans[turn][seat].source === source);
  const lost = decidedBy("fallback");
  const absences = episode.seats[seat].kind === "llm" && !episode.whatIf ? decidedBy("scripted") : [];
  const failed = new Set(failuresOf(episode, seat).map(({ turn }) => turn));
  const retried = decidedBy("llm").filter((turn) => failed.has(turn)).length;
  return compact([
    lost.length > 0 && lostTurnsLine(replay, seat, lost, whyTurnsWereLost(episode, seat, lost)),
    absences.length > 0 &&
      prose`${seatLink(episode, seat)} was not connected for ${counted(absences.length, "turn")}, ${firstOf(replay, seat, absences)}, so the dispatcher baseline played.`,
    retried > 0 && retriedLine(replay, seat, retried),
  ]);
}
