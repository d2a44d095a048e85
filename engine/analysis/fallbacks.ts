/** Turns that a game's own baseline played because the seat's policy gave no decision. */
import { groupBy, range, uniq } from "es-toolkit";
import { newsOf, type FeedItem } from "../core/dashboard.ts";
import type { Episode } from "../core/episode.ts";
import type { Description } from "../core/explainer.ts";
import type { Replay } from "../core/replay.ts";
import { agreeing, joined, seatLink, turnLinker } from "../text/phrases.ts";
import { counted, prose, seatRef, type Link, type Prose } from "../text/prose.ts";
import type { Incident } from "../core/findings.ts";

/** Causes are an open set, so a file could list any number. */
const MOST_CAUSES_TOLD = 8;

/** Turns in a row that the fallback played for one seat. */
export interface Fallback extends Incident {
  kind: "fallback";
  seat: number;
  firstTurn: number;
  lastTurn: number;
}

/** `turns` are the seat's lost turns, in order, as far as the tick `through`. */
export function fallbackRuns(
  seat: number,
  turns: number[],
  startOf: (turn: number) => number,
  through: number,
): Fallback[] {
  const firsts = turns.filter((turn, index) => turns[index - 1] !== turn - 1);
  const lasts = turns.filter((turn, index) => turns[index + 1] !== turn + 1);
  return firsts.map((firstTurn, run) => {
    const lastTurn = lasts[run];
    const endTick = startOf(lastTurn + 1);
    return {
      kind: "fallback",
      startTick: startOf(firstTurn),
      endTick: endTick < through ? endTick : null,
      units: [],
      focus: seatRef(seat),
      seat,
      firstTurn,
      lastTurn,
    };
  });
}

/**
 * Why turns were lost, the commonest reason first, or null if the file does not say. `failures` are in the
 * order in which they happened, and a turn whose attempts failed differently is told with each cause.
 */
export function fallbackCauses(
  turns: number[],
  failures: { turn: number; cause: string }[],
  words: (cause: string) => Prose,
): Prose | null {
  const byTurn = groupBy(failures, ({ turn }) => turn);
  const reasons = turns.flatMap((turn) =>
    turn in byTurn ? [uniq(byTurn[turn].map(({ cause }) => cause)).slice(0, MOST_CAUSES_TOLD)] : [],
  );
  const groups = Object.values(groupBy(reasons, (causes) => JSON.stringify(causes))).sort(
    (a, b) => b.length - a.length,
  );
  if (groups.length === 0) return null;
  const told = ([causes]: string[][]) => joined(", then ", causes.map(words));
  if (groups[0].length === turns.length) return told(groups[0]);
  return joined(
    "; ",
    groups
      .slice(0, MOST_CAUSES_TOLD)
      .map((group) => prose`${told(group)} (${counted(group.length, "turn")})`),
  );
}

const linkToTurn = ({ rules, episode }: Replay, turn: number, seat: number): Link =>
  turnLinker(rules.firstTurn)(episode.turnTicks, turn, seatRef(seat));

/** "at turn 3", or "first at turn 3". */
export const firstOf = (replay: Replay, seat: number, turns: number[]): Prose =>
  prose`${agreeing(turns.length, "at", "first at")} ${linkToTurn(replay, turns[0], seat)}`;

/** `why` is as `fallbackCauses` gives it, here and below. */
export function lostTurnsLine(replay: Replay, seat: number, lost: number[], why: Prose | null): Prose {
  const [name, { turns }] = [seatLink(replay.episode, seat), replay.resultFacts];
  const share =
    lost.length === turns
      ? prose`every one of ${name}'s turns`
      : prose`${lost.length} of ${name}'s ${turns} turns, ${firstOf(replay, seat, lost)}`;
  return prose`The fallback played ${joined(": ", [share, why])}.`;
}

export const retriedLine = ({ episode }: Replay, seat: number, turns: number): Prose =>
  prose`${seatLink(episode, seat)} needed a second attempt on ${counted(turns, "turn")}, and got through.`;

/** `baseline` is the game's fallback. */
export function describeFallback(
  replay: Replay,
  { seat, firstTurn, lastTurn }: Fallback,
  baseline: string,
  why: (turns: number[]) => Prose | null,
): Description {
  const numbered = (turn: number) => ({ ...linkToTurn(replay, turn, seat), label: String(turn) });
  const turns =
    firstTurn === lastTurn
      ? linkToTurn(replay, firstTurn, seat)
      : prose`turns ${numbered(firstTurn)} to ${numbered(lastTurn)}`;
  const decided = prose`The ${baseline} baseline decided in place of the seat's own policy`;
  return {
    title: prose`The fallback plays ${seatLink(replay.episode, seat)}'s ${turns}`,
    details: [prose`${joined(": ", [decided, why(range(firstTurn, lastTurn + 1))])}.`],
  };
}

export const fallbackNews = (episode: Episode, fallback: Fallback): FeedItem =>
  newsOf(fallback, "warning", prose`The fallback plays for ${seatLink(episode, fallback.seat)}`);

export const shortOfTimeNews = (tick: number): FeedItem => ({
  tick,
  seat: null,
  tone: "warning",
  text: ["The server runs short of time"],
});
