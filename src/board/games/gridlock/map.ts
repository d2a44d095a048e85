import { clamp } from "es-toolkit";
import {
  DISTRICT_NAMES,
  GRID,
  isNorthSouth,
  LANE_HEAD,
  LANE_IS_ARTERIAL,
  LANE_TAIL,
  LANES,
  nodeAt,
} from "../../../../engine/games/gridlock/rules/city.ts";
import { shifted } from "../../geometry.ts";
import { box, fill, mix, polyline, stroke, textWidth, write, type Pen } from "../../pen.ts";
import type { Palette } from "../../../ui/theme/palette.ts";
import type { CityLayout } from "./layout.ts";

/** By district: the block that bears its name. */
export const NAME_BLOCKS = [1, 3, 6].flatMap((y) => [1, 3, 6].map((x) => nodeAt(x, y)));

/** One lane of each road. */
const ROADS = LANES.filter((lane) => lane % 2 === 0);

/** `heat` is each district's digit, or null where none is shown. */
export function paintCity(
  pen: Pen,
  layout: CityLayout,
  palette: Palette,
  heat: ArrayLike<number> | null,
): void {
  DISTRICT_NAMES.forEach((_, district) =>
    paintDistrict(pen, layout, palette, district, heat?.[district] ?? null),
  );
  paintBorders(pen, layout, palette);
  paintRoads(pen, layout, palette);
  paintCells(pen, layout, palette);
  paintCoordinates(pen, layout, palette);
}

function paintDistrict(
  pen: Pen,
  layout: CityLayout,
  palette: Palette,
  district: number,
  digit: number | null,
): void {
  const area = layout.district(district);
  const heatColour = (digit ?? 0) >= 7 ? palette.severe : palette.warning;

  if (digit) fill(pen, box(area, area.width, area.height, 0), mix(palette.board, heatColour, digit * 0.028));

  const { x, y } = layout.blockCentre(NAME_BLOCKS[district]);
  const { width, height } = layout.plot;
  const size = clamp(height / 4.2, 9, 18);
  const stacked = height >= size * 3.1;
  const fullName = DISTRICT_NAMES[district];
  const room = width - (stacked || digit === null ? 0 : size * 1.1);
  const name = textWidth(fullName, size) <= room || fullName.length <= 2 ? fullName : fullName[0];
  const lettering = { size, colour: palette.muted };
  if (digit === null) return write(pen, name, { x, y }, lettering);

  const digitLettering = { size, colour: digit >= 2 ? heatColour : palette.muted, weight: 500 };
  if (stacked) {
    write(pen, name, { x, y: y - size * 0.85 }, lettering);
    write(pen, String(digit), { x, y: y + size * 0.6 }, { ...digitLettering, size: size * 1.5 });
  } else {
    const nameWidth = textWidth(name, size);
    const named = nameWidth <= room;
    if (named) write(pen, name, { x: x - size * 0.5, y }, lettering);
    write(pen, String(digit), { x: named ? x + nameWidth / 2 + size * 0.2 : x, y }, digitLettering);
  }
}

function paintBorders(pen: Pen, layout: CityLayout, palette: Palette): void {
  const { width, height } = layout.size;
  const borders = new Path2D();
  for (const midway of [2.5, 5.5]) {
    const { x, y } = layout.at(midway, midway);
    polyline(
      [
        { x: x + 0.5, y: 0 },
        { x: x + 0.5, y: height },
      ],
      borders,
    );
    polyline(
      [
        { x: 0, y: y + 0.5 },
        { x: width, y: y + 0.5 },
      ],
      borders,
    );
  }
  stroke(pen, borders, mix(palette.board, palette.track, 0.6), 1, [4, 4]);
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
  stroke(pen, arterials, mix(palette.road, palette.track, 0.2), 2 * laneWidth);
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
function viewTest(pen: Pen, slack: number): (point: { x: number; y: number }) => boolean {
  const { a: scale, e: left, f: top } = pen.getTransform();
  const within = (at: number, start: number, length: number) =>
    at > -start / scale - slack && at < (length - start) / scale + slack;
  return ({ x, y }) => within(x, left, pen.canvas.width) && within(y, top, pen.canvas.height);
}

/** The panels name nodes as (x,y), so the edges carry those numbers. */
function paintCoordinates(pen: Pen, layout: CityLayout, palette: Palette): void {
  const room = layout.margin - layout.laneWidth;
  if (room < 9) return;
  const lettering = { size: clamp(room * 0.8, 8.5, 13), colour: palette.muted, weight: 500 };
  const edge = layout.margin - layout.laneWidth - lettering.size * 0.6;
  for (let index = 0; index < GRID; index++) {
    const { x, y } = layout.at(index, index);
    write(pen, String(index), { x, y: edge }, lettering);
    write(pen, String(index), { x: edge, y }, lettering);
  }
}
