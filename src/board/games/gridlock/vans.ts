import { clamp } from "es-toolkit";
import { QUARTER_TURN, type Pose } from "../../geometry.ts";
import { box, disc, fill, mix, ORIGIN, polyline, seatMark, stroke, type Pen } from "../../pen.ts";
import type { Placing, Stamp, StampLayer } from "../../stamps.ts";
import { seatColour, type Palette } from "../../../ui/theme/palette.ts";
import type { CityLayout } from "./layout.ts";

export interface VanLook {
  seat: number;
  empty: boolean;
  stalled: boolean;
  ghost: boolean;
  /** Drawn as its seat's mark alone, so that fleets differ without colour at any size. */
  asMark: boolean;
}

/** Below this a van is an arrowhead, which nests in a queue; above, it has room for its seat's mark. */
const DETAILED_LENGTH_PX = 8.5;

/** Vans at one layout and palette. Each is painted facing four ways, since turning a sprite blurs it. */
export class VanStamps {
  private readonly layout: CityLayout;
  private readonly palette: Palette;
  private readonly stamps: Stamp[] = [];

  constructor(layout: CityLayout, palette: Palette) {
    this.layout = layout;
    this.palette = palette;
  }

  place(layer: StampLayer, look: VanLook, pose: Pose, { alpha, moving }: Placing): void {
    const quarters = Math.round(pose.angle / QUARTER_TURN);
    const facing = quarters & 3;
    const index =
      facing + 4 * look.seat + 16 * +look.empty + 32 * +look.stalled + 64 * +look.ghost + 128 * +look.asMark;
    const stamp = (this.stamps[index] ??= this.stamp(`van ${index}`, look, facing));
    layer.place(stamp, pose, { alpha, moving, rotation: pose.angle - quarters * QUARTER_TURN });
  }

  /** On a stretched map, one axis may have room for detailed vans and the other not. */
  get differByAxis(): boolean {
    return this.build(0).nose !== this.build(1).nose;
  }

  private build(facing: number): Build {
    const cell = this.layout.cellLength(facing % 2 === 1);
    const width = Math.max(3, this.layout.laneWidth * 0.8);
    const length = clamp(cell - clamp(cell * 0.14, 0.7, 4), 2.4, width * 1.8);
    return { length, width, nose: length < DETAILED_LENGTH_PX ? Math.min(3, width * 0.38) : 0, facing };
  }

  private stamp(key: string, look: VanLook, facing: number): Stamp {
    const northSouth = facing % 2 === 1;
    const { length, width, nose } = this.build(facing);
    if (look.asMark) {
      const size = width + 2;
      const paint = (pen: Pen) =>
        fill(pen, seatMark(look.seat, ORIGIN, size), seatColour(this.palette, look.seat));
      return { key, width: size, height: size, paint };
    }
    return {
      key,
      width: northSouth ? width : length + nose,
      height: northSouth ? length + nose : width,
      paint: (pen) => paintVan(pen, look, { length, width, nose, facing }, this.palette),
    };
  }
}

interface Build {
  length: number;
  width: number;
  /** How far an arrowhead's point reaches into the notch of the one ahead. 0 for a detailed van. */
  nose: number;
  facing: number;
}

/** Loaded vans are solid and empty ones hollow. A stalled one loses its point and shows an amber flank. */
function paintVan(pen: Pen, look: VanLook, build: Build, palette: Palette): void {
  const { length, width, nose, facing } = build;
  const colour = seatColour(palette, look.seat);
  const hollow = look.empty || look.ghost;
  // The smallest van must still have a hollow.
  const line = Math.min(clamp(width / 10, 1, 2), length / 3.4);
  const body = outline(length - (hollow ? line : 0), width - (hollow ? line : 0), nose, look.stalled);

  pen.save();
  pen.rotate(facing * QUARTER_TURN);
  // Dashes would not show on an arrowhead, so a small ghost is a ring.
  const ghostly = mix(colour, palette.text, 0.5);
  if (look.ghost && nose) stroke(pen, disc(ORIGIN, Math.min(width, length + nose) * 0.4), ghostly, line);
  else if (look.ghost) stroke(pen, body, ghostly, line, [2.5, 2]);
  else fill(pen, body, hollow ? mix(palette.board, colour, 0.16) : colour);
  if (hollow && !look.ghost) stroke(pen, body, colour, line);
  if (look.stalled) {
    const flank = Math.max(1.2, width * 0.17);
    fill(pen, box({ x: 0, y: (width - flank) / 2 }, length, flank, 0), palette.amber);
  }
  pen.restore();
  if (!nose && !look.ghost)
    fill(pen, seatMark(look.seat, ORIGIN, Math.min(width, length) * 0.56), hollow ? colour : palette.onSeat);
}

function outline(length: number, width: number, nose: number, blunt: boolean): Path2D {
  if (blunt) return box(ORIGIN, length, width, width * 0.08);
  const path = new Path2D();
  const [front, side] = [length / 2, width / 2];
  if (!nose) {
    const corners = [0.12, 0.5, 0.5, 0.12].map((share) => share * width);
    path.roundRect(-front, -side, length, width, corners);
    return path;
  }
  const edge = (x: number) => [
    { x: x - nose / 2, y: -side },
    { x: x + nose / 2, y: 0 },
    { x: x - nose / 2, y: side },
  ];
  polyline([...edge(front), ...edge(-front).reverse()], path).closePath();
  return path;
}
