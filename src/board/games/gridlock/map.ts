import { clamp } from "es-toolkit";
import {
  isNorthSouth,
  LANE_HEAD,
  LANE_IS_ARTERIAL,
  LANE_TAIL,
  LANES,
} from "../../../../engine/games/gridlock/rules/city.ts";
import { shifted, type Point } from "../../geometry.ts";
import { mix, polyline, stroke, type Pen } from "../../pen.ts";
import type { Palette } from "../../../ui/theme/palette.ts";
import type { CityLayout } from "./layout.ts";

/** One lane of each road. */
const ROADS = LANES.filter((lane) => lane % 2 === 0);

export const arterialColour = (palette: Palette): string => mix(palette.road, palette.track, 0.2);

export function paintCity(pen: Pen, layout: CityLayout, palette: Palette): void {
  paintRoads(pen, layout, palette);
  paintCells(pen, layout, palette);
}

function paintRoads(pen: Pen, layout: CityLayout, palette: Palette): void {
  const { laneWidth } = layout;
  const [locals, arterials, dividers] = [new Path2D(), new Path2D(), new Path2D()];
  for (const lane of ROADS) {
    polyline(
      [layout.node(LANE_TAIL[lane]), layout.node(LANE_HEAD[lane])],
      LANE_IS_ARTERIAL[lane] ? arterials : locals,
    );
    polyline(layout.ends(lane, -laneWidth / 2), dividers);
  }
  pen.lineCap = "square";
  stroke(pen, arterials, mix(palette.road, palette.track, 0.8), 2 * laneWidth + 2);
  stroke(pen, locals, palette.road, 2 * laneWidth);
  stroke(pen, arterials, arterialColour(palette), 2 * laneWidth);
  pen.lineCap = "butt";
  stroke(pen, dividers, palette.block, clamp(laneWidth / 8, 0.6, 2));
}

/** A dot a cell, or an arrow a cell where there is room for one. */
function paintCells(pen: Pen, layout: CityLayout, palette: Palette): void {
  const colour = mix(palette.road, palette.track, 0.6);
  const inView = viewTest(pen, layout.block.width + layout.block.height);
  for (const lane of LANES) {
    const length = layout.cellLength(isNorthSouth(lane));
    if (length < 3 || !inView(layout.along(lane, 0))) continue;
    if (layout.cellLength(true) < 9) {
      const dots = [layout.along(lane, 0.5 - 0.6 / length), layout.along(lane, layout.laneCells)];
      stroke(pen, polyline(dots), colour, 1.2, [1.2, length - 1.2]);
      continue;
    }
    const arrows = new Path2D();
    const size = layout.laneWidth * 0.16;
    for (let cell = 0; cell < layout.laneCells; cell++) {
      const tip = shifted(layout.along(lane, cell + 0.5), size / 2);
      polyline([shifted(tip, -size, -size), tip, shifted(tip, -size, size)], arrows);
    }
    stroke(pen, arrows, colour, 1.2);
  }
}

/** Tells whether a point in map pixels is on the pen's canvas, or within `slack` of it. */
function viewTest(pen: Pen, slack: number): (point: Point) => boolean {
  const { a: scale, e: left, f: top } = pen.getTransform();
  const within = (at: number, start: number, length: number) =>
    at > -start / scale - slack && at < (length - start) / scale + slack;
  return ({ x, y }) => within(x, left, pen.canvas.width) && within(y, top, pen.canvas.height);
}
