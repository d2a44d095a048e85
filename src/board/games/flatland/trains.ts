import { clamp, compact } from "es-toolkit";
import { trainId } from "../../../../engine/games/flatland/rules/trains.ts";
import { around, shifted, type Area, type Pose } from "../../geometry.ts";
import { box, disc, fill, glyph, mix, ORIGIN, seatMark, stroke, write, type Pen } from "../../pen.ts";
import type { Placing, Stamp, StampLayer } from "../../stamps.ts";
import { seatColour, type Palette } from "../../../ui/theme/palette.ts";
import type { TrainLook } from "./roster.ts";
import { takeClearest, type Sketch } from "./sketch.ts";

/** A standing train faces along the grid or, on a curve, halfway between. */
const EIGHTH_TURN = Math.PI / 4;
/** Below this a train has room for its number alone. */
export const DETAILED_CELL_PX = 27;
const MOST_DOTS = 4;

/** The signs of a train's states, as SVG paths in a 12 × 12 box. */
const GLYPHS = {
  held: "M3 2.5h2.2v7H3ZM6.8 2.5H9v7H6.8Z",
  broken: "M7.4.8 2.6 6.8h2.7L4.6 11.2l4.8-6H6.7Z",
  deadlocked: "M3.7 2.3 6 4.6l2.3-2.3 1.4 1.4L7.4 6l2.3 2.3-1.4 1.4L6 7.4 3.7 9.7 2.3 8.3 4.6 6 2.3 3.7Z",
  late: "M5.2 2.2h1.6v3.4l2.4 1.5-.8 1.3-3.2-1.9Z",
};

type Badge = keyof typeof GLYPHS;

/** The palette's name for each badge's colour. */
const BADGE_TONES = {
  held: "muted",
  broken: "warning",
  deadlocked: "severe",
  late: "warning",
} as const;

const numberOf = (train: number): string => trainId(train).slice(1);

/** Neighbouring curves are less than a cell apart, so a train shrinks as it turns through one. */
const bulkAt = (angle: number): number => 1 - 0.14 * Math.sin(2 * angle) ** 2;

function measure(cell: number) {
  const detailed = cell >= DETAILED_CELL_PX;
  const width = Math.max(cell * 0.6, Math.min(cell * 0.86, 13));
  return {
    detailed,
    width,
    length: cell * (detailed ? 0.92 : 1),
    fontSize: detailed ? cell * 0.32 : width * 0.72,
  };
}

/** A body that turns with the track, and a number that stays upright. */
export function drawTrain(sketch: Sketch, look: TrainLook, pose: Pose, placing: Placing): void {
  const { layout, palette } = sketch;
  const { cell } = layout;
  const { width, length } = measure(cell);
  const { train, seat, ticksPerCell, halt, block } = look;
  const body: Body = {
    key: `train ${seat} ${ticksPerCell} ${halt} ${block}`,
    paint: (pen, angle) => paintBody(pen, cell, palette, look, angle),
    numberColour: halt ? seatColour(palette, seat) : palette.onSeat,
    numberLayer: sketch.targets.labels,
  };
  placeBody(sketch, train, body, pose, placing);
  sketch.poses.set(train, pose);
  // A passing train would otherwise sweep its neighbours' badges from side to side.
  if (placing.moving) return;
  sketch.covered.push(around(pose, width * 0.8));
  for (const end of [-1, 1]) sketch.hulls.push(around(shifted(pose, (end * (length - width)) / 2), width));
}

/** Where on a train's rim a badge may perch, best first: ahead in cells, and left or right. */
const PERCHES = [-0.07, -0.36, 0.24, -0.5, 0.42].flatMap((ahead) => [-1, 1].map((side) => ({ ahead, side })));

