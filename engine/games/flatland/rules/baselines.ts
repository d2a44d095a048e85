import { cellOf, NONE } from "./grid.ts";
import { HOLD, RUN, Verb, type Order, type TrainOrder } from "./orders.ts";
import { gameRoute } from "./routes.ts";
import { Status } from "./state.ts";
import { isNode } from "./track.ts";
import { membersOf, only } from "./trains.ts";
import type { World } from "./world.ts";

/** Fixed in the game, whatever `jamTicks` is. */
const YIELD_AFTER_TICKS = 12;

const BASELINES = {
  yielder: (world: World, train: number): Order => (shouldYield(world, train) ? giveWay(world, train) : RUN),
  timetable: (): Order => RUN,
};
export type Baseline = keyof typeof BASELINES;
export const BASELINE_NAMES = Object.keys(BASELINES) as Baseline[];

/** An arrived train keeps the order that it has. */
export const baselineOrder = (world: World, train: number, baseline: Baseline): Order =>
  world.state.status[train] === Status.arrived ? world.orderOf(train) : BASELINES[baseline](world, train);

export function baselineOrders(world: World, seat: number, baseline: Baseline): TrainOrder[] {
  return membersOf(world.trainsOf(seat)).map((train) => {
    const { verb, arg } = baselineOrder(world, train, baseline);
    return { train, verb, arg };
  });
}

function shouldYield(world: World, train: number): boolean {
  const { state, network } = world;
  if (state.cell[train] === NONE) return false;
  if (state.stalledTicks[train] >= YIELD_AFTER_TICKS && state.blocker[train] > train) return true;
  // Otherwise only to a train that is coming its way on the first single track of its route.
  const { next } = world.goalOf(train);
  for (let position = next[world.positionOf(train)]; position !== NONE; position = next[position]) {
    const flow = network.flowAt[position];
    if (flow !== NONE && network.edges[flow >> 1].way === null)
      return (state.flows[flow ^ 1] & ~only(train)) !== 0;
  }
  return false;
}

/** Into the first siding before the route's second node, or else stop dead. */
function giveWay(world: World, train: number): Order {
  const { network } = world;
  let nodes = 0;
  for (const cell of gameRoute(world, train).map(cellOf)) {
    const siding = network.sidings.get(network.edgeAt[cell]);
    if (siding) return { verb: Verb.siding, arg: siding };
    if (isNode(network, cell) && ++nodes === 2) break;
  }
  return HOLD;
}
