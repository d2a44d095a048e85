import { Verb } from "../../rules/orders.ts";
import type { RailTactic } from "../sight.ts";

/** A hold lasts a whole turn, which is most of a train's slack, and stops every train behind it. */
export const neverHold: RailTactic = {
  id: "never-hold",
  title: "Never hold without a reason",
  text: "Change any hold to run.",
  amend: (train, { order }) => (order.verb === Verb.hold ? train.running : undefined),
};
