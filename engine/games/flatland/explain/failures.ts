import { compact } from "es-toolkit";
import { fallbackCauses, lostTurnsLine, retriedLine } from "../../../analysis/fallbacks.ts";
import { SEATS } from "../../../core/episode.ts";
import { TALK_LEFT_OUT } from "../../../core/trust.ts";
import { attemptWords, causeWords, ownFailure } from "../../../policy/failures.ts";
import { sentences } from "../../../text/phrases.ts";
import { prose, quote, tickLink, type Prose } from "../../../text/prose.ts";
import { fallbackTurns, type FlatlandEpisode } from "../episode.ts";
import type { Failure } from "../format/chats.ts";
import { lastRecordedTick, stopOf } from "../result-facts.ts";
import type { ExplainerContext } from "./context.ts";
import { dispatcherLink, turnLink } from "../words.ts";

/** The causes for which no model was asked. */
const NOT_ASKED = new Map([
  ["disconnected", "the seat was not connected"],
  ["no_credentials", "it had no model access"],
  ["budget_guard", "the server was short of time"],
  ["rate_guard", "it had made too many model requests"],
  ["turn_budget", "the turn's time ran out before a request was sent"],
]);

const CAUSE_WORDS = new Map([
  ...NOT_ASKED,
  ["timeout", "the model timed out"],
  ["transport_error", "the model could not be reached"],
  ["parse_error", "the reply could not be read"],
  ["throttled", "the provider's rate limit refused the request"],
  ["access_denied", "the provider denied access to the model"],
  ["provider_error", "the provider failed"],
  ["refusal", "the model refused to answer"],
]);

/** The game files these under another cause, and only the detail tells them apart. */
const MISFILED: [recorded: string, detail: RegExp, cause: string][] = [
  ["timeout", /^llm throttled/, "throttled"],
  ["timeout", /per-turn budget exhausted/, "turn_budget"],
  ["parse_error", /llm auth failed|bedrock model access denied/, "access_denied"],
  ["parse_error", /anthropic error/, "provider_error"],
  ["parse_error", /anthropic refusal/, "refusal"],
];

/** A detail may go on to quote the model's reply, which can say anything. */
const gamesOwnWords = ({ detail }: Failure): string => detail.split("in reply:")[0];

const realCause = (failure: Failure): string =>
  ownFailure(failure.detail) ??
  MISFILED.find(([cause, detail]) => cause === failure.cause && detail.test(gamesOwnWords(failure)))?.[2] ??
  failure.cause;

/** The record that closes a lost turn. It is numbered like an attempt but is none, and its cause is often wrong. */
const isSummary = (failure: Failure): boolean => gamesOwnWords(failure).includes("seat fell back");

export function failureWords(failure: Failure): Prose {
  if (isSummary(failure)) return ["The turn was lost, and the yielder gave the orders."];
  const cause = realCause(failure);
  return attemptWords(failure, causeWords(CAUSE_WORDS, cause), !NOT_ASKED.has(cause));
}

export function whyTurnsWereLost({ episode }: ExplainerContext, seat: number, turns: number[]): Prose | null {
  const attempts = episode.failures
    .filter((failure) => failure.slot === seat && !isSummary(failure))
    .map((failure) => ({ turn: failure.turn, cause: realCause(failure) }));
  return fallbackCauses(turns, attempts, (cause) => causeWords(CAUSE_WORDS, cause));
}

/** All that went wrong between the policies and the game. It comes from the file, so a failed check hides none of it. */
export function failureLines(context: ExplainerContext): Prose[] {
  const { episode, turnsRecorded } = context;
  const stop = stopOf(context.replay);
  const { budgetGuard, turnTicks } = episode;
  return compact([
    ...SEATS.flatMap((seat) => seatFailures(context, seat)),
    episode.withoutTalk && TALK_LEFT_OUT,
    budgetGuard &&
      budgetGuard.turn <= turnsRecorded &&
      prose`From ${turnLink(turnTicks, budgetGuard.turn)} the server was short of time, and asked no model for orders.`,
    stop && stopLine(episode, stop),
  ]);
}

function stopLine(
  { plannedTicks, stopDetail }: FlatlandEpisode,
  stop: { tick: number; rule: string },
): Prose {
  const when = prose`${tickLink(stop.tick)} of ${plannedTicks}`;
  if (stop.rule === "wallClock") return prose`The server's deadline stopped play at ${when}.`;
  return sentences(
    prose`A server fault stopped play at ${when}.`,
    stopDetail !== "" && prose`“${quote(stopDetail)}”`,
  );
}

export function seatFailures(context: ExplainerContext, seat: number): Prose[] {
  const { replay, episode, turnsRecorded, directives } = context;
  const name = dispatcherLink(seat);
  const lost = fallbackTurns(episode, seat, lastRecordedTick(replay));
  const recovered = ({ slot, turn }: Failure) =>
    slot === seat && turn <= turnsRecorded && directives.get(turn)?.[seat]?.source === "llm";
  const retried = new Set(episode.failures.filter(recovered).map(({ turn }) => turn)).size;
  const rejected = episode.ordersRejected[seat];
  return compact([
    episode.deadSeats[seat] && prose`${name} had not registered when play began, and counts as a dead seat.`,
    lost.length > 0 && lostTurnsLine(replay, seat, lost, whyTurnsWereLost(context, seat, lost)),
    retried > 0 && retriedLine(replay, seat, retried),
    rejected > 0 &&
      prose`${episode.whatIf ? "Counting the recording too, the" : "The"} game rejected ${rejected} of ${name}'s orders as invalid. It does not record which.`,
  ]);
}
