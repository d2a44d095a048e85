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

/** An order for each of a seat's trains. An arrived train keeps the one it has. */
export function baselineOrders(world: World, seat: number, baseline: Baseline): TrainOrder[] {
  return membersOf(world.trainsOf(seat)).map((train) => {
    const arrived = world.state.status[train] === Status.arrived;
    const { verb, arg } = arrived ? world.orderOf(train) : BASELINES[baseline](world, train);
    return { train, verb, arg };
  });
}

function shouldYield(world: World, train: number): boolean {
  const { state, network } = world;
  if (state.cell[train] === NONE) return false;
  if (state.stalledTicks[train] >= YIELD_AFTER_TICKS && state.blocker[train] > train) return true;
  const singleTrack = gameRoute(world, train)
    .map((position) => network.flowAt[position])
    .find((flow) => flow !== NONE && network.edges[flow >> 1].way === null);
  return singleTrack !== undefined && (state.flows[singleTrack ^ 1] & ~only(train)) !== 0;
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
