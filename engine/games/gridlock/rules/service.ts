/** Step 6: vans on a green stop line deliver, dock or pass through. */
import { LANE_HEAD, LANE_IS_ARTERIAL, NONE } from "./city.ts";
import { exclude, include, LANE_SET_WORDS, lowestMember } from "./sets.ts";
import { enterLane, hasRoom, leaveLane } from "./lanes.ts";
import { advance } from "./movement.ts";
import { note, noteStop } from "./notes.ts";
import { replanThreshold } from "./plan.ts";
import { BAY_BLOCKED, CELL_TAKEN, NO_ORDERS } from "./reasons.ts";
import { findWayHome, queueReplan, takeWayHome } from "./routing.ts";
import { SERVICE_ORDER } from "./signals.ts";
import type { State } from "./state.ts";
import { nextLane } from "./vans.ts";

export function serve(state: State): void {
  const { green, stopLines } = state.cache;
  for (let word = 0; word < LANE_SET_WORDS; word++) {
    for (let bits = stopLines[word] & green[word]; bits !== 0; bits &= bits - 1) {
      const lane = SERVICE_ORDER[lowestMember(word, bits)];
      if (attempt(state, lane) && LANE_IS_ARTERIAL[lane] && pullUp(state, lane)) attempt(state, lane);
    }
  }
}

/** An arterial's second van moves up to the stop line, and stays there whatever follows. */
function pullUp(state: State, lane: number): boolean {
  const van = state.front[lane];
  if (van === NONE || state.cell[van] !== state.config.laneCells - 2) return false;
  advance(state, van);
  return true;
}

function attempt(state: State, lane: number): boolean {
  const van = state.front[lane];
  if (LANE_HEAD[lane] !== state.target[van]) return passThrough(state, van, lane);
  return state.carrying[van] ? deliver(state, van, lane) : dock(state, van, lane);
}

/** The way home is searched afresh at each attempt, so the lane that a van waits for can change. */
function deliver(state: State, van: number, lane: number): boolean {
  const onward = findWayHome(state, van);
  if (!hasRoom(state, onward)) return refuse(state, van, onward, BAY_BLOCKED);
  const seat = state.seatOf[van];
  state.delivered[seat]++;
  state.tripTicks[seat] += state.tick[0] - state.releaseTick[van];
  state.deliveredTick[van] = state.tick[0];
  state.carrying[van] = 0;
  state.parcel[van] = NONE;
  takeWayHome(state, van);
  leaveLane(state, van, lane);
  enterLane(state, van, onward);
  queueReplan(state, van);
  state.observer?.delivered?.(van, LANE_HEAD[lane]);
  return true;
}

function dock(state: State, van: number, lane: number): boolean {
  leaveLane(state, van, lane);
  exclude(state.cache.rolling, van);
  include(state.cache.idle, van);
  state.lane[van] = NONE;
  state.cell[van] = 0;
  state.onRoad[state.seatOf[van]]--;
  state.cache.dockedTick[0] = state.tick[0];
  // This tick went on driving in. The wait for an order starts with the next.
  note(state, van, NO_ORDERS, state.tick[0] + 1);
  return true;
}

function passThrough(state: State, van: number, lane: number): boolean {
  const onward = nextLane(state, van);
  if (!hasRoom(state, onward)) return refuse(state, van, onward, CELL_TAKEN);
  leaveLane(state, van, lane);
  enterLane(state, van, onward);
  // Patience looks past the lane just entered, at the one after it.
  const ahead = nextLane(state, van);
  if (ahead !== NONE && state.occupancy[ahead] >= replanThreshold(state.plans[state.seatOf[van]])) {
    queueReplan(state, van);
  }
  return true;
}

function refuse(state: State, van: number, wanted: number, reason: number): false {
  state.blocker[van] = state.back[wanted];
  state.wantedLane[van] = wanted;
  noteStop(state, van, reason);
  return false;
}
