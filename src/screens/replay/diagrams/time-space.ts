import { groupBy, range } from "es-toolkit";
import type { TimeSpace } from "../../../../engine/core/explainer.ts";
import type { Ref } from "../../../../engine/text/prose.ts";
import { distanceToSegment, nearest } from "../../../board/geometry.ts";
import type { AxisMark } from "../../../ui/charts.tsx";
import { drawLabel } from "../../../ui/Canvas.tsx";
import { seatColour } from "../../../ui/theme/palette.ts";
import type { ChartPoint, Plot } from "./TickChart.tsx";

type Trace = TimeSpace["traces"][number];

const MARGIN_PIXELS = 9;
const PICK_PIXELS = 7;
/** With more traces than this in view, names on them would hide the pattern. */
const MOST_NAMED_TRACES = 40;
export const BAND_STYLES = { go: ["good", 0.45], stop: ["severe", 0.4], single: ["track", 0.16] } as const;

/** Travel runs up the chart. */
const heightOf = (position: number, { length }: TimeSpace, height: number) =>
  height - MARGIN_PIXELS - (position / Math.max(1, length)) * (height - 2 * MARGIN_PIXELS);

export function drawTimeSpace(plot: Plot, diagram: TimeSpace, selection: Ref | null): void {
  const { context, palette, x, width } = plot;
  const y = (position: number) => heightOf(position, diagram, plot.height);
  const [from, to] = x.domain();

  context.fillStyle = palette.line;
  for (const { position } of diagram.stops) context.fillRect(0, Math.round(y(position)), width, 1);
  for (const band of diagram.bands) {
    if (band.endTick < from || band.startTick > to) continue;
    const [colour, alpha] = BAND_STYLES[band.tone];
    // A red phase is a bar and a green one a hairline, so they differ without colour.
    const thickness = Math.max(y(band.from) - y(band.to), 2.5) * (band.tone === "go" ? 0.4 : 1);
    const middle = (y(band.from) + y(band.to)) / 2;
    context.fillStyle = palette[colour];
    context.globalAlpha = alpha;
    context.fillRect(
      x(band.startTick),
      middle - thickness / 2,
      x(band.endTick) - x(band.startTick),
      thickness,
    );
  }

  const inView = tracesBetween(diagram, from, to);
  const chosen = inView.filter(({ ref }) => ref === selection);
  const stroke = (traces: Trace[], colour: string, lineWidth: number) => {
    context.beginPath();
    for (const { points } of traces) {
      context.moveTo(x(points[0]), y(points[1]));
      for (let at = 2; at < points.length; at += 2) context.lineTo(x(points[at]), y(points[at + 1]));
    }
    Object.assign(context, { strokeStyle: colour, lineWidth }).stroke();
  };
  const crowded = inView.length > MOST_NAMED_TRACES;
  context.globalAlpha = chosen.length > 0 ? 0.7 : 0.95;
  for (const [seat, traces] of Object.entries(groupBy(inView, (trace) => trace.seat))) {
    stroke(traces, seatColour(palette, Number(seat)), crowded ? 0.9 : 1.5);
  }
  context.globalAlpha = 1;
  stroke(chosen, palette.panel, 6);
  if (chosen.length > 0) stroke(chosen, seatColour(palette, chosen[0].seat), 3);

  const label = labeller(plot);
  for (const { ref, points } of [...chosen, ...(crowded ? [] : inView)]) {
    const [tick, position] = points.slice(-2);
    label(ref, Math.min(x(tick) + 3, width - 30), y(position));
  }
}

/** The two ends come first, so that no stop between them takes their place. */
export const stopMarks = (diagram: TimeSpace, height: number): AxisMark[] =>
  [...diagram.stops.slice(-1), ...diagram.stops].map(({ position, label }) => ({
    top: heightOf(position, diagram, height),
    text: label,
  }));

/** Draws each label that does not run into one already drawn. */
function labeller(plot: Plot) {
  const taken: { left: number; right: number; top: number }[] = [];
  return (text: string, left: number, top: number) => {
    const right = left + plot.context.measureText(text).width + 2;
    if (taken.some((box) => left < box.right && right > box.left && Math.abs(top - box.top) < 10.5)) return;
    taken.push({ left, right, top });
    drawLabel(plot, text, left, top);
  };
}

/** The unit whose trace passes closest to a point, if any comes near. */
export function traceAt(diagram: TimeSpace, { tick, depth, ticksPerPixel, height }: ChartPoint): Ref | null {
  const pointer = { x: tick / ticksPerPixel, y: depth * height };
  const gapTo = ({ points }: Trace) => {
    const corner = (at: number) => ({
      x: points[at] / ticksPerPixel,
      y: heightOf(points[at + 1], diagram, height),
    });
    return Math.min(
      ...range(2, points.length, 2).map((at) => distanceToSegment(pointer, corner(at - 2), corner(at))),
    );
  };
  const reach = PICK_PIXELS * ticksPerPixel;
  return nearest(tracesBetween(diagram, tick - reach, tick + reach), gapTo, PICK_PIXELS)?.ref ?? null;
}

const tracesBetween = ({ traces }: TimeSpace, from: number, to: number) =>
  traces.filter(({ points }) => points[0] <= to && points[points.length - 2] >= from);
