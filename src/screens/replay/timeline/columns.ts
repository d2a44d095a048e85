import type { Scale } from "../../../ui/Canvas.tsx";

/** The ticks under one pixel of a chart. Zoomed in, that is one tick. */
export interface Column {
  left: number;
  low: number;
  high: number;
  mean: number;
}

/** A line's values, by tick, as they fall on the pixels in view. Every tick counts, so no spike can hide. */
export function columnsOf(values: ArrayLike<number>, x: Scale): Column[] {
  const [from, to] = x.domain();
  const last = Math.min(values.length - 1, Math.ceil(to));
  const columns: Column[] = [];
  for (let tick = Math.max(0, Math.floor(from)); tick <= last;) {
    const [first, left] = [tick, x(tick)];
    const nextPixel = x.invert(Math.floor(left) + 1);
    let [low, high, total] = [Infinity, -Infinity, 0];
    do {
      low = Math.min(low, values[tick]);
      high = Math.max(high, values[tick]);
      total += values[tick];
    } while (++tick <= last && tick < nextPixel);
    columns.push({ left, low, high, mean: total / (tick - first) });
  }
  return columns;
}
