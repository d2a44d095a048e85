import type { Gauge } from "../../../analysis/series.ts";
import { SEATS } from "../../../core/episode.ts";
import { vansWithReason } from "../rules/notes.ts";
import { fullLaneCount } from "../rules/queries.ts";
import { HELD_BY_CAP, HELD_BY_SPREAD } from "../rules/reasons.ts";
import type { GridlockSimulation } from "../rules/simulation.ts";

const heldBySeat = ({ state }: GridlockSimulation): number[] =>
  SEATS.map((seat) => vansWithReason(state, seat, HELD_BY_CAP) + vansWithReason(state, seat, HELD_BY_SPREAD));

export const GAUGES: Gauge<GridlockSimulation>[] = [
  { id: "delivered", label: "Deliveries", read: ({ state }) => state.delivered },
  { id: "backlog", label: "Backlog", read: ({ state }) => state.backlog },
  { id: "on-road", label: "Vans on the road", read: ({ state }) => state.onRoad },
  { id: "held", label: "Vans held by the plan", read: heldBySeat },
  { id: "jam-index", label: "Jam index", read: ({ state }) => state.jamIndex },
  { id: "full-lanes", label: "Full lanes", read: ({ state }) => [fullLaneCount(state)] },
];
