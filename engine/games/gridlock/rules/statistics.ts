import { SEAT_COUNT } from "../../../core/episode.ts";
import { DISTRICT_COUNT, DISTRICT_NAMES, lanesOfDistrict, NONE } from "./city.ts";
import { exclude, include, LANE_SET_WORDS, lowestMember } from "./sets.ts";
import { vansWithReason } from "./notes.ts";
import { isFull } from "./queries.ts";
import { MOVING } from "./reasons.ts";
import type { State } from "./state.ts";

// No setting changes these.
export const GRIDLOCK_FULL_LANES = 4;
const GRIDLOCK_REPEAT_TICKS = 240;
export const PUBLISH_TICKS = 48;
const JAM_CLEARS_BELOW = 6;

const DISTRICT_LANE_COUNTS = DISTRICT_NAMES.map((_, district) => lanesOfDistrict(district).length);

export const wholePercent = (part: number, whole: number): number =>
  whole > 0 ? Math.floor((100 * part) / whole) : 0;

export function emptyWindow(state: State): void {
  state.windowStart[0] = state.tick[0];
  state.windowOpportunities.fill(0);
  state.windowBlocked.fill(0);
  for (let district = 0; district < DISTRICT_COUNT; district++) {
    state.districtOffset[district] = 0 - state.cache.districtVans[district] * state.tick[0];
  }
}

/**
 * Step 8a. On a movement tick each van on the road is one opportunity, and is blocked unless it moved in
 * this tick. Stalls, the other half of the rule, follow from a van's last move: see `vanState` and `setOff`.
 */
export function countBlocked(state: State): void {
  for (let seat = 0; seat < SEAT_COUNT; seat++) {
    const onRoad = state.onRoad[seat];
    const moved = vansWithReason(state, seat, MOVING) + state.cache.stoppedAfterMoving[seat];
    const blocked = onRoad - moved;
    state.opportunities[seat] += onRoad;
    state.windowOpportunities[seat] += onRoad;
    state.blocked[seat] += blocked;
    state.windowBlocked[seat] += blocked;
  }
}

const flagIsWrong = ({ jamTick, occupancy, config }: State, lane: number): boolean =>
  jamTick[lane] === NONE ? occupancy[lane] >= config.jamThreshold : occupancy[lane] < JAM_CLEARS_BELOW;

export function suspectJam(state: State, lane: number): void {
  if (!flagIsWrong(state, lane)) return;
  include(state.cache.jamSuspects, lane);
  state.cache.hasJamSuspects[0] = 1;
}

/** Step 8b. */
export function flagJams(state: State): void {
  const { cache } = state;
  cache.hasJamSuspects[0] = 0;
  for (let word = 0; word < LANE_SET_WORDS; word++) {
    for (let bits = cache.jamSuspects[word]; bits !== 0; bits &= bits - 1) {
      const lane = lowestMember(word, bits);
      exclude(cache.jamSuspects, lane);
      if (!flagIsWrong(state, lane)) continue;
      if (state.jamTick[lane] === NONE) {
        state.jamTick[lane] = state.tick[0];
        state.observer?.jammed?.(lane);
        state.reporter?.jammed?.(lane);
      } else {
        state.observer?.jamCleared?.(lane);
        state.jamTick[lane] = NONE;
      }
      // Under a low threshold, the new flag is wrong again at once.
      suspectJam(state, lane);
    }
  }
}

export const fullLanesOf = (state: State, district: number): number[] =>
  lanesOfDistrict(district).filter((lane) => isFull(state, lane));

export const isGridlocked = (state: State, district: number): boolean =>
  state.cache.districtFullLanes[district] >= GRIDLOCK_FULL_LANES;

/** Step 8c. */
export function flagGridlocks(state: State): void {
  const tick = state.tick[0];
  for (let district = 0; district < DISTRICT_COUNT; district++) {
    if (!isGridlocked(state, district)) continue;
    const last = state.gridlockTick[district];
    if (last !== NONE && tick - last < GRIDLOCK_REPEAT_TICKS) continue;
    state.gridlockTick[district] = tick;
    state.gridlockEvents[0]++;
    state.observer?.gridlocked?.(district);
    state.reporter?.gridlocked?.(district);
  }
}

/** Step 8d. */
export function publish(state: State): void {
  const ticksPlayed = state.tick[0] + 1;
  const samples = ticksPlayed - state.windowStart[0];
  for (let district = 0; district < DISTRICT_COUNT; district++) {
    const vanTicks = state.districtOffset[district] + state.cache.districtVans[district] * ticksPlayed;
    const cellTicks = DISTRICT_LANE_COUNTS[district] * samples * state.config.laneCells;
    state.heat[district] = Math.min(9, Math.floor(wholePercent(vanTicks, cellTicks) / 10));
  }
  let blocked = 0;
  let opportunities = 0;
  for (let seat = 0; seat < SEAT_COUNT; seat++) {
    state.stallPercent[seat] = wholePercent(state.windowBlocked[seat], state.windowOpportunities[seat]);
    blocked += state.windowBlocked[seat];
    opportunities += state.windowOpportunities[seat];
  }
  const jamIndex = wholePercent(blocked, opportunities);
  state.jamIndex[0] = jamIndex;
  state.jamIndexSum[0] += jamIndex;
  state.jamIndexSamples[0]++;
  state.jamIndexPeak[0] = Math.max(state.jamIndexPeak[0], jamIndex);
  state.observer?.published?.();
}
