/** What happens off the road: orders, loading and release. */
import { SEAT_COUNT } from "../../replay/episode.ts";
import { blocksBetween, mirrored, NONE } from "../city.ts";
import { loadingTime, orderPeriod } from "../config.ts";
import { releaseAllowance, roadCap } from "../plan.ts";
import { enterLane, hasRoom } from "./lanes.ts";
import { note, noteRefusal, vansWithReason } from "./notes.ts";
import {
  AWAITING_RELEASE,
  EXIT_BLOCKED,
  HELD_BY_CAP,
  HELD_BY_SPREAD,
  isReady,
  LOADING,
  MOVING,
  NO_ORDERS,
} from "./reasons.ts";
import { planRoute } from "./routing.ts";
import type { State } from "./state.ts";
import { nextLane } from "./vans.ts";

const NEVER = 2 ** 30 - 1;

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
export function load(state: State): void {
  if (state.tick[0] === state.nextLoadedTick[0]) finishLoading(state);
  for (let seat = 0; seat < SEAT_COUNT; seat++) {
    if (state.backlog[seat] > 0 && vansWithReason(state, seat, NO_ORDERS) > 0) startLoading(state, seat);
  }
}

function startLoading(state: State, seat: number): void {
  const { config, reason, orderParcel, orderRound } = state;
  const first = seat * state.backlogCapacity;
  let van = seat * config.fleetSize;
  for (
    let loads = Math.min(state.backlog[seat], vansWithReason(state, seat, NO_ORDERS));
    loads > 0;
    loads--
  ) {
    while (reason[van] !== NO_ORDERS) van++;
    const place = chooseOrder(state, seat);
    state.parcel[van] = orderParcel[first + place];
    state.destination[van] = orderDestination(state, seat, place);
    const end = first + --state.backlog[seat];
    for (let slot = first + place; slot < end; slot++) {
      orderParcel[slot] = orderParcel[slot + 1];
      orderRound[slot] = orderRound[slot + 1];
    }
    state.loadedTick[van] = state.tick[0] + loadingTime(config);
    state.nextLoadedTick[0] = Math.min(state.nextLoadedTick[0], state.loadedTick[van]);
    note(state, van, LOADING);
  }
}

/** Among equals, the oldest. */
function chooseOrder(state: State, seat: number): number {
  const { priority } = state.plans[seat];
  if (priority === "fifo") return 0;
  const preference = priority === "near" ? -1 : 1;
  let chosen = 0;
  let best = -NEVER;
  for (let place = 0; place < state.backlog[seat]; place++) {
    const merit = preference * blocksBetween(state.homes[seat], orderDestination(state, seat, place));
    if (merit <= best) continue;
    best = merit;
    chosen = place;
  }
  return chosen;
}

function finishLoading(state: State): void {
  const { config, reason, loadedTick } = state;
  let next = NEVER;
  for (let seat = 0; seat < SEAT_COUNT; seat++) {
    let van = seat * config.fleetSize;
    for (let left = vansWithReason(state, seat, LOADING); left > 0; left--, van++) {
      while (reason[van] !== LOADING) van++;
      if (loadedTick[van] > state.tick[0]) {
        next = Math.min(next, loadedTick[van]);
        continue;
      }
      state.carrying[van] = 1;
      state.target[van] = state.destination[van];
      planRoute(state, van);
      note(state, van, AWAITING_RELEASE);
    }
  }
  state.nextLoadedTick[0] = next;
}

export function release(state: State): void {
  const { config, reason, onRoad } = state;
  for (let seat = 0; seat < SEAT_COUNT; seat++) {
    const cap = roadCap(state.plans[seat], config.fleetSize);
    let allowance = releaseAllowance(state.plans[seat]);
    let van = seat * config.fleetSize;
    for (let left = readyVans(state, seat); left > 0; left--, van++) {
      while (!isReady(reason[van])) van++;
      if (onRoad[seat] >= cap) note(state, van, HELD_BY_CAP);
      else if (allowance === 0) note(state, van, HELD_BY_SPREAD);
      else if (leaveDepot(state, van)) allowance--;
    }
  }
}

function leaveDepot(state: State, van: number): boolean {
  const lane = nextLane(state, van);
  if (!hasRoom(state, lane)) {
    noteRefusal(state, van, lane);
    note(state, van, EXIT_BLOCKED);
    return false;
  }
  state.releaseTick[van] = state.movedTick[van] = state.enteredTick[van] = state.tick[0];
  state.fromLane[van] = NONE;
  state.fromCell[van] = 0;
  state.onRoad[state.seatOf[van]]++;
  note(state, van, MOVING);
  enterLane(state, van, lane);
  return true;
}
