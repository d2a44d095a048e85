import { SEAT_COUNT } from "../../../core/episode.ts";
import { exclude, include, LANE_SET_WORDS, lowestMember } from "./sets.ts";
import { letCruise, setOff } from "./lanes.ts";
import { note, noteStop } from "./notes.ts";
import { AWAITING_SERVICE, MOVING, QUEUEING, RED_LIGHT } from "./reasons.ts";
import { aspectAt, greenRanks, nextAspectTick, SERVICE_ORDER, SERVICE_RANK } from "./signals.ts";
import type { State } from "./state.ts";

const hasGreen = (state: State, rank: number): boolean => (state.cache.green[rank >> 5] & (1 << rank)) !== 0;

/** Some lights change in this tick, and with them the reason of those who stand at a stop line. */
export function changeSignals(state: State): void {
  const { cache } = state;
  const green = greenRanks(aspectAt(state.config, state.tick[0]));
  cache.nextAspectTick[0] = nextAspectTick(state.config, state.tick[0]);
  for (let word = 0; word < LANE_SET_WORDS; word++) {
    const changed = cache.green[word] ^ green[word];
    cache.green[word] = green[word];
    for (let bits = cache.stopLines[word] & changed; bits !== 0; bits &= bits - 1) {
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
  const { cache } = state;
  for (let seat = 0; seat < SEAT_COUNT; seat++) cache.stoppedAfterMoving[seat] = 0;
  for (let word = 0; word < cache.rolling.length; word++) {
    const others = cache.rolling[word] & ~cache.cruising[word];
    for (let bits = cruise(state, word); bits !== 0; bits &= bits - 1)
      drawUp(state, lowestMember(word, bits));
    for (let bits = others; bits !== 0; bits &= bits - 1) {
      const van = lowestMember(word, bits);
      if (state.cell[van] === cache.stopCell[van]) stop(state, van);
      else advance(state, van);
    }
  }
}

/** Most moves change nothing but the cell. This makes those, and returns the vans that can go no further. */
function cruise({ cache, cell, movedTick, tick }: State, word: number): number {
  const { cruising, stopCell } = cache;
  const now = tick[0];
  let arrived = 0;
  for (let bits = cruising[word]; bits !== 0; bits &= bits - 1) {
    const van = lowestMember(word, bits);
    const to = cell[van] + 1;
    cell[van] = to;
    movedTick[van] = now;
    // The shift gives −1 for a van with cells still to go, else 0: a mask in place of a branch.
    arrived |= bits & -bits & ~((to - stopCell[van]) >> 31);
  }
  return arrived;
}

export function advance(state: State, van: number): void {
  setOff(state, van, state.tick[0]);
  if (++state.cell[van] === state.cache.stopCell[van]) drawUp(state, van);
  else letCruise(state, van);
}

function drawUp(state: State, van: number): void {
  exclude(state.cache.cruising, van);
  if (state.cell[van] === state.config.laneCells - 1)
    include(state.cache.stopLines, SERVICE_RANK[state.lane[van]]);
}

function stop(state: State, van: number): void {
  const { cache } = state;
  const lane = state.lane[van];
  exclude(cache.rolling, van);
  if (cache.packed[lane]++ === 0 || state.cell[van] < state.cell[cache.lastPacked[lane]])
    cache.lastPacked[lane] = van;
  if (van !== state.front[lane]) {
    state.blocker[van] = state.ahead[van];
    noteStop(state, van, QUEUEING);
  } else if (state.reason[van] === MOVING) {
    noteStop(state, van, hasGreen(state, SERVICE_RANK[lane]) ? AWAITING_SERVICE : RED_LIGHT);
  }
}
