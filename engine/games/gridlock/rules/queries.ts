/** What the step's cache can tell the rest of the engine. How it is laid out is known only in this folder. */
import { NONE } from "./city.ts";
import { LANE_SET_WORDS, lowestMember, membersOf } from "./sets.ts";
import { SERVICE_ORDER } from "./signals.ts";
import type { State } from "./state.ts";

export const isFull = (state: State, lane: number): boolean =>
  lane !== NONE && state.occupancy[lane] === state.config.laneCells;

export const fullLanes = (state: State): number[] => membersOf(state.cache.fullLanes);

export const fullLaneCount = (state: State): number => state.cache.fullLaneCount[0];

export const vansInDistrict = (state: State, district: number): number => state.cache.districtVans[district];

/** Whether any van changed lane or route in the tick just played. */
export const hasJustShifted = (state: State): boolean => state.cache.shiftedTick[0] === state.tick[0] - 1;

/** How many vans have come to a stop against a lane's stop line. */
export const queueLength = (state: State, lane: number): number => state.cache.packed[lane];

/** The last of those. */
export const lastInQueue = (state: State, lane: number): number => state.cache.lastPacked[lane];

/** How many of a lane's vans wait for another van. */
export const obstructedIn = (state: State, lane: number): number => state.cache.obstructed[lane];

/** A lane's queueing vans, as a byte for each seat from the lowest. A whole fleet fits a byte, so these can be summed. */
export const queueingBySeat = (state: State, lane: number): number => state.cache.queueing[lane];

/** How many ready vans were refused a lane out of their depot. */
export const turnedAwayFrom = (state: State, lane: number): number => state.cache.turnedAway[lane];

// The scan asks for these two lists every few ticks, so they fill the caller's array and return their length.

/** The lanes in which a van waits for another. */
export function listObstructedLanes({ cache }: State, lanes: Int16Array): number {
  let count = 0;
  for (let word = 0; word < LANE_SET_WORDS; word++) {
    for (let bits = cache.obstructedLanes[word]; bits !== 0; bits &= bits - 1)
      lanes[count++] = lowestMember(word, bits);
  }
  return count;
}

/** The lanes that have green and a van on the stop line, in the order served. */
export function listGreenStopLines({ cache }: State, lanes: Int16Array): number {
  let count = 0;
  for (let word = 0; word < LANE_SET_WORDS; word++) {
    for (let bits = cache.stopLines[word] & cache.green[word]; bits !== 0; bits &= bits - 1)
      lanes[count++] = SERVICE_ORDER[lowestMember(word, bits)];
  }
  return count;
}
