import type { SeatView } from "./format/directive.ts";
import { ALIASES, turnCountOf } from "./rules/config.ts";
import { cellOf, HEADING_LETTERS, HEIGHT, NONE, pointOf, WIDTH } from "./rules/grid.ts";
import { JUNCTIONS, SIDINGS, STATIONS, type Network } from "./rules/network.ts";
import { VERB_NAMES } from "./rules/orders.ts";
import { gameRoute } from "./rules/routes.ts";
import { Count, Result, Status, STATUS_NAMES, Trains } from "./rules/state.ts";
import { membersOf, trainId, trainIds } from "./rules/trains.ts";
import type { World } from "./rules/world.ts";

const RESULT_NAMES = Object.keys(Result);
const NAMES_AHEAD = 3;

/** What a seat is shown at a turn's tick. `says` holds each seat's radio call of the turn before. */
export function seatView(world: World, seat: number, says: string[]): SeatView {
  const { config, state, tick } = world;
  const { sets, counts } = state;
  return {
    you: ALIASES[seat],
    dispatchers: ALIASES,
    turn: world.turnDue,
    of: turnCountOf(config),
    tick,
    turn_ticks: config.turnTicks,
    ticks_left: config.maxTicks - tick,
    network: {
      name: world.network.name,
      width: WIDTH,
      height: HEIGHT,
      stations: STATIONS,
      sidings: SIDINGS,
      junctions: JUNCTIONS,
    },
    your_trains: membersOf(world.trainsOf(seat)).map((train) => ownTrain(world, train)),
    block_occupancy: membersOf(sets[Trains.onGrid]).map((train) => ({
      id: trainId(train),
      by: ALIASES[world.trains[train].seat],
      cell: pointOf(state.cell[train]),
      heading: HEADING_LETTERS[state.heading[train]],
      ticks_per_cell: world.trains[train].ticksPerCell,
      state: STATUS_NAMES[state.status[train]],
      stalled: state.stalledTicks[train] || undefined,
    })),
    radio: says.flatMap((text, from) => (from !== seat && text ? { from: ALIASES[from], text } : [])),
    network_status: {
      arrived: counts[Count.arrivedTotal],
      on_time: counts[Count.fleetOnTime],
      malfunctions: counts[Count.malfunctions],
      jam: trainIds(sets[Trains.jam]),
      deadlock: trainIds(sets[Trains.deadlock]),
      deadlock_cells: membersOf(sets[Trains.deadlock]).map((train) => pointOf(state.cell[train])),
    },
  };
}

function ownTrain(world: World, train: number): SeatView["your_trains"][number] {
  const { state, network } = world;
  const { ticksPerCell, target, scheduledArrival, earliestDeparture } = world.trains[train];
  const { verb, arg } = world.orderOf(train);
  const route = gameRoute(world, train).map(cellOf);
  const choice = route.findIndex((cell) => network.ends[cell].length > 2);
  return {
    id: trainId(train),
    state: STATUS_NAMES[state.status[train]],
    cell: state.cell[train] === NONE ? null : pointOf(state.cell[train]),
    heading: HEADING_LETTERS[state.heading[train]],
    ticks_per_cell: ticksPerCell,
    target,
    scheduled_arrival: scheduledArrival,
    ticks_late: world.ticksLate(train),
    order: VERB_NAMES[verb],
    order_age_turns: state.orderAge[train],
    last_order_result: RESULT_NAMES[state.lastResult[train]],
    blocked_ticks_last_turn: state.blockedLastTurn[train],
    malfunction_left: state.malfunctionLeft[train],
    earliest_departure: state.status[train] === Status.waiting ? earliestDeparture : undefined,
    order_arg: arg || undefined,
    route_next: namesAlong(network, route, target),
    next_decision:
      choice < 0
        ? null
        : {
            node: network.labels.get(route[choice]) ?? `@${pointOf(route[choice]).join()}`,
            eta_ticks: (choice + 1) * ticksPerCell,
          },
  };
}

/** A view's `route_next`, for a route in cells. */
export function namesAlong(network: Network, route: number[], target: string): string[] {
  const names = new Set<string>();
  for (const cell of route) {
    for (const name of [network.sidings.get(network.edgeAt[cell]), network.labels.get(cell)]) {
      if (name) names.add(name);
    }
    if (names.size >= NAMES_AHEAD) return [...names];
  }
  return [...names.add(target)];
}
