import { fallbackCauses } from "../../../analysis/fallbacks.ts";
import { SEATS } from "../../../core/episode.ts";
import { TALK_LEFT_OUT } from "../../../core/trust.ts";
import { ownFailure, toAuthor } from "../../../policy/failures.ts";
import { agreeing, sentences } from "../../../text/phrases.ts";
import { counted, moment, prose, quote, seatRef, type Prose } from "../../../text/prose.ts";
import { fallbackTurns } from "../episode.ts";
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
  ["threw", "your policy threw an error"],
  ["exited", "your policy exited"],
  ["gave no reply", "your policy ran out of time"],
  ["wrote", "your policy wrote something other than one reply"],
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

/** The causes are an open set. */
const causeWords = (cause: string): Prose => [CAUSE_WORDS.get(cause) ?? quote(cause)];

export function failureWords(failure: Failure): Prose {
  if (isSummary(failure)) return ["The turn was lost, and the yielder gave the orders."];
  const { attempt, detail } = failure;
  if (ownFailure(detail)) return prose`Attempt ${attempt} failed: ${quote(toAuthor(detail))}.`;
  const cause = realCause(failure);
  const notAsked = attempt > 1 ? "No retry was made" : "No model was asked";
  return sentences(
    prose`${NOT_ASKED.has(cause) ? notAsked : prose`Attempt ${attempt} failed`}: ${causeWords(cause)}.`,
    detail !== "" && prose`“${quote(detail)}”`,
  );
}

export function whyTurnsWereLost({ episode }: ExplainerContext, seat: number, turns: number[]): Prose | null {
  const attempts = episode.failures
    .filter((failure) => failure.slot === seat && !isSummary(failure))
    .map((failure) => ({ turn: failure.turn, cause: realCause(failure) }));
  return fallbackCauses(turns, attempts, causeWords);
}

/** All that went wrong between the policies and the game. It comes from the file, so a failed check hides none of it. */
export function failureLines(context: ExplainerContext): Prose[] {
  const { episode, turnsRecorded } = context;
  const stop = stopOf(context.replay);
  const { budgetGuard, stopDetail, turnTicks } = episode;
  const lines = SEATS.flatMap((seat) => seatFailures(context, seat));
  if (episode.withoutTalk) lines.push(TALK_LEFT_OUT);
  if (budgetGuard && budgetGuard.turn <= turnsRecorded) {
    lines.push(
      prose`From ${turnLink(turnTicks, budgetGuard.turn)} the server was short of time, and asked no model for orders.`,
    );
  }
  if (stop) {
    const when = prose`${moment(stop.tick)} of ${episode.plannedTicks}`;
    lines.push(
      stop.rule === "wallClock"
        ? prose`The server's deadline stopped play at ${when}.`
        : sentences(
            prose`A server fault stopped play at ${when}.`,
            stopDetail !== "" && prose`“${quote(stopDetail)}”`,
          ),
    );
  }
  return lines;
}

export function seatFailures(context: ExplainerContext, seat: number): Prose[] {
  const { episode, turnsRecorded, directives } = context;
  const name = dispatcherLink(seat);
  const lines: Prose[] = [];
  if (episode.deadSeats[seat])
    lines.push(prose`${name} had not registered when play began, and counts as a dead seat.`);

  const lost = fallbackTurns(episode, seat, lastRecordedTick(context.replay));
  if (lost.length > 0) {
    const why = whyTurnsWereLost(context, seat, lost);
    const first = prose`${agreeing(lost.length, "at", "first at")} ${turnLink(episode.turnTicks, lost[0], seatRef(seat))}`;
    const share =
      lost.length === turnsRecorded
        ? prose`every one of ${name}'s turns`
        : prose`${lost.length} of ${name}'s ${turnsRecorded} turns, ${first}`;
    lines.push(prose`The fallback played ${share}${why ? prose`: ${why}` : ""}.`);
  }

  const recovered = ({ slot, turn }: Failure) =>
    slot === seat && turn <= turnsRecorded && directives.get(turn)?.[seat]?.source === "llm";
  const retried = new Set(episode.failures.filter(recovered).map(({ turn }) => turn)).size;
  if (retried > 0)
    lines.push(prose`${name} needed a second attempt on ${counted(retried, "turn")}, and got through.`);

  const rejected = episode.ordersRejected[seat];
  if (rejected > 0) {
    lines.push(
      prose`${episode.whatIf ? "Counting the recording too, the" : "The"} game rejected ${rejected} of ${name}'s orders as invalid. It does not record which.`,
    );
  }
  return lines;
}
