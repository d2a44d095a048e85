import { clamp } from "es-toolkit";
import { DISTRICT_NAMES, LANE_DISTRICT, NONE, nodeAt } from "../../../../engine/games/gridlock/rules/city.ts";
import type { State } from "../../../../engine/games/gridlock/rules/state.ts";
import { STALL_TICKS } from "../../../../engine/games/gridlock/rules/vans.ts";
import type { Palette } from "../../../ui/theme/palette.ts";
import { around, type Area } from "../../geometry.ts";
import { mix, textWidth, write, type Pen } from "../../pen.ts";
import type { Sketch } from "./layout.ts";

/** By district: the block that bears its name. */
export const NAME_BLOCKS = [1, 3, 6].flatMap((y) => [1, 3, 6].map((x) => nodeAt(x, y)));

/** Two full lanes of the usual length. Heat nears 1 beyond them, so that a worse jam is always hotter. */
const HALF_HEAT_VANS = 28;

/** A queue's story is drawn in amber, which a hot tint would drown. */
const FADED_TINT = 0.3;

export interface Heat {
  /** From 0 to 1. */
  level: number;
  /** What the game last told the seats. */
  digit: number;
}

/**
 * A van counts as blocked by the ticks that it has lost in its lane, and in full once they would have stalled
 * it. Counting only those that stand at this instant would flash each time that a queue moved up a cell.
 */
export function heatOf(state: State): Heat[] {
  const { moveTicks, laneCells } = state.config;
  const blocked = DISTRICT_NAMES.map(() => 0);
  for (let van = 0; van < state.vanCount; van++) {
    if (state.lane[van] === NONE) continue;
    const lostTicks = state.tick[0] - state.enteredTick[van] - (state.cell[van] + 1) * moveTicks;
    blocked[LANE_DISTRICT[state.lane[van]]] += clamp(lostTicks / STALL_TICKS, 0, 1);
  }
  const half = Math.min(HALF_HEAT_VANS, 2 * laneCells);
  return blocked.map((vans, district) => ({
    level: 1 - 1 / (1 + (vans / half) ** 2),
    digit: state.heat[district],
  }));
}

export function heatColour(palette: Palette, level: number): string {
  return level < 0.4
    ? mix(palette.block, palette.warm, level / 0.4)
    : mix(palette.warm, palette.hot, (level - 0.4) / 0.6);
}

/** A tile under the roads, and a name with the game's digit over a gauge of the heat. Gives the name's room. */
export function drawDistrict(
  { targets, layout, palette }: Sketch,
  district: number,
  heat: Heat | null,
  faded = false,
): Area {
  const { plot, laneWidth } = layout;
  const area = layout.district(district);
  const gutter = clamp(laneWidth / 2, 2, 8);
  const colour = mix(palette.block, heatColour(palette, heat?.level ?? 0), faded ? FADED_TINT : 1);
  targets.ground.tile(around(area, area.width - gutter, area.height - gutter), gutter, colour);

  const centre = layout.blockCentre(NAME_BLOCKS[district]);
  const size = clamp(plot.height / 3.8, 9, 17);
  const ink = mix(palette.muted, palette.text, 0.45);
  const digit = heat ? ` ${heat.digit}` : "";
  const paint = (pen: Pen) => {
    const digitWidth = textWidth(digit, size * 0.85, 400);
    const whole = DISTRICT_NAMES[district];
    const name = whole.length <= 2 || textWidth(whole, size) + digitWidth <= plot.width ? whole : whole[0];
    const join = (textWidth(name, size) - digitWidth) / 2;
    write(pen, name, { x: join, y: 0 }, { size, colour: ink, align: "right" });
    write(
      pen,
      digit,
      { x: join, y: size * 0.05 },
      { size: size * 0.85, colour: ink, weight: 400, align: "left" },
    );
  };
  const gauged = heat !== null && plot.height >= 2 * size;
  targets.units.place(
    { key: `district ${district}${digit}`, width: 6 * size, height: size, paint },
    { x: centre.x, y: centre.y - (gauged ? size * 0.3 : 0) },
  );

  const width = Math.min(plot.width * 0.8, size * 3.4);
  if (gauged) {
    const bar = (share: number) =>
      [0, share].map((end) => ({ x: centre.x + (end - 0.5) * width, y: centre.y + size * 0.65 }));
    targets.underlay.lines([bar(1)], mix(colour, ink, 0.16), size / 4.5, "butt");
    targets.underlay.lines([bar(heat.level)], ink, size / 4.5, "butt");
  }
  return around(centre, width + size, 2.2 * size);
}
