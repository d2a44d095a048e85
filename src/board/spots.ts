import { clamp } from "es-toolkit";
import type { Ref } from "../../engine/text/prose.ts";
import type { Palette } from "../ui/theme/palette.ts";
import { around, distance, nearest, type Point, type Size } from "./geometry.ts";
import type { Ink } from "./ink.ts";
import type { Drawing, LegendMark } from "./scene.ts";
import type { Picture } from "./types.ts";

export interface PlacedSpot extends Point {
  ref: Ref;
  radius: number;
}

/** Rings the picture's spots. A hot spot's area follows its heat. */
export function drawSpots(ink: Ink, picture: Picture, drawing: Drawing, mapSize: Size): PlacedSpot[] {
  const { palette } = picture;
  return picture.spots.flatMap(({ ref, heat }) => {
    const centre = drawing.locate(ref);
    if (!centre) return [];
    const lit = ref === picture.hover || ref === picture.selection;
    return { ref, x: centre.x, y: centre.y, radius: drawSpot(ink, centre, heat, lit, mapSize, palette) };
  });
}

/** Gives its radius. */
function drawSpot(
  ink: Ink,
  centre: Point,
  heat: number | null,
  lit: boolean,
  mapSize: Size,
  palette: Palette,
): number {
  const choiceRadius = clamp(Math.max(mapSize.width, mapSize.height) / 62, 8, 26);
  const radius = choiceRadius * (heat === null ? 1 : 0.45 + 1.4 * Math.sqrt(heat));
  const colour = heat === null ? palette.accent : heat > 0.5 ? palette.severe : palette.warning;
  ink.disc(centre, radius, colour, lit ? 0.42 : 0.2);
  ink.ring(centre, radius, colour, lit ? 3 : 1.5);
  return radius;
}

export const choiceMark = (centre: Point, mapSize: Size, palette: Palette): LegendMark => ({
  label: "A place that you may choose",
  draw: ({ overlay }) => around(centre, 2.4 * drawSpot(overlay, centre, null, false, mapSize, palette)),
});

/** Of the spots that a point is on, the one whose middle is nearest, so that a small one can be had. */
export function pickSpot(spots: readonly PlacedSpot[], point: Point, reach: number): Ref | null {
  const touched = spots.filter((spot) => distance(spot, point) <= Math.max(spot.radius, reach));
  return nearest(touched, (spot) => distance(spot, point))?.ref ?? null;
}
