import { SEAT_COUNT } from "../../replay/episode.ts";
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
 * A van advances if the cell ahead is free once those in front have moved. That is so whenever its lane
 * has a free cell anywhere ahead of it, so vans can be taken in any order, and stopped ones left out.
 */
export function move(state: State): void {
  for (let seat = 0; seat < SEAT_COUNT; seat++) state.stoppedAfterMoving[seat] = 0;
  const stallsBetweenMoves = state.config.moveTicks > STALL_TICKS;
  for (let word = 0; word < state.rolling.length; word++) {
    let bits = state.rolling[word];
    if (bits !== 0 && !stallsBetweenMoves) bits = cruise(state, word);
    for (; bits !== 0; bits &= bits - 1) {
      const van = lowestMember(word, bits);
      if (state.cell[van] === state.stopCell[van]) stop(state, van);
      else advance(state, van);
    }
  }
}

/** Most moves change nothing but the cell. This makes those, and returns the vans that are left. */
function cruise({ rolling, cell, stopCell, reason, movedTick, tick }: State, word: number): number {
  const now = tick[0];
  let eventful = 0;
  for (let bits = rolling[word]; bits !== 0; bits &= bits - 1) {
    const van = lowestMember(word, bits);
    const from = cell[van];
    // −1 for a van that is under way and has two cells or more to go, else 0: a mask in place of a branch.
    const cruises = ((from + 1 - stopCell[van]) & ((reason[van] ^ MOVING) - 1)) >> 31;
    cell[van] = from - cruises;
    movedTick[van] ^= (movedTick[van] ^ now) & cruises;
    eventful |= (1 << van) & ~cruises;
  }
  return eventful;
}

export function advance(state: State, van: number): void {
  setOff(state, van, state.tick[0]);
  if (++state.cell[van] === state.config.laneCells - 1)
    include(state.stopLines, SERVICE_RANK[state.lane[van]]);
}

function stop(state: State, van: number): void {
  const lane = state.lane[van];
  exclude(state.rolling, van);
  if (state.packed[lane]++ === 0 || state.cell[van] < state.cell[state.lastPacked[lane]])
    state.lastPacked[lane] = van;
  if (van !== state.front[lane]) {
    state.blocker[van] = state.ahead[van];
    noteStop(state, van, QUEUEING);
  } else if (state.reason[van] === MOVING) {
    noteStop(state, van, hasGreen(state, SERVICE_RANK[lane]) ? AWAITING_SERVICE : RED_LIGHT);
  }
}
