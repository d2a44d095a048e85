import { fallbackCauses } from "../../../analysis/fallbacks.ts";
import { SEATS } from "../../../core/episode.ts";
import { TALK_LEFT_OUT } from "../../../core/standing.ts";
import { agreeing, sentences } from "../../../text/phrases.ts";
import { counted, moment, prose, quote, seatRef, type Prose } from "../../../text/prose.ts";
import { fallbackTurns } from "../episode.ts";
import type { Failure } from "../format/chats.ts";
import type { ExplainerContext } from "./context.ts";
import { dispatcherLink, turnLink } from "./words.ts";

const CAUSE_WORDS = new Map([
  ["disconnected", "the seat was not connected"],
  ["no_credentials", "it had no model access"],
  ["budget_guard", "the server was short of time"],
  ["rate_guard", "it had made too many model requests"],
  ["timeout", "the model timed out"],
  ["transport_error", "the model could not be reached"],
  ["parse_error", "the reply could not be read"],
  ["throttled", "the provider throttled it"],
]);

/** The causes are an open set. */
const causeWords = (cause: string): Prose => [CAUSE_WORDS.get(cause) ?? quote(cause)];

export function failureWords({ attempt, cause, detail }: Failure): Prose {
  return sentences(
    prose`Attempt ${attempt} failed: ${causeWords(cause)}.`,
    detail !== "" && prose`“${quote(detail)}”`,
  );
}

/** Why a seat lost these turns, by each one's first failure: release 0.1.5 gets the last one's cause wrong. */
export function whyTurnsWereLost({ episode }: ExplainerContext, seat: number, turns: number[]): Prose | null {
  return fallbackCauses(
    turns,
    episode.failures.filter(({ slot }) => slot === seat),
    causeWords,
  );
}

/** All that went wrong between the policies and the game. It comes from the file, so a failed check hides none of it. */
export function failureLines(context: ExplainerContext): Prose[] {
  const { episode, turnsRecorded, stop } = context;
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

  const lost = fallbackTurns(episode, seat, context.lastRecordedTick);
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
      prose`${episode.whatIf ? "In the recording, the" : "The"} game rejected ${rejected} of ${name}'s orders as invalid. It does not record which.`,
    );
  }
  return lines;
}
