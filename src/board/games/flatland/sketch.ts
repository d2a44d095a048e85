import { sumBy } from "es-toolkit";
import {
  around,
  centroid,
  contains,
  distance,
  nearest,
  overlap,
  sampled,
  sharedArea,
  type Area,
  type Point,
  type Pose,
} from "../../geometry.ts";
import type { Stamp } from "../../stamps.ts";
import type { DrawTargets } from "../../scene.ts";
import type { Palette } from "../../../ui/theme/palette.ts";
import type { TrackLayout } from "./layout.ts";
import { slotOn, type Signage } from "./signage.ts";

/** What lies still. */
export interface Railway {
  layout: TrackLayout;
  signage: Signage;
  palette: Palette;
}

/** What every part of one draw of the railway needs. */
export interface Sketch extends Railway {
  targets: DrawTargets;
  /** Where each train is drawn: on the track, or on its station's plate while it waits. */
  poses: Map<number, Pose>;
  /** The lettering, cards, arrows and badges so far, which the next must keep off. */
  covered: Area[];
  /** Trains, whose rims may be touched if need be. */
  hulls: Area[];
}

export function startSketch(railway: Railway, targets: DrawTargets): Sketch {
  const { layout, signage } = railway;
  const covered = signage.signs.map((sign) =>
    layout.area(sign.place.kind === "station" ? around(slotOn(sign, 0), 0.45) : sign),
  );
  return { ...railway, targets, poses: new Map(), covered, hulls: [] };
}

/** Against covering as much of any other mark. */
const HULL_COST = 0.25;

/** Of the ways to draw something within `near`, takes the first that covers nothing, or else the least. */
export function takeClearest<T>(
  { covered, hulls }: Sketch,
  near: Area,
  ways: T[],
  roomOf: (way: T) => Area[],
): T {
  const [marks, trains] = [covered, hulls].map((areas) => areas.filter((other) => overlap(near, other)));
  const over = (part: Area, others: Area[]) => sumBy(others, (other) => sharedArea(part, other));
  const way = nearest(ways, (way) =>
    sumBy(roomOf(way), (part) => over(part, marks) + HULL_COST * over(part, trains)),
  )!;
  covered.push(...roomOf(way));
  return way;
}

const REACH_CELLS = 7;

/** Offsets in cells, every half cell, nearest first. */
let offsets: Point[] | undefined;

function nearbyOffsets(): Point[] {
  const steps = sampled(4 * REACH_CELLS, (share) => (2 * share - 1) * REACH_CELLS);
  return steps
    .flatMap((y) => steps.map((x) => ({ x, y })))
    .sort((a, b) => Math.hypot(a.x, a.y) - Math.hypot(b.x, b.y));
}

/** Places the first of `cards` that finds free ground near some trains, and adds it to `taken`. */
export function placeCard(
  { targets, layout, palette, covered }: Sketch,
  cards: Stamp[],
  trains: Point[],
  taken: Area[],
): void {
  const { first, last, cell } = layout;
  const middle = centroid(trains);
  for (const card of cards) {
    const [width, height] = [card.width + cell * 0.1, card.height + cell * 0.1];
    const ground = {
      ...layout.at(centroid([first, last])),
      width: (last.x - first.x + 2.5) * cell - width,
      height: (last.y - first.y + 2.5) * cell - height,
    };
    for (const offset of (offsets ??= nearbyOffsets())) {
      const site = { x: middle.x + offset.x * cell, y: middle.y + offset.y * cell, width, height };
      if (!contains(ground, site) || taken.some((other) => overlap(site, other))) continue;
      taken.push(site);
      covered.push(site);
      targets.underlay.lines([[site, nearest(trains, (train) => distance(train, site))!]], palette.severe, 1);
      targets.labels.place(card, site);
      return;
    }
  }
}
