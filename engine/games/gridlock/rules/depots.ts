/** Steps 2 and 3: orders, and loading them onto vans. */
import { SEAT_COUNT } from "../../../core/episode.ts";
import { blocksBetween, DEPOT_NODES, mirrored, NODE_COUNT } from "./city.ts";
import { loadingTime, orderPeriod } from "./config.ts";
import { exclude, include, nextMember } from "./sets.ts";
import { note, vansWithReason } from "./notes.ts";
import { AWAITING_RELEASE, LOADING, NO_ORDERS } from "./reasons.ts";
import { planRoute } from "./routing.ts";
import type { State } from "./state.ts";
import { nextLane } from "./vans.ts";

/** A seat sees only its oldest orders. */
export const ORDERS_SHOWN = 6;

const NEVER = 2 ** 30 - 1;

/** By node before mirroring, which makes it the same for every depot. */
const BLOCKS_FROM_HOME = new Uint8Array(NODE_COUNT).map((_, node) => blocksBetween(DEPOT_NODES[0], node));

export function orderDestination(state: State, seat: number, place: number): number {
  const round = state.orderRound[seat * state.backlogCapacity + place];
  return mirrored(state.setup.destinations[round], state.setup.depots[seat]);
}

export const readyVans = (state: State, seat: number): number =>
  state.config.fleetSize -
  state.onRoad[seat] -
  vansWithReason(state, seat, NO_ORDERS) -
  vansWithReason(state, seat, LOADING);

/** A seat whose backlog is full misses the order for good. */
export function placeOrders(state: State): void {
  for (let seat = 0; seat < SEAT_COUNT; seat++) {
    if (state.backlog[seat] >= state.backlogCapacity) continue;
    const slot = seat * state.backlogCapacity + state.backlog[seat]++;
    state.orderParcel[slot] = state.nextParcel[0]++;
    state.orderRound[slot] = state.tick[0] / orderPeriod(state.config);
    state.ordersCreated[seat]++;
  }
}

/** Loads that start and loads that end do not affect each other, so each kind has its own pass. */
export function startLoading(state: State): void {
  for (let seat = 0; seat < SEAT_COUNT; seat++) {
    while (state.backlog[seat] > 0 && vansWithReason(state, seat, NO_ORDERS) > 0) {
      takeOrder(state, seat, nextMember(state.cache.idle, seat * state.config.fleetSize, state.vanCount));
    }
  }
}

function takeOrder(state: State, seat: number, van: number): void {
  const { orderParcel, orderRound } = state;
  const first = seat * state.backlogCapacity;
  const place = chooseOrder(state, seat);
  state.parcel[van] = orderParcel[first + place];
  state.destination[van] = orderDestination(state, seat, place);
  const end = first + --state.backlog[seat];
  for (let slot = first + place; slot < end; slot++) {
    orderParcel[slot] = orderParcel[slot + 1];
    orderRound[slot] = orderRound[slot + 1];
  }
  state.loadedTick[van] = state.tick[0] + loadingTime(state.config);
  state.cache.nextLoadedTick[0] = Math.min(state.cache.nextLoadedTick[0], state.loadedTick[van]);
  exclude(state.cache.idle, van);
  include(state.cache.loading, van);
  note(state, van, LOADING);
}

/** Among equals, the oldest. */
function chooseOrder(state: State, seat: number): number {
  const { priority } = state.plans[seat];
  if (priority === "fifo") return 0;
  const preference = priority === "near" ? -1 : 1;
  const {
    orderRound,
    setup: { destinations },
  } = state;
  const first = seat * state.backlogCapacity;
  let chosen = 0;
  let best = -NEVER;
  for (let place = 0; place < state.backlog[seat]; place++) {
    const merit = preference * BLOCKS_FROM_HOME[destinations[orderRound[first + place]]];
    if (merit <= best) continue;
    best = merit;
    chosen = place;
  }
  return chosen;
}

export function finishLoading(state: State): void {
  const { loadedTick, vanCount: end } = state;
  const { loading } = state.cache;
  let next = NEVER;
  for (let van = nextMember(loading, 0, end); van < end; van = nextMember(loading, van + 1, end)) {
    if (loadedTick[van] > state.tick[0]) next = Math.min(next, loadedTick[van]);
    else makeReady(state, van);
  }
  state.cache.nextLoadedTick[0] = next;
}

function makeReady(state: State, van: number): void {
  state.carrying[van] = 1;
  state.target[van] = state.destination[van];
  planRoute(state, van);
  state.wantedLane[van] = nextLane(state, van);
  exclude(state.cache.loading, van);
  include(state.cache.ready, van);
  note(state, van, AWAITING_RELEASE);
}
