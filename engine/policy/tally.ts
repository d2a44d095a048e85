/** What a batch keeps of its policies' attempts: small, plain data. */
import { groupBy, sumBy } from "es-toolkit";
import type { Attempt } from "./log.ts";

export interface Problem {
  kind: "error" | "rejection";
  /** "turn 7, Alpha". */
  where: string;
  message: string;
  stack: string | null;
}

export interface Tally {
  policy: string;
  failedAttempts: number;
  lostTurns: number;
  rejections: number;
  printed: boolean;
  /** In order of play. */
  problems: Problem[];
}

const MOST_PROBLEMS = 100;

const isLostTurn = ({ attempt, error }: Attempt): boolean => attempt > 1 && error !== null;

/** One for each policy. */
export function talliesOf(attempts: Attempt[], aliasOf: (seat: number) => string): Tally[] {
  const problemsOf = ({ turn, seat, error, rejected }: Attempt): Problem[] => {
    const where = `turn ${turn}, ${aliasOf(seat)}`;
    if (error) return [{ kind: "error", where, ...error }];
    return rejected.map((message) => ({ kind: "rejection", where, message, stack: null }));
  };
  const inOrder = attempts.toSorted((a, b) => a.turn - b.turn || a.seat - b.seat);
  return Object.values(groupBy(inOrder, ({ policy }) => `_${policy}`)).map((own) => ({
    policy: own[0].policy,
    failedAttempts: own.filter(({ error }) => error).length,
    lostTurns: own.filter(isLostTurn).length,
    rejections: sumBy(own, ({ rejected }) => rejected.length),
    printed: own.some(({ output }) => output !== ""),
    problems: own.flatMap(problemsOf).slice(0, MOST_PROBLEMS),
  }));
}
