import type { RailTactic } from "../sight.ts";

/** The interlock stops a train on the node, which is the very cell that the oncoming train needs to get out. */
export const avoidOncoming: RailTactic = {
  id: "avoid-oncoming",
  title: "Route round an oncoming train before meeting it",
  text: "If its way is not clear, take the shortest that is.",
  amend(train, choice) {
    const way = train.wayOf(choice);
    if (way && !train.isClear(way)) return train.ways.find((way) => train.isClear(way));
  },
};
