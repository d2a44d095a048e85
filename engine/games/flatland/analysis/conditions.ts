/** What state a train is in at a tick. The board, its chip, its story, the inspector and the series all ask here. */
import { NONE } from "../rules/grid.ts";
import { isStoppedByOrder, Reason } from "../rules/state.ts";
import { has } from "../rules/trains.ts";
import type { World } from "../rules/world.ts";
import { chainFrom, type Knot } from "./knots.ts";

export interface Condition {
  /** What stops it by itself. */
  halt: "held" | "broken" | null;
  /** What other trains do to it. */
  block: "blocked" | "trapped" | "deadlocked" | null;
}

export const CONDITION_LABELS = {
  held: "Held or parked",
  broken: "Broken down",
  blocked: "Blocked",
  trapped: "Behind a deadlock",
  deadlocked: "In a deadlock",
};

export function conditionOf(world: World, knot: Knot, train: number): Condition {
  const reason = world.state.reason[train];
  return {
    halt: reason === Reason.broken ? "broken" : isStoppedByOrder(reason) ? "held" : null,
    block: blockOf(world, knot, train),
  };
}

function blockOf(world: World, knot: Knot, train: number): Condition["block"] {
  if (!has(knot.trains, train) && world.state.blocker[train] === NONE) return null;
  const { loopsTo } = chainFrom(world, knot, train);
  return loopsTo === NONE ? "blocked" : loopsTo === 0 ? "deadlocked" : "trapped";
}

/** Those that apply, the most telling first: a view with room for one shows that. */
export function statesOf({ halt, block }: Condition): (keyof typeof CONDITION_LABELS)[] {
  return (block === "deadlocked" ? [block, halt] : [halt, block]).filter((state) => state !== null);
}
