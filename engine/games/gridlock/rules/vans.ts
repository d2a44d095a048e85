import { range } from "es-toolkit";
import { SEAT_COUNT } from "../../../core/episode.ts";
import { EXITS, LANE_HEAD, NONE } from "./city.ts";
import { LARGEST_FLEET } from "./config.ts";
import { EXIT_BLOCKED, isObstructed, NO_ORDERS, REASONS } from "./reasons.ts";
import { ROUTE_CAPACITY, type State } from "./state.ts";

/** A van that has not moved for this long is stalled. */
export const STALL_TICKS = 24;

/** The game's own van states, as digests and keyframes hold them. */
const DOCKED = 0;
export const EMPTY = 2;
export const STALLED = 3;

export interface VanPosition {
  /** `NONE` in the depot. */
  lane: number;
  cell: number;
}

/** Step 8a's states. A van on the road that carries a parcel is 1, one less than `EMPTY`. */
const stateFrom = (lane: number, idleTicks: number, carrying: number): number =>
  lane === NONE ? DOCKED : idleTicks > STALL_TICKS ? STALLED : EMPTY - carrying;

/** Worked out when asked for, which saves visiting every van in every tick. */
export const vanState = (state: State, van: number): number =>
  stateFrom(state.lane[van], state.tick[0] - state.movedTick[van], state.carrying[van]);

const words = new Int32Array(SEAT_COUNT * LARGEST_FLEET);

/** Each van as a keyframe holds it: lane (two bytes), cell and state, little-endian. The next call overwrites it. */
export function vanWords({ lane, cell, movedTick, carrying, tick, vanCount }: State): Int32Array {
  const now = tick[0];
  for (let van = 0; van < vanCount; van++) {
    const condition = stateFrom(lane[van], now - movedTick[van], carrying[van]);
    words[van] = (lane[van] & 0xffff) | (cell[van] << 16) | (condition << 24);
  }
  return words.subarray(0, vanCount);
}

export const laneIn = (word: number): number => (word << 16) >> 16;
export const cellIn = (word: number): number => (word >> 16) & 255;
export const stateIn = (word: number): number => word >>> 24;

/** Where the van stood before its last move, which it made in `state.movedTick[van]`. */
export function cameFrom(state: State, van: number): VanPosition {
  return state.enteredTick[van] === state.movedTick[van]
    ? { lane: state.fromLane[van], cell: state.fromCell[van] }
    : { lane: state.lane[van], cell: state.cell[van] - 1 };
}

/** The node that the van's route goes on from: the head of its lane, or its depot. */
export const nextNode = (state: State, van: number): number =>
  state.lane[van] === NONE ? state.homes[state.seatOf[van]] : LANE_HEAD[state.lane[van]];

/** The next lane of the van's route, or `NONE` where the route ends. */
export function nextLane(state: State, van: number): number {
  const length = state.routeLength[van];
  return length === 0
    ? NONE
    : EXITS[4 * nextNode(state, van) + state.route[van * ROUTE_CAPACITY + length - 1]];
}

/** The lanes of its route. On the road, the first is its own. */
export function routeOf(state: State, van: number): number[] {
  const lanes = state.lane[van] === NONE ? [] : [state.lane[van]];
  let node = nextNode(state, van);
  for (let place = state.routeLength[van] - 1; place >= 0; place--) {
    const lane = EXITS[4 * node + state.route[van * ROUTE_CAPACITY + place]];
    lanes.push(lane);
    node = LANE_HEAD[lane];
  }
  return lanes;
}

export const hasJustDocked = (state: State, van: number): boolean =>
  state.reason[van] === NO_ORDERS && state.tick[0] > 0 && state.reasonSince[van] === state.tick[0];

export const reasonName = (state: State, van: number): (typeof REASONS)[number] | "docking" =>
  hasJustDocked(state, van) ? "docking" : REASONS[state.reason[van]];

/** The van that stopped this one in the last tick, or `NONE`. */
export function blockerOf(state: State, van: number): number {
  const reason = state.reason[van];
  if (reason === EXIT_BLOCKED) return state.exitBlocker[state.wantedLane[van]];
  return isObstructed(reason) ? state.blocker[van] : NONE;
}

/** From the stop line back. */
export function vansIn(state: State, lane: number): number[] {
  const vans = [];
  for (let van = state.front[lane]; van !== NONE; van = state.behind[van]) vans.push(van);
  return vans;
}

export function stopLineVan(state: State, lane: number): number {
  const van = state.front[lane];
  return van !== NONE && state.cell[van] === state.config.laneCells - 1 ? van : NONE;
}

export const fleetOf = ({ config }: State, seat: number): number[] =>
  range(seat * config.fleetSize, (seat + 1) * config.fleetSize);

/** How many vans each seat has in these lanes. */
export function fleetShares(state: State, lanes: number[]): number[] {
  const counts = [0, 0, 0, 0];
  for (const lane of lanes) for (const van of vansIn(state, lane)) counts[state.seatOf[van]]++;
  return counts;
}
