import { clamp } from "es-toolkit";
import { DEPOT_NODES, nodeAt } from "../../../../engine/games/gridlock/rules/city.ts";
import type { Area, Size } from "../../geometry.ts";
import { box, fill, mix, ORIGIN, seatMark, stroke, textWidth, write, type Pen } from "../../pen.ts";
import { seatColour, type Palette } from "../../../ui/theme/palette.ts";
import type { Sketch } from "./layout.ts";
import type { Traffic } from "./traffic.ts";

/** By depot: the corner block that holds its yard. */
export const YARD_BLOCKS = [0, 7].flatMap((y) => [0, 7].map((x) => nodeAt(x, y)));

const LEAST_FONT_PX = 8;

interface Gauge {
  label: string;
  count: number;
  most: number;
}

/** A yard for each depot, with its docked vans and backlog, and a ring round the node that it opens on. */
export function drawDepots(
  { targets, episode, layout, palette }: Sketch,
  traffic: Pick<Traffic, "onRoad" | "backlog"> | null,
): void {
  const { fleetSize, backlogMax } = episode.config;
  const side = 2 * layout.laneWidth + 5;
  episode.seatDepots.forEach((depot, seat) => {
    // The bare map stands for many episodes, in which the seats have different depots.
    const colour = traffic ? seatColour(palette, seat) : palette.track;
    const paintGate = (pen: Pen) => stroke(pen, box(ORIGIN, side - 1.5, side - 1.5, side / 4), colour, 1.5);
    targets.units.place(
      { key: `gate ${colour}`, width: side, height: side, paint: paintGate },
      layout.node(DEPOT_NODES[depot]),
    );
    if (!traffic) return;

    const gauges = [
      { label: "Docked", count: fleetSize - traffic.onRoad[seat], most: fleetSize },
      { label: "Backlog", count: traffic.backlog[seat], most: backlogMax },
    ];
    const paint = (pen: Pen) => paintYard(pen, layout.plot, palette, seat, episode.seats[seat].alias, gauges);
    targets.units.place(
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

  // A low yard gives up its name, and a narrow one its figures.
  const named = height >= 4.3 * LEAST_FONT_PX;
  const size = Math.min(height / (named ? 4.3 : 2.8), width / (named ? 6.8 : 8), 20);
  if (size < LEAST_FONT_PX) return paintEmblem(pen, { width, height }, seat, alias, colour);
  const leading = size * 1.32;
  const right = Math.min(width / 2 - size * 0.5, size * 5.5);
  const indent = size * 1.2 - right;
  fill(pen, seatMark(seat, { x: size * 0.42 - right, y: named ? -leading : 0 }, size * 0.84), colour);
  if (named) {
    const fitted = size * Math.min(1, (right - indent) / textWidth(alias, size, 700));
    const whole = fitted >= LEAST_FONT_PX;
    write(
      pen,
      whole ? alias : alias.slice(0, 3),
      { x: indent, y: -leading },
      { size: whole ? fitted : size, colour, weight: 700, align: "left" },
    );
  }
  const left = named ? -right : indent;
  gauges.forEach((gauge, row) => {
    const area = {
      x: (left + right) / 2,
      y: (named ? row : row - 0.5) * leading,
      width: right - left,
      height: size,
    };
    paintGauge(pen, gauge, area, colour, palette);
  });
}

/** The seat's mark, over as much of its name as fits. */
function paintEmblem(pen: Pen, { width, height }: Size, seat: number, alias: string, colour: string): void {
  const size = LEAST_FONT_PX + 1;
  const name =
    height >= 3 * size && [alias, alias.slice(0, 3)].find((name) => textWidth(name, size) <= width - 4);
  if (!name) return fill(pen, seatMark(seat, ORIGIN, clamp(height * 0.6, 5, 14)), colour);
  fill(pen, seatMark(seat, { x: 0, y: -size * 0.6 }, size * 1.2), colour);
  write(pen, name, { x: 0, y: size * 0.75 }, { size, colour });
}

/** A label and a count, over a bar that shows the count's share of the most it can be. */
function paintGauge(
  pen: Pen,
  { label, count, most }: Gauge,
  area: Area,
  colour: string,
  palette: Palette,
): void {
  const { y, width, height: size } = area;
  const left = area.x - width / 2;
  const filled = width * clamp(count / most, 0, 1);
  if (filled > 0)
    fill(
      pen,
      box({ x: left + filled / 2, y }, filled + size * 0.4, size * 1.14, 2),
      mix(palette.board, colour, 0.24),
    );
  write(pen, label, { x: left, y }, { size: size * 0.92, colour: palette.text, weight: 400, align: "left" });
  write(
    pen,
    String(count),
    { x: left + width, y },
    { size: size * 0.95, colour: palette.text, align: "right" },
  );
}
