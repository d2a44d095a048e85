import { SEAT_COUNT } from "../../../core/episode.ts";
import { DISTRICT_COUNT, LANE_COUNT, LANE_HEADING, LANE_TAIL, NODE_COUNT, NONE } from "./city.ts";
import { laneCost } from "./costs.ts";
import { DEFAULT_PLAN, leversOf } from "./plan.ts";
import { distanceTo, EVERYWHERE, laneInto, search } from "./search.ts";
import { ROUTE_CAPACITY, type State } from "./state.ts";
import { nextNode } from "./vans.ts";

const NO_ESTIMATES = new Int32Array(NODE_COUNT);
const emptyCityCosts: (Int16Array | undefined)[] = Array.from({ length: DISTRICT_COUNT + 1 });
const estimateTables: (Int32Array | undefined)[] = Array.from({ length: (DISTRICT_COUNT + 1) * NODE_COUNT });

/** Costs in an empty city are the same both ways, and no real trip under that corridor costs less. */
function measureEmptyCity(corridor: number, to: number): Int32Array {
  const plan = leversOf({ ...DEFAULT_PLAN, corridor });
  const costs = (emptyCityCosts[corridor + 1] ??= new Int16Array(LANE_COUNT * SEAT_COUNT).map((_, index) =>
    laneCost(plan, index >> 2, 0),
  ));
  search(costs, 0, NO_ESTIMATES, to, EVERYWHERE);
  return NO_ESTIMATES.map((_, node) => distanceTo(node));
}

function findPath(state: State, van: number, from: number, to: number): void {
  if (from === to) return;
  const seat = state.seatOf[van];
  const { corridor } = state.plans[seat];
  const estimates = (estimateTables[(corridor + 1) * NODE_COUNT + to] ??= measureEmptyCity(corridor, to));
  search(state.cache.cost, seat, estimates, from, to);
}

/** Makes the path just found the van's route, and tells whether that changed it. */
function adoptPath({ route, routeLength }: State, van: number, from: number, to: number): boolean {
  const start = van * ROUTE_CAPACITY;
  let length = 0;
  let differences = 0;
  for (let node = to; node !== from; node = LANE_TAIL[laneInto(node)]) {
    const heading = LANE_HEADING[laneInto(node)];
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
  let lane = laneInto(home);
  while (LANE_TAIL[lane] !== from) lane = laneInto(LANE_TAIL[lane]);
  return lane;
}

/** Follows `findWayHome` at once. */
export function takeWayHome(state: State, van: number): void {
  state.target[van] = state.homes[state.seatOf[van]];
  adoptPath(state, van, state.destination[van], state.target[van]);
}

export function queueReplan(state: State, van: number): void {
  if (state.cache.awaitsReplan[van]) return;
  state.cache.awaitsReplan[van] = 1;
  state.replanQueue[(state.replanStart[0] + state.replanLength[0]++) % state.vanCount] = van;
}

/** Step 7. A van that has docked since it was queued gets no route, but still uses up some of the budget. */
export function replan(state: State): void {
  for (let budget = state.config.routeBudgetPerTick; budget > 0 && state.replanLength[0] > 0; budget--) {
    const van = state.replanQueue[state.replanStart[0]];
    state.replanStart[0] = (state.replanStart[0] + 1) % state.vanCount;
    state.replanLength[0]--;
    state.cache.awaitsReplan[van] = 0;
    if (state.lane[van] === NONE || !planRoute(state, van)) continue;
    state.reroutedTick[van] = state.cache.shiftedTick[0] = state.tick[0];
  }
}
