import type { Replay } from "../../../../engine/core/replay.ts";
import type { Surface } from "../../../ui/Canvas.tsx";
import type { Palette } from "../../../ui/theme/palette.ts";
import { curvesOf, drawCurves, peakOf } from "./curves.ts";

type Scale = (tick: number) => number;
/** The top and bottom of the curves, in pixels. */
type Band = [ceiling: number, floor: number];

/** In the order of their rows. */
export const SEVERITY_COLOURS = {
  severe: "severe",
  warning: "warning",
  minor: "track",
  failure: "accent",
} as const;
const SEVERITIES = Object.keys(SEVERITY_COLOURS);
const MARKER_COLOURS = { good: "good", bad: "severe", neutral: "muted" } as const;

/** The picture behind the scrubber: turns, score curves, event markers, incidents, and any failed check. */
export function drawOverview(
  surface: Surface,
  replay: Replay,
  compared: Replay | null,
  end: number,
  scanning: number | null,
): void {
  const x = (tick: number) => (tick / Math.max(1, end)) * surface.width;
  const roomy = surface.height >= 40;
  const rowHeight = roomy ? 4 : 2;
  const ceiling = roomy ? 13 : 0;
  const floor = surface.height - SEVERITIES.length * rowHeight - 2;
  drawTurns(surface, replay, x, end, [ceiling, floor]);
  if (scanning !== null) return hatch(surface, x(Math.max(0, scanning)), "track");
  if (replay.stopsEarly) hatch(surface, x(Math.max(0, replay.trustedThrough)), "severe");

  const curves = curvesOf(replay.findings.series[0]?.id, replay.findings, compared?.findings);
  const peak = peakOf(curves);
  drawCurves(surface, curves, x, (value) => floor - 1 - (value / peak) * (floor - ceiling - 4));
  drawMarkers(surface, replay, x, [ceiling, floor]);
  drawIncidents(surface, replay, x, floor + 2, rowHeight);
}

function drawTurns(surface: Surface, replay: Replay, x: Scale, end: number, [ceiling, floor]: Band) {
  const { context, palette, width } = surface;
  const { turnTicks } = replay.episode;
  const every = (leastPixels: number) =>
    [1, 2, 5, 10, 20, 50, 100, 200, 500, 1000].find((turns) => x(turns * turnTicks) >= leastPixels) ?? 5000;
  const [lineEvery, labelEvery] = [every(6), every(30)];
  context.fillStyle = palette.page;
  context.fillRect(0, ceiling, width, floor - ceiling);
  for (let index = 0; index * turnTicks < end; index++) {
    const turn = index + replay.rules.firstTurn;
    const left = Math.round(x(index * turnTicks));
    const labelled = turn % labelEvery === 0;
    if (!labelled && turn % lineEvery !== 0) continue;
    context.fillStyle = palette.line;
    context.fillRect(left, 0, 1, floor);
    context.fillStyle = palette.muted;
    if (labelled && ceiling > 0 && left < width - 22) context.fillText(String(turn), left + 4, 6);
  }
}

function drawMarkers({ context, palette }: Surface, replay: Replay, x: Scale, [ceiling, floor]: Band) {
  for (const { tick, tone } of replay.explainer.markers()) {
    const left = x(tick);
    // Bad news points down from the top and the rest up from the floor, so tone does not rest on colour.
    const [base, tip] = tone === "bad" ? [ceiling, ceiling + 5] : [floor, floor - 5];
    context.fillStyle = palette[MARKER_COLOURS[tone]];
    context.beginPath();
    context.moveTo(left - 3, base);
    context.lineTo(left + 3, base);
    context.lineTo(left, tip);
    context.fill();
  }
}

function drawIncidents(surface: Surface, replay: Replay, x: Scale, top: number, rowHeight: number) {
  const { context, palette } = surface;
  for (const { kind, startTick, endTick } of replay.incidents) {
    const { severity } = replay.rules.incidentKinds[kind];
    const length = Math.max(2, x(endTick ?? replay.findings.through) - x(startTick));
    context.fillStyle = palette[SEVERITY_COLOURS[severity]];
    context.fillRect(x(startTick), top + SEVERITIES.indexOf(severity) * rowHeight, length, rowHeight - 0.75);
  }
}

function hatch({ context, palette, width, height }: Surface, from: number, colour: keyof Palette) {
  context.save();
  context.beginPath();
  context.rect(from, 0, width - from, height);
  context.clip();
  context.strokeStyle = palette[colour];
  context.globalAlpha = 0.45;
  context.beginPath();
  for (let left = from - height; left < width; left += 8) {
    context.moveTo(left, height);
    context.lineTo(left + height, 0);
  }
  context.stroke();
  context.restore();
}
