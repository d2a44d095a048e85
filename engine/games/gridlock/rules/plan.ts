import { SEATS, type DecisionSource } from "../../../core/episode.ts";
import { districtPair, NONE } from "./city.ts";

export const PRIORITIES = ["fifo", "near", "far"] as const;

/** The four fields that run from 0 to 100. */
export const DIALS = ["congestion_weight", "patience", "dispatch", "spread"] as const;

/** The fields that bear on play. */
export const LEVERS = [...DIALS, "priority", "corridor", "avoid"] as const;
export type Lever = (typeof LEVERS)[number];

/** One seat's decision for one turn, under the game's own field names. */
export interface Plan {
  congestion_weight: number;
  patience: number;
  dispatch: number;
  spread: number;
  priority: (typeof PRIORITIES)[number];
  /** Untrusted text, like `say`. */
  note: string;
  say: string;
  /** A district or `NONE`, like `avoid`. */
  corridor: number;
  avoid: number;
  /** Null if the file does not say. */
  source: DecisionSource | null;
  latency_ms: number | null;
}

export const DEFAULT_PLAN: Plan = {
  congestion_weight: 40,
  patience: 50,
  dispatch: 100,
  spread: 40,
  priority: "fifo",
  note: "",
  say: "",
  corridor: NONE,
  avoid: NONE,
  source: null,
  latency_ms: null,
};

/** What is in force before the first turn starts. */
export const OPENING_PLANS: Plan[] = SEATS.map(() => DEFAULT_PLAN);

export type Levers = Pick<Plan, Lever>;

/** Plans are put together in many ways. The step runs much faster on objects that all have one shape. */
export function leversOf({
  congestion_weight,
  patience,
  dispatch,
  spread,
  priority,
  corridor,
  avoid,
}: Levers): Levers {
  return { congestion_weight, patience, dispatch, spread, priority, corridor, avoid };
}

/** The most vans that a seat lets onto the road. */
export const roadCap = (plan: Levers, fleetSize: number): number =>
  (((plan.dispatch + 1) * fleetSize) / 100) | 0;

/** The most vans that leave a depot in one release step. */
export const releaseAllowance = (plan: Levers): number => 1 + (((5 * (100 - plan.spread)) / 100) | 0);

/** The queue ahead at which a van asks for a new route. */
export const replanThreshold = (plan: Levers): number => 3 + ((plan.patience / 10) | 0);

/** The nine fields as the game writes them, in replays, events and views. */
export function planFields(plan: Plan) {
  const { congestion_weight, patience, dispatch, spread, priority, note, say } = plan;
  const [corridor, avoid] = [plan.corridor, plan.avoid].map((id) => (id === NONE ? null : districtPair(id)));
  return { congestion_weight, patience, dispatch, spread, priority, note, say, corridor, avoid };
}
