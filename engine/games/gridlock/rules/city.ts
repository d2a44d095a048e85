/** The fixed road network: a 9 × 9 grid of nodes, joined by 288 one-way lanes. */
import { range } from "es-toolkit";

export const GRID = 9;
export const NODE_COUNT = GRID * GRID;
export const LANE_COUNT = 288;
export const ARTERIALS = [2, 4, 6];
export const DISTRICT_NAMES = ["NW", "N", "NE", "W", "CENTRE", "E", "SW", "S", "SE"];
export const DISTRICT_COUNT = DISTRICT_NAMES.length;
export const DEPOT_NODES = [10, 16, 64, 70];

/** No van, no lane, no district. */
export const NONE = -1;

/** Directions of travel. */
export const HEADINGS = ["east", "west", "south", "north"] as const;
const STRIDES = [1, -1, GRID, -GRID];

export const nodeAt = (x: number, y: number): number => x + GRID * y;
export const nodeX = (node: number): number => node % GRID;
export const nodeY = (node: number): number => (node / GRID) | 0;
export const nodePair = (node: number): number[] => [nodeX(node), nodeY(node)];

export const districtOf = (node: number): number => ((nodeX(node) / 3) | 0) + 3 * ((nodeY(node) / 3) | 0);
export const districtPair = (district: number): number[] => [district % 3, (district / 3) | 0];

export const blocksBetween = (a: number, b: number): number =>
  Math.abs(nodeX(a) - nodeX(b)) + Math.abs(nodeY(a) - nodeY(b));

/** Every depot is sent the same orders, reflected into its own corner. */
export const mirrored = (node: number, depot: number): number =>
  nodeAt(depot & 1 ? 8 - nodeX(node) : nodeX(node), depot & 2 ? 8 - nodeY(node) : nodeY(node));

export const LANES = range(LANE_COUNT);

export const isNorthSouth = (lane: number): boolean => lane >= LANE_COUNT / 2;

/** The row of an east–west lane, or the column of a north–south one. */
export const streetOf = (lane: number): number => (lane >> 4) % GRID;

/** An index into `HEADINGS`. */
export const LANE_HEADING = Uint8Array.from(LANES, (lane) => (isNorthSouth(lane) ? 2 : 0) + (lane & 1));

export const LANE_TAIL = Uint8Array.from(LANES, (lane) => {
  const along = ((lane >> 1) & 7) + (lane & 1);
  return isNorthSouth(lane) ? nodeAt(streetOf(lane), along) : nodeAt(along, streetOf(lane));
});
export const LANE_HEAD = LANE_TAIL.map((tail, lane) => tail + STRIDES[LANE_HEADING[lane]]);
export const LANE_DISTRICT = LANE_HEAD.map(districtOf);
export const LANE_IS_ARTERIAL = Uint8Array.from(LANES, (lane) => Number(ARTERIALS.includes(streetOf(lane))));

export const laneClass = (lane: number): string => (LANE_IS_ARTERIAL[lane] ? "arterial" : "local");

/** The lane that leaves a node on a heading, at `4 × node + heading`. `NONE` off the city's edge. */
export const EXITS = new Int16Array(4 * NODE_COUNT).fill(NONE);
for (const lane of LANES) EXITS[4 * LANE_TAIL[lane] + LANE_HEADING[lane]] = lane;

const exitsOn = (node: number, headings: number[]): number[] =>
  headings.map((heading) => EXITS[4 * node + heading]).filter((lane) => lane !== NONE);

export const exitsOf = (node: number): number[] => exitsOn(node, [0, 1, 2, 3]);

/** The lanes that end at a node, in the order served: from the north, east, south, then west. */
export const approachesOf = (node: number): number[] => exitsOn(node, [3, 0, 2, 1]).map((lane) => lane ^ 1);

export const lanesOfDistrict = (district: number): number[] =>
  LANES.filter((lane) => LANE_DISTRICT[lane] === district);

/** A lane's cost turns on its district, its class, and whether a corridor can hold it. */
export const LANE_KINDS = 4 * DISTRICT_COUNT;
