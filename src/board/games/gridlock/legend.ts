import { range } from "es-toolkit";
import { DEPOT_NODES, EXITS, LANE_HEAD, nodeAt } from "../../../../engine/games/gridlock/rules/city.ts";
import { STALL_TICKS } from "../../../../engine/games/gridlock/rules/vans.ts";
import { around, QUARTER_TURN, shifted, type Area } from "../../geometry.ts";
import type { LegendMark } from "../../scene.ts";
import { drawTreeCards, hasRoomForShares } from "./cards.ts";
import { drawOccupancy, drawSpillback } from "./congestion.ts";
import { drawDepots, YARD_BLOCKS } from "./depots.ts";
import { drawDistrict } from "./districts.ts";
import { drawCourse, drawOutline } from "./focus.ts";
import type { Sketch } from "./layout.ts";
import { drawQueue } from "./queue.ts";
import { drawSignal } from "./signals.ts";
import type { VanLook, VanStamps } from "./vans.ts";
import { drawArrows, drawRoot } from "./waits.ts";

const eastFrom = (x: number, y: number): number => EXITS[4 * nodeAt(x, y)];
const LANE = eastFrom(4, 3);
const NODE = LANE_HEAD[LANE];
const LOADED: VanLook = { seat: 0, empty: false, stalled: false, ghost: false, asMark: false };

export function cityMarks(
  city: Pick<Sketch, "episode" | "layout" | "palette">,
  vans: VanStamps,
): LegendMark[] {
  const { layout, palette, episode } = city;
  const { laneWidth, laneCells } = layout;
  const middle = layout.along(LANE, laneCells / 2);
  const bothAxes = [
    shifted(middle, -0.8 * laneWidth),
    { ...shifted(middle, 0.8 * laneWidth), angle: QUARTER_TURN },
  ];
  const junction = around(layout.node(NODE), 4.4 * laneWidth);
  const lane = around(layout.at(4.5, 3), layout.block.width, 4 * laneWidth);

  const mark = (label: string, draw: (sketch: Sketch) => Area | null): LegendMark => ({
    label,
    draw: (targets) => draw({ ...city, targets, poses: [middle], labelled: [] }),
  });
  /** A mark whose place is known before it is drawn. */
  const markIn = (area: Area, label: string, draw?: (sketch: Sketch) => void) =>
    mark(label, (sketch) => (draw?.(sketch), area));
  const van = (label: string, look: Partial<VanLook>, draw?: (sketch: Sketch) => void) =>
    markIn(around(middle, 2 * laneWidth + (draw ? 7 : 0)), label, (sketch) => {
      for (const pose of draw || !vans.differByAxis ? [middle] : bothAxes)
        vans.place(sketch.targets.units, { ...LOADED, ...look }, pose, {});
      draw?.(sketch);
    });
  const filled = (label: string, share: number) =>
    markIn(lane, label, (sketch) => {
      const places = Int32Array.from(
        range(Math.ceil(share * laneCells)),
        (back) => (LANE + 1) * laneCells - 1 - back,
      );
      drawOccupancy(sketch, places);
      for (const place of places) vans.place(sketch.targets.units, LOADED, layout.pose(place), {});
    });
  const arrow = (label: string, kind: Parameters<typeof drawArrows>[2]) =>
    markIn(around({ x: lane.x, y: lane.y + laneWidth }, lane.width, lane.height), label, (sketch) =>
      drawArrows(sketch, [layout.ends(LANE)], kind),
    );
  const depots = (sketch: Sketch) => {
    const halves = (most: number) => episode.seats.map(() => most >> 1);
    drawDepots(sketch, {
      onRoad: halves(episode.config.fleetSize),
      backlog: halves(episode.config.backlogMax),
    });
  };
  const queue = [2, 3, 4].map((x) => ({ lane: eastFrom(x, 3), ahead: x === 4 }));
  const filling = (label: string, index: number) =>
    mark(label, (sketch) => {
      const number = drawQueue(sketch, queue)[index];
      return around(number, 1.4 * number.width);
    });
  const tree = {
    root: LANE,
    lanes: [LANE, eastFrom(3, 3)],
    waitsFor: [],
    ring: [],
    vansBySeat: [4, 3, 2, 1],
  };

  return [
    van("Loaded van, in its fleet's colour", {}),
    van("Empty van", { empty: true }),
    van(`Stalled van: still for ${STALL_TICKS} ticks`, { stalled: true }),
    van("Van as its seat's mark, with that layer on", { asMark: true }),
    van("Van in the other episode", { ghost: true }),
    markIn(junction, "Green north–south; red bars stop the rest", (sketch) =>
      drawSignal(sketch, NODE, true, 0.5),
    ),
    markIn(junction, "Green east–west; it shortens as it runs out", (sketch) =>
      drawSignal(sketch, NODE, false, 1),
    ),
    mark("Heat: tint and bar grow with blocked vans", (sketch) =>
      drawDistrict(sketch, 5, { level: 0.8, digit: 2 }),
    ),
    mark("The digit that the seats were told, 0 to 9", (sketch) =>
      drawDistrict(sketch, 5, { level: 0.05, digit: 0 }),
    ),
    markIn(around(layout.at(4.5, 4), 4 * laneWidth), "Arterial: two vans cross at a time"),
    markIn({ ...layout.blockCentre(YARD_BLOCKS[0]), ...layout.plot }, "A fleet's yard", depots),
    markIn(
      around(layout.node(DEPOT_NODES[0]), 4.4 * laneWidth),
      "Its depot, where vans leave and dock",
      depots,
    ),
    filled("Lane a quarter full", 0.25),
    filled("Lane half full", 0.5),
    filled("Lane three quarters full", 0.75),
    filled("Lane full", 1),
    markIn(
      around(lane, lane.width + 2 * laneWidth, lane.height),
      "Ring: full lanes that wait for each other",
      (sketch) => drawSpillback(sketch, [{ ...tree, ring: [LANE, LANE ^ 1] }], false),
    ),
    markIn(lane, "Spillback, and the van at its root", (sketch) => drawSpillback(sketch, [tree], true)),
    mark("Each fleet's share of a spillback", (sketch) =>
      hasRoomForShares(sketch) ? drawTreeCards(sketch, [tree], true)[0] : null,
    ),
    arrow("A queue waits for its first van", "queue"),
    arrow("Waits for a van in another lane", "wait"),
    markIn(lane, "Selected place", (sketch) =>
      drawOutline(sketch, { kind: "lane", id: LANE }, palette.accent),
    ),
    van("Selected van", {}, (sketch) => drawOutline(sketch, { kind: "van", id: 0 }, palette.accent)),
    markIn(around(layout.at(4.8, 3), 4 * laneWidth + 10), "Its route and target", (sketch) =>
      drawCourse(sketch, layout.course([LANE]), NODE),
    ),
    arrow("Its chain of blockers", "chain"),
    van("The root of that chain", {}, (sketch) => drawRoot(sketch, middle)),
    filling("Its queue's first lane to fill", 0),
    filling("The lanes that filled after it, in order", 1),
    filling("A lane that is still to fill", 2),
  ];
}
