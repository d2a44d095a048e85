import type { Edge } from "../../../../engine/games/flatland/rules/track.ts";
import type { World } from "../../../../engine/games/flatland/rules/world.ts";
import { shifted } from "../../geometry.ts";
import { mix } from "../../pen.ts";
import { railCells } from "./layout.ts";
import type { Sketch } from "./sketch.ts";

/** Lights each single-track section that holds a train. */
export function drawHeldSections(sketch: Sketch, { network, state }: World): void {
  for (const edge of network.edges) {
    const [forward, backward] = [0, 1].map((way) => state.flows[2 * edge.id + way] > 0);
    if (edge.way === null && (forward || backward))
      drawHeldSection(sketch, edge, forward === backward ? null : forward);
  }
}

/** Arrows show the way that the interlock is set, unless trains are in it both ways. */
export function drawHeldSection(
  { targets, layout, palette }: Sketch,
  edge: Edge,
  forward: boolean | null,
): void {
  const colour = mix(palette.track, palette.text, 0.5);
  const size = layout.railWidth * 2.7;
  targets.underlay.lines([layout.section(edge)], colour, layout.railWidth * 1.35, "butt");
  if (forward === null) return;
  const joins = layout
    .placesIn(edge)
    .filter((_, index) => index % 2 === 1)
    .map((place) => layout.through(place, 0));
  targets.underlay.heads(
    joins.map((pose) => shifted({ ...pose, angle: pose.angle + (forward ? 0 : Math.PI) }, size * 0.7)),
    size * 1.15,
    colour,
  );
}

/** A disc on each cell, whose area follows the ticks that trains have stood blocked there. */
export function drawBlocking({ targets, layout, palette }: Sketch, blockedAt: ArrayLike<number>): void {
  const cells = railCells(layout.network).filter((cell) => blockedAt[cell] > 0);
  const most = Math.max(...cells.map((cell) => blockedAt[cell]));
  for (const cell of cells) {
    const radius = layout.cell * (0.14 + 0.62 * Math.sqrt(blockedAt[cell] / most));
    targets.underlay.disc(layout.centre(cell), radius, palette.amber, 0.32);
  }
}
