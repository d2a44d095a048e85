import { clamp } from "es-toolkit";
import { vanRef, type Thing } from "../../../../engine/games/gridlock/refs.ts";
import { DEPOT_NODES, NONE } from "../../../../engine/games/gridlock/rules/city.ts";
import type { State } from "../../../../engine/games/gridlock/rules/state.ts";
import { routeOf } from "../../../../engine/games/gridlock/rules/vans.ts";
import { caption } from "../../caption.ts";
import type { Point } from "../../geometry.ts";
import { mix } from "../../pen.ts";
import { placeCard } from "./cards.ts";
import { YARD_BLOCKS } from "./depots.ts";
import type { Sketch } from "./layout.ts";

const depotOf = ({ episode }: Sketch, van: number): number =>
  episode.seatDepots[Math.floor(van / episode.config.fleetSize)];

/** Where a thing is. A docked van is at the node that it will leave from. */
export function centreOf(sketch: Sketch, { kind, id }: Thing): Point {
  const { layout, poses, episode } = sketch;

  switch (kind) {
    case "van":
      return poses[id] ?? layout.node(DEPOT_NODES[depotOf(sketch, id)]);
    case "lane":
      return layout.along(id, layout.laneCells / 2);
    case "node":
      return layout.node(id);
    case "depot":
      return layout.node(DEPOT_NODES[id]);
    case "district":
      return layout.district(id);
    case "seat":
      return layout.blockCentre(YARD_BLOCKS[episode.seatDepots[id]]);
  }
}

export function drawOutline(sketch: Sketch, thing: Thing, colour: string): void {
  const { targets, layout, palette, poses } = sketch;
  const { overlay } = targets;
  const { laneWidth, plot } = layout;
  const centre = centreOf(sketch, thing);
  const frameYard = (at: Point) => overlay.frame(at, plot.width + 2, plot.height + 2, 6, colour);

  if (thing.kind === "van" && poses[thing.id]) {
    overlay.ring(centre, laneWidth * 0.8 + 3, palette.board, 5);
    overlay.ring(centre, laneWidth * 0.8 + 3, colour, 2);
  } else if (thing.kind === "van") {
    frameYard(layout.blockCentre(YARD_BLOCKS[depotOf(sketch, thing.id)]));
  } else if (thing.kind === "seat") {
    frameYard(centre);
  } else if (thing.kind === "lane") {
    const [entry, stopLine] = layout.ends(thing.id);
    const span = (axis: keyof Point) => Math.max(Math.abs(stopLine[axis] - entry[axis]), laneWidth) + 4;
    overlay.frame(centre, span("x"), span("y"), 4, colour);
  } else if (thing.kind === "district") {
    const { width, height } = layout.district(thing.id);
    overlay.frame(centre, width - 4, height - 4, 8, colour);
  } else {
    overlay.ring(centre, layout.laneWidth * 1.5 + 2, colour, 2);
    if (thing.kind === "depot") frameYard(layout.blockCentre(YARD_BLOCKS[thing.id]));
  }
}

/** Vans are too small to bear their numbers, so the selected one gets a tag. */
export function drawVanTag(sketch: Sketch, van: number): void {
  const { layout, palette, poses } = sketch;
  const size = clamp(Math.floor(layout.plot.width / 4), 8, 11);
  if (poses[van])
    placeCard(sketch, caption([vanRef(van)], size, palette.accent, palette), poses[van], palette.accent);
}

/** The rest of a van's route, and a double ring round the node where it ends. */
export function drawRoute(sketch: Sketch, state: State, van: number): void {
  const { layout } = sketch;
  const lanes = routeOf(state, van);
  if (lanes.length === 0) return;
  const course = layout.course(lanes);
  if (state.lane[van] !== NONE) course[0] = layout.along(lanes[0], state.cell[van] + 0.5);
  drawCourse(sketch, course, state.target[van]);
}

export function drawCourse({ targets, layout, palette }: Sketch, course: Point[], lastNode: number): void {
  targets.underlay.lines([course], mix(palette.road, palette.accent, 0.4), layout.laneWidth + 3);
  targets.underlay.lines([course], palette.accent, clamp(layout.laneWidth / 4, 1.5, 3));
  const target = layout.node(lastNode);
  targets.overlay.ring(target, layout.laneWidth * 1.5 + 1, palette.accent, 2);
  targets.overlay.ring(target, layout.laneWidth * 1.5 + 5, palette.accent, 1);
}
