import { SEAT_COUNT } from "../../../core/episode.ts";
import { vansInBays } from "./bays.ts";
import { EXITS, HEADINGS, LANE_HEADING, NONE } from "./city.ts";
import { readyVans } from "./depots.ts";
import { lowestMember } from "./lane-set.ts";
import { enterLane, hasRoom } from "./lanes.ts";
import { note } from "./notes.ts";
import { releaseAllowance, roadCap } from "./plan.ts";
import { AWAITING_RELEASE, EXIT_BLOCKED, HELD_BY_CAP, HELD_BY_SPREAD, MOVING } from "./reasons.ts";
import type { State } from "./state.ts";

/** Sets of bays, with a bit for each. */
const READY_BAYS = (1 << (EXIT_BLOCKED + HEADINGS.length)) - (1 << AWAITING_RELEASE);

export function release(state: State): void {
  for (let seat = 0; seat < SEAT_COUNT; seat++) {
    if (readyVans(state, seat) === 0) continue;
    releaseFleet(state, seat);
    for (let exit = 4 * state.homes[seat]; exit < 4 * state.homes[seat] + 4; exit++) {
      state.exitBlocker[EXITS[exit]] = state.back[EXITS[exit]];
    }
  }
}

/** A van whose exit is taken is passed over, and later ones still get their chance. */
function releaseFleet(state: State, seat: number): void {
  const { fleetSize } = state.config;
  const cap = roadCap(state.plans[seat], fleetSize);
  let allowance = releaseAllowance(state.plans[seat]);
  let shut = shutExits(state, seat);
  for (let word = 0, unvisited = -1; 32 * word < fleetSize;) {
    const hindrance =
      state.onRoad[seat] >= cap ? HELD_BY_CAP : allowance === 0 ? HELD_BY_SPREAD : EXIT_BLOCKED;
    const heldAsBefore = (hindrance === EXIT_BLOCKED ? shut : 1) << hindrance;
    let bits = vansInBays(state, seat, READY_BAYS & ~heldAsBefore, word) & unvisited;
    for (; bits !== 0; bits &= bits - 1) {
      const van = seat * fleetSize + lowestMember(word, bits);
      const exit = 1 << LANE_HEADING[state.wantedLane[van]];
      if (hindrance !== EXIT_BLOCKED || (shut & exit) !== 0) {
        note(state, van, hindrance);
        continue;
      }
      leaveDepot(state, van);
      shut |= exit;
      allowance--;
      break;
    }
    // A departure changes what holds the rest, so the word is looked at again from the next van on.
    unvisited = bits === 0 ? -1 : bits ^ -bits;
    if (bits === 0) word++;
  }
}

/** One bit for each heading on which the depot's exit has a van in its first cell. */
function shutExits(state: State, seat: number): number {
  let shut = 0;
  for (let heading = 0; heading < 4; heading++) {
    if (!hasRoom(state, EXITS[4 * state.homes[seat] + heading])) shut |= 1 << heading;
  }
  return shut;
}

function leaveDepot(state: State, van: number): void {
  state.releaseTick[van] = state.movedTick[van] = state.enteredTick[van] = state.tick[0];
  state.fromLane[van] = NONE;
  state.fromCell[van] = 0;
  state.onRoad[state.seatOf[van]]++;
  note(state, van, MOVING);
  enterLane(state, van, state.wantedLane[van]);
}
