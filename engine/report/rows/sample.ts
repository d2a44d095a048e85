import { meanBy, sumBy } from "es-toolkit";
import type { ResultRow } from "./row.ts";

/** The seats of one episode that stand for a player or a policy. They are not independent, so they count once. */
export interface Sample {
  row: ResultRow;
  seats: number[];
}

export type Measure = (sample: Sample) => number;

export const scoreOf: Measure = ({ row, seats }) => meanBy(seats, (seat) => row.scores[seat]);
export const resultOf: Measure = ({ row, seats }) => meanBy(seats, (seat) => row.results?.[seat] ?? 0);
export const winOf: Measure = ({ row, seats }) => Number(seats.some((seat) => row.wins[seat]));

/** Of all these seats' turns, from 0 to 1. Episodes differ in length, so it is no mean of their shares. */
export function fallbackShareOf(samples: Sample[]): number {
  const lost = sumBy(samples, ({ row, seats }) => sumBy(seats, (seat) => row.fallbackTurns[seat]));
  return lost / (sumBy(samples, ({ row, seats }) => row.turns * seats.length) || 1);
}
