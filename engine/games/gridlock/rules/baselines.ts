/** The game's two scripted policies. They read only what a seat's view holds. */
import { DISTRICT_NAMES, districtOf, NONE } from "./city.ts";
import { orderDestination, ORDERS_SHOWN } from "./depots.ts";
import { DEFAULT_PLAN, LEVERS, type Plan } from "./plan.ts";
import type { State } from "./state.ts";

type Baseline = (state: State, seat: number) => Plan;

const SCRIPTED: Plan = { ...DEFAULT_PLAN, source: "scripted", latency_ms: 0 };
const AVOIDED_FROM_HEAT = 7;

const BEELINE: Plan = {
  ...SCRIPTED,
  congestion_weight: 0,
  patience: 100,
  spread: 0,
  note: "beeline: shortest path, full throttle",
};

function dispatcherPlan(jam: number, priority: Plan["priority"], avoid: number): Plan {
  const dispatch = jam < 35 ? 100 : jam < 55 ? 80 : jam < 75 ? 60 : 45;
  return {
    ...SCRIPTED,
    congestion_weight: Math.min(95, 30 + jam),
    patience: jam < 40 ? 60 : 35,
    dispatch,
    spread: jam < 45 ? 40 : 80,
    priority,
    avoid,
    note: `dispatcher: jam=${jam} dispatch=${dispatch} avoid=${DISTRICT_NAMES[avoid] ?? "-"}`,
  };
}

/** The hottest district, unless the seat has business there. No runner-up is tried. */
function districtToAvoid(state: State, seat: number): number {
  const hottest = state.heat.indexOf(Math.max(...state.heat));
  if (state.heat[hottest] < AVOIDED_FROM_HEAT || hottest === districtOf(state.homes[seat])) return NONE;
  for (let place = 0; place < Math.min(ORDERS_SHOWN, state.backlog[seat]); place++) {
    if (districtOf(orderDestination(state, seat, place)) === hottest) return NONE;
  }
  return hottest;
}

export const dispatcher: Baseline = (state, seat) =>
  dispatcherPlan(state.jamIndex[0], state.backlog[seat] > 55 ? "far" : "near", districtToAvoid(state, seat));

export const BASELINES = new Map<string, Baseline>([
  ["dispatcher", dispatcher],
  ["beeline", () => BEELINE],
]);

export const BASELINE_NAMES = [...BASELINES.keys()];

/** The baseline that signed a scripted plan's note, if one did. */
export function baselineThatSigned(plan: Plan): string | null {
  if (plan.note === "") return looksLikeDispatcher(plan) ? "dispatcher" : null;
  return BASELINE_NAMES.find((name) => plan.note.startsWith(`${name}: `)) ?? null;
}

/** Links of the first release may hold neither notes nor policies, which leaves only the numbers to go by. */
function looksLikeDispatcher(plan: Plan): boolean {
  if (plan.priority === "fifo") return false;
  // The weight gives the jam index away until it reaches its ceiling, past which one more step remains.
  return [plan.congestion_weight - 30, 100].some((jam) => {
    const its = dispatcherPlan(Math.max(0, jam), plan.priority, plan.avoid);
    return LEVERS.every((lever) => its[lever] === plan[lever]);
  });
}
