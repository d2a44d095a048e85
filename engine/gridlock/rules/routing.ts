/**
 * Cheapest paths, by A*. Of equally cheap ways into a node, the rules take the lowest lane id. So the
 * search does not stop on reaching its goal, but only when no open node could still tie with it.
 * A search leaves its answer in this module's tables, for the next call to read.
 */
import {
  DISTRICT_COUNT,
  EXITS,
  LANE_COUNT,
  LANE_HEAD,
  LANE_HEADING,
  LANE_TAIL,
  LANES,
  NODE_COUNT,
  NONE,
} from "../city.ts";
import { DEFAULT_PLAN } from "../plan.ts";
import { laneCost } from "./costs.ts";
import { ROUTE_CAPACITY, type State } from "./state.ts";
import { nextNode } from "./vans.ts";

const UNREACHED = 2 ** 22;
const NODE_BITS = 7;
const NODE_MASK = 2 ** NODE_BITS - 1;

const distance = new Int32Array(NODE_COUNT);
const laneInto = new Int16Array(NODE_COUNT);
/** Estimated total and node in one number, dearest first. New entries are mostly cheap, so few shift. */
const open = new Int32Array(LANE_COUNT + 1);

function search(costs: Int16Array, firstCost: number, estimates: Int32Array, from: number, to: number): void {
  distance.fill(UNREACHED);
  distance[from] = 0;
  open[0] = (estimates[from] << NODE_BITS) | from;
  let best = UNREACHED;
  for (let size = 1; size > 0;) {
    const entry = open[--size];
    const node = entry & NODE_MASK;
    if (entry >> NODE_BITS > best) return;
    const soFar = distance[node];
    if (entry >> NODE_BITS !== soFar + estimates[node]) continue;
    for (let exit = 4 * node; exit < 4 * node + 4; exit++) {
      const lane = EXITS[exit];
      if (lane === NONE) continue;
      const head = LANE_HEAD[lane];
      const reached = soFar + costs[firstCost + lane];
      if (reached >= distance[head]) {
        if (reached === distance[head] && lane < laneInto[head]) laneInto[head] = lane;
        continue;
      }
      distance[head] = reached;
      laneInto[head] = lane;
      if (head === to) {
        best = reached;
        continue;
      }
      const opened = ((reached + estimates[head]) << NODE_BITS) | head;
      let place = size++;
      for (; place > 0 && open[place - 1] < opened; place--) open[place] = open[place - 1];
      open[place] = opened;
    }
  }
}

const NO_ESTIMATES = new Int32Array(NODE_COUNT);
const emptyCityCosts: (Int16Array | undefined)[] = Array.from({ length: DISTRICT_COUNT + 1 });
const estimateTables: (Int32Array | undefined)[] = Array.from({ length: (DISTRICT_COUNT + 1) * NODE_COUNT });

/** Costs in an empty city are the same both ways, and no real trip under that corridor costs less. */
function measureEmptyCity(corridor: number, to: number): Int32Array {
  const plan = { ...DEFAULT_PLAN, corridor };
  const costs = (emptyCityCosts[corridor + 1] ??= Int16Array.from(LANES, (lane) => laneCost(plan, lane, 0)));
  search(costs, 0, NO_ESTIMATES, to, NONE);
  return distance.slice();
}

function findPath(state: State, van: number, from: number, to: number): void {
  if (from === to) return;
  const seat = state.seatOf[van];
  const { corridor } = state.plans[seat];
  const estimates = (estimateTables[(corridor + 1) * NODE_COUNT + to] ??= measureEmptyCity(corridor, to));
  search(state.cost, seat * LANE_COUNT, estimates, from, to);
}

/** Makes the path just found the van's route, and tells whether that changed it. */
function adoptPath({ route, routeLength }: State, van: number, from: number, to: number): boolean {
  const start = van * ROUTE_CAPACITY;
  let length = 0;
  let differences = 0;
  for (let node = to; node !== from; node = LANE_TAIL[laneInto[node]]) {
    const heading = LANE_HEADING[laneInto[node]];
    differences |= heading ^ route[start + length];
    route[start + length++] = heading;
  }
  differences |= length ^ routeLength[van];
  routeLength[van] = length;
  return differences !== 0;
}

/** Routes the van to its target from the end of its lane, or from its depot. True if the route changed. */
export function planRoute(state: State, van: number): boolean {
  const from = nextNode(state, van);
  findPath(state, van, from, state.target[van]);
  return adoptPath(state, van, from, state.target[van]);
}

/** The first lane of the way home from the van's destination. The state is not changed. */
export function findWayHome(state: State, van: number): number {
  const from = state.destination[van];
  const home = state.homes[state.seatOf[van]];
  findPath(state, van, from, home);
  let lane = laneInto[home];
  while (LANE_TAIL[lane] !== from) lane = laneInto[LANE_TAIL[lane]];
  return lane;
}

/** Follows `findWayHome` at once. */
export function takeWayHome(state: State, van: number): void {
  state.target[van] = state.homes[state.seatOf[van]];
  adoptPath(state, van, state.destination[van], state.target[van]);
}
