import { memoize } from "es-toolkit";
import { DIRECTIONS, headingOf, NONE, POSITION_COUNT, positionOf } from "./grid.ts";
import type { Network, Place } from "./network.ts";

/** Every shortest route to one place. Other trains play no part, so it is worked out once. */
export interface Goal {
  place: Place | null;
  /** By position: the moves left, or `NONE` if there is no way. */
  distance: Int16Array;
  /** By position: the next one on the route, or `NONE` if the route is empty. */
  next: Int16Array;
}

const emptyGoal = (place: Place | null): Goal => ({
  place,
  distance: new Int16Array(POSITION_COUNT).fill(NONE),
  next: new Int16Array(POSITION_COUNT).fill(NONE),
});

export const NOWHERE = emptyGoal(null);

const goals = new Map<Place, Goal>();

/** A name that the network lacks gives a goal that cannot be reached. */
export function goalNamed(network: Network, name: string): Goal {
  const place = network.places.get(name);
  if (!place) return NOWHERE;
  if (!goals.has(place)) goals.set(place, searchBackFrom(network, place));
  return goals.get(place)!;
}

/** The positions entered on the way from `start` to the goal. */
export function routeFrom(start: number, { next }: Goal): number[] {
  const route = [];
  for (let position = next[start]; position !== NONE; position = next[position]) route.push(position);
  return route;
}

function searchBackFrom(network: Network, place: Place): Goal {
  const goal = emptyGoal(place);
  const { distance, next } = goal;
  const comesFrom = approachesOf(network);
  const queue = place.cells.flatMap((cell) => DIRECTIONS.map((heading) => positionOf(cell, heading)));
  for (const position of queue) distance[position] = 0;
  for (let head = 0; head < queue.length; head++) {
    const position = queue[head];
    const before = comesFrom[position];
    for (let index = 0; index < before.length; index++) {
      const previous = before[index];
      if (distance[previous] === NONE) {
        distance[previous] = distance[position] + 1;
        next[previous] = position;
        queue.push(previous);
      } else if (
        distance[previous] === distance[position] + 1 &&
        headingOf(position) < headingOf(next[previous])
      ) {
        // Among equally short routes, the lowest direction wins.
        next[previous] = position;
      }
    }
  }
  return goal;
}

/** By position, those from which a train can move to it. */
const approachesOf = memoize(({ moves }: Network): number[][] => {
  const comesFrom = moves.map((): number[] => []);
  moves.forEach((onward, position) => onward.forEach((move) => comesFrom[move].push(position)));
  return comesFrom;
});
