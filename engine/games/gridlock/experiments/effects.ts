/** What a change does once the luck of the tie noise is averaged out. */
import { chunk, range } from "es-toolkit";
import { boundsText, meanInterval } from "../../../analysis/interval.ts";
import { SEATS } from "../../../core/episode.ts";
import type { Work } from "../../../core/work.ts";
import { sentences } from "../../../text/phrases.ts";
import { prose, signed, type Prose } from "../../../text/prose.ts";
import { figuresCaveat, type Effect } from "../../../core/experiments.ts";
import type { GridlockReplay } from "../types.ts";
import type { RunSpec, Reruns, Run } from "./reruns.ts";

/** Redraws 0 to 23 measure. A search chooses on later ones, so these stay fresh for what it picks. */
export const REDRAWS = 24;

export interface RunPair {
  changed: Run;
  unchanged: Run;
}

export const intervalText = (bounds: { low: number; high: number }): string =>
  `95% interval ${boundsText(bounds)}`;

/** A mean is told no finer than it is known. */
export const decimalsFor = ({ mean, high }: { mean: number; high: number }): number =>
  high - mean >= 2 ? 0 : 1;

export function rangeText(runs: Run[], seat: number): string {
  const scores = runs.map(({ delivered }) => delivered[seat]);
  return `${Math.min(...scores)} to ${Math.max(...scores)}`;
}

export const lockedRuns = (runs: Run[]): number => runs.filter(({ locked }) => locked).length;

/** A scenario on each of the redraws that measure. */
export const measuring = (scenario: Omit<RunSpec, "redraw">): RunSpec[] =>
  range(REDRAWS).map((redraw) => ({ ...scenario, redraw }));

/** Each run, beside the same redraw with no changes. */
export function* playPairs(
  reruns: Reruns,
  specs: RunSpec[],
  onPlayed?: (spec: RunSpec) => void,
): Work<RunPair[]> {
  const both = specs.flatMap((spec) => [spec, { ...spec, changes: [] }]);
  return chunk(yield* reruns.playAll(both, onPlayed), 2).map(([changed, unchanged]) => ({
    changed,
    unchanged,
  }));
}

export const gainOf = ({ changed, unchanged }: RunPair, seat: number): number =>
  changed.delivered[seat] - unchanged.delivered[seat];

function lockingText(pairs: RunPair[], seat: number): Prose | null {
  const [changed, unchanged] = [pairs.map((pair) => pair.changed), pairs.map((pair) => pair.unchanged)];
  if (lockedRuns(changed) + lockedRuns(unchanged) === 0) return null;
  return prose`The city ends locked in ${lockedRuns(changed)} of them, against ${lockedRuns(unchanged)} unchanged, and the score runs from ${rangeText(changed, seat)}, against ${rangeText(unchanged, seat)}.`;
}

export function effectsOf(replay: GridlockReplay, pairs: RunPair[]): Effect[] {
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
      text: sentences(verdict, lockingText(pairs, seat), figuresCaveat(replay)),
    };
  });
}
