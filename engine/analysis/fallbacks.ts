/** Turns that a game's own baseline played because the seat's policy gave no decision. */
import { groupBy, uniqBy } from "es-toolkit";
import { counted, listOf, prose, seatRef, type Prose } from "../text/prose.ts";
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

/** Why turns were lost, commonest cause first, or null if the file does not say. A turn's first listed failure counts. */
export function fallbackCauses(
  turns: number[],
  failures: { turn: number; cause: string }[],
  words: (cause: string) => Prose,
): Prose | null {
  const lost = new Set(turns);
  const decisive = uniqBy(
    failures.filter(({ turn }) => lost.has(turn)),
    ({ turn }) => turn,
  );
  // The prefix keeps a cause such as "constructor" from meeting the object's own members.
  const groups = Object.values(groupBy(decisive, ({ cause }) => `cause ${cause}`)).sort(
    (a, b) => b.length - a.length,
  );
  if (groups.length === 0) return null;
  if (groups[0].length === lost.size) return words(groups[0][0].cause);
  return listOf(
    groups
      .slice(0, MOST_CAUSES_TOLD)
      .map((group) => prose`${words(group[0].cause)} (${counted(group.length, "turn")})`),
  );
}
