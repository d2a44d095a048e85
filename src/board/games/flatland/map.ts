import { clamp } from "es-toolkit";
import { isNode } from "../../../../engine/games/flatland/rules/track.ts";
import { shifted, type Point, type Pose } from "../../geometry.ts";
import { box, disc, fill, mix, polyline, stroke, write, type Pen } from "../../pen.ts";
import { angleOf, railCells, type TrackLayout } from "./layout.ts";
import { groundsOf, slotOn, type Sign } from "./signage.ts";
import type { Railway } from "./sketch.ts";

/** Below this there is no room for the grid or the sidings' names, and below the next for the junctions'. */
export const LESSER_LABELS_CELL_PX = 16;
const JUNCTION_LABELS_CELL_PX = 11;

export function paintRailway(pen: Pen, sketch: Railway, layers: readonly string[]): void {
  const { cell } = sketch.layout;
  const roomy = cell >= LESSER_LABELS_CELL_PX;
  if (roomy && layers.includes("grid")) paintGrid(pen, sketch);
  for (const sign of sketch.signage.signs) {
    const fits = sign.place.kind === "junction" ? cell >= JUNCTION_LABELS_CELL_PX : roomy;
    if (sign.place.kind === "station") paintStation(pen, sketch, sign);
    else if (fits && layers.includes("names")) paintName(pen, sketch, sign);
  }
  paintTrack(pen, sketch);
  if (layers.includes("one-way")) paintOneWayMarks(pen, sketch);
}

/** The tiles of a signalling panel. */
function paintGrid(pen: Pen, { layout, palette }: Railway): void {
  const { first, last } = layout;
  const lines = new Path2D();
  const crisp = (x: number, y: number): Point => {
    const point = layout.at({ x, y });
    return { x: Math.floor(point.x) + 0.5, y: Math.floor(point.y) + 0.5 };
  };
  for (let x = first.x; x <= last.x + 1; x++) {
    polyline([crisp(x - 0.5, first.y - 0.5), crisp(x - 0.5, last.y + 0.5)], lines);
  }
  for (let y = first.y; y <= last.y + 1; y++) {
    polyline([crisp(first.x - 0.5, y - 0.5), crisp(last.x + 0.5, y - 0.5)], lines);
  }
  stroke(pen, lines, palette.block, 1);
}

function paintStation(pen: Pen, { layout, palette }: Railway, sign: Sign): void {
  const { cell } = layout;
  const plate = layout.area(sign);
  const middle = layout.centre(sign.place.cells[1]);
  const whole = layout.area(groundsOf(sign));
  const outline = box(whole, whole.width, whole.height, cell * 0.16);
  fill(pen, outline, mix(palette.block, palette.road, 0.6));
  stroke(pen, outline, palette.line, 1);

  const trackside = Math.atan2(middle.y - plate.y, middle.x - plate.x);
  const edge = shifted({ ...plate, angle: trackside }, cell * 0.37);
  for (const platform of [-1, 0, 1]) {
    const kerb = [-0.44, 0.44].map((end) => shifted(edge, 0, (platform + end) * cell));
    stroke(pen, polyline(kerb), palette.track, clamp(cell * 0.04, 1, 3));
  }
  write(pen, sign.place.name, layout.at(slotOn(sign, 0)), {
    size: Math.max(9, cell * 0.46),
    colour: palette.text,
    weight: 700,
  });
}

function paintName(pen: Pen, { layout, palette }: Railway, sign: Sign): void {
  const at = layout.at(sign);
  const size = clamp(layout.cell * 0.3, 8, 20);
  if (sign.place.kind === "siding" && size * 1.5 < layout.cell * 0.6) {
    const tag = box(at, size * 2.2, size * 1.4, size * 0.7);
    fill(pen, tag, palette.board);
    stroke(pen, tag, mix(palette.line, palette.track, 0.5), 1);
  }
  write(pen, sign.place.name, at, {
    size,
    colour: palette.muted,
    weight: sign.place.kind === "siding" ? 600 : 500,
  });
}

/** Single track, where trains can meet head-on, is the heavier line. A gap parts each section from its nodes. */
function paintTrack(pen: Pen, { layout, palette }: Railway): void {
  const { network, railWidth, cell } = layout;
  const [single, paired, nodes, joints] = [new Path2D(), new Path2D(), new Path2D(), new Path2D()];
  for (const edge of network.edges.filter(({ cells }) => cells.length > 0)) {
    polyline(layout.section(edge), edge.way === null ? single : paired);
  }
  for (const node of railCells(network).filter((cell) => isNode(network, cell))) {
    for (const way of layout.waysThrough(node)) polyline(way, nodes);
    for (const end of network.ends[node]) {
      const joint = shifted({ ...layout.centre(node), angle: angleOf(end) }, cell / 2);
      polyline([shifted(joint, 0, -railWidth), shifted(joint, 0, railWidth)], joints);
    }
    if (network.ends[node].length === 1) {
      const buffer = shifted({ ...layout.centre(node), angle: angleOf(network.ends[node][0]) }, -cell * 0.46);
      polyline([layout.centre(node), buffer], nodes);
      polyline([shifted(buffer, 0, -cell * 0.22), shifted(buffer, 0, cell * 0.22)], single);
    }
  }
  stroke(pen, paired, palette.track, railWidth * 0.75);
  stroke(pen, nodes, palette.track, railWidth * 0.75);
  stroke(pen, single, palette.track, railWidth * 1.35);
  if (cell >= LESSER_LABELS_CELL_PX) stroke(pen, joints, palette.board, railWidth * 0.4);

  const crossing = disc(layout.centre(network.crossing), railWidth * 1.3);
  fill(pen, crossing, palette.board);
  stroke(pen, crossing, palette.track, railWidth * 0.5);
}

function paintOneWayMarks(pen: Pen, { layout, palette }: Railway): void {
  const size = layout.railWidth * 1.25;
  const marks = new Path2D();
  for (const pose of oneWayMarks(layout)) {
    const tip = shifted(pose, size);
    polyline([tip, shifted(tip, -2 * size, size), shifted(tip, -2 * size, -size)], marks);
  }
  fill(pen, marks, mix(palette.track, palette.muted, 0.45));
}

/** On the join of two cells, where a standing train does not hide one. */
export function oneWayMarks(layout: TrackLayout): Pose[] {
  return layout.network.edges
    .filter(({ way }) => way !== null)
    .flatMap((edge) => {
      const places = layout.placesIn(edge);
      return (places.length > 6 ? [0.3, 0.7] : [0.5]).map((share) => {
        const pose = layout.through(places[Math.round(share * places.length)], 0);
        return { ...pose, angle: pose.angle + (edge.way === "forward" ? 0 : Math.PI) };
      });
    });
}
