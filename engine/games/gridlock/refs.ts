import { seatRef, type Ref } from "../../text/prose.ts";
import { DISTRICT_NAMES, LANE_COUNT, LANE_HEAD, LANE_TAIL, nodeAt, nodePair } from "./rules/city.ts";

/** What a ref names. `id` is the van, lane, node, depot, district or seat by the game's numbering. */
export interface Thing {
  kind: "van" | "lane" | "node" | "depot" | "district" | "seat";
  id: number;
}

export const vanRef = (van: number): Ref => `V${van}`;
export const laneRef = (lane: number): Ref => `lane:${lane}`;
export const nodeRef = (node: number): Ref => `node:${nodePair(node).join()}`;
export const depotRef = (depot: number): Ref => `depot:${depot}`;
export const districtRef = (district: number): Ref => `district:${DISTRICT_NAMES[district]}`;

export const nodeName = (node: number): string => `(${nodePair(node).join()})`;
export const laneName = (lane: number): string => `${nodeName(LANE_TAIL[lane])}→${nodeName(LANE_HEAD[lane])}`;

/** Null unless `ref` names something in a city of `vanCount` vans. */
export function parseRef(ref: Ref, vanCount: number): Thing | null {
  const [first = -1, second = 0] = (ref.match(/\d+/g) ?? []).map(Number);
  const district = DISTRICT_NAMES.indexOf(ref.slice("district:".length));
  if (district >= 0 && ref === districtRef(district)) return { kind: "district", id: district };
  if (first < 0) return null;
  if (first < vanCount && ref === vanRef(first)) return { kind: "van", id: first };
  if (first < LANE_COUNT && ref === laneRef(first)) return { kind: "lane", id: first };
  if (first < 4 && ref === depotRef(first)) return { kind: "depot", id: first };
  if (first < 4 && ref === seatRef(first)) return { kind: "seat", id: first };
  const node = nodeAt(first, second);
  return second < 9 && ref === nodeRef(node) ? { kind: "node", id: node } : null;
}
