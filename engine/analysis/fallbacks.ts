/** Turns that a game's own baseline played because the seat's policy gave no decision. */
import { groupBy, uniq } from "es-toolkit";
import { joined } from "../text/phrases.ts";
import { counted, prose, seatRef, type Prose } from "../text/prose.ts";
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
