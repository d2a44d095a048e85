import { SEAT_COUNT } from "../../replay/episode.ts";
import { EXITS, NONE } from "./city.ts";
import { readyVans } from "./depots.ts";
import { enterLane, hasRoom } from "./lanes.ts";
import { note, vansWithReason } from "./notes.ts";
import { releaseAllowance, roadCap } from "./plan.ts";
import { EXIT_BLOCKED, HELD_BY_CAP, HELD_BY_SPREAD, isReady, MOVING } from "./reasons.ts";
import type { State } from "./state.ts";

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
  const { config, reason, onRoad, wantedLane } = state;
  const cap = roadCap(state.plans[seat], config.fleetSize);
  let allowance = releaseAllowance(state.plans[seat]);
  if (isHeldAsBefore(state, seat, cap)) return;
  let van = seat * config.fleetSize;
  for (let left = readyVans(state, seat); left > 0; left--, van++) {
    while (!isReady(reason[van])) van++;
    let hindrance = EXIT_BLOCKED;
    if (onRoad[seat] >= cap) hindrance = HELD_BY_CAP;
    else if (allowance === 0) hindrance = HELD_BY_SPREAD;
    else if (hasRoom(state, wantedLane[van])) {
      leaveDepot(state, van);
      if (--allowance > 0 && isHeldAsBefore(state, seat, cap)) return;
      continue;
    }
    if (reason[van] !== hindrance) note(state, van, hindrance);
  }
}

/** Whether every ready van is sure to stay, for the reason already noted. It spares a crowded depot the visit. */
function isHeldAsBefore(state: State, seat: number, cap: number): boolean {
  if (state.onRoad[seat] >= cap) return vansWithReason(state, seat, HELD_BY_CAP) === readyVans(state, seat);
  if (vansWithReason(state, seat, EXIT_BLOCKED) !== readyVans(state, seat)) return false;
  for (let exit = 4 * state.homes[seat]; exit < 4 * state.homes[seat] + 4; exit++) {
    if (state.turnedAway[EXITS[exit]] > 0 && hasRoom(state, EXITS[exit])) return false;
  }
  return true;
}

function leaveDepot(state: State, van: number): void {
  state.releaseTick[van] = state.movedTick[van] = state.enteredTick[van] = state.tick[0];
  state.fromLane[van] = NONE;
  state.fromCell[van] = 0;
  state.onRoad[state.seatOf[van]]++;
  note(state, van, MOVING);
  enterLane(state, van, state.wantedLane[van]);
}
