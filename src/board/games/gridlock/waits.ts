import { clamp } from "es-toolkit";
import { chainOf, nextLink } from "../../../../engine/games/gridlock/analysis/chain.ts";
import { LANES, NONE } from "../../../../engine/games/gridlock/rules/city.ts";
import { lastInQueue, queueLength } from "../../../../engine/games/gridlock/rules/queries.ts";
import type { State } from "../../../../engine/games/gridlock/rules/state.ts";
import { bowed, type Point } from "../../geometry.ts";
import type { Sketch } from "./layout.ts";

type Wait = [van: number, blocker: number];

/** The selected van's chain, a wait for another lane, and a queue differ in weight as well as colour. */
const ARROWS = {
  chain: { tone: "text", weight: 1.1 },
  wait: { tone: "warning", weight: 0.75 },
  queue: { tone: "muted", weight: 0.6 },
} as const;

export function drawArrows(
  { targets, layout, palette }: Sketch,
  pairs: Point[][],
  kind: keyof typeof ARROWS,
): void {
  const { tone, weight } = ARROWS[kind];
  const { laneWidth } = layout;
  targets.overlay.arrows(
    pairs.map(([from, to]) => bowed(from, to, laneWidth * weight, laneWidth * 0.7)),
    { colour: palette[tone], casing: palette.board, width: clamp(laneWidth / 5, 1, 2.4) * weight },
  );
}

export function drawRoot({ targets, layout, palette }: Sketch, van: Point): void {
  targets.overlay.ring(van, layout.laneWidth * 0.7 + 1, palette.warning, 2);
}

function drawWaits(sketch: Sketch, state: State, waits: Wait[], kind: keyof typeof ARROWS): void {
  const at = (van: number): Point => sketch.poses[van] ?? sketch.layout.node(state.homes[state.seatOf[van]]);
  const pairs = waits.map((wait) => wait.map(at));
  drawArrows(sketch, pairs, kind);
}

/** Arrows from a van along its blockers to the root, which is circled. `ringLanes` have arrows already. */
export function drawChain(sketch: Sketch, state: State, van: number, ringLanes: number[]): void {
  const { poses } = sketch;
  const { vans, ring, root } = chainOf(state, van);
  if (vans.length < 2) return;
  const waits = (ring ? vans : vans.slice(0, -1))
    .filter((member) => member === van || !ringLanes.includes(state.lane[member]))
    .map((member): Wait => [member, nextLink(state, member)]);
  drawWaits(sketch, state, waits, "chain");
  if (poses[root] && !ring) drawRoot(sketch, poses[root]);
}

/** Every wait in the city. A queue is one arrow, and so is a depot's wait for one van. */
export function drawWaitsFor(sketch: Sketch, state: State): void {
  const waits = new Map<string, Wait>();
  for (let van = 0; van < state.vanCount; van++) {
    const blocker = nextLink(state, van);
    if (blocker !== NONE && state.lane[blocker] !== state.lane[van])
      waits.set(`${state.lane[van]} ${blocker}`, [van, blocker]);
  }
  const queues = LANES.filter((lane) => queueLength(state, lane) > 1).map((lane): Wait => [
    lastInQueue(state, lane),
    state.front[lane],
  ]);
  drawWaits(sketch, state, queues, "queue");
  drawWaits(sketch, state, [...waits.values()], "wait");
}
