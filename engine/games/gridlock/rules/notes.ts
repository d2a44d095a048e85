/** The step's record of why each van is doing what it does. Tallies change only when a reason does. */
import { LANE_HEADING } from "./city.ts";
import { exclude, include } from "./sets.ts";
import {
  EXIT_BLOCKED,
  HOLD_COUNT,
  isHeld,
  isObstructed,
  MOVING,
  QUEUEING,
  REASON_COUNT,
  REASONS,
} from "./reasons.ts";
import type { State } from "./state.ts";

export const vansWithReason = (state: State, seat: number, reason: number): number =>
  state.cache.reasonCounts[seat * REASON_COUNT + reason];

/** Gives a van its reason from this tick on, or from `since`. Call it before the van changes lane. */
export function note(state: State, van: number, reason: number, since = state.tick[0]): void {
  const previous = state.reason[van];
  if (reason === previous) return;
  const row = state.seatOf[van] * REASON_COUNT;
  state.reasonTicks[row + previous] += since - state.reasonSince[van];
  state.cache.reasonCounts[row + previous]--;
  state.cache.reasonCounts[row + reason]++;
  if (isObstructed(previous)) tallyObstructed(state, van, previous, -1);
  else if (isHeld(previous)) tallyHeld(state, van, previous, -1);
  if (isObstructed(reason)) tallyObstructed(state, van, reason, 1);
  else if (isHeld(reason)) tallyHeld(state, van, reason, 1);
  state.reason[van] = reason;
  state.reasonSince[van] = since;
  state.observer?.noted?.(van, reason);
}

/** A van on the road could not go on. */
export function noteStop(state: State, van: number, reason: number): void {
  if (state.reason[van] === MOVING && state.movedTick[van] === state.tick[0]) {
    state.cache.stoppedAfterMoving[state.seatOf[van]]++;
  }
  note(state, van, reason);
}

function tallyHeld({ cache, wantedLane }: State, van: number, reason: number, change: number): void {
  const hold = reason === EXIT_BLOCKED ? reason + LANE_HEADING[wantedLane[van]] : reason;
  cache.held[(van >> 5) * HOLD_COUNT + hold] ^= 1 << van;
  if (reason === EXIT_BLOCKED) cache.turnedAway[wantedLane[van]] += change;
}

function tallyObstructed(state: State, van: number, reason: number, change: number): void {
  const { cache } = state;
  const lane = state.lane[van];
  if (reason === QUEUEING) cache.queueing[lane] += change << (8 * state.seatOf[van]);
  if ((cache.obstructed[lane] += change) > 0) include(cache.obstructedLanes, lane);
  else exclude(cache.obstructedLanes, lane);
}

/** A fleet's van-ticks so far, by reason. They add up to vans × ticks. */
export function ticksByReason(state: State, seat: number): number[] {
  const ticks = REASONS.map((_, reason) => state.reasonTicks[seat * REASON_COUNT + reason]);
  const { fleetSize } = state.config;
  for (let van = seat * fleetSize; van < (seat + 1) * fleetSize; van++) {
    ticks[state.reason[van]] += state.tick[0] - state.reasonSince[van];
  }
  return ticks;
}
