import { DIRECTIONS, reverse, xOf, yOf } from "../../../../engine/games/flatland/rules/grid.ts";
import type { Network, Place } from "../../../../engine/games/flatland/rules/network.ts";
import { around, centroid, distance, overlap, shifted, type Area, type Point } from "../../geometry.ts";
import { angleOf, railCells } from "./layout.ts";

/** A place's name beside the track, in grid units. A station's is a plate that also lists waiting trains. */
export interface Sign extends Area {
  place: Place;
}

export interface Signage {
  signs: Sign[];
  /** Track and signs: what a caption must keep clear of. */
  taken: Area[];
}

const MIDDLE: Point = { x: 13.5, y: 6.5 };
const PLATE = { length: 3, depth: 0.66, offset: 0.76 };
const NAME = { width: 0.7, height: 0.4 };
/** A train is this wide, and no sign may lie under one. */
const TRACK_CLEARANCE = 0.8;

const pointOf = (cell: number): Point => ({ x: xOf(cell), y: yOf(cell) });
const beside = (point: Point, angle: number, gap: number): Point => shifted({ ...point, angle }, gap);

/** Gives each name the first of its candidate sites that is still free. Stations choose first. */
export function placeSigns(network: Network): Signage {
  const taken: Area[] = railCells(network).map((cell) => around(pointOf(cell), TRACK_CLEARANCE));
  const signs = [...network.places.values()].map((place) => {
    const sites = SITES[place.kind](place.cells.map(pointOf));
    const site = sites.find((area) => !taken.some((other) => overlap(area, other))) ?? sites[0];
    taken.push(site);
    return { ...site, place };
  });
  return { signs, taken };
}

const SITES: Record<Place["kind"], (cells: Point[]) => Area[]> = {
  // Above and below the network there is room to spare, but not at its sides.
  station(platforms) {
    const [first, middle] = platforms;
    const horizontal = first.y === middle.y;
    const size = horizontal
      ? { width: PLATE.length, height: PLATE.depth }
      : { width: PLATE.depth, height: PLATE.length };
    const [above, left] = [middle.y < MIDDLE.y, middle.x < MIDDLE.x];
    const best = horizontal ? (above ? 0 : 2) : left ? 1 : 3;
    return [best, reverse(best)].map((side) => ({ ...beside(middle, angleOf(side), PLATE.offset), ...size }));
  },
  siding(cells) {
    const middle = centroid(cells);
    return cells
      .toSorted((a, b) => distance(a, middle) - distance(b, middle))
      .flatMap((cell) =>
        DIRECTIONS.map((side) => ({ ...beside(cell, angleOf(side), side % 2 ? 0.78 : 0.64), ...NAME })),
      );
  },
  junction([cell]) {
    const corners = [1, -1].flatMap((dy) =>
      [-1, 1].map((dx) => ({ x: cell.x + dx * 0.78, y: cell.y + dy * 0.64 })),
    );
    const sides = DIRECTIONS.map((side) => beside(cell, angleOf(side), 0.78));
    return [...corners, ...sides].map((point) => ({ ...point, ...NAME }));
  },
};

/** A plate has four slots: the station's letter, then one for each platform's waiting train. */
export function slotOn(plate: Area, slot: number): Point {
  const along = [-1.17, -0.45, 0.31, 1.07][slot];
  return plate.width > plate.height ? { x: plate.x + along, y: plate.y } : { x: plate.x, y: plate.y + along };
}

/** A station's plate together with the track that it serves. */
export function groundsOf(plate: Sign): Area {
  const middle = pointOf(plate.place.cells[1]);
  return {
    ...centroid([plate, middle]),
    width: plate.width + Math.abs(plate.x - middle.x),
    height: plate.height + Math.abs(plate.y - middle.y),
  };
}