/** Drawn once all else has its place, on whichever part of the train's rim is clear. Gives their room. */
export function drawBadges(sketch: Sketch, look: TrainLook, pose: Pose, placing: Placing): Area[] {
  const { targets, layout, palette } = sketch;
  const { cell } = layout;
  const { width, detailed } = measure(cell);
  const size = clamp(cell * 0.33, 7, 26);
  const aside = (width / 2) * bulkAt(pose.angle) + size * 0.36;
  const sites = PERCHES.map(({ ahead, side }) => around(shifted(pose, ahead * cell, side * aside), size));
  // In a deadlock, being late goes without saying. A small train has room for one badge.
  const trouble: Badge | null =
    look.block === "deadlocked" ? look.block : look.late && detailed ? "late" : null;
  const halt = trouble && !detailed ? null : look.halt;
  return compact([halt, trouble]).map((name, index) => {
    const site = placing.moving
      ? sites[index]
      : takeClearest(sketch, around(pose, 2 * cell), sites, (site) => [site]);
    targets.labels.place(badgeStamp(name, size, palette), site, placing);
    return site;
  });
}

/** Where another replay has a train. */
export function drawGhost(sketch: Sketch, train: number, seat: number, pose: Pose, placing: Placing): void {
  const { layout, palette } = sketch;
  const colour = mix(palette.board, seatColour(palette, seat), 0.85);
  const paint = (pen: Pen, angle: number) => {
    pen.rotate(angle);
    fill(pen, hull(layout.cell), palette.board);
    stroke(pen, hull(layout.cell), colour, 1.2, [3, 2.5]);
  };
  const body = { key: `ghost ${seat}`, paint, numberColour: colour, numberLayer: sketch.targets.units };
  placeBody(sketch, train, body, pose, placing);
}

/** A train that has yet to depart, as a ticket on its station's plate. */
export function drawWaiting(
  { targets, layout, palette, poses, covered }: Sketch,
  look: TrainLook,
  pose: Pose,
  placing: Placing,
): void {
  const { cell } = layout;
  const colour = seatColour(palette, look.seat);
  const [width, height] = [cell * 0.6, cell * 0.5];
  const { halt, block } = look;
  const edge = halt ? palette.muted : block ? palette.amber : null;
  const paint = (pen: Pen) => {
    if (cell < DETAILED_CELL_PX) {
      const mark = seatMark(look.seat, ORIGIN, cell * 0.45);
      return edge ? fill(pen, mark, colour) : stroke(pen, mark, colour, 1);
    }
    const ticket = box(ORIGIN, width, height, cell * 0.08);
    fill(pen, ticket, mix(palette.board, colour, 0.1));
    if (edge) stroke(pen, ticket, edge, 1.5);
    else stroke(pen, ticket, mix(palette.board, colour, 0.6), 1, [2, 2]);
    fill(pen, seatMark(look.seat, { x: -width * 0.34, y: 0 }, cell * 0.125), colour);
    write(pen, numberOf(look.train), { x: width * 0.12, y: 0 }, { size: cell * 0.265, colour });
  };
  poses.set(look.train, pose);
  covered.push(around(pose, width, height));
  const key = `waiting ${look.train} ${look.seat} ${halt} ${block}`;
  targets.units.place({ key, width: width + 2, height: height + 2, paint }, pose, placing);
  if (!halt || cell < DETAILED_CELL_PX) return;
  const corner = shifted(pose, width / 2, -height / 2);
  targets.labels.place(badgeStamp(halt, Math.min(cell * 0.28, 22), palette), corner, placing);
}

interface Body {
  key: string;
  paint(pen: Pen, angle: number): void;
  numberColour: string;
  /** A real train's number lies over its neighbours, which on a small map overlap it. */
  numberLayer: StampLayer;
}

