import { scaleLinear } from "d3-scale";
import type { Graph } from "../../../../engine/core/dashboard.ts";
import type { Replay } from "../../../../engine/core/replay.ts";
import type { TurnOutlook } from "../../../../engine/core/review.ts";
import { numeral } from "../../../../engine/text/prose.ts";
import {
  drawLabel,
  drawSeatMark,
  hatch,
  strokeLine,
  trace,
  type Scale,
  type Surface,
  type Vertex,
} from "../../../ui/Canvas.tsx";
import { seatColour } from "../../../ui/theme/palette.ts";
import { columnsOf } from "./columns.ts";

type Plot = Surface & { x: Scale; y: Scale; roomy: boolean };

export const SEVERITY_COLOURS = {
  severe: "severe",
  warning: "amber",
  minor: "track",
  failure: "muted",
} as const;

/** The rows under the graph. Minor incidents are left to the Summary's list. */
export const INCIDENT_ROWS = ["severe", "warning", "failure"] as const;

const AXIS_PIXELS = 15;
const [CLEAR_PIXELS, MARK_EVERY_PIXELS] = [5, 220];
export const isRoomy = (height: number) => height >= 56;
const rowPixels = (height: number) => (isRoomy(height) ? 4 : 2);

export interface Overview {
  replay: Replay;
  /** The other timeline of a comparison, drawn faintly. */
  compared: Replay | null;
  turns: TurnOutlook[];
  /** It hides the numbers of the turns under it. */
  flag: Flag | null;
  you: number | null;
  /** How far the scan has come, if it has not ended. */
  scanning: number | null;
}

/** From a graph's values to pixels down the timeline. */
export function valueScale(graphs: Graph[], height: number): Scale {
  const values = graphs.flatMap(({ span }) => span);
  const domain = [Math.min(...values), Math.max(...values)];
  const floor = height - INCIDENT_ROWS.length * rowPixels(height) - 2;
  return scaleLinear(domain, [floor, isRoomy(height) ? AXIS_PIXELS + 7 : 3]);
}

export const graphsOf = (...replays: (Replay | null)[]): Graph[] =>
  replays.flatMap((replay) =>
    replay?.scanned && replay.trusts(0) ? replay.explainer.dashboard.graph() : [],
  );

/** The picture behind the scrubber: turns, who is doing well, what was still reachable, incidents, and any failed check. */
export function drawOverview(
  surface: Surface,
  x: Scale,
  { replay, compared, turns, flag, you, scanning }: Overview,
): void {
  const { palette, height } = surface;
  const roomy = isRoomy(height);
  drawTurns(surface, x, replay, flag);
  if (scanning !== null) return hatch(surface, x(Math.max(0, scanning)), palette.track);
  if (replay.stopsEarly) hatch(surface, x(Math.max(0, replay.trustedThrough)), palette.severe);
  if (!replay.trusts(0)) return;

  const graphs = graphsOf(replay, compared);
  const [graph, other] = graphs;
  const plot = { ...surface, x, y: valueScale(graphs, height), roomy };
  const { through } = replay.findings;
  if (graph.band) drawBand(plot, graph.band);
  drawOutlook(plot, replay, turns, graph);
  for (const line of other?.lines ?? []) strokeLine(plot, pointsOf(plot, line), palette.muted, 1);
  if (graph.lines.length === 1) drawTotal(plot, graph, through);
  else drawRivals(plot, graph, you);
  drawIncidents(plot, replay);
}

function drawTurns(
  { context, palette, width, height }: Surface,
  x: Scale,
  replay: Replay,
  flag: Flag | null,
) {
  const { turnTicks } = replay.episode;
  const { firstTurn } = replay.rules;
  const turnPixels = x(turnTicks) - x(0);
  const every = [1, 2, 5, 10, 20, 50, 100, 200, 500, 1000].find((turns) => turns * turnPixels >= 24) ?? 5000;
  // The flag's type is a little larger and bolder than the canvas's.
  const flagPixels = flag ? 1.12 * context.measureText(flag.text).width + 12 : 0;
  const flagStart = flag ? flag.left - (flag.fliesLeft ? flagPixels : 0) : Infinity;
  for (let index = Math.floor(x.domain()[0] / turnTicks); x(index * turnTicks) < width; index++) {
    const turn = index + firstTurn;
    if (turn % every !== 0) continue;
    const left = Math.round(x(index * turnTicks));
    context.fillStyle = palette.raised;
    context.fillRect(left, 0, 1, height);
    context.fillStyle = palette.muted;
    const hidden = left + 20 > flagStart && left + 5 < flagStart + flagPixels;
    if (isRoomy(height) && left < width - 18 && !hidden) context.fillText(numeral(turn), left + 5, 7);
  }
}

