import { NONE } from "../rules/grid.ts";
import { has, only } from "../rules/trains.ts";
import type { World } from "../rules/world.ts";
import type { Knot } from "./knots.ts";

interface Chain {
  /** The train asked about, then each one's blocker, ending at the root cause or once round a cycle. */
  trains: number[];
  /** If the last train waits for an earlier one, that one's place in `trains`. Otherwise `NONE`. */
  loopsTo: number;
}

/** Whom a train is waiting for: inside the knot its blocker there, and elsewhere the step's own note. */
export function waitsFor(world: World, knot: Knot, train: number): number {
  return has(knot.trains, train) ? knot.waitsFor[train] : world.state.blocker[train];
}

export function chainFrom(world: World, knot: Knot, first: number): Chain {
  const trains = [];
  let train = first;
  for (let seen = 0; train !== NONE && !has(seen, train); train = waitsFor(world, knot, train)) {
    seen |= only(train);
    trains.push(train);
  }
  return { trains, loopsTo: trains.indexOf(train) };
}
