import { clamp } from "es-toolkit";
import { chainOf, nextLink } from "../../../../engine/games/gridlock/analysis/chain.ts";
import { LANES, NONE } from "../../../../engine/games/gridlock/rules/city.ts";
import type { State } from "../../../../engine/games/gridlock/rules/state.ts";
import type { Point } from "../../geometry.ts";
import type { Sketch } from "./layout.ts";

type Wait = [van: number, blocker: number];

function drawWaits(
  { easel, layout, palette, poses }: Sketch,
  state: State,
  waits: Wait[],
  colour: string,
  weight: number,
): void {
  const at = (van: number): Point => poses[van] ?? layout.node(state.homes[state.seatOf[van]]);
  easel.overlay.arrows(
    waits.map(([van, blocker]) => [at(van), at(blocker)]),
    {
      colour,
      casing: palette.board,
      width: clamp(layout.laneWidth / 5, 1, 2.4) * weight,
      clearance: layout.laneWidth * weight,
      bow: layout.laneWidth * 0.7,
    },
  );
}

/** Arrows from a van along its blockers to the root, which is circled. `ringLanes` have arrows already. */
export function drawChain(sketch: Sketch, state: State, van: number, ringLanes: number[]): void {
  const { easel, layout, palette, poses } = sketch;
  const { vans, ring, root } = chainOf(state, van);
  if (vans.length < 2) return;
  const waits = (ring ? vans : vans.slice(0, -1))
    .filter((member) => member === van || !ringLanes.includes(state.lane[member]))
    .map((member): Wait => [member, nextLink(state, member)]);
  drawWaits(sketch, state, waits, palette.text, 1.1);
  if (poses[root] && !ring) easel.overlay.ring(poses[root], layout.laneWidth * 0.7 + 1, palette.warning, 2);
}

/** Every wait in the city. A queue is one arrow, and so is a depot's wait for one van. */
export function drawWaitsFor(sketch: Sketch, state: State): void {
  const waits = new Map<string, Wait>();
  for (let van = 0; van < state.vanCount; van++) {
    const blocker = nextLink(state, van);
    if (blocker !== NONE && state.lane[blocker] !== state.lane[van])
      waits.set(`${state.lane[van]} ${blocker}`, [van, blocker]);
  }
  const queues = LANES.filter((lane) => state.cache.packed[lane] > 1).map((lane): Wait => [
    state.cache.lastPacked[lane],
    state.front[lane],
  ]);
  drawWaits(sketch, state, queues, sketch.palette.muted, 0.6);
  drawWaits(sketch, state, [...waits.values()], sketch.palette.warning, 0.75);
}
