import type { Series } from "../core/explainer.ts";
import type { GameTypes } from "../core/game.ts";
import type { Replay } from "../core/replay.ts";

export interface Gauge<S> {
  id: string;
  label: string;
  /** A figure for each seat, or one that all share. */
  read(simulation: S): ArrayLike<number>;
}

/** Plays the episode once more, and reads each gauge at every tick. */
export function recordSeries<T extends GameTypes>(
  replay: Replay<T>,
  gauges: Gauge<T["simulation"]>[],
): Series[] {
  const { through } = replay.findings;
  const cursor = replay.cursor();
  const series = gauges.map((gauge) => ({
    id: gauge.id,
    label: gauge.label,
    lines: Array.from(gauge.read(cursor.seek(0)), () => new Int32Array(through + 1)),
  }));
  for (let tick = 0; tick <= through; tick++) {
    const simulation = cursor.seek(tick);
    gauges.forEach((gauge, index) => {
      const figures = gauge.read(simulation);
      series[index].lines.forEach((line, seat) => (line[tick] = figures[seat]));
    });
  }
  return series;
}

/** By tick, from 0 to `through`: how many of `ticks` have come. */
export function runningCount(ticks: number[], through: number): number[] {
  const counts = Array<number>(through + 1).fill(0);
  for (const tick of ticks) counts[tick]++;
  for (let tick = 1; tick <= through; tick++) counts[tick] += counts[tick - 1];
  return counts;
}
