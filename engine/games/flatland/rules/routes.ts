import { headingOf, NONE } from "./grid.ts";
import { Verb, type BookedOrder } from "./orders.ts";
import { routeFrom } from "./routing.ts";
import { Status, Trains } from "./state.ts";
import { has } from "./trains.ts";
import type { World } from "./world.ts";

/** The route as the game keeps it, in positions: to the order's present goal and no further. */
export function gameRoute(world: World, train: number): number[] {
  const { sets } = world.state;
  const routed = has(sets[Trains.onGrid] | sets[Trains.routed], train);
  return routed ? routeFrom(world.positionOf(train), world.goalOf(train)) : [];
}

export interface Journey {
  /** The positions that its order will take it through. */
  ordered: number[];
  /** The rest of the way to its target, which it takes only once a hold or a siding order is lifted. */
  onward: number[];
}

/** Where a train goes from here, or from its platform if it is waiting. */
export function journeyOf(world: World, train: number): Journey {
  if (world.state.status[train] === Status.arrived) return { ordered: [], onward: [] };
  const { goal: target } = world.trains[train];
  const start = world.positionOf(train);
  const goal = world.goalOf(train);
  const ordered = routeFrom(start, goal);
  const arrival = ordered.findIndex((position) => target.distance[position] === 0);
  if (arrival >= 0) return { ordered: ordered.slice(0, arrival + 1), onward: [] };
  const onward = routeFrom(ordered.at(-1) ?? start, target);
  const passesThrough = world.orderOf(train).verb === Verb.route && goal.place !== null;
  return passesThrough ? { ordered: [...ordered, ...onward], onward: [] } : { ordered, onward };
}

/** Fresh orders that have the same course move a train alike for so many ticks, whatever is in its way. */
export function courseOf(world: World, train: number, { verb, goal }: BookedOrder, ticks: number): string {
  const { goal: target, ticksPerCell, earliestDeparture } = world.trains[train];
  const driving = Math.min(ticks, world.tick + ticks + 1 - earliestDeparture);
  if (driving <= 0) return "";
  if (verb === Verb.hold) return "held";
  let [position, bound, course] = [world.positionOf(train), verb === Verb.run ? target : goal, ""];
  for (
    let cells = Math.ceil(driving / ticksPerCell);
    cells >= 0 && target.distance[position] !== 0;
    cells--
  ) {
    if (verb === Verb.route && bound.distance[position] === 0) bound = target;
    const next = bound.next[position];
    if (next === NONE) return `${course}${bound.distance[position] === 0 ? "parked" : "lost"} at ${position}`;
    if (world.network.moves[position].length > 1) course += headingOf(next);
    position = next;
  }
  return course;
}
