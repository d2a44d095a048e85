import type { Thing } from "../../../../engine/games/flatland/refs.ts";
import { cellOf } from "../../../../engine/games/flatland/rules/grid.ts";
import type { Place } from "../../../../engine/games/flatland/rules/network.ts";
import { journeyOf } from "../../../../engine/games/flatland/rules/routes.ts";
import { Status } from "../../../../engine/games/flatland/rules/state.ts";
import type { World } from "../../../../engine/games/flatland/rules/world.ts";
import { centroid, shifted, type Point, type Pose } from "../../geometry.ts";
import { mix } from "../../pen.ts";
import { groundsOf, slotOn } from "./signage.ts";
import type { Sketch } from "./sketch.ts";

const middleOf = <T>(items: readonly T[]): T => items[items.length >> 1];

const signOf = ({ signage }: Sketch, name: string) => signage.signs.find((sign) => sign.place.name === name)!;

/** Where a thing is. An arrived train is on the platform that it reached. */
export function centreOf({ layout, poses }: Sketch, thing: Thing, world: World | null): Point | null {
  switch (thing.kind) {
    case "train": {
      const arrived = world?.state.status[thing.train] === Status.arrived;
      return (
        poses.get(thing.train) ?? (arrived ? layout.centre(cellOf(world.state.wanted[thing.train])) : null)
      );
    }
    case "seat":
      return null;
    case "cell":
      return layout.centre(thing.cell);
    case "section":
      return thing.edge.cells.length > 0
        ? layout.centre(middleOf(thing.edge.cells))
        : centroid(layout.section(thing.edge));
    case "place":
      return layout.centre(middleOf(thing.place.cells));
  }
}

/** The slot on its station's plate where a train waits for `platform`. */
export function ticketSlot(sketch: Sketch, station: string, platform: number): Point {
  const sign = signOf(sketch, station);
  return sketch.layout.at(slotOn(sign, 1 + sign.place.cells.indexOf(platform)));
}

export function drawOutline(sketch: Sketch, thing: Thing, world: World | null, colour: string): void {
  const { targets, layout } = sketch;
  const { cell } = layout;
  const centre = centreOf(sketch, thing, world);
  if (!centre) return;
  if (thing.kind === "train") {
    const waiting = world?.state.status[thing.train] === Status.waiting;
    const radius = cell * (waiting ? 0.46 : 0.7) + 1;
    targets.underlay.disc(centre, radius, colour, 0.22);
    targets.underlay.ring(centre, radius, colour, 2);
  } else if (thing.kind === "cell") {
    targets.overlay.frame(centre, cell, cell, cell * 0.15, colour);
  } else if (thing.kind === "section") {
    lightTrack(sketch, [layout.section(thing.edge)], colour);
  } else if (thing.kind === "place") {
    const ways = thing.place.cells.flatMap((cell) => layout.waysThrough(cell));
    lightTrack(sketch, ways, colour);
    frameSign(sketch, thing.place, colour);
  }
}

function lightTrack({ targets, layout, palette }: Sketch, lines: Point[][], colour: string): void {
  targets.underlay.lines(lines, mix(palette.board, colour, 0.22), layout.railWidth * 4.2);
  targets.underlay.lines(lines, colour, layout.railWidth * 1.2);
}

export function frameSign(sketch: Sketch, { name, kind }: Place, colour: string): void {
  const sign = signOf(sketch, name);
  const area = sketch.layout.area(kind === "station" ? groundsOf(sign) : sign);
  sketch.targets.underlay.frame(area, area.width + 2, area.height + 2, sketch.layout.cell * 0.18, colour);
}

/** The way that its order takes a train, then, fainter, the rest of the way to its target. */
export function drawJourney(sketch: Sketch, world: World, train: number): void {
  const { layout, palette } = sketch;
  const { ordered, onward } = journeyOf(world, train);
  const start = world.positionOf(train);
  if (onward.length > 0) drawLeg(sketch, layout.course([ordered.at(-1) ?? start, ...onward]), "onward");
  if (ordered.length > 0) drawLeg(sketch, layout.course([start, ...ordered]), "ordered");
  frameSign(sketch, world.network.places.get(world.trains[train].target)!, palette.accent);
}

export function drawLeg(
  { targets, layout, palette }: Sketch,
  course: Pose[],
  leg: "ordered" | "onward",
): void {
  const { railWidth } = layout;
  const colour = leg === "ordered" ? palette.accent : mix(palette.board, palette.accent, 0.55);
  const size = railWidth * 3.4;
  targets.underlay.lines([course], palette.board, railWidth * 2);
  targets.underlay.lines([course], colour, railWidth * (leg === "ordered" ? 1.2 : 0.8));
  targets.underlay.heads([shifted(course[course.length - 1], size * 0.8)], size, colour);
}
