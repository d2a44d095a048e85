import { clamp } from "es-toolkit";
import { approachesOf, LANE_HEADING, NODE_COUNT } from "../../../../engine/games/gridlock/rules/city.ts";
import { isGreen } from "../../../../engine/games/gridlock/rules/signals.ts";
import { shifted } from "../../geometry.ts";
import { fill, mix, ORIGIN, polyline, stroke, type Pen } from "../../pen.ts";
import type { Palette } from "../../../ui/theme/palette.ts";
import type { CityLayout, Sketch } from "./layout.ts";

const APPROACHES = Array.from({ length: NODE_COUNT }, (_, node) => approachesOf(node));

/** A bar across each approach that must stop, and an arrow ahead of each that may go. */
export function drawSignals({ easel, episode, layout, palette }: Sketch, tick: number): void {
  const side = 2 * layout.laneWidth;
  APPROACHES.forEach((lanes, node) => {
    const greens = lanes.map((lane) => isGreen(episode.config, lane, tick));
    const pattern = lanes.reduce(
      (bits, lane, index) => bits | ((greens[index] ? 2 : 1) << (2 * LANE_HEADING[lane])),
      0,
    );
    const paint = (pen: Pen) =>
      lanes.forEach((lane, index) => paintSignal(pen, layout, palette, lane, greens[index]));
    easel.units.place({ key: `signals ${pattern}`, width: side, height: side, paint }, layout.node(node));
  });
}

function paintSignal(pen: Pen, layout: CityLayout, palette: Palette, lane: number, green: boolean): void {
  const { laneWidth } = layout;
  const stopLine = shifted({ ...ORIGIN, angle: layout.along(lane, 0).angle }, -laneWidth, laneWidth / 2);
  if (green) {
    const size = laneWidth * 0.26;
    const base = shifted(stopLine, laneWidth * 0.14);
    fill(
      pen,
      polyline([shifted(base, 0, -size), shifted(base, size * 1.7), shifted(base, 0, size)]),
      mix(palette.road, palette.good, 0.6),
    );
  } else {
    const width = clamp(laneWidth / 5, 1, 4);
    const bar = [-0.42, 0.42].map((across) => shifted(stopLine, width / 2, across * laneWidth));
    stroke(pen, polyline(bar), mix(palette.road, palette.severe, 0.42), width);
  }
}
