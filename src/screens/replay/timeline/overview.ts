import { scaleLinear, type ScaleLinear } from "d3-scale";
import type { Graph } from "../../../../engine/core/broadcast.ts";
import { turnStart } from "../../../../engine/core/episode.ts";
import type { Replay } from "../../../../engine/core/replay.ts";
import type { TurnOutlook } from "../../../../engine/core/review.ts";
import { numeral, signed } from "../../../../engine/text/prose.ts";
import { drawLabel, drawSeatMark, hatch, type Surface } from "../../../ui/Canvas.tsx";
import { seatColour } from "../../../ui/theme/palette.ts";

type Scale = ScaleLinear<number, number>;
type Point = [x: number, y: number];
type Plot = Surface & { x: Scale; y: Scale; roomy: boolean };

export const SEVERITY_COLOURS = {
  severe: "severe",
  warning: "warning",
  minor: "track",
  failure: "accent",
} as const;

/** The rows under the graph. Minor incidents are left to the Summary's list. */
export const INCIDENT_ROWS = ["severe", "warning", "failure"] as const;

const AXIS_PIXELS = 15;
const isRoomy = (height: number) => height >= 56;
const rowPixels = (height: number) => (isRoomy(height) ? 4 : 2);

export interface Overview {
  replay: Replay;
  /** The other timeline of a comparison, drawn faintly. */
  compared: Replay | null;
  turns: TurnOutlook[];
  you: number | null;
  /** How far the scan has come, if it has not ended. */
  scanning: number | null;
}

/** From a graph's values to pixels down the timeline. */
export function valueScale(graphs: Graph[], height: number): Scale {
  const values = graphs.flatMap(({ span, lines }) => [span, ...lines].flat());
  const domain = [Math.min(...values), Math.max(...values)];
  const floor = height - INCIDENT_ROWS.length * rowPixels(height) - 2;
  return scaleLinear(domain, [floor, isRoomy(height) ? AXIS_PIXELS + 7 : 3]);
}

export const graphsOf = (...replays: (Replay | null)[]): Graph[] =>
  replays.flatMap((replay) =>
    replay?.scanned && replay.trusts(0) ? replay.explainer.broadcast.graph() : [],
  );

/** The picture behind the scrubber: turns, who is doing well, what was still reachable, incidents, and any failed check. */
export function drawOverview(
  surface: Surface,
  x: Scale,
  { replay, compared, turns, you, scanning }: Overview,
): void {
  const { palette, height } = surface;
  const roomy = isRoomy(height);
  drawTurns(surface, x, replay, roomy);
  if (scanning !== null) return hatch(surface, x(Math.max(0, scanning)), palette.track);
  if (replay.stopsEarly) hatch(surface, x(Math.max(0, replay.trustedThrough)), palette.severe);
  if (!replay.trusts(0)) return;

  const graphs = graphsOf(replay, compared);
  const [graph, other] = graphs;
  const plot = { ...surface, x, y: valueScale(graphs, height), roomy };
  const { through } = replay.findings;
  if (graph.band) drawBand(plot, graph.band, graph.stride, through);
  drawOutlook(plot, replay, turns, graph);
  for (const line of other?.lines ?? [])
    stroke(plot, pointsOf(plot, line, other.stride, compared!.findings.through), palette.muted, 1, [2, 2]);
  drawLevel(plot, graph);
  if (graph.lines.length === 1) drawTotal(plot, graph, through);
  else drawRivals(plot, graph, through, you);
  drawIncidents(plot, replay);
}

function drawTurns({ context, palette, width, height }: Surface, x: Scale, replay: Replay, roomy: boolean) {
  const { turnTicks } = replay.episode;
  const { firstTurn } = replay.rules;
  const turnPixels = x(turnTicks) - x(0);
  const every = [1, 2, 5, 10, 20, 50, 100, 200, 500, 1000].find((turns) => turns * turnPixels >= 26) ?? 5000;
  let clearFrom = 0;
  for (let index = Math.floor(x.domain()[0] / turnTicks); x(index * turnTicks) < width; index++) {
    const turn = index + firstTurn;
    if (turn % every !== 0 && index > 0) continue;
    const left = Math.round(x(index * turnTicks));
    context.fillStyle = palette.raised;
    context.fillRect(left, left < clearFrom ? AXIS_PIXELS : 0, 1, height);
    if (!roomy || left < clearFrom || left > width - 20) continue;
    const text = clearFrom === 0 ? `Turn ${turn}` : String(turn);
    context.fillStyle = palette.muted;
    context.fillText(text, left + 4, 7);
    clearFrom = left + context.measureText(text).width + 6;
  }
}

/** Only the samples in view, and no more of them than can be seen. */
function pointsOf(
  { x, y, width }: Plot,
  values: number[],
  stride: number,
  through: number,
  scale = y,
): Point[] {
  const points: Point[] = [];
  for (let sample = Math.max(0, Math.floor(x.domain()[0] / stride)); sample < values.length; sample++) {
    const left = x(Math.min(sample * stride, through));
    if (left - (points.at(-1)?.[0] ?? -Infinity) >= 1.5 || sample === values.length - 1)
      points.push([left, scale(values[sample])]);
    if (left > width + 2) break;
  }
  return points;
}

function trace({ context }: Surface, points: Point[]): void {
  context.beginPath();
  for (const point of points) context.lineTo(...point);
}

function stroke(plot: Plot, points: Point[], strokeStyle: string, lineWidth: number, dash: number[] = []) {
  trace(plot, points);
  plot.context.setLineDash(dash);
  Object.assign(plot.context, { strokeStyle, lineWidth }).stroke();
  plot.context.setLineDash([]);
}

