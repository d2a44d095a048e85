import { SEAT_COUNT } from "../../replay/episode.ts";
import { DISTRICT_COUNT, LANE_COUNT, LANE_DISTRICT, LANE_IS_ARTERIAL } from "./city.ts";
import type { Levers } from "./plan.ts";
import type { State } from "./state.ts";

const ARTERIAL_COST = 48;
const LOCAL_COST = 64;
const COST_PER_VAN = 24;
const AVOID_PENALTY = 240;
const CORRIDOR_PERCENT = 60;

const BASE_COSTS = LANE_IS_ARTERIAL.map((isArterial) => (isArterial ? ARTERIAL_COST : LOCAL_COST));

/** The district that holds both ends of a lane, as a corridor must. For the rest, one that no plan names. */
const ENCLOSING_DISTRICT = LANE_DISTRICT.map((district, lane) =>
  district === LANE_DISTRICT[lane ^ 1] ? district : DISTRICT_COUNT,
);

export const baseCost = (lane: number): number => BASE_COSTS[lane];

export const congestionCost = (plan: Levers, occupancy: number): number =>
  (Math.imul(plan.congestion_weight, occupancy * COST_PER_VAN) / 100) | 0;

export const avoidCost = (plan: Levers, lane: number): number =>
  LANE_DISTRICT[lane] === plan.avoid ? AVOID_PENALTY : 0;

/** A lane's cost to a seat, less its noise. */
export function laneCost(plan: Levers, lane: number, occupancy: number): number {
  const cost = baseCost(lane) + congestionCost(plan, occupancy) + avoidCost(plan, lane);
  return ENCLOSING_DISTRICT[lane] === plan.corridor ? ((cost * CORRIDOR_PERCENT) / 100) | 0 : cost;
}

/** Searches read costs far more often than lanes change, so each change updates a table. */
export function reprice({ plans, occupancy, cost, noise }: State, lane: number): void {
  const vans = occupancy[lane];
  for (let seat = 0; seat < SEAT_COUNT; seat++) {
    const index = seat * LANE_COUNT + lane;
    cost[index] = laneCost(plans[seat], lane, vans) + noise[index];
  }
}
