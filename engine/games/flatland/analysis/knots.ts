import { NONE } from "../rules/grid.ts";
import type { Place } from "../rules/network.ts";
import { Verb } from "../rules/orders.ts";
import { goalNamed } from "../rules/routing.ts";
import { Trains } from "../rules/state.ts";
import { has, loopFrom, lowest, only, type TrainSet } from "../rules/trains.ts";
import type { World } from "../rules/world.ts";

/**
 * Finds the knot: the largest set of trains in which each one's next move is blocked by another
 * member. Unlike the game's flag it ignores timers, holds and breakdowns, and sees every cycle.
 */
export class Knot {
  trains: TrainSet = 0;
  cycles: TrainSet[] = [];
  /** By train in the knot: the member that blocks it. */
  readonly waitsFor: Int32Array;
  private readonly world: World;

  constructor(world: World) {
    this.world = world;
    this.waitsFor = new Int32Array(world.trains.length);
  }

  /** Looks at the world as it now stands. */
  update(): this {
    const { world, waitsFor } = this;
    let knot = world.state.sets[Trains.onGrid];
    for (let before = 0; before !== knot;) {
      const isFirstPass = before === 0;
      before = knot;
      for (let rest = knot; rest !== 0; rest &= rest - 1) {
        const train = lowest(rest);
        if (!isFirstPass && has(knot, waitsFor[train])) continue;
        waitsFor[train] = world.blockerOf(world.positionOf(train), nextMove(world, train), knot);
        if (waitsFor[train] === NONE) knot &= ~only(train);
      }
    }
    this.trains = knot;
    if (this.cycles.length > 0) this.cycles = [];
    for (let rest = knot; rest !== 0; rest &= rest - 1) {
      const cycle = loopFrom(lowest(rest), waitsFor, knot);
      if (!this.cycles.includes(cycle)) this.cycles.push(cycle);
    }
    return this;
  }
}

/** Whether the last tick did anything that could tie or untie a knot. */
export function knotMayHaveChanged({ state: { sets } }: World): boolean {
  return (sets[Trains.moved] | sets[Trains.departed] | sets[Trains.reordered]) !== 0;
}

/** The move that a train's order gives or, if that gives none, the next one towards its target. */
export function nextMove(world: World, train: number): number {
  const position = world.positionOf(train);
  const ordered = world.goalOf(train).next[position];
  return ordered === NONE ? world.trains[train].goal.next[position] : ordered;
}

/** Whether its order or another train would keep a train where it is, were it in working order. */
export function wouldStand(world: World, train: number): boolean {
  const position = world.positionOf(train);
  const hasNoMove = world.orderOf(train).verb !== Verb.route && world.goalOf(train).next[position] === NONE;
  return hasNoMove || world.blockerOf(position, nextMove(world, train), world.everyTrain) !== NONE;
}

/** The trains that no order can ever move again: every allowed exit is blocked by another of them. */
export function trappedTrains(world: World, knot: Pick<Knot, "trains">): TrainSet {
  let trapped = knot.trains;
  for (let before = 0; before !== trapped;) {
    before = trapped;
    for (let rest = trapped; rest !== 0; rest &= rest - 1) {
      const train = lowest(rest);
      const position = world.positionOf(train);
      for (const exit of world.network.moves[position]) {
        if (world.blockerOf(position, exit, trapped) === NONE) trapped &= ~only(train);
      }
    }
  }
  return trapped;
}

/** The nearest place whose route takes a train out by an exit that the knot leaves free. */
export function wayOut(world: World, knot: Pick<Knot, "trains">, train: number): Place | undefined {
  const { network } = world;
  const position = world.positionOf(train);
  const free = network.moves[position].filter(
    (exit) => world.blockerOf(position, exit, knot.trains) === NONE,
  );
  if (free.length === 0) return undefined;
  const goals = [...network.places.keys()].map((name) => goalNamed(network, name));
  const [nearest] = goals
    .filter(({ next }) => free.includes(next[position]))
    .sort((a, b) => a.distance[position] - b.distance[position]);
  return nearest?.place ?? undefined;
}

interface Chain {
  /** The train asked about, then each one's blocker, ending at the queue's head or once round a cycle. */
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

/** A cycle's trains in waiting order, from `first`. */
export function cycleOrder(first: number, waitsFor: Int32Array): number[] {
  const order = [];
  for (let train = first, seen = 0; !has(seen, train); train = waitsFor[train]) {
    seen |= only(train);
    order.push(train);
  }
  return order;
}
