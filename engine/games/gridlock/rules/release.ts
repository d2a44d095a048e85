/** Step 4: ready vans leave their depots. */
import { SEAT_COUNT } from "../../../core/episode.ts";
import { EXITS, NONE } from "./city.ts";
import { readyVans } from "./depots.ts";
import { exclude, lowestMember } from "./sets.ts";
import { enterLane, hasRoom } from "./lanes.ts";
import { note } from "./notes.ts";
import { releaseAllowance, roadCap } from "./plan.ts";
import { EXIT_BLOCKED, HELD_BY_CAP, HELD_BY_SPREAD, HOLD_COUNT, MOVING } from "./reasons.ts";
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
  const { fleetSize } = state.config;
  const cap = roadCap(state.plans[seat], fleetSize);
  let allowance = releaseAllowance(state.plans[seat]);
  for (let van = seat * fleetSize; ; van++) {
    const limit = state.onRoad[seat] >= cap ? HELD_BY_CAP : allowance === 0 ? HELD_BY_SPREAD : NONE;
    van = nextToConsider(state, seat, van, limit);
    if (van === NONE) return;
    if (limit !== NONE) note(state, van, limit);
    else if (!hasRoom(state, state.wantedLane[van])) note(state, van, EXIT_BLOCKED);
    else {
      leaveDepot(state, van);
      allowance--;
    }
  }
}

function leaveDepot(state: State, van: number): void {
  exclude(state.cache.ready, van);
  state.releaseTick[van] = state.movedTick[van] = state.enteredTick[van] = state.tick[0];
  state.fromLane[van] = NONE;
  state.fromCell[van] = 0;
  state.onRoad[state.seatOf[van]]++;
  note(state, van, MOVING);
  enterLane(state, van, state.wantedLane[van]);
}

/**
 * The seat's first ready van from `start` on, or `NONE`. A full depot would take a third of the run, so
 * this skips vans that the same thing holds as before: the limit or, with none, an exit that is still taken.
 */
function nextToConsider(state: State, seat: number, start: number, limit: number): number {
  const { ready, held } = state.cache;
  const end = (seat + 1) * state.config.fleetSize;
  for (let word = start >> 5, mask = -1 << start; 32 * word < end; word++, mask = -1) {
    let vans = ready[word] & mask;
    if (limit !== NONE) vans &= ~held[word * HOLD_COUNT + limit];
    for (let heading = 0; limit === NONE && heading < 4 && vans !== 0; heading++) {
      const isTaken = !hasRoom(state, EXITS[4 * state.homes[seat] + heading]);
      if (isTaken) vans &= ~held[word * HOLD_COUNT + EXIT_BLOCKED + heading];
    }
    if (vans !== 0) return lowestMember(word, vans) < end ? lowestMember(word, vans) : NONE;
  }
  return NONE;
}
