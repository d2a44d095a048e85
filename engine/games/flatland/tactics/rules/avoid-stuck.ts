import type { RailTactic } from "../sight.ts";
import type { Way } from "../ways.ts";

/** A shorter stall is mostly a train that follows a slower one. */
const STUCK_TICKS = 8;

export const avoidStuck: RailTactic = {
  id: "avoid-stuck",
  title: "Route round a stuck train",
  text: `If another train with stalled >= ${STUCK_TICKS} stands on its way, take the shortest way that has none and has spare >= 0.`,
  amend(train, choice) {
    const isBlocked = ({ steps }: Way) =>
      steps.some((step) => {
        const other = train.traffic.at(step);
        return other && other.id !== train.seen.id && other.stalled >= STUCK_TICKS;
      });
    const way = train.wayOf(choice);
    if (way && isBlocked(way)) return train.ways.find((way) => train.spareOn(way) >= 0 && !isBlocked(way));
  },
};