/** Bodies are painted as they stand, and turned and scaled only for what lies between. */
function placeBody(
  { targets, layout }: Sketch,
  train: number,
  body: Body,
  pose: Pose,
  placing: Placing,
): void {
  const eighths = Math.round(pose.angle / EIGHTH_TURN);
  const angle = eighths * EIGHTH_TURN;
  const bulk = bulkAt(angle);
  const scale = placing.moving ? bulkAt(pose.angle) / bulk : 1;
  const side = layout.cell * 1.15 + 6;
  const paint = (pen: Pen) => {
    pen.scale(bulk, bulk);
    body.paint(pen, angle);
  };
  targets.units.place({ key: `${body.key} ${eighths & 7}`, width: side, height: side, paint }, pose, {
    ...placing,
    scale,
    rotation: pose.angle - angle,
  });

  const { fontSize } = measure(layout.cell);
  if (fontSize < 6) return;
  const number = numberStamp(train, Math.round(2 * fontSize * bulk) / 2, body.numberColour);
  body.numberLayer.place(number, shifted(pose, -0.07 * layout.cell * bulk * scale), { ...placing, scale });
}

/** Facing east, with a pointed nose. */
function hull(cell: number): Path2D {
  const { length, width } = measure(cell);
  const [front, side, nose] = [length / 2, width / 2, length * 0.26];
  const path = new Path2D();
  path.moveTo(0, -side);
  path.arcTo(front - nose, -side, front + 1, 0, width * 0.3);
  path.arcTo(front + 1, 0, front - nose, side, width * 0.12);
  path.arcTo(front - nose, side, -front, side, width * 0.3);
  path.arcTo(-front, side, -front, -side, width * 0.2);
  path.arcTo(-front, -side, 0, -side, width * 0.2);
  path.closePath();
  return path;
}

/**
 * A train that could move is solid, and a held or broken one hollow. A blocked one has a bright rim, dashed
 * behind a deadlock.
 */
function paintBody(pen: Pen, cell: number, palette: Palette, look: TrainLook, angle: number): void {
  const { length, detailed } = measure(cell);
  const colour = seatColour(palette, look.seat);
  const detail = look.halt ? colour : palette.onSeat;
  const line = clamp(cell * 0.045, 1, 3.5);
  const body = hull(cell);
  // A recorded frame may claim any speed.
  const dots = detailed ? Math.min(look.ticksPerCell, MOST_DOTS) : 0;

  pen.save();
  pen.rotate(angle);
  const rim = look.block === "blocked" ? palette.amber : palette.severe;
  if (look.block) stroke(pen, body, rim, line * 3.6, look.block === "trapped" ? [2.4 * line, 2 * line] : []);
  stroke(pen, body, palette.board, line * (look.block ? 1.2 : 1.6));
  fill(pen, body, look.halt ? mix(palette.board, colour, 0.1) : colour);
  pen.clip(body);
  if (look.halt === "held") stroke(pen, body, colour, 2 * line);
  if (look.halt === "broken") stroke(pen, body, palette.amber, 2 * line, [2.4 * line, 1.6 * line]);
  for (let dot = 0; dot < dots; dot++) {
    fill(pen, disc({ x: -length * 0.395, y: (dot - (dots - 1) / 2) * cell * 0.12 }, cell * 0.036), detail);
  }
  pen.restore();
  if (detailed)
    fill(pen, seatMark(look.seat, shifted({ ...ORIGIN, angle }, length * 0.275), cell * 0.18), detail);
}

const numberStamp = (train: number, size: number, colour: string): Stamp => ({
  key: `number ${train} ${size} ${colour}`,
  width: size * 1.5,
  height: size,
  paint: (pen) => write(pen, numberOf(train), ORIGIN, { size, colour, weight: 700 }),
});

/** Lateness is the lesser trouble, so its badge is an outline: a clock. */
const badgeStamp = (name: Badge, size: number, palette: Palette): Stamp => ({
  key: `badge ${name}`,
  width: size + 2,
  height: size + 2,
  paint(pen) {
    const tone = palette[BADGE_TONES[name]];
    fill(pen, disc(ORIGIN, size / 2 + 1), palette.board);
    if (name === "late") stroke(pen, disc(ORIGIN, size * 0.42), tone, size * 0.1);
    else fill(pen, disc(ORIGIN, size / 2), tone);
    fill(pen, glyph(GLYPHS[name], ORIGIN, size * 0.85), name === "late" ? tone : palette.board);
  },
});
