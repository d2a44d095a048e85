import type { Findings, Series } from "../../../../engine/core/findings.ts";
import { seatColour } from "../../../ui/theme/palette.ts";
import type { Surface } from "../../../ui/Canvas.tsx";

/** Seats' lines differ in dash as well as in colour. */
export const SEAT_DASHES = [[], [7, 2], [4, 2], [1.5, 2]];

export interface Curve {
  series: Series;
  through: Findings["through"];
  /** The second timeline of a comparison, drawn faintly behind the first. */
  faint: boolean;
}

export function peakOf(curves: Curve[]): number {
  let peak = 1;
  for (const { series } of curves)
    for (const line of series.lines) for (const value of line) peak = Math.max(peak, value);
  return peak;
}

export function drawCurves(
  { context, palette, width }: Surface,
  curves: Curve[],
  x: (tick: number) => number,
  y: (value: number) => number,
): void {
  context.save();
  for (const { series, through, faint } of curves.toReversed()) {
    series.lines.forEach((line, seat) => {
      const shared = series.lines.length === 1;
      context.strokeStyle = faint ? palette.muted : shared ? palette.text : seatColour(palette, seat);
      context.globalAlpha = faint ? 0.55 : 1;
      context.lineWidth = faint ? 1 : 1.4;
      context.setLineDash(SEAT_DASHES[seat]);
      context.beginPath();
      // More than two samples to a pixel cannot be seen, and a long episode has hundreds.
      let drawnTo = -Infinity;
      for (let sample = 0; sample < line.length && drawnTo <= width; sample++) {
        const left = x(Math.min(sample * series.stride, through));
        const offScreen = x((sample + 1) * series.stride) < 0;
        if (offScreen || (left - drawnTo < 0.5 && sample < line.length - 1)) continue;
        context.lineTo((drawnTo = left), y(line[sample]));
      }
      context.stroke();
    });
  }
  context.restore();
}

/** One series of the timeline in focus, and its twin in the other if there is one. */
export function curvesOf(id: string, focused: Findings, unfocused: Findings | undefined): Curve[] {
  return [focused, unfocused].flatMap((findings, index) => {
    const series = findings?.series.find((candidate) => candidate.id === id);
    return findings && series ? { series, through: findings.through, faint: index > 0 } : [];
  });
}
