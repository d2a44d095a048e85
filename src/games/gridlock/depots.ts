import { DEPOT_NODES, nodeAt } from "../../../engine/gridlock/city.ts";
import { clamp, type Size } from "../../board/geometry.ts";
import { box, fill, mix, ORIGIN, seatMark, stroke, textWidth, write, type Pen } from "../../board/pen.ts";
import { seatColour, type Palette } from "../../theme/palette.ts";
import type { Sketch } from "./sketch.ts";
import type { Traffic } from "./traffic.ts";

/** By depot: the corner block that holds its yard. */
export const YARD_BLOCKS = [0, 7].flatMap((y) => [0, 7].map((x) => nodeAt(x, y)));

interface Gauge {
  label: string;
  count: number;
  most: number;
}

/** A yard for each depot, with its docked vans and backlog, and a ring round the node that it opens on. */
export function drawDepots({ easel, episode, layout, palette }: Sketch, traffic: Traffic | null): void {
  const { fleetSize, backlogMax } = episode.config;
  const side = 2 * layout.laneWidth + 4;
  episode.seatDepots.forEach((depot, seat) => {
    // The bare map stands for many episodes, in which the seats have different depots.
    const colour = traffic ? seatColour(palette, seat) : palette.track;
    const paintGate = (pen: Pen) => stroke(pen, box(ORIGIN, side - 1.5, side - 1.5, side / 4), colour, 1.5);
    easel.units.place(
      { key: `gate ${colour}`, width: side, height: side, paint: paintGate },
      layout.node(DEPOT_NODES[depot]),
    );
    if (!traffic) return;

    const gauges = [
      { label: "Docked", count: fleetSize - traffic.onRoad[seat], most: fleetSize },
      { label: "Backlog", count: traffic.backlog[seat], most: backlogMax },
    ];
    const paint = (pen: Pen) => paintYard(pen, layout.plot, palette, seat, episode.seats[seat].alias, gauges);
    easel.units.place(
      { key: `yard ${seat} ${gauges[0].count} ${gauges[1].count}`, ...layout.plot, paint },
      layout.blockCentre(YARD_BLOCKS[depot]),
    );
  });
}

function paintYard(
  pen: Pen,
  { width, height }: Size,
  palette: Palette,
  seat: number,
  alias: string,
  gauges: Gauge[],
): void {
  const colour = seatColour(palette, seat);
  const yard = box(ORIGIN, width - 1, height - 1, Math.min(6, height / 5));
  fill(pen, yard, mix(palette.board, colour, 0.1));
  stroke(pen, yard, mix(palette.board, colour, 0.55), 1);

  const size = Math.min(height / 4.3, width / 5.2, 20);
  if (size < 7.5) return fill(pen, seatMark(seat, ORIGIN, clamp(height * 0.6, 5, 14)), colour);
  const leading = size * 1.32;
  const half = Math.min(width / 2 - size * 0.5, size * 5.5);
  const roomy = 2 * half > size * 6.6;
  const nameSize = size * Math.min(1, (2 * half - size * 1.2) / textWidth(alias, size, 700));
  fill(pen, seatMark(seat, { x: size * 0.42 - half, y: -leading }, size * 0.84), colour);
  write(
    pen,
    nameSize < 8 ? alias.slice(0, 3) : alias,
    { x: size * 1.2 - half, y: -leading },
    { size: nameSize < 8 ? size : nameSize, colour, weight: 700, align: "left" },
  );
  gauges.forEach(({ label, count, most }, row) => {
    const y = row * leading;
    const filled = 2 * half * clamp(count / most, 0, 1) || 0;
    fill(
      pen,
      box({ x: filled / 2 - half, y }, filled + (filled ? size * 0.4 : 0), size * 1.14, 2),
      mix(palette.board, colour, 0.24),
    );
    write(
      pen,
      roomy ? label : label.slice(0, 4),
      { x: -half, y },
      { size: size * 0.9, colour: palette.text, weight: 400, align: "left" },
    );
    write(pen, String(count), { x: half, y }, { size: size * 0.95, colour: palette.text, align: "right" });
  });
}
