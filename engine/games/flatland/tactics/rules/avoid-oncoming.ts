import type { RailTactic } from "../sight.ts";

/** The interlock stops a train on the node, which is the very cell that the oncoming train needs to get out. */
export const avoidOncoming: RailTactic = {
  id: "avoid-oncoming",
  title: "Route round an oncoming train before meeting it",
  text: "If a section on its way holds an oncoming train, take the shortest way with none.",
  amend(train, choice) {
    const way = train.wayOf(choice);
    if (way && train.meetsOncoming(way)) return train.ways.find((way) => !train.meetsOncoming(way));
  },
};
