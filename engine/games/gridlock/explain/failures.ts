import { fallbackCauses } from "../../../analysis/fallbacks.ts";
import { SEATS, type DecisionSource } from "../../../core/episode.ts";
import { TALK_LEFT_OUT } from "../../../core/trust.ts";
import { ownFailure, toAuthor } from "../../../policy/failures.ts";
import { agreeing, seatLink } from "../../../text/phrases.ts";
import { counted, moment, prose, quote, seatRef, type Prose } from "../../../text/prose.ts";
import type { ClockEvent, GridlockEpisode } from "../episode.ts";
import type { GridlockReplay } from "../types.ts";
import { turnLink } from "../words.ts";

const FAILURES = new Map([
  ["timeout", "a timeout"],
  ["parse_error", "a reply that could not be read"],
  ["transport_error", "a transport error"],
  ["no_credentials", "no credentials"],
  ["budget_guard", "the budget guard"],
  ["invalid_reply", "an invalid or late reply"],
  ["player_failure", "a failure inside the player"],
  ["threw", "an error that your policy threw"],
  ["exited", "your policy exiting"],
  ["gave no reply", "your policy running out of time"],
  ["wrote", "your policy writing something other than one reply"],
]);

const failureWords = (cause: string): string => FAILURES.get(cause) ?? cause.replaceAll("_", " ");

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

export function failureText(episode: GridlockEpisode, failure: Failure): Prose {
  const { attempt, detail } = failure;
  if (ownFailure(detail)) return prose`Attempt ${attempt} failed: ${quote(toAuthor(detail))}.`;
  const cause = causeOf(episode, failure);
  const what =
    attempt === 0 || cause === "budget_guard"
      ? `Not asked, because of ${failureWords(cause)}`
      : `Attempt ${attempt} failed with ${failureWords(cause)}`;
  return detail === "" ? [`${what}.`] : prose`${what}: ${quote(detail)}`;
}

/** Why a seat lost these turns. */
export function whyTurnsWereLost(episode: GridlockEpisode, seat: number, turns: number[]): Prose | null {
  const failures = episode.clockEvents.flatMap((event) =>
    event.type === "fallback" && event.seat === seat ? { ...event, cause: causeOf(episode, event) } : [],
  );
  return fallbackCauses(turns, failures, (cause) => [failureWords(cause)]);
}

/** All that went wrong between the policies and the game. It comes from the file, so a failed check hides none of it. */
export function failureLines({ episode, outcome }: GridlockReplay): Prose[] {
  const lines = SEATS.flatMap((seat) => seatFailures(episode, seat));
  if (episode.withoutTalk) lines.push(TALK_LEFT_OUT);
  const guard = episode.clockEvents.find(({ type }) => type === "budget_guard");
  if (guard) {
    lines.push(
      prose`The budget guard came on at ${turnLink(episode.turnTicks, guard.turn)}: no model was asked from then on.`,
    );
  }
  if (episode.ending.reason !== "complete") {
    lines.push(
      prose`${outcome.ending} It ended at ${moment(episode.tickCount)} of ${episode.config.episodeTicks}.`,
    );
  }
  return lines;
}

function seatFailures(episode: GridlockEpisode, seat: number): Prose[] {
  const { plans } = episode;
  const who = seatLink(episode, seat);
  const decidedBy = (source: DecisionSource) =>
    [...plans.keys()].filter((turn) => plans[turn][seat].source === source);
  const first = (turns: number[]) =>
    prose`${agreeing(turns.length, "at", "first at")} ${turnLink(episode.turnTicks, turns[0], seatRef(seat))}`;
  const lost = decidedBy("fallback");
  const causes = whyTurnsWereLost(episode, seat, lost);
  const absences = episode.seats[seat].kind === "llm" && !episode.whatIf ? decidedBy("scripted") : [];
  const answered = new Set(decidedBy("llm"));
  const retried = episode.clockEvents.filter(
    (event) => event.type === "fallback" && event.seat === seat && answered.has(event.turn),
  );
  return [
    lost.length > 0 &&
      prose`The fallback played ${lost.length} of ${counted(plans.length, "turn")} for ${who}, ${first(lost)}${causes ? prose`, because of ${causes}` : ""}.`,
    absences.length > 0 &&
      prose`${who} was not connected for ${counted(absences.length, "turn")}, ${first(absences)}, so the dispatcher baseline played.`,
    retried.length > 0 && prose`${who} needed a second attempt in ${counted(retried.length, "turn")}.`,
  ].filter((line) => line !== false);
}
