import { clamp, range, sortBy, sum } from "es-toolkit";
import type { SpillbackTree as Tree } from "../../../../engine/games/gridlock/analysis/spillback.ts";
import { GRID, nodeAt } from "../../../../engine/games/gridlock/rules/city.ts";
import { counted } from "../../../../engine/text/prose.ts";
import { caption, paintCard } from "../../caption.ts";
import { around, distance, overlap, type Area, type Point } from "../../geometry.ts";
import { fill, seatMark, write } from "../../pen.ts";
import type { Stamp } from "../../stamps.ts";
import { seatColour } from "../../../ui/theme/palette.ts";
import { YARD_BLOCKS } from "./depots.ts";
import { NAME_BLOCKS } from "./districts.ts";
import type { Sketch } from "./layout.ts";

const BLOCKS = range(GRID - 1)
  .flatMap((y) => range(GRID - 1).map((x) => nodeAt(x, y)))
  .filter((block) => !NAME_BLOCKS.includes(block) && !YARD_BLOCKS.includes(block));
const MOST_CARDS = 8;

/** Gives rings, then the largest trees, a card. */
export function drawTreeCards(sketch: Sketch, trees: Tree[], withShares: boolean): (Area | null)[] {
  const { layout, palette } = sketch;
  const byWeight = (a: Tree, b: Tree) =>
    Math.sign(b.ring.length) - Math.sign(a.ring.length) || b.lanes.length - a.lanes.length;
  return trees
    .toSorted(byWeight)
    .slice(0, MOST_CARDS)
    .map((tree) => {
      const anchor = layout.along(tree.root, layout.laneCells * 0.7, layout.laneWidth * 0.8);
      const colour = tree.ring.length > 0 ? palette.severe : palette.warning;
      return placeCard(sketch, cardOf(sketch, tree, withShares), anchor, colour);
    });
}

/** Puts a card in the free block nearest `anchor`, off every road, with a line to it. Null if it has no room. */
export function placeCard(sketch: Sketch, card: Stamp, anchor: Point, colour: string): Area | null {
  const { targets, layout, labelled } = sketch;
  if (card.width > layout.plot.width + 4 || card.height > layout.plot.height + 4) return null;
  const sites = sortBy(
    BLOCKS.map((block) => layout.blockCentre(block)),
    [(centre) => distance(centre, anchor)],
  );
  const at = sites
    .map((centre) => around(towards(centre, anchor, sketch, card), card.width, card.height))
    .find((site) => !labelled.some((other) => overlap(site, other)));
  if (!at) return null;
  labelled.push(at);
  targets.underlay.lines([[at, anchor]], colour, 1);
  targets.labels.place(card, at);
  return at;
}

/** Slides a card from the middle of its block as near to `anchor` as the block allows. */
function towards(centre: Point, anchor: Point, { layout }: Sketch, stamp: Stamp): Point {
  const slide = (from: number, to: number, room: number) => from + clamp(to - from, -room, room);
  const room = (side: "width" | "height") =>
    Math.max(0, (layout.plot[side] - stamp[side]) / 2 - layout.laneWidth);
  return { x: slide(centre.x, anchor.x, room("width")), y: slide(centre.y, anchor.y, room("height")) };
}

const SHARES_WIDTH_EMS = 8.2;

const fontSizeOf = ({ layout: { plot } }: Sketch): number =>
  clamp(Math.floor(Math.min(plot.height / 4.4, plot.width / SHARES_WIDTH_EMS)), 9, 13);

export const hasRoomForShares = (sketch: Sketch): boolean =>
  sketch.layout.plot.width >= fontSizeOf(sketch) * SHARES_WIDTH_EMS;

function cardOf(sketch: Sketch, tree: Tree, withShares: boolean): Stamp {
  const { palette } = sketch;
  const isRing = tree.ring.length > 0;
  const colour = isRing ? palette.severe : palette.warning;
  const size = fontSizeOf(sketch);
  const title = isRing ? `Ring of ${tree.ring.length} lanes` : counted(tree.lanes.length, "full lane");
  if (!hasRoomForShares(sketch)) return caption([isRing ? "Ring" : "Root"], size, colour, palette);
  if (!withShares) {
    const behind = tree.lanes.length - tree.ring.length;
    return caption(behind > 0 ? [title, `${behind} full behind it`] : [title], size, colour, palette);
  }

  const vans = sum(tree.vansBySeat);
  const shares = tree.vansBySeat.map((count) => Math.round((100 * count) / vans));
  const [width, height] = [size * SHARES_WIDTH_EMS, size * 4.3];
  return {
    key: `shares ${title} ${shares.join()}`,
    width,
    height,
    paint(pen) {
      paintCard(pen, { width: width - 1, height: height - 1 }, colour, palette);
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