/** Through the lowest and highest of the ticks under each pixel, whichever the line is nearer to first. */
function pointsOf({ x, y }: Plot, values: number[], scale = y): Vertex[] {
  return columnsOf(values, x).flatMap(({ left, low, high, mean }, index, columns) => {
    const rises = mean >= (columns[index - 1]?.mean ?? mean);
    return (rises ? [low, high] : [high, low]).map((value): Vertex => [left, scale(value)]);
  });
}

function fillUnder(plot: Plot, points: Vertex[], fillStyle: string | CanvasGradient, globalAlpha: number) {
  if (points.length === 0) return;
  const [floor] = plot.y.range();
  trace(plot, [[points[0][0], floor], ...points, [points.at(-1)![0], floor]]);
  Object.assign(plot.context, { fillStyle, globalAlpha }).fill();
  plot.context.globalAlpha = 1;
}

/** The higher it climbs, the hotter its colour. */
function drawBand(plot: Plot, band: NonNullable<Graph["band"]>) {
  const { context, palette, y } = plot;
  const [floor, top] = y.range();
  const heat = context.createLinearGradient(0, floor, 0, top);
  heat.addColorStop(0, palette.track);
  heat.addColorStop(band.warning / 100 - 0.1, palette.track);
  heat.addColorStop(band.warning / 100, palette.amber);
  heat.addColorStop(band.severe / 100, palette.severe);
  fillUnder(plot, pointsOf(plot, band.values, scaleLinear([0, 100], [floor, top])), heat, 0.27);
}

/** Falls are in red: that is where the episode was decided. */
function drawOutlook(plot: Plot, replay: Replay, turns: TurnOutlook[], graph: Graph) {
  if (turns.length === 0) return;
  const { x, y, palette } = plot;
  const result = graph.lines[0].at(-1)!;
  const steps = [
    ...turns.map((outlook) => ({ ...outlook, tick: replay.turnStart(outlook.turn) })),
    { tick: replay.ticks, best: result, ceiling: result },
  ];
  const best = steps.map((step): Vertex => [x(step.tick), y(step.best)]);
  const ceiling = steps.map((step): Vertex => [x(step.tick), y(step.ceiling)]);
  fillUnder(plot, best, palette.accent, 0.1);
  strokeLine(plot, ceiling, palette.accent, 1, [1, 3]);
  strokeLine(plot, best, palette.accent, 1.75);
  for (let index = 1; index < steps.length; index++) {
    if (steps[index].best < steps[index - 1].best)
      strokeLine(plot, best.slice(index - 1, index + 1), palette.severe, 2.5);
  }
}

function drawTotal(plot: Plot, { lines: [line] }: Graph, through: number) {
  const points = pointsOf(plot, line);
  fillUnder(plot, points, plot.palette.good, 0.16);
  strokeLine(plot, points, plot.palette.good, 1.75);
  if (plot.roomy && plot.x(through) <= plot.width + 1 && points.length > 0) {
    const [left, top] = points.at(-1)!;
    // The line only climbs, so under its start and over its end the label is clear of it.
    const under = points.findLast(([at]) => at <= left - 17)?.[1] ?? top;
    const middle = under > plot.y.range()[0] - 16 ? top - 7 : under + 9;
    drawLabel(plot, numeral(line.at(-1)!), left - 17, middle, plot.palette.good);
  }
}

/** Each line carries its seat's mark every so often, where it runs clear of the others, so that seats differ without colour. */
function drawRivals(plot: Plot, { lines }: Graph, you: number | null) {
  const { palette, roomy, width } = plot;
  const curves = lines.map((line) => pointsOf(plot, line));
  for (const [seat, points] of curves.entries())
    strokeLine(plot, points, seatColour(palette, seat), seat === you ? 2.5 : you === null && roomy ? 1.5 : 1);
  if (!roomy) return;
  for (const [seat, points] of curves.entries()) {
    let limit = width - 5;
    for (let at = points.length - 1; at >= 0; at--) {
      const [left, top] = points[at];
      const clear = curves.every((other) => other === points || Math.abs(other[at][1] - top) >= CLEAR_PIXELS);
      if (left > limit || !clear) continue;
      drawSeatMark(plot, seat, left, top);
      limit = left - MARK_EVERY_PIXELS;
    }
  }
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

/** A flag on the timeline. It flies towards the middle, so that it stays in view. */
export interface Flag {
  /** In pixels across the timeline. */
  left: number;
  fliesLeft: boolean;
  text: string;
}

/** When the episode was decided: from when the winner led, or by when a team could do no better. */
export function decisionOf(replay: Replay, turns: TurnOutlook[]) {
  const { lines, lead } = replay.explainer.dashboard.graph();
  if (lead)
    return {
      tick: lead.since,
      text: `${replay.episode.seats[lead.seat].alias} leads from tick ${numeral(lead.since)}`,
    };
  const result = lines[0].at(-1)!;
  // The ceiling proves it, which a search that found nothing would not.
  const decided = turns.find(({ ceiling }) => ceiling === result);
  if (!decided || turns[0].best === result) return null;
  return { tick: replay.turnStart(decided.turn), text: `Decided by turn ${decided.turn}` };
}
