/** Which decisions two episodes made differently. */
import { formatEdit, type Edit } from "../core/edit.ts";
import type { Decided } from "../core/explainer.ts";
import type { Replay } from "../core/replay.ts";
import type { Ref } from "../text/prose.ts";

/** One order or setting that differs in the same way through a run of turns. */
export interface Difference {
  turn: number;
  lastTurn: number;
  first: Decided;
  second: Decided;
}

/**
 * In order of turn, as far as both can be trusted. Empty for episodes of other seeds or settings, whose units only
 * share their names.
 */
export function differingDecisions(a: Replay, b: Replay): Difference[] {
  if (a.episode.seed !== b.episode.seed || a.episode.variant !== b.episode.variant) return [];
  const lastTurn = Math.min(a.lastForkableTurn, b.lastForkableTurn);
  const [left, right] = [a.explainer.decisions(), b.explainer.decisions()];
  const latest = new Map<string, Difference>();
  const differences: Difference[] = [];
  for (let turn = a.rules.firstTurn; turn <= lastTurn; turn++) {
    const seconds = new Map(right.next().value?.map((decided) => [decided.subject, decided]));
    for (const first of left.next().value ?? []) {
      const second = seconds.get(first.subject);
      if (!second || second.value === first.value) continue;
      const run = latest.get(first.subject);
      if (
        run?.lastTurn === turn - 1 &&
        run.first.value === first.value &&
        run.second.value === second.value
      ) {
        run.lastTurn = turn;
      } else {
        differences.push({ turn, lastTurn: turn, first, second });
        latest.set(first.subject, differences.at(-1)!);
      }
    }
  }
  return differences;
}

export interface FirstDecision {
  /** What gives the first episode the second's decisions in that turn. */
  edits: string[];
  /** The turn's start, and what its first edit is about. */
  tick: number;
  ref: Ref;
}

export function firstDecision(a: Replay, b: Replay): FirstDecision | null {
  const differences = differingDecisions(a, b);
  if (differences.length === 0) return null;
  const [{ turn, first }] = differences;
  return {
    edits: differences
      .filter((other) => other.turn === turn)
      .map(({ second }) => formatEdit(editOf(turn, second))),
    tick: a.turnStart(turn),
    ref: first.ref,
  };
}

export const editOf = (turn: number, { subject, value }: Decided): Edit => ({
  turn,
  lasting: false,
  subject,
  value,
});
