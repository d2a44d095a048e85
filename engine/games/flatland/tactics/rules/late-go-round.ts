import type { RailTactic } from "../sight.ts";

/** Such a train has nothing left to lose, but on single track it can still make others late. */
export const lateGoRound: RailTactic = {
  id: "late-go-round",
  title: "Send a train that cannot be on time the long way round",
  text: "If the direct way has spare < 0, take the shortest that enters no both_ways section other than its own.",
  amend: (train) =>
    train.ways.length > 0 && train.spareOn(train.ways[0]) < 0
      ? train.ways.find((way) => !way.entersSingleTrack)
      : undefined,
};
