/** What a seat is shown when it decides. Take it from a state whose turn has not started yet. */
import { DEPOT_COLOURS } from "./episode.ts";
import { heatRows } from "./events.ts";
import { meanTripSeconds } from "./results.ts";
import {
  ARTERIALS,
  DISTRICT_NAMES,
  districtOf,
  districtPair,
  GRID,
  LANE_HEAD,
  LANE_TAIL,
  laneClass,
  LANES,
  nodePair,
  NONE,
} from "./rules/city.ts";
import { orderPeriod, TICKS_PER_SECOND, turnsIn } from "./rules/config.ts";
import { orderDestination, ORDERS_SHOWN, readyVans } from "./rules/depots.ts";
import { vansWithReason } from "./rules/notes.ts";
import { planFields } from "./rules/plan.ts";
import { LOADING } from "./rules/reasons.ts";
import type { GridlockSimulation } from "./rules/simulation.ts";
import type { State } from "./rules/state.ts";
import { fleetOf, STALLED, stopLineVan, vanState } from "./rules/vans.ts";

const HOT_LANES_SHOWN = 8;
const EVENTS_SHOWN = 6;
/** The game sends this whatever the signal settings are. */
const SIGNAL_TEXT = "4.0 s cycle, 2.0 s NS then 2.0 s EW, offset ((ix+iy) mod 4) x 1.0 s";

export type SeatView = ReturnType<typeof seatView>;

/** `lastTurn` holds the headlines of the turn just played. */
export function seatView(simulation: GridlockSimulation, seat: number, lastTurn: string[]) {
  const { state, episode, tick } = simulation;
  const { episodeTicks } = state.config;
  return {
    turn: Math.max(0, state.turn[0]),
    of: turnsIn(state.config, episodeTicks),
    tick,
    ticks_left: episodeTicks - tick,
    seconds_left: (episodeTicks - tick) / TICKS_PER_SECOND,
    you: { fleet: episode.seats[seat].alias, ...fleetView(simulation, seat) },
    city: cityView(state),
    fleets: episode.seats.map(({ alias }, other) => {
      return { fleet: alias, delivered: state.delivered[other], on_road: state.onRoad[other] };
    }),
    events_last_turn: lastTurn,
  };
}

/** From now on, keeps the latest few jams and gridlocks in `headlines`, newest first, in a view's own words. */
export function followHeadlines(state: State, headlines: string[]): void {
  function add(headline: string): void {
    if (headlines.unshift(headline) > EVENTS_SHOWN) headlines.pop();
  }
  state.reporter = {
    jammed: (lane) => add(`jam on ${nodePair(LANE_TAIL[lane]).join()}->${nodePair(LANE_HEAD[lane]).join()}`),
    gridlocked: (district) => add(`gridlock in ${DISTRICT_NAMES[district]}`),
  };
}

function fleetView({ state, schedule }: GridlockSimulation, seat: number) {
  const { config } = state;
  const onRoad = fleetOf(state, seat).filter((van) => state.lane[van] !== NONE);
  const loaded = onRoad.filter((van) => state.carrying[van]).length;
  return {
    colour: DEPOT_COLOURS[state.setup.depots[seat]],
    depot: nodePair(state.homes[seat]),
    depot_district: districtPair(districtOf(state.homes[seat])),
    vans: config.fleetSize,
    docked: config.fleetSize - onRoad.length,
    loading: vansWithReason(state, seat, LOADING),
    waiting_dispatch: readyVans(state, seat),
    on_road_loaded: loaded,
    on_road_empty: onRoad.length - loaded,
    stalled: onRoad.filter((van) => vanState(state, van) === STALLED).length,
    delivered: state.delivered[seat],
    delivered_last_turn: state.deliveredInTurnBefore[seat],
    backlog: state.backlog[seat],
    mean_trip_seconds: meanTripSeconds(state, seat),
    stalled_pct: state.stallPercent[seat],
    last_plan: state.turn[0] > 0 ? planFields(schedule[state.turn[0]][seat]) : null,
    next_orders: Array.from({ length: Math.min(ORDERS_SHOWN, state.backlog[seat]) }, (_, place) => {
      const slot = seat * state.backlogCapacity + place;
      const node = orderDestination(state, seat, place);
      const age = state.tick[0] - state.orderRound[slot] * orderPeriod(config);
      return {
        id: state.orderParcel[slot],
        dest: nodePair(node),
        district: districtPair(districtOf(node)),
        age_s: age / TICKS_PER_SECOND,
      };
    }),
  };
}

export const hotLanes = ({ occupancy }: State): number[] =>
  LANES.filter((lane) => occupancy[lane] > 0)
    .sort((a, b) => occupancy[b] - occupancy[a])
    .slice(0, HOT_LANES_SHOWN);

function cityView(state: State) {
  const { laneCells } = state.config;
  return {
    grid: [GRID, GRID],
    districts: [3, 3],
    lane_cells: laneCells,
    arterial_cols: ARTERIALS,
    arterial_rows: ARTERIALS,
    signal: SIGNAL_TEXT,
    discharge_per_green_step: { arterial: 2, local: 1 },
    jam_index: state.jamIndex[0],
    districts_heat: heatRows(state),
    hot_lanes: hotLanes(state).map((lane) => {
      const van = stopLineVan(state, lane);
      return {
        from: nodePair(LANE_TAIL[lane]),
        to: nodePair(LANE_HEAD[lane]),
        class: laneClass(lane),
        q: state.occupancy[lane],
        cap: laneCells,
        blocked_s: van === NONE ? 0 : (state.tick[0] - state.movedTick[van]) / TICKS_PER_SECOND,
      };
    }),
  };
}
