/** What the step's clockwork comes to for one train, with no other in its way. */
import { NONE } from "./grid.ts";
import { has, only } from "./trains.ts";
import type { World } from "./world.ts";

/** The first tick in which a train that is active at `tick` drives: that one, unless it breaks down there. */
export function drivesFrom({ breakdowns, doomed }: World, train: number, tick: number): number {
  const struck = has(doomed?.[tick] ?? breakdowns.among(only(train), tick), train);
  return struck ? tick + breakdowns.duration(train, tick) - 1 : tick;
}

/** The tick in which a broken train is repaired, which it plays. For a sound one, the tick just played. */
export const repairTick = ({ state, tick }: World, train: number): number =>
  tick + state.malfunctionLeft[train];

/** The ticks of driving that take a train to its target by the shortest route, or `NONE` if there is none. */
export function drivingTicksLeft(world: World, train: number): number {
  const { goal, ticksPerCell } = world.trains[train];
  const cells = goal.distance[world.positionOf(train)];
  return cells === NONE ? NONE : cells * ticksPerCell - usefulProgress(world, train);
}

/** One tick short of full progress is as ready to move as full. */
export const usefulProgress = ({ state, trains }: World, train: number): number =>
  Math.min(state.progress[train], trains[train].ticksPerCell - 1);
