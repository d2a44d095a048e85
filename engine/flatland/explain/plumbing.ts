import { SEATS } from "../../replay/episode.ts";
import { counted, listOf, moment, prose, quote, seatRef, type Prose } from "../../text/prose.ts";
import type { Failure } from "../format/chats.ts";
import type { Casebook } from "./casebook.ts";
import { agreeing, seatLink, sentences, turnLink } from "./words.ts";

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

export function fallbackTurnsOf({ episode, turnsPlayed }: Casebook, seat: number): number[] {
  const lost = episode.directives.filter((turn) => turn.seat === seat && turn.source === "fallback");
  return [...new Set(lost.map(({ turn }) => turn))].filter((turn) => turn <= turnsPlayed);
}

/** Why a seat lost these turns, by each one's first failure: release 0.1.5 gets the last one's cause wrong. */
export function whyTurnsWereLost({ episode }: Casebook, seat: number, turns: number[]): Prose | null {
  const unexplained = new Set(turns);
  const tally = new Map<string, number>();
  for (const { slot, turn, cause } of episode.failures) {
    if (slot === seat && unexplained.delete(turn)) tally.set(cause, (tally.get(cause) ?? 0) + 1);
  }
  if (tally.size === 0) return null;
  const causes = [...tally].sort((a, b) => b[1] - a[1]).slice(0, CAUSE_WORDS.size);
  if (causes[0][1] === turns.length) return causeWords(causes[0][0]);
  return listOf(causes.map(([cause, count]) => prose`${causeWords(cause)} (${counted(count, "turn")})`));
}

/** All that went wrong between the policies and the game. */
export function plumbingLines(casebook: Casebook): Prose[] {
  const { episode, turnsPlayed } = casebook;
  const { budgetGuard, stop, stopDetail, turnTicks } = episode;
  const lines = SEATS.flatMap((seat) => seatPlumbing(casebook, seat));
  if (budgetGuard && budgetGuard.turn <= turnsPlayed) {
    lines.push(
      prose`From ${turnLink(turnTicks, budgetGuard.turn)} the server was short of time, and asked no model for orders.`,
    );
  }
  if (stop && !casebook.partial && stop.rule === casebook.history.outcome.endRule) {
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

export function seatPlumbing(casebook: Casebook, seat: number): Prose[] {
  const { episode, turnsPlayed, directives } = casebook;
  const name = seatLink(seat);
  const lines: Prose[] = [];
  if (episode.deadSeats[seat])
    lines.push(prose`${name} had not registered when play began, and counts as a dead seat.`);

  const lost = fallbackTurnsOf(casebook, seat);
  if (lost.length > 0) {
    const why = whyTurnsWereLost(casebook, seat, lost);
    const first = prose`${agreeing(lost.length, "at", "first at")} ${turnLink(episode.turnTicks, lost[0], seatRef(seat))}`;
    const share =
      lost.length === turnsPlayed
        ? prose`every one of ${name}'s turns`
        : prose`${lost.length} of ${name}'s ${turnsPlayed} turns, ${first}`;
    lines.push(prose`The fallback played ${share}${why ? prose`: ${why}` : ""}.`);
  }

  const recovered = ({ slot, turn }: Failure) =>
    slot === seat && turn <= turnsPlayed && directives.get(turn)?.[seat]?.source === "llm";
  const retried = new Set(episode.failures.filter(recovered).map(({ turn }) => turn)).size;
  if (retried > 0)
    lines.push(prose`${name} needed a second attempt on ${counted(retried, "turn")}, and got through.`);

  const rejected = episode.ordersRejected[seat];
  if (rejected > 0) {
    lines.push(
      prose`The game rejected ${rejected} of ${name}'s orders as invalid. It does not record which.`,
    );
  }
  return lines;
}
