import type { RailTactic } from "../sight.ts";

export const freeExit: RailTactic = {
  id: "free-exit",
  title: "When a train is refused, take a free exit",
  text: "If block_occupancy shows it stalled, take the shortest clear way whose first cell is empty.",
  amend: (train) =>
    train.stalled > 0
      ? train.ways.find((way) => !train.traffic.at(way.steps[0]) && train.isClear(way))
      : undefined,
};
