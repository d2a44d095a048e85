import { clamp } from "es-toolkit";
import { deadlockHolding } from "../../../../engine/games/flatland/analysis/incidents.ts";
import {
  chainFrom,
  cycleOrder,
  nextMove,
  waitsFor,
  type Knot,
} from "../../../../engine/games/flatland/analysis/knots.ts";
import { cellOf, NONE } from "../../../../engine/games/flatland/rules/grid.ts";
import { has, lowest, membersOf, trainId } from "../../../../engine/games/flatland/rules/trains.ts";
import type { World } from "../../../../engine/games/flatland/rules/world.ts";
import type { FlatlandTypes } from "../../../../engine/games/flatland/types.ts";
import { caption } from "../../caption.ts";
import { around, between, bowed, distance, shifted, type Point } from "../../geometry.ts";
import { mix } from "../../pen.ts";
import type { Picture } from "../../types.ts";
import { placeCard, takeClearest, type Sketch } from "./sketch.ts";

/** By waiting train: the colour of its arrow. One that has several reasons for an arrow gets one arrow. */
export type Arrows = Map<number, string>;

export function drawWaits(sketch: Sketch, world: World, knot: Knot, arrows: Arrows): void {
  for (const [train, colour] of arrows) {
    const [from, to] = [train, waitsFor(world, knot, train)].map((end) => sketch.poses.get(end));
    if (from && to) drawArrow(sketch, from, to, colour);
  }
}

/** In cells: how far an arrow's ends stand off its trains, and how much further its middle bows. */
const CLEARANCE = 0.44;
const BOW = 0.26;

/** Bows it to whichever side is clear. Neighbours hemmed in on both get a short one across their join. */
export function drawArrow(sketch: Sketch, from: Point, to: Point, colour: string): void {
  const { targets, layout, palette } = sketch;
  const unit = Math.max(layout.cell, 20);
  const width = clamp(unit * 0.055, 1.2, 3.5);
  const middle = between(from, to, 0.5);
  const curves = [unit, -unit].map((side) => bowed(from, to, CLEARANCE * side, BOW * side));
  const short = [-0.14, 0.04].map((ahead) => shifted(middle, ahead * layout.cell, 0.17 * layout.cell));
  const curve = takeClearest(
    sketch,
    around(middle, distance(from, to) + 2 * unit),
    unit === layout.cell && distance(from, to) < 1.2 * unit ? [...curves, short] : curves,
    (curve) => [
      ...curve
        .slice(0, -2)
        .filter((_, index) => index % 2 === 0)
        .map((point) => around(point, 3 * width)),
      around(curve[curve.length - 1], 5 * width),
    ],
  );
  targets.overlay.arrows([curve], { colour, casing: palette.board, width });
}

/** Adds arrows from a train to the root cause, which is ringed unless it is a deadlock and marked as one. */
export function drawChain(sketch: Sketch, world: World, knot: Knot, train: number, arrows: Arrows): void {
  const { palette, poses } = sketch;
  const { trains, loopsTo } = chainFrom(world, knot, train);
  for (const member of trains) {
    arrows.set(member, knot.cycles.some((cycle) => has(cycle, member)) ? palette.severe : palette.text);
  }
  const root = poses.get(trains[trains.length - 1]);
  if (root && trains.length > 1 && loopsTo === NONE) drawRoot(sketch, root);
}

export function drawRoot({ targets, layout, palette }: Sketch, train: Point): void {
  targets.underlay.ring(train, layout.cell * 0.66, palette.warning, 2);
}

export function drawContested({ targets, layout, palette }: Sketch, track: Point[][]): void {
  targets.underlay.lines(track, mix(palette.board, palette.severe, 0.2), layout.cell * 0.7, "butt");
  targets.underlay.lines(track, palette.severe, layout.railWidth * 1.5);
}

/** Each cycle in red: the track fought over, who waits for whom, and a card that says so in words. */
export function drawDeadlocks(
  sketch: Sketch,
  world: World,
  knot: Knot,
  findings: Picture<FlatlandTypes>["findings"],
  arrows: Arrows,
): void {
  const { layout, palette } = sketch;
  const taken = knot.cycles.length > 0 ? sketch.signage.taken.map((area) => layout.area(area)) : [];
  const isBehind = (train: number) =>
    world.state.occupant[cellOf(nextMove(world, train))] === knot.waitsFor[train];
  const standing = (train: number) => layout.centre(world.state.cell[train]);
  const clearance = Math.max(layout.cell, 20) * 2.2;
  for (const train of knot.cycles.flatMap(membersOf)) taken.push(around(standing(train), clearance));

  for (const cycle of knot.cycles) {
    const members = cycleOrder(lowest(cycle), knot.waitsFor);
    const steps = members.map((train) => layout.course([world.positionOf(train), nextMove(world, train)]));
    const sections = members
      .filter((train) => !isBehind(train))
      .map((train) =>
        layout.section(world.network.edges[world.network.edgeAt[cellOf(nextMove(world, train))]]),
      );
    drawContested(sketch, [...steps, ...sections]);
    for (const train of members) arrows.set(train, palette.severe);

    const incident = findings && deadlockHolding(findings.incidents, members[0], world.tick);
    const title = incident ? `Deadlock since tick ${incident.startTick}` : "Deadlock";
    const lines = members.map(
      (train) =>
        `${trainId(train)} ${isBehind(train) ? "is blocked by" : "faces oncoming"} ${trainId(knot.waitsFor[train])}`,
    );
    const size = clamp(Math.round(layout.cell * 0.31), 9, 14);
    const cards = [[title, ...lines], [title], ["Deadlock"]].map((text) =>
      caption(text, size, palette.severe, palette),
    );
    placeCard(sketch, cards, members.map(standing), taken);
  }
}
