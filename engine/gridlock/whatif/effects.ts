/** What a change does once the luck of the tie noise is averaged out. */
import { meanInterval } from "../../analysis/interval.ts";
import { SEATS } from "../../replay/episode.ts";
import { sentences } from "../../text/phrases.ts";
import { prose, signed, type Prose } from "../../text/prose.ts";
import { figuresCaveat } from "../../whatif/caveats.ts";
import type { Effect } from "../../whatif/hindsight.ts";
import type { GridlockHistory } from "../types.ts";
import type { Rehearsal, Run, Scenario, Work } from "./rehearsal.ts";

/** Redraws 0 to 23 measure. A search chooses on later ones, so these stay fresh for what it picks. */
export const REDRAWS = 24;

export interface Pair {
  changed: Run;
  unchanged: Run;
}

/** Which side of zero a bound lies decides the verdict, so it is never rounded to zero. */
const boundText = (bound: number): string =>
  signed(bound, [1, 2, 3].find((decimals) => Number(bound.toFixed(decimals)) !== 0) ?? 1);

export const intervalText = ({ low, high }: { low: number; high: number }): string =>
  `95% interval ${boundText(low)} to ${boundText(high)}`;

export function rangeText(runs: Run[], seat: number): string {
  const scores = runs.map(({ delivered }) => delivered[seat]);
  return `${Math.min(...scores)} to ${Math.max(...scores)}`;
}

export const lockedRuns = (runs: Run[]): number => runs.filter(({ locked }) => locked).length;

export function* playPair(rehearsal: Rehearsal, scenario: Scenario, redraw: number): Work<Pair> {
  const unchanged = yield* rehearsal.playUnchanged(scenario, redraw);
  const { delivered, locked } = yield* rehearsal.play(scenario, redraw);
  return { changed: { delivered, locked }, unchanged };
}

export const gainOf = ({ changed, unchanged }: Pair, seat: number): number =>
  changed.delivered[seat] - unchanged.delivered[seat];

function lockingText(pairs: Pair[], seat: number): Prose | null {
  const [changed, unchanged] = [pairs.map((pair) => pair.changed), pairs.map((pair) => pair.unchanged)];
  if (lockedRuns(changed) + lockedRuns(unchanged) === 0) return null;
  return prose`The city ends locked in ${lockedRuns(changed)} of them, against ${lockedRuns(unchanged)} unchanged, and the score runs from ${rangeText(changed, seat)}, against ${rangeText(unchanged, seat)}.`;
}

export function effectsOf(history: GridlockHistory, pairs: Pair[]): Effect[] {
  return SEATS.map((seat) => {
    const { mean, low, high } = meanInterval(pairs.map((pair) => gainOf(pair, seat)));
    const detectable = low > 0 || high < 0;
    const figures = `${signed(mean, 1)} parcels over ${pairs.length} redraws of the tie noise (${intervalText({ low, high })})`;
    const verdict = detectable ? prose`${figures}.` : prose`No detectable effect: ${figures}.`;
    return {
      mean,
      low,
      high,
      redraws: pairs.length,
      detectable,
      text: sentences(verdict, lockingText(pairs, seat), figuresCaveat(history)),
    };
  });
}
