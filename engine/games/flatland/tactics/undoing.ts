/** Tactics that take back a player's own orders. */
import { Verb } from "../rules/orders.ts";
import type { RailTactic } from "./sight.ts";

/** A hold lasts a whole turn, which is most of a train's slack, and stops every train behind it. */
export const neverHold: RailTactic = {
  id: "never-hold",
  title: "Never hold without a reason",
  text: "Change any hold to run.",
  amend: (train, { order }) => (order.verb === Verb.hold ? train.running : undefined),
};

/** Nearly every siding is one road of the main line, so a train that is parked there blocks it. */
export const neverPark: RailTactic = {
  id: "never-park",
  title: "Keep out of the sidings",
  text: "Change any siding to run.",
  amend: (train, { order }) => (order.verb === Verb.siding ? train.running : undefined),
};

export const noDetour: RailTactic = {
  id: "no-detour",
  title: "Choose no detours of your own",
  text: "Change any route to run.",
  amend: (train, { order }) => (order.verb === Verb.route ? train.running : undefined),
};

/** Unlike `no-detour`, it leaves a player the detours that cost nothing, and those out of a deadlock. */
export const noLateDetour: RailTactic = {
  id: "no-late-detour",
  title: "Take no detour that makes a moving train late",
  text: "If block_occupancy does not show it stalled, and spare is < 0 on its way but not on the direct way, give run.",
  amend: (train, choice) => (train.stalled === 0 && train.isMadeLateBy(choice) ? train.running : undefined),
};
