import { Verb } from "../../rules/orders.ts";
import type { RailTactic } from "../sight.ts";

/** Nearly every siding is one road of the main line, so a train that is parked there blocks it. */
export const neverPark: RailTactic = {
  id: "never-park",
  title: "Keep out of the sidings",
  text: "Change any siding to run.",
  amend: (train, { order }) => (order.verb === Verb.siding ? train.running : undefined),
};
