/** The game's events, made afresh by playing an episode. Keys are in the game's order. */
import { SEATS } from "../../core/episode.ts";
import { DEPOT_COLOURS } from "./episode.ts";
import {
  DISTRICT_NAMES,
  districtPair,
  LANE_HEAD,
  LANE_TAIL,
  laneClass,
  nodePair,
  NONE,
} from "./rules/city.ts";
import { readyVans } from "./rules/depots.ts";
import { planFields } from "./rules/plan.ts";
import type { GridlockSimulation } from "./rules/simulation.ts";
import type { State } from "./rules/state.ts";
import { fullLanesOf } from "./rules/statistics.ts";
import { fleetShares } from "./rules/vans.ts";

export interface GameEvent extends Record<string, unknown> {
  type: string;
  t: number;
}

export const heatRows = ({ heat }: State): string[] =>
  [0, 3, 6].map((first) => heat.subarray(first, first + 3).join(""));

export function startEvent({ episode, state }: GridlockSimulation): GameEvent {
  const { config } = episode;
  return {
    type: "match_start",
    t: 0,
    seed: episode.seed,
    city: episode.map,
    fleets: episode.seats.map(({ alias }, seat) => {
      return {
        alias,
        colour: DEPOT_COLOURS[state.setup.depots[seat]],
        depot: nodePair(state.homes[seat]),
        seat,
      };
    }),
    vans_per_fleet: config.fleetSize,
    episode_ticks: config.episodeTicks,
    signal: `cycle ${config.signalCycleTicks} ticks, NS ${config.greenNsTicks} then EW`,
  };
}

export function endEvent(results: Record<string, unknown>, t: number): GameEvent {
  const { final_turn, reason, end_rule, delivered, scores, winner, total_delivered, jam_index_mean } =
    results;
  return {
    type: "end",
    t,
    turn: final_turn,
    reason,
    end_rule,
    delivered,
    scores,
    winner,
    total_delivered,
    jam_index_mean,
  };
}

/** From now on, hands `emit` every event of the simulation's play, with the van concerned or `NONE`. */
export function emitEvents(
  { episode, state }: GridlockSimulation,
  emit: (event: GameEvent, van: number) => void,
): void {
  const aliases = episode.seats.map(({ alias }) => alias);
  const add = (type: string, fields: object, van = NONE) =>
    emit({ type, t: state.tick[0], turn: state.turn[0], ...fields }, van);
  state.observer = {
    turnStarted() {
      const [delivered, on_road, backlog] = [state.delivered, state.onRoad, state.backlog].map((view) => [
        ...view,
      ]);
      add("turn_start", { delivered, on_road, backlog, jam_index: state.jamIndex[0] });
      episode.plans[state.turn[0]].forEach((plan, seat) => {
        const origin = { source: plan.source ?? "scripted", latency_ms: plan.latency_ms ?? 0 };
        add("plan", Object.assign(planFields(plan), { seat, fleet: aliases[seat] }, origin));
      });
      for (const seat of SEATS) {
        add("meter", {
          fleet: aliases[seat],
          dispatch: state.plans[seat].dispatch,
          held: readyVans(state, seat),
        });
      }
    },
    delivered(van, node) {
      const seat = state.seatOf[van];
      add(
        "deliver",
        {
          f: seat,
          n: state.delivered[seat],
          d: nodePair(node),
          trip: state.tick[0] - state.releaseTick[van],
        },
        van,
      );
    },
    jammed(lane) {
      const [from, to] = [LANE_TAIL[lane], LANE_HEAD[lane]].map((node) => nodePair(node).join());
      add("jam", { lane, from, to, class: laneClass(lane), q: state.occupancy[lane] });
    },
    jamCleared(lane) {
      add("jam_clear", {
        lane,
        q: state.occupancy[lane],
        duration_ticks: state.tick[0] - state.jamTick[lane],
      });
    },
    gridlocked(district) {
      const lanes = fullLanesOf(state, district);
      const counts = fleetShares(state, lanes);
      add("gridlock", {
        district: districtPair(district),
        district_name: DISTRICT_NAMES[district],
        blocked_lanes: lanes.length,
        fleets_involved: counts.flatMap((vans, seat) => (vans > 0 ? { fleet: aliases[seat], vans } : [])),
      });
    },
    published() {
      add("heat", { districts: heatRows(state), jam_index: state.jamIndex[0], on_road: [...state.onRoad] });
    },
  };
}
