import type { RailTactic } from "../sight.ts";

/** With less in hand, any small delay makes the detour a late one. */
const LEAST_SPARE = 12;

export const oneWay: RailTactic = {
  id: "one-way",
  title: "Keep to one-way track while there is time",
  text: `If its way enters a both_ways section other than its own, take the shortest that does not and has spare >= ${LEAST_SPARE}.`,
  amend: (train, choice) =>
    train.wayOf(choice)?.entersSingleTrack
      ? train.ways.find((way) => !way.entersSingleTrack && train.spareOn(way) >= LEAST_SPARE)
      : undefined,
};
