import { clamp } from "es-toolkit";
import {
  approachesOf,
  isNorthSouth,
  LANE_HEADING,
  NODE_COUNT,
} from "../../../../engine/games/gridlock/rules/city.ts";
import { isGreen, ticksUntilChange } from "../../../../engine/games/gridlock/rules/signals.ts";
import { shifted, type Pose } from "../../geometry.ts";
import { fill, ORIGIN, polyline, type Pen } from "../../pen.ts";
import type { Sketch } from "./layout.ts";

const APPROACHES = Array.from({ length: NODE_COUNT }, (_, node) => approachesOf(node));
/** By node: the ways that it can be entered, which differ only at the city's edge. */
const SHAPES = APPROACHES.map((lanes) => lanes.map((lane) => LANE_HEADING[lane]).join(""));
const NORTH_SOUTH_APPROACH = APPROACHES.map((lanes) => lanes.find(isNorthSouth)!);
/** Each length is a stamp to paint and keep. */
const NEEDLE_LENGTHS = 8;

/** Drawn last and uppermost, so that nothing covers one. */
export function drawSignals(sketch: Sketch, tick: number): void {
  const { config } = sketch.episode;
  NORTH_SOUTH_APPROACH.forEach((lane, node) => {
    const northSouth = isGreen(config, lane, tick);
    const phaseTicks = northSouth ? config.greenNsTicks : config.signalCycleTicks - config.greenNsTicks;
    drawSignal(sketch, node, northSouth, ticksUntilChange(config, lane, tick) / phaseTicks);
  });
}

/**
 * A green needle along the road that may go, and a red bar across each approach that must stop. All three
 * lie the same way, so the phase shows as a grain, without colour and from afar. The needle shortens with
 * the share of its green that is `left`, so the wave crosses the city as a front of long ones.
 */
export function drawSignal(
  { targets, layout, palette }: Sketch,
  node: number,
  northSouth: boolean,
  left: number,
): void {
  const { laneWidth, block } = layout;
  const length = Math.ceil(left * NEEDLE_LENGTHS) / NEEDLE_LENGTHS;
  const reach = laneWidth + Math.min(block.width, block.height) * 0.3 * length;
  const paint = (pen: Pen) => {
    const [needle, bars] = [new Path2D(), new Path2D()];
    const side = Math.max(1, laneWidth * 0.15);
    const depth = clamp(Math.round(laneWidth / 4), 1, 5);
    for (const lane of APPROACHES[node]) {
      const centre: Pose = { ...ORIGIN, angle: layout.along(lane, 0).angle };
      const outline = (...points: [ahead: number, right: number][]) =>
        points.map((point) => shifted(centre, ...point));
      if (isNorthSouth(lane) === northSouth) {
        const shoulder = -laneWidth * 0.8;
        polyline(
          outline([side, side], [shoulder, side], [-reach, 0], [shoulder, -side], [side, -side]),
          needle,
        );
      } else {
        const back = depth - laneWidth;
        polyline(outline([-laneWidth, 0], [-laneWidth, laneWidth], [back, laneWidth], [back, 0]), bars);
      }
    }
    fill(pen, needle, palette.go);
    fill(pen, bars, palette.stop);
  };
  const [width, height] = northSouth ? [2 * laneWidth, 2 * reach] : [2 * reach, 2 * laneWidth];
  targets.labels.place(
    { key: `signal ${SHAPES[node]} ${northSouth} ${length}`, width, height, paint },
    layout.node(node),
  );
}
