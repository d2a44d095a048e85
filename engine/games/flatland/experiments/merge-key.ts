import { NONE } from "../rules/grid.ts";
import { Verb } from "../rules/orders.ts";
import { Count, Trains, type State } from "../rules/state.ts";
import { usefulProgress } from "../rules/timing.ts";
import { has, lowest } from "../rules/trains.ts";
import type { World } from "../rules/world.ts";

/** In the key whole; in it by `mergeKey`'s own packing; fixed by what is in it; or moving no train. */
type Role = "whole" | "packed" | "implied" | "inert";
type Field = Exclude<keyof State, "bytes" | "sets" | "counts">;

/** Every part of the state needs a role here, so a new one does not compile until it is given one. */
// prettier-ignore
export const ROLES: Record<Field | keyof typeof Trains | keyof typeof Count, Role> = {
  tick: "whole", quietTicks: "whole", waiting: "whole", onGrid: "whole", onTime: "whole", malfunctionLeft: "whole",
  cell: "packed", heading: "packed", progress: "packed", order: "packed", viaPending: "packed",
  occupant: "implied", flows: "implied", broken: "implied", arrivedTotal: "implied", endRule: "implied",
  hash: "inert", status: "inert", stalledTicks: "inert", orderAge: "inert", lastResult: "inert", routed: "inert",
  blockedTicks: "inert", blockedAtClose: "inert", blockedLastTurn: "inert", reason: "inert", blocker: "inert",
  wanted: "inert", movedAt: "inert", cameFrom: "inert", enteredAt: "inert", departedAt: "inert", orderedAt: "inert",
  brokeAt: "inert", breakdownTicks: "inert", reordered: "inert", brokeDown: "inert", repaired: "inert",
  departed: "inert", passedVia: "inert", moved: "inert", resumed: "inert", refused: "inert", arrived: "inert",
  jam: "inert", previousJam: "inert", jams: "inert", jamTicks: "inert", jamSince: "inert", longestJamTicks: "inert",
  deadlock: "inert", previousDeadlock: "inert", deadlocks: "inert", deadlockTicks: "inert", deadlockSince: "inert",
  turnsPlayed: "inert", fleetOnTime: "inert", malfunctions: "inert", malfunctionTicks: "inert",
  arrivedBySeat: "inert", onTimeBySeat: "inert", latenessBySeat: "inert",
};

const WHOLE = Object.keys(ROLES).filter((name) => ROLES[name as Field] === "whole");
const wholeOf = (indices: Record<string, number>) => WHOLE.flatMap((name) => indices[name] ?? []);
const [SETS, COUNTS] = [wholeOf(Trains), wholeOf(Count)];
const FIELDS = WHOLE.filter((name) => !(name in Trains || name in Count)) as Field[];

/** All that decides where trains go from the turn now due. `given` has that turn's orders by train, or `NONE`. */
export function mergeKey(world: World, given: ArrayLike<number>): string {
  const { state, book } = world;
  const { sets, counts } = state;
  const units: number[] = [];
  for (const set of SETS) units.push(sets[set] & 0xffff, sets[set] >>> 16);
  for (const count of COUNTS) units.push(counts[count] & 0xffff, counts[count] >>> 16);
  for (let rest = sets[Trains.waiting] | sets[Trains.onGrid]; rest !== 0; rest &= rest - 1) {
    const train = lowest(rest);
    const order = given[train] === NONE ? state.order[train] : given[train];
    const viaPending =
      order === state.order[train]
        ? has(sets[Trains.viaPending], train)
        : book.orders[order].verb === Verb.route;
    const progress = usefulProgress(world, train);
    units.push((world.positionOf(train) << 3) | (progress << 1) | Number(viaPending), order);
  }
  for (const field of FIELDS) {
    const values = state[field];
    for (let at = 0; at < values.length; at++)
      if (values[at] !== 0) units.push(at + 1, values[at] & 0xffff, values[at] >>> 16);
    units.push(0);
  }
  return String.fromCharCode(...units);
}
