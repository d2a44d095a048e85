import { SEAT_COUNT } from "../../../core/episode.ts";
import { DISTRICT_COUNT, LANE_DISTRICT, LANE_IS_ARTERIAL, LANE_KINDS } from "./city.ts";
import { leversOf, type Levers } from "./plan.ts";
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

/** Lanes of one kind cost the same under any plan: they share a district, a class, and whether a corridor can hold them. */
const LANE_KIND = LANE_DISTRICT.map(
  (district, lane) =>
    4 * district + 2 * LANE_IS_ARTERIAL[lane] + Number(ENCLOSING_DISTRICT[lane] === district),
);

export function putInForce(state: State, plans: Levers[]): void {
  // Once `map` is optimised it makes another kind of array, for which the whole step is compiled again.
  state.plans = Array.from(plans, leversOf);
  state.cache.tariffs.fill(0);
}

/**
 * Searches read costs far more often than lanes change, so each change updates a table. Two seats' costs
 * share a 32-bit word and are added at once, and a tariff is worked out when first needed in a turn.
 */
export function reprice(state: State, lane: number): void {
  const { tariffPairs, noisePairs, costPairs } = state.cache;
  const row = state.occupancy[lane] * LANE_KINDS + LANE_KIND[lane];
  if (tariffPairs[2 * row] === 0) setTariff(state, lane, row);
  costPairs[2 * lane] = tariffPairs[2 * row] + noisePairs[2 * lane];
  costPairs[2 * lane + 1] = tariffPairs[2 * row + 1] + noisePairs[2 * lane + 1];
}

function setTariff({ cache, plans, occupancy }: State, lane: number, row: number): void {
  for (let seat = 0; seat < SEAT_COUNT; seat++)
    cache.tariffs[row * SEAT_COUNT + seat] = laneCost(plans[seat], lane, occupancy[lane]);
}
