import { SEAT_COUNT } from "../../replay/episode.ts";
import { NONE } from "../city.ts";
import { exclude, include, LANE_SET_WORDS, lowestMember } from "./lane-set.ts";
import { setOff } from "./lanes.ts";
import { note, noteStop } from "./notes.ts";
import { AWAITING_SERVICE, MOVING, QUEUEING, RED_LIGHT } from "./reasons.ts";
import { aspectAt, greenRanks, nextAspectTick, SERVICE_ORDER, SERVICE_RANK } from "./signals.ts";
import type { State } from "./state.ts";
import { STALL_TICKS } from "./vans.ts";

const hasGreen = (state: State, rank: number): boolean =>
  (greenRanks(state.aspect[0])[rank >> 5] & (1 << rank)) !== 0;

/** Some lights change in this tick, and with them the reason of those who stand at a stop line. */
export function changeSignals(state: State): void {
  state.aspect[0] = aspectAt(state.config, state.tick[0]);
  state.nextAspectTick[0] = nextAspectTick(state.config, state.tick[0]);
  for (let word = 0; word < LANE_SET_WORDS; word++) {
    for (let bits = state.stopLines[word]; bits !== 0; bits &= bits - 1) {
      const rank = lowestMember(word, bits);
      const van = state.front[SERVICE_ORDER[rank]];
      if (state.reason[van] === MOVING) continue;
      if (!hasGreen(state, rank)) note(state, van, RED_LIGHT);
      else if (state.reason[van] === RED_LIGHT) note(state, van, AWAITING_SERVICE);
    }
  }
}

/**
 * A van advances if the cell ahead is free by then. So behind a lane's first gap every van moves,
 * and those packed against the stop line need no visit until its front van leaves.
 */
export function move(state: State): void {
  const { rollingLanes, firstRolling, packed, cell, behind, reason, movedTick } = state;
  const tick = state.tick[0];
  const stopLine = state.config.laneCells - 1;
  const stallsBetweenMoves = state.config.moveTicks > STALL_TICKS;
  for (let seat = 0; seat < SEAT_COUNT; seat++) state.stoppedAfterMoving[seat] = 0;

  for (let word = 0; word < LANE_SET_WORDS; word++) {
    for (let bits = rollingLanes[word]; bits !== 0; bits &= bits - 1) {
      const lane = lowestMember(word, bits);
      let van = firstRolling[lane];
      if (cell[van] + packed[lane] >= stopLine - 1) van = closeUp(state, lane);
      for (; van !== NONE; van = behind[van]) {
        if (reason[van] !== MOVING || stallsBetweenMoves) setOff(state, van, tick);
        movedTick[van] = tick;
        cell[van]++;
      }
    }
  }
}

/** Stops the vans that have reached the queue or the stop line, and returns the first still rolling. */
function closeUp(state: State, lane: number): number {
  const { cell, packed } = state;
  const stopLine = state.config.laneCells - 1;
  let van = state.firstRolling[lane];
  for (; van !== NONE && cell[van] + packed[lane] === stopLine; van = state.behind[van]) {
    if (packed[lane] > 0) {
      state.blocker[van] = state.lastPacked[lane];
      noteStop(state, van, QUEUEING);
    } else if (state.reason[van] === MOVING) {
      noteStop(state, van, hasGreen(state, SERVICE_RANK[lane]) ? AWAITING_SERVICE : RED_LIGHT);
    }
    state.lastPacked[lane] = van;
    packed[lane]++;
  }
  state.firstRolling[lane] = van;
  if (van === NONE) exclude(state.rollingLanes, lane);
  else if (packed[lane] === 0) include(state.stopLines, SERVICE_RANK[lane]);
  return van;
}
