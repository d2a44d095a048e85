import { clamp } from "es-toolkit";
import {
  cellOf,
  headingOf,
  neighbour,
  positionOf,
  reverse,
  xOf,
  yOf,
} from "../../../../engine/games/flatland/rules/grid.ts";
import type { Network } from "../../../../engine/games/flatland/rules/network.ts";
import { exitsOf, type Edge } from "../../../../engine/games/flatland/rules/track.ts";
import {
  alongBend,
  lerp,
  QUARTER_TURN,
  sampled,
  shifted,
  type Area,
  type Point,
  type Pose,
  type Size,
} from "../../geometry.ts";
import { OFF_MAP, type Glide } from "../../moves.ts";
import type { Rulers } from "../../rulers.ts";

/** A train's place is its position and the direction in which it will leave, in one number. */
export const placeOf = (position: number, exit: number): number => 4 * position + exit;
export const positionAt = (place: number): number => place >> 2;
const exitAt = (place: number): number => place & 3;

export const angleOf = (direction: number): number => (direction - 1) * QUARTER_TURN;

export const railCells = (network: Network): number[] =>
  [...network.ends.keys()].filter((cell) => network.ends[cell].length > 0);

/** Room round the track for platforms, names and coordinates. */
const MARGIN_CELLS = 1.45;
/** More than a circle's 0.276, which keeps trains on neighbouring curves apart. */
const CURVE_HANDLE_CELLS = 0.4;

/** Where the track lies, in map pixels. */
export class TrackLayout {
  readonly network: Network;
  readonly size: Size;
  readonly cell: number;
  readonly railWidth: number;
  /** The first and last column and row with track. */
  readonly first: Point;
  readonly last: Point;
  private readonly origin: Point;

  constructor(network: Network, size: Size) {
    const cells = railCells(network);
    const extreme = (pick: typeof Math.min) => ({ x: pick(...cells.map(xOf)), y: pick(...cells.map(yOf)) });
    const [first, last] = [extreme(Math.min), extreme(Math.max)];
    const room = 1 + 2 * MARGIN_CELLS;
    this.network = network;
    this.size = size;
    this.first = first;
    this.last = last;
    this.cell = Math.min(size.width / (last.x - first.x + room), size.height / (last.y - first.y + room));
    this.railWidth = clamp(this.cell * 0.1, 1.6, 9);
    this.origin = {
      x: (size.width - (first.x + last.x) * this.cell) / 2,
      y: (size.height - (first.y + last.y) * this.cell) / 2,
    };
  }

  /** A point given in the grid's own x and y, which may be fractions. */
  at({ x, y }: Point): Point {
    return { x: this.origin.x + x * this.cell, y: this.origin.y + y * this.cell };
  }

  /** The panels name cells by column and row. */
  get rulers(): Rulers {
    const { first, last } = this;
    const rest = this.at({ x: first.x - 1.5, y: first.y - 1.5 });
    return { first, last, at: (x, y) => this.at({ x, y }), rest, fontSize: clamp(this.cell * 0.28, 8, 12) };
  }

  area(inCells: Area): Area {
    return { ...this.at(inCells), width: inCells.width * this.cell, height: inCells.height * this.cell };
  }

  centre(cell: number): Point {
    return this.at({ x: xOf(cell), y: yOf(cell) });
  }

  /** The pose `share` of the way through a place's tile. At a dead end the train turns as it backs out. */
  through(place: number, share: number): Pose {
    const position = positionAt(place);
    const heading = headingOf(position);
    const exit = exitAt(place);
    const middle = { ...this.centre(cellOf(position)), angle: angleOf(heading) };
    if (exit === heading) return shifted(middle, (share - 0.5) * this.cell);
    if (exit === reverse(heading)) {
      const pose = shifted(middle, -Math.abs(share - 0.5) * this.cell);
      return { ...pose, angle: pose.angle + Math.max(0, 2 * share - 1) * Math.PI };
    }
    const leaving = shifted({ ...middle, angle: angleOf(exit) }, this.cell / 2);
    return alongBend(shifted(middle, -this.cell / 2), leaving, this.cell * CURVE_HANDLE_CELLS, share);
  }

  pose(place: number): Pose {
    return this.through(place, 0.5);
  }

  /** The place of a train that goes straight on if it can, for when its route is not known. */
  placeAhead(position: number): number {
    const exits = exitsOf(this.network, cellOf(position), headingOf(position));
    return placeOf(
      position,
      exits.find((exit) => exit === headingOf(position)) ?? exits.at(0) ?? headingOf(position),
    );
  }

  /** `start` is where the train departs from: a fast one leaves that platform in its first tick. */
  gliding({ from, to, share }: Glide, start: number): Pose {
    if (from === OFF_MAP && positionAt(to) === start) return this.pose(to);
    const leaving = from === OFF_MAP ? start : positionAt(from);
    const entering =
      to === OFF_MAP
        ? this.placeAhead(positionOf(neighbour(cellOf(leaving), exitAt(from)), exitAt(from)))
        : to;
    return share < 0.5
      ? this.through(placeOf(leaving, headingOf(positionAt(entering))), share + 0.5)
      : this.through(entering, share - 0.5);
  }

  tile(place: number, from = 0, to = 1): Pose[] {
    const straight = exitAt(place) === headingOf(positionAt(place));
    return sampled(straight ? 1 : this.cell > 60 ? 16 : 8, (share) =>
      this.through(place, lerp(from, to, share)),
    );
  }

  /** A line from the middle of the first position's tile to the middle of the last. */
  course(positions: readonly number[]): Pose[] {
    return positions.flatMap((position, index) => {
      const isLast = index === positions.length - 1;
      const place = isLast ? this.placeAhead(position) : placeOf(position, headingOf(positions[index + 1]));
      const points = this.tile(place, index === 0 ? 0.5 : 0, isLast ? 0.5 : 1);
      return index === 0 ? points : points.slice(1);
    });
  }

  /** The places of a section's interior, from A to B. */
  placesIn({ cells }: Edge): number[] {
    return cells.map((cell) => this.placeAhead(positionOf(cell, this.network.forwardHeading[cell])));
  }

  /** A section with no interior is the join between its two nodes. */
  section(edge: Edge): Point[] {
    if (edge.cells.length === 0) return [this.centre(edge.a), this.centre(edge.b)];
    return this.placesIn(edge).flatMap((place, index) => this.tile(place).slice(index === 0 ? 0 : 1));
  }

  /** Every way through a cell, each once. */
  waysThrough(cell: number): Pose[][] {
    return this.network.ends[cell].flatMap((end) =>
      exitsOf(this.network, cell, reverse(end))
        .filter((exit) => exit >= end)
        .map((exit) => this.tile(placeOf(positionOf(cell, reverse(end)), exit))),
    );
  }
}
