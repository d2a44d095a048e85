/** The ways that one order can send a train. They follow from the briefing alone. */
import { uniqBy } from "es-toolkit";
import { NONE } from "../rules/grid.ts";
import type { Network } from "../rules/network.ts";
import { RUN, Verb, type Order } from "../rules/orders.ts";
import { goalNamed, routeFrom } from "../rules/routing.ts";

export interface Way {
  order: Order;
  /** The positions entered, as far as the target. */
  steps: number[];
  /** Whether it enters a two-way section, other than the one that it starts in. */
  entersSingleTrack: boolean;
}

interface Ways {
  /** Each path once, shortest first. So the first is the direct way. */
  all: Way[];
  /** By the place that a route order names. Places that lead along one path share its way. */
  via: Map<string, Way>;
}

const known = new Map<string, Ways>();

export function waysFrom(network: Network, start: number, target: string): Ways {
  const key = `${network.name} ${start} ${target}`;
  if (!known.has(key)) known.set(key, findWays(network, start, target));
  return known.get(key)!;
}

function findWays(network: Network, start: number, target: string): Ways {
  const { flowAt, edges } = network;
  const goal = goalNamed(network, target);
  const isNewSingleTrack = (step: number) =>
    flowAt[step] !== NONE && flowAt[step] !== flowAt[start] && edges[flowAt[step] >> 1].way === null;
  function wayOf(order: Order): Way {
    const toVia = routeFrom(start, goalNamed(network, order.arg));
    const whole = [...toVia, ...routeFrom(toVia.at(-1) ?? start, goal)];
    const steps = whole.slice(0, whole.findIndex((step) => goal.distance[step] === 0) + 1);
    return { order, steps, entersSingleTrack: steps.some(isNewSingleTrack) };
  }
  const routes = [...network.places.keys()].map((arg) => ({ verb: Verb.route, arg }));
  const ways = [RUN, ...routes].map(wayOf);
  const pathOf = ({ steps }: Way) => String.fromCharCode(...steps);
  const all = uniqBy(ways, pathOf).sort((a, b) => a.steps.length - b.steps.length);
  const byPath = new Map(all.map((way) => [pathOf(way), way]));
  return { all, via: new Map(ways.map((way) => [way.order.arg, byPath.get(pathOf(way))!])) };
}
