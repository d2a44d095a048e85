import { HOLD } from "../../rules/orders.ts";
import type { RailTactic } from "../sight.ts";

const LONG_TICKS = 90;

/** There such a train is seldom on time, and locks the single track for those that could be. A main line has room. */
export const keepOff: RailTactic = {
  id: "keep-off",
  title: "On a branch line, let the short journeys go first",
  text: `If network.name starts with "branch", hold a waiting train while tick < scheduled_arrival, if that is over ${LONG_TICKS} after its earliest_departure.`,
  amend({ view, seen: { state, scheduled_arrival, earliest_departure } }) {
    const isLong = state === "waiting" && scheduled_arrival - earliest_departure! > LONG_TICKS;
    if (view.network.name.startsWith("branch") && isLong && view.tick < scheduled_arrival)
      return { order: HOLD };
  },
};
