import { Verb } from "../../rules/orders.ts";
import type { RailTactic } from "../sight.ts";

export const noDetour: RailTactic = {
  id: "no-detour",
  title: "Choose no detours of your own",
  text: "Change any route to run.",
  amend: (train, { order }) => (order.verb === Verb.route ? train.running : undefined),
};
