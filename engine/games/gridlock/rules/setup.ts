import { range } from "es-toolkit";
import { DEPOT_NODES, NODE_COUNT } from "./city.ts";
import { orderPeriod, type Config } from "./config.ts";
import { draw, seedGenerator } from "./random.ts";

const SPARE_DESTINATIONS = 8;

/** What the seed settles before the first tick. It never changes, so no snapshot holds it. */
export interface Setup {
  /** By seat. */
  depots: number[];
  /** One node for each round of orders, before it is mirrored for a depot. */
  destinations: Uint8Array;
  /** The generator as set-up leaves it. */
  generator: Int32Array;
}

export function dealDepots(seed: bigint, generator = new Int32Array(4)): number[] {
  seedGenerator(generator, seed);
  const depots = [0, 1, 2, 3];
  for (let last = 3; last > 0; last--) {
    const other = draw(generator, last + 1);
    [depots[last], depots[other]] = [depots[other], depots[last]];
  }
  return depots;
}

export function setUp(config: Config, seed: bigint): Setup {
  const generator = new Int32Array(4);
  const depots = dealDepots(seed, generator);
  const addresses = range(NODE_COUNT).filter((node) => !DEPOT_NODES.includes(node));
  const rounds = Math.floor(config.episodeTicks / orderPeriod(config)) + SPARE_DESTINATIONS;
  const destinations = new Uint8Array(rounds).map(() => addresses[draw(generator, addresses.length)]);
  return { depots, destinations, generator };
}
