import { clamp } from "es-toolkit";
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
import type { Point } from "../../geometry.ts";
import { mix } from "../../pen.ts";
import type { Picture } from "../../types.ts";
import { placeCard, type Sketch } from "./sketch.ts";

/** An arrow from each of these trains to the one that it waits for. */
export function drawWaits(
  { easel, layout, palette, poses }: Sketch,
  world: World,
  knot: Knot,
  trains: Iterable<number>,
  colour: string,
): void {
  const pairs = [...trains].flatMap((train): [Point, Point][] => {
    const [from, to] = [poses.get(train), poses.get(waitsFor(world, knot, train))];
    return from && to ? [[from, to]] : [];
  });
  const { cell } = layout;
  easel.overlay.arrows(pairs, {
    colour,
    casing: palette.board,
    width: clamp(cell * 0.06, 1.2, 3.5),
    clearance: Math.max(cell * 0.5, 10),
    bow: cell * 0.42,
  });
}

/** Arrows from a train to the root cause, which is ringed unless it is a deadlock and marked as one. */
export function drawChain(sketch: Sketch, world: World, knot: Knot, train: number): void {
  const { easel, layout, palette, poses } = sketch;
  const { trains, loopsTo } = chainFrom(world, knot, train);
  const inCycle = (member: number) => knot.cycles.some((cycle) => has(cycle, member));
  drawWaits(
    sketch,
    world,
    knot,
    trains.filter((member) => !inCycle(member)),
    palette.text,
  );
  drawWaits(sketch, world, knot, trains.filter(inCycle), palette.severe);
  const root = poses.get(trains[trains.length - 1]);
  if (root && trains.length > 1 && loopsTo === NONE)
    easel.underlay.ring(root, layout.cell * 0.66, palette.warning, 2);
}

/** Each cycle in red: the track fought over, who waits for whom, and a card that says so in words. */
export function drawDeadlocks(
  sketch: Sketch,
  world: World,
  knot: Knot,
  findings: Picture<FlatlandTypes>["findings"],
): void {
  const { easel, layout, palette } = sketch;
  const taken = knot.cycles.length > 0 ? sketch.signage.taken.map((area) => layout.area(area)) : [];
  const isBehind = (train: number) =>
    world.state.occupant[cellOf(nextMove(world, train))] === knot.waitsFor[train];
  const standing = (train: number) => layout.centre(world.state.cell[train]);
  const clearance = layout.cell * 2;
  for (const train of knot.cycles.flatMap(membersOf))
    taken.push({ ...standing(train), width: clearance, height: clearance });

  for (const cycle of knot.cycles) {
    const members = cycleOrder(lowest(cycle), knot.waitsFor);
    const steps = members.map((train) => layout.course([world.positionOf(train), nextMove(world, train)]));
    const sections = members
      .filter((train) => !isBehind(train))
      .map((train) =>
        layout.section(world.network.edges[world.network.edgeAt[cellOf(nextMove(world, train))]]),
      );
    easel.underlay.lines(
      [...steps, ...sections],
      mix(palette.board, palette.severe, 0.2),
      layout.cell * 0.7,
      "butt",
    );
    easel.underlay.lines([...steps, ...sections], palette.severe, layout.railWidth * 1.5);
    drawWaits(sketch, world, knot, members, palette.severe);

    const incident = findings?.incidents.findLast(
      ({ kind, startTick, units }) =>
        kind === "deadlock" &&
        startTick <= world.tick &&
        members.every((train) => units.includes(trainId(train))),
    );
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