function fillUnder(plot: Plot, points: Point[], fillStyle: string | CanvasGradient, globalAlpha: number) {
  if (points.length === 0) return;
  const [floor] = plot.y.range();
  trace(plot, [[points[0][0], floor], ...points, [points.at(-1)![0], floor]]);
  Object.assign(plot.context, { fillStyle, globalAlpha }).fill();
  plot.context.globalAlpha = 1;
}

/** The higher it climbs, the hotter its colour. */
function drawBand(plot: Plot, band: NonNullable<Graph["band"]>, stride: number, through: number) {
  const { context, palette, y } = plot;
  const [floor, top] = y.range();
  const heat = context.createLinearGradient(0, floor, 0, top);
  heat.addColorStop(0, palette.track);
  heat.addColorStop(band.warning / 100 - 0.1, palette.track);
  heat.addColorStop(band.warning / 100, palette.warning);
  heat.addColorStop(band.severe / 100, palette.severe);
  fillUnder(
    plot,
    pointsOf(plot, band.values, stride, through, scaleLinear([0, 100], [floor, top])),
    heat,
    0.27,
  );
}

function drawLevel(plot: Plot, { level: { label, value }, lines }: Graph) {
  const top = Math.round(plot.y(value)) + 0.5;
  stroke(
    plot,
    [
      [0, top],
      [plot.width, top],
    ],
    plot.palette.muted,
    1,
    [4, 4],
  );
  const text = `${label} ${numeral(value)}`;
  const left = plot.width - plot.context.measureText(text).width - 5;
  if (plot.roomy && value !== 0) drawLabel(plot, text, left, top + (lines[0].at(-1)! > value ? 8 : -7));
}

/** Falls are in red: that is where the episode was decided. */
function drawOutlook(plot: Plot, { rules, episode, ticks }: Replay, turns: TurnOutlook[], graph: Graph) {
  if (turns.length === 0) return;
  const { x, y, palette, roomy } = plot;
  const result = graph.lines[0].at(-1)!;
  const steps = [
    ...turns.map((outlook) => ({ ...outlook, tick: turnStart(rules, episode, outlook.turn) })),
    { tick: ticks, best: result, ceiling: result },
  ];
  const best = steps.map((step): Point => [x(step.tick), y(step.best)]);
  fillUnder(plot, best, palette.accent, 0.1);
  stroke(
    plot,
    steps.map((step) => [x(step.tick), y(step.ceiling)]),
    palette.accent,
    1,
    [1, 3],
  );
  stroke(plot, best, palette.accent, 1.75);
  for (let index = 1; index < steps.length; index++) {
    if (steps[index].best < steps[index - 1].best)
      stroke(plot, best.slice(index - 1, index + 1), palette.severe, 2.5);
  }
  if (!roomy) return;
  if (x(0) === 0 && steps[0].best > result)
    drawLabel(plot, numeral(steps[0].best), 4, best[0][1] + 9, palette.accent);
  // The ceiling proves it, which a search that found nothing would not.
  const decided = turns.find(({ ceiling }) => ceiling === result);
  if (decided && steps[0].best > result) {
    const left = x(turnStart(rules, episode, decided.turn));
    const top = Math.max(AXIS_PIXELS + 6, y(Math.max(result, graph.level.value)) - 11);
    stroke(
      plot,
      [
        [left, y(result)],
        [left, top - 5],
      ],
      palette.text,
      1,
    );
    drawLabel(plot, `Decided by turn ${decided.turn}`, left + 11, top, palette.text);
  }
}

function drawTotal(plot: Plot, { lines: [line], stride, level }: Graph, through: number) {
  const points = pointsOf(plot, line, stride, through);
  fillUnder(plot, points, plot.palette.good, 0.16);
  stroke(plot, points, plot.palette.good, 1.75);
  if (plot.roomy && plot.x(through) <= plot.width + 1 && points.length > 0) {
    const [left, top] = points.at(-1)!;
    const result = line.at(-1)!;
    // On the side of the line that is away from the level's label, if there is room.
    const above = result > level.value || top > plot.y.range()[0] - 12;
    drawLabel(plot, numeral(result), left - 17, top + (above ? -7 : 9), plot.palette.good);
  }
}

/** Each line carries its seat's mark every so often, so that seats differ without colour. */
function drawRivals(plot: Plot, { lines, stride }: Graph, through: number, you: number | null) {
  const { palette, roomy, y, width } = plot;
  const curves = lines.map((line) => pointsOf(plot, line, stride, through));
  for (const [seat, points] of curves.entries())
    stroke(plot, points, seatColour(palette, seat), seat === you ? 2.5 : you === null && roomy ? 1.5 : 1);
  if (!roomy) return;
  for (const [seat, points] of curves.entries()) {
    for (let left = width - 7 - 16 * seat; left > 100; left -= 240) {
      const point = points.find(([at]) => at >= left);
      if (point) drawSeatMark(plot, seat, ...point);
    }
  }
  const [low, high] = y.domain();
  drawLabel(plot, signed(high), 4, y(high) + 2);
  drawLabel(plot, signed(low), 4, y(low) - 5);
}

function drawIncidents({ context, palette, x, y, height }: Plot, replay: Replay) {
  const thickness = rowPixels(height);
  for (const { kind, startTick, endTick } of replay.incidents) {
    const { severity } = replay.rules.incidentKinds[kind];
    if (severity === "minor") continue;
    const length = Math.max(2, x(endTick ?? replay.findings.through) - x(startTick));
    const top = y.range()[0] + 2 + INCIDENT_ROWS.indexOf(severity) * thickness;
    context.fillStyle = palette[SEVERITY_COLOURS[severity]];
    context.fillRect(x(startTick), top, length, thickness - 1);
  }
}
