import type { Episode } from "../../../../engine/core/episode.ts";
import type { Series } from "../../../../engine/core/explainer.ts";
import { numeral } from "../../../../engine/text/prose.ts";
import { strokeLine, type Scale, type Vertex } from "../../../ui/Canvas.tsx";
import { seatColour } from "../../../ui/theme/palette.ts";
import { columnsOf } from "../timeline/columns.ts";
import type { Plot } from "./TickChart.tsx";

/** Seats' lines differ in dash as well as in colour. */
export const SEAT_DASHES = [[], [7, 2], [4, 2], [1.5, 2]];

const RANGE_ALPHA = 0.4;

export function peakOf(series: Series[]): number {
  let peak = 1;
  for (const { lines } of series)
    for (const line of lines) for (const value of line) peak = Math.max(peak, value);
  return peak;
}

/** A series' figures at a tick, for its tooltip. */
export const figuresAt = ({ lines }: Series, { seats }: Episode, tick: number): string =>
  lines
    .map((line, seat) => `${lines.length > 1 ? `${seats[seat].alias} ` : ""}${numeral(line[tick])}`)
    .join(" · ");

/** Each line runs through the mean of the ticks under a pixel, over a shade of their whole range. */
export function drawSeries(plot: Plot, y: Scale, { lines }: Series, faint: boolean): void {
  const { context, palette, x } = plot;
  const alpha = faint ? 0.55 : 1;
  const curves = lines.map((line, seat) => ({
    columns: columnsOf(line, x),
    colour: faint ? palette.muted : lines.length === 1 ? palette.text : seatColour(palette, seat),
    dash: SEAT_DASHES[seat],
  }));
  context.save();
  context.globalAlpha = alpha * RANGE_ALPHA;
  for (const { columns, colour } of curves) {
    context.fillStyle = colour;
    for (const { left, low, high } of columns)
      context.fillRect(Math.floor(left), y(high), 1, y(low) - y(high));
  }
  context.globalAlpha = alpha;
  for (const { columns, colour, dash } of curves) {
    const means = columns.map(({ left, mean }): Vertex => [left, y(mean)]);
    strokeLine(plot, means, colour, faint ? 1 : 1.4, dash);
  }
  context.restore();
}
