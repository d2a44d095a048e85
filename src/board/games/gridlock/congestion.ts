import { clamp, difference } from "es-toolkit";
import type { SpillbackTree } from "../../../../engine/games/gridlock/analysis/spillback.ts";
import { LANE_COUNT, LANES } from "../../../../engine/games/gridlock/rules/city.ts";
import { shifted } from "../../geometry.ts";
import { OFF_MAP } from "../../moves.ts";
import { mix } from "../../pen.ts";
import type { Sketch } from "./layout.ts";

/** Tints each lane by how much of it is taken. */
export function drawOccupancy({ targets, layout, palette }: Sketch, places: Int32Array): void {
  const counts = new Uint8Array(LANE_COUNT);
  for (const place of places) if (place !== OFF_MAP) counts[layout.laneOf(place)]++;
  const tints = [
    mix(palette.road, palette.track, 0.45),
    mix(palette.road, palette.amber, 0.2),
    mix(palette.road, palette.amber, 0.42),
    mix(palette.road, palette.severe, 0.55),
  ];
  tints.forEach((tint, index) => {
    const lanes = LANES.filter(
      (lane) => Math.floor((tints.length * counts[lane]) / layout.laneCells) === index + 1,
    );
    const spill = index * clamp(layout.laneWidth / 10, 0.4, 1.5);
    const stretches = lanes.map((lane) => layout.ends(lane, spill / 2 + 0.25));
    targets.underlay.lines(stretches, tint, layout.laneWidth + spill - 0.5, "butt");
  });
}

/** Marks the trees' rings in red and, if `whole`, their other lanes in amber, with arrows to the root. */
export function drawSpillback(sketch: Sketch, trees: SpillbackTree[], whole: boolean): void {
  const { targets, layout, palette } = sketch;
  const weight = clamp(layout.laneWidth / 3.2, 1.5, 4);
  const aside = layout.laneWidth / 2 + weight;
  const rail = (lanes: number[], colour: string, width: number) => {
    const rails = lanes.map((lane) => layout.ends(lane, aside));
    const tips = lanes.map((lane) => shifted(layout.along(lane, layout.laneCells / 2, aside), 1.5 * weight));
    targets.overlay.lines(rails, colour, width);
    targets.overlay.heads(tips, 3.2 * weight, colour);
  };

  if (whole) {
    const branches = trees.flatMap(({ lanes, root, ring }) => difference(lanes, [root, ...ring]));
    rail(branches, palette.amber, weight * 0.6);
    const roots = trees.filter(({ ring }) => ring.length === 0).map(({ root }) => root);
    rail(roots, palette.amber, weight * 1.3);
    for (const root of roots) {
      const firstVan = layout.along(root, layout.laneCells - 0.5);
      targets.overlay.ring(firstVan, layout.laneWidth * 1.1, palette.amber, weight * 0.8);
    }
  }
  for (const { ring } of trees.filter((tree) => tree.ring.length > 0)) {
    const loop = layout.course([...ring, ring[0]], aside);
    targets.overlay.lines([loop], palette.board, weight * 1.3 + 2);
    targets.overlay.lines([loop], palette.severe, weight * 1.3);
    rail(ring, palette.severe, weight);
  }
}
