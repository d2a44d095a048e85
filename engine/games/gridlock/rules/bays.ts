/**
 * Each depot's docked vans as sets, one "bay" for each reason, so that a phase visits only the vans
 * that it may change. A set is a few words, with a bit for each van of the fleet.
 */
import { HEADINGS, LANE_HEADING } from "./city.ts";
import { LARGEST_FLEET, type Config } from "./config.ts";
import { lowestMember } from "./lane-set.ts";
import { EXIT_BLOCKED } from "./reasons.ts";

/** Bays are numbered as the reasons are, except that the last, a blocked exit, has one for each heading. */
const BAY_COUNT = EXIT_BLOCKED + HEADINGS.length;
export const BAY_WORDS_PER_SEAT = BAY_COUNT * Math.ceil(LARGEST_FLEET / 32);

/** The part of the state that bays concern. The state is laid out from this file, so its type is not used. */
interface Yards {
  config: Pick<Config, "fleetSize">;
  bays: Int32Array;
  seatOf: ArrayLike<number>;
  wantedLane: ArrayLike<number>;
}

/** Puts a van into the bay for a reason, or takes it out again. */
export function toggleBay(state: Yards, van: number, reason: number): void {
  const seat = state.seatOf[van];
  const member = van - seat * state.config.fleetSize;
  const bay = reason === EXIT_BLOCKED ? reason + LANE_HEADING[state.wantedLane[van]] : reason;
  state.bays[seat * BAY_WORDS_PER_SEAT + (member >> 5) * BAY_COUNT + bay] ^= 1 << member;
}

/** One word of the vans that are in any of some bays. `wanted` has a bit for each bay. */
export function vansInBays({ bays }: Yards, seat: number, wanted: number, word: number): number {
  const first = seat * BAY_WORDS_PER_SEAT + word * BAY_COUNT;
  let vans = 0;
  for (let rest = wanted; rest !== 0; rest &= rest - 1) vans |= bays[first + lowestMember(0, rest)];
  return vans;
}
