/** Putting vans into lanes and taking them out, with everything that depends on who is where. */
import { LANE_DISTRICT, NONE } from "./city.ts";
import { reprice } from "./costs.ts";
import { exclude, include } from "./sets.ts";
import { note } from "./notes.ts";
import { MOVING } from "./reasons.ts";
import { SERVICE_RANK } from "./signals.ts";
import type { State } from "./state.ts";
import { suspectJam } from "./statistics.ts";
import { STALL_TICKS } from "./vans.ts";

export function hasRoom(state: State, lane: number): boolean {
  const last = state.back[lane];
  return last === NONE || state.cell[last] > 0;
}

/** Ends whatever standstill the van was in. A stall is counted here, once it is over. */
export function setOff(state: State, van: number, tick: number): void {
  const rested = tick - state.movedTick[van];
  if (rested > STALL_TICKS) state.stalledTicks[state.seatOf[van]] += rested - STALL_TICKS;
  if (rested > state.config.moveTicks) state.resumedTick[van] = tick;
  state.movedTick[van] = tick;
  note(state, van, MOVING);
}

/** For a van under way with a free cell ahead. One that stalls between moves has more to note than a cruise does. */
export function letCruise(state: State, van: number): void {
  if (state.config.moveTicks <= STALL_TICKS) include(state.cache.cruising, van);
}

/** Takes the next lane of the van's route. */
export function enterLane(state: State, van: number, lane: number): void {
  const { cache } = state;
  state.lane[van] = lane;
  state.cell[van] = 0;
  state.behind[van] = NONE;
  state.routeLength[van]--;
  state.wantedLane[van] = NONE;
  const last = state.back[lane];
  if (last === NONE) state.front[lane] = van;
  else state.behind[last] = van;
  state.back[lane] = van;
  state.ahead[van] = last;
  cache.stopCell[van] = state.config.laneCells - 1 - state.occupancy[lane];
  include(cache.rolling, van);
  if (cache.stopCell[van] > 0) letCruise(state, van);
  changeOccupancy(state, lane, 1);
}

/** Takes the van off its stop line. The whole queue behind it is then free to roll. */
export function leaveLane(state: State, van: number, lane: number): void {
  const { cache } = state;
  const tick = state.tick[0];
  state.enteredTick[van] = tick;
  state.fromLane[van] = lane;
  state.fromCell[van] = state.cell[van] - (state.movedTick[van] === tick ? 1 : 0);
  setOff(state, van, tick);

  const next = state.behind[van];
  state.front[lane] = next;
  cache.packed[lane] = 0;
  cache.lastPacked[lane] = NONE;
  exclude(cache.stopLines, SERVICE_RANK[lane]);
  if (next === NONE) state.back[lane] = NONE;
  for (let follower = next; follower !== NONE; follower = state.behind[follower]) {
    cache.stopCell[follower]++;
    include(cache.rolling, follower);
  }
  changeOccupancy(state, lane, -1);
}

function changeOccupancy(state: State, lane: number, change: 1 | -1): void {
  const district = LANE_DISTRICT[lane];
  const before = state.occupancy[lane];
  state.occupancy[lane] = before + change;
  state.cache.shiftedTick[0] = state.tick[0];
  state.cache.districtVans[district] += change;
  state.districtOffset[district] -= change * state.tick[0];
  if (Math.max(before, before + change) === state.config.laneCells) changeFullness(state, lane, change);
  suspectJam(state, lane);
  reprice(state, lane);
}

function changeFullness(state: State, lane: number, change: 1 | -1): void {
  const { cache } = state;
  cache.districtFullLanes[LANE_DISTRICT[lane]] += change;
  cache.fullLaneCount[0] += change;
  if (change > 0) include(cache.fullLanes, lane);
  else exclude(cache.fullLanes, lane);
}
