import { range } from "es-toolkit";
import { depotRef, districtRef, laneRef, nodeRef, vanRef } from "../../../../engine/games/gridlock/refs.ts";
import {
  DEPOT_NODES,
  DISTRICT_NAMES,
  LANES,
  NODE_COUNT,
} from "../../../../engine/games/gridlock/rules/city.ts";
import type { Ref } from "../../../../engine/text/prose.ts";
import { contains, distance, distanceToSegment, nearest, type Point } from "../../geometry.ts";
import { YARD_BLOCKS } from "./depots.ts";
import type { CityLayout } from "./layout.ts";

/** Vans come first, but their reach is cut short, or a full lane and its nodes could never be picked. */
export function pickInCity(
  layout: CityLayout,
  poses: readonly (Point | null)[],
  point: Point,
  reach: number,
): Ref | null {
  const { laneWidth } = layout;
  const van = nearest(
    poses.keys(),
    (van) => (poses[van] ? distance(poses[van], point) : Infinity),
    Math.max(laneWidth * 0.7, reach * 0.75),
  );
  if (van !== null) return vanRef(van);

  const node = nearest(range(NODE_COUNT), (node) => distance(layout.node(node), point), laneWidth * 1.3);
  if (node !== null) return DEPOT_NODES.includes(node) ? depotRef(DEPOT_NODES.indexOf(node)) : nodeRef(node);

  const depot = YARD_BLOCKS.findIndex((block) =>
    contains({ ...layout.blockCentre(block), ...layout.plot }, point),
  );
  if (depot >= 0) return depotRef(depot);

  const laneReach = laneWidth / 2 + Math.min(reach, layout.plot.height / 4);
  const lane = nearest(LANES, (lane) => distanceToSegment(point, ...layout.ends(lane)), laneReach);
  if (lane !== null) return laneRef(lane);

  const district = DISTRICT_NAMES.findIndex((_, district) => contains(layout.district(district), point));
  return district >= 0 ? districtRef(district) : null;
}
