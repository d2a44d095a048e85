import type { SpillbackTree as Tree } from "../../../engine/gridlock/analysis/spillback.ts";
import { GRID, LANE_COUNT, LANES, nodeAt } from "../../../engine/gridlock/city.ts";
import { counted } from "../../../engine/text/prose.ts";
import { caption } from "../../board/caption.ts";
import { clamp, distance, nearest, shifted, type Point } from "../../board/geometry.ts";
import { OFF_MAP } from "../../board/moves.ts";
import { box, fill, mix, ORIGIN, seatMark, stroke, write } from "../../board/pen.ts";
import type { Stamp } from "../../board/stamps.ts";
import { seatColour } from "../../theme/palette.ts";
import { YARD_BLOCKS } from "./depots.ts";
import { NAME_BLOCKS } from "./map.ts";
import type { Sketch } from "./sketch.ts";

const BLOCKS = Array.from({ length: (GRID - 1) ** 2 }, (_, index) =>
  nodeAt(index % (GRID - 1), Math.floor(index / (GRID - 1))),
);
const MOST_CARDS = 8;

/** Tints each lane by how much of it is taken. */
export function drawOccupancy({ easel, layout, palette }: Sketch, places: Int32Array): void {
  const counts = new Uint8Array(LANE_COUNT);
  for (const place of places) if (place !== OFF_MAP) counts[layout.laneOf(place)]++;
  const tints = [
    mix(palette.road, palette.track, 0.45),
    mix(palette.road, palette.warning, 0.2),
    mix(palette.road, palette.warning, 0.42),
    mix(palette.road, palette.severe, 0.55),
  ];
  tints.forEach((tint, index) => {
    const lanes = LANES.filter(
      (lane) => Math.floor((tints.length * counts[lane]) / layout.laneCells) === index + 1,
    );
    const spill = index * clamp(layout.laneWidth / 10, 0.4, 1.5);
    easel.underlay.lines(
      lanes.map((lane) => layout.ends(lane, spill / 2 + 0.25)),
      tint,
      layout.laneWidth + spill - 0.5,
      "butt",
    );
  });
}

/** Marks the rings, or whole trees too, and gives the largest a card in a free block near its root. */
export function drawSpillback(sketch: Sketch, trees: Tree[], show: { rings: boolean; trees: boolean }): void {
  const { easel, layout, palette } = sketch;
  const shown = trees.filter((tree) => show.trees || (show.rings && tree.ring.length > 0));
  const weight = clamp(layout.laneWidth / 3.2, 1.5, 4);
  const aside = layout.laneWidth / 2 + weight;
  const rail = (lanes: number[], colour: string, width: number) => {
    easel.overlay.lines(
      lanes.map((lane) => layout.ends(lane, aside)),
      colour,
      width,
    );
    easel.overlay.heads(
      lanes.map((lane) => shifted(layout.along(lane, layout.laneCells / 2, aside), 1.5 * weight)),
      3.2 * weight,
      colour,
    );
  };

  if (show.trees) {
    rail(
      trees.flatMap(({ lanes, root, ring }) => lanes.filter((lane) => lane !== root && !ring.includes(lane))),
      palette.warning,
      weight * 0.6,
    );
    const roots = trees.filter(({ ring }) => ring.length === 0).map(({ root }) => root);
    rail(roots, palette.warning, weight * 1.3);
    for (const root of roots)
      easel.overlay.ring(
        layout.along(root, layout.laneCells - 0.5),
        layout.laneWidth * 1.1,
        palette.warning,
        weight * 0.8,
      );
  }
  for (const { ring } of shown.filter((tree) => tree.ring.length > 0)) {
    const loop = layout.course([...ring, ring[0]], aside);
    easel.overlay.lines([loop], palette.board, weight * 1.3 + 2);
    easel.overlay.lines([loop], palette.severe, weight * 1.3);
    rail(ring, palette.severe, weight);
  }

  const free = new Set(
    BLOCKS.filter((block) => !NAME_BLOCKS.includes(block) && !YARD_BLOCKS.includes(block)),
  );
  const byWeight = (a: Tree, b: Tree) =>
    Math.sign(b.ring.length) - Math.sign(a.ring.length) || b.lanes.length - a.lanes.length;
  for (const tree of shown.sort(byWeight).slice(0, MOST_CARDS)) {
    const stamp = cardOf(sketch, tree, show.trees);
    if (stamp.width > layout.plot.width + 4 || stamp.height > layout.plot.height + 4) continue;
    const anchor = layout.along(tree.root, layout.laneCells * 0.6, aside);
    const block = nearest(free, (block) => distance(layout.blockCentre(block), anchor))!;
    free.delete(block);
    const at = towards(layout.blockCentre(block), anchor, sketch, stamp);
    easel.overlay.lines([[at, anchor]], tree.ring.length > 0 ? palette.severe : palette.warning, 1);
    easel.labels.place(stamp, at);
  }
}

/** Slides a card from the middle of its block as near to `anchor` as the block allows. */
function towards(centre: Point, anchor: Point, { layout }: Sketch, stamp: Stamp): Point {
  const slide = (from: number, to: number, room: number) => from + clamp(to - from, -room, room);
  const room = (side: "width" | "height") =>
    Math.max(0, (layout.plot[side] - stamp[side]) / 2 - layout.laneWidth);
  return { x: slide(centre.x, anchor.x, room("width")), y: slide(centre.y, anchor.y, room("height")) };
}

function cardOf({ layout, palette }: Sketch, tree: Tree, withShares: boolean): Stamp {
  const isRing = tree.ring.length > 0;
  const colour = isRing ? palette.severe : palette.warning;
  const size = clamp(Math.floor(Math.min(layout.plot.height / 4.4, layout.plot.width / 8.2)), 9, 13);
  const roomy = layout.plot.width >= size * 8.2;
  const title = `${isRing ? "Ring" : "Root"} of ${counted(isRing ? tree.ring.length : tree.lanes.length, "lane")}`;
  if (!roomy) return caption([isRing ? "Ring" : "Root"], size, colour, palette);
  if (!withShares) {
    const behind = tree.lanes.length - tree.ring.length;
    return caption(behind > 0 ? [title, `${behind} full behind it`] : [title], size, colour, palette);
  }

  const vans = tree.vansBySeat.reduce((sum, count) => sum + count);
  const shares = tree.vansBySeat.map((count) => Math.round((100 * count) / vans));
  const [width, height] = [size * 8.2, size * 4.3];
  return {
    key: `tree ${title} ${shares.join()}`,
    width,
    height,
    paint(pen) {
      const card = box(ORIGIN, width - 1, height - 1, size * 0.4);
      fill(pen, card, mix(palette.panel, colour, 0.07));
      stroke(pen, card, mix(palette.panel, colour, 0.7), 1);
      write(pen, title, { x: 0, y: -size * 1.25 }, { size: size * 0.95, colour, weight: 700 });
      shares.forEach((share, seat) => {
        const at = { x: size * (seat % 2 ? 0.7 : -3.1), y: size * (seat < 2 ? 0.05 : 1.25) };
        fill(pen, seatMark(seat, at, size * 0.8), seatColour(palette, seat));
        write(
          pen,
          `${share}%`,
          { x: at.x + size * 0.65, y: at.y },
          { size: size * 0.92, colour: share ? palette.text : palette.muted, weight: 500, align: "left" },
        );
      });
    },
  };
}
