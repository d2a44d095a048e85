import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { worldResults } from "../results.ts";
import { certification, configOf, MIXED_SEATS, playBaselines } from "../testing/episodes.ts";
import { cellOf, pointOf } from "./grid.ts";
import { hashText } from "./hash.ts";
import { networkNamed } from "./network.ts";
import { Breakdowns, SetupStream } from "./random.ts";
import { goalNamed, routeFrom } from "./routing.ts";
import { FlatlandSimulation } from "./simulation.ts";
import { isNode } from "./track.ts";
import { World } from "./world.ts";

function playOut(episode) {
  const simulation = new FlatlandSimulation(episode);
  while (!simulation.ended) simulation.step();
  return simulation;
}

describe("random numbers", () => {
  test("the set-up stream", () => {
    const stream = new SetupStream(42n);
    const values = [0, 1, 2].map(() => (stream.below(2), hashText(...stream.value)));
    expect(values).toEqual(["bdd732262feb6e95", "28efe333b266f103", "47526757130f9f52"]);
    expect(new SetupStream(42n).shuffle([0, 1, 2, 3, 4, 5, 6, 7])).toEqual([3, 1, 6, 2, 4, 0, 7, 5]);
  });

  test.each([
    [42n, 0, 1, "1a5d397a7335284a", 0],
    [42n, 7, 11, "1578a86e3c50905c", 19],
    [42n, 12, 50, "868e3c19ba36e960", 12],
    [1787862035n, 5, 100, "36a917944d147efa", 0],
    [9007199254740993123n, 7, 4096, "757de185bbc8774a", 0],
  ])("the roll of seed %s, train %i, tick %i", (seed, train, tick, roll, duration) => {
    const breakdowns = new Breakdowns(configOf({ seed }));
    const struck = breakdowns.among(1 << train, tick);
    expect(hashText(...breakdowns.value)).toBe(roll);
    expect(struck && breakdowns.duration(train, tick)).toBe(duration);
  });

  test("rolls on halves equal rolls on whole numbers", () => {
    const u64 = (value) => BigInt.asUintN(64, value);
    const rates = fc.oneof(fc.integer({ min: 1, max: 9 }), fc.integer({ min: 1, max: 2 ** 31 - 1 }));
    const cases = [fc.bigInt({ min: 0n, max: 2n ** 63n - 1n }), fc.nat(23), fc.nat(65535), rates];
    const property = fc.property(...cases, (seed, train, tick, malfunctionRate) => {
      let z = u64(
        (seed ^ (BigInt(train) * 1000003n) ^ (BigInt(tick) * 6364136223846793005n)) +
          2n * 0x9e3779b97f4a7c15n,
      );
      z = u64((z ^ (z >> 30n)) * 0xbf58476d1ce4e5b9n);
      z = u64((z ^ (z >> 27n)) * 0x94d049bb133111ebn);
      z ^= z >> 31n;
      const breakdowns = new Breakdowns(configOf({ seed, malfunctionRate }));
      expect(breakdowns.among(1 << train, tick) !== 0).toBe(z % BigInt(malfunctionRate) === 0n);
      expect(BigInt(`0x${hashText(...breakdowns.value)}`)).toBe(z);
    });
    fc.assert(property, { seed: 1, numRuns: 2000 });
  });
});

test.each([
  ["main_a", 172, 21, 38, 8, 12],
  ["main_b", 168, 21, 38, 8, 12],
  ["main_c", 176, 21, 38, 8, 12],
  ["branch_a", 130, 17, 25, 2, 5],
  ["branch_b", 130, 17, 25, 2, 5],
  ["branch_c", 130, 17, 25, 2, 5],
])("%s has its cells, nodes, edges, empty edges and one-way pairs", (name, ...counts) => {
  const network = networkNamed(name);
  expect([
    network.ends.filter((ends) => ends.length > 0).length,
    network.ends.filter((_, cell) => isNode(network, cell)).length,
    network.edges.length,
    network.edges.filter(({ cells }) => cells.length === 0).length,
    network.edges.filter(({ way }) => way !== null).length / 2,
  ]).toEqual(counts);
});

describe("seed 42", () => {
  test("deals out its trains", () => {
    const { trains } = new World(configOf());
    const row = (train) => [
      pointOf(cellOf(train.start)),
      ...["target", "plannedCells", "ticksPerCell", "earliestDeparture", "scheduledArrival"].map(
        (key) => train[key],
      ),
    ];
    expect(row(trains[0])).toEqual([[15, 5], "E", 20, 3, 72, 156]);
    expect(row(trains[9])).toEqual([[17, 2], "D", 33, 3, 88, 211]);
    expect(row(trains[23])).toEqual([[18, 11], "A", 25, 2, 32, 106]);
  });

  test("routes T06 with its ties broken by direction", () => {
    const { trains, network } = new World(configOf());
    const route = routeFrom(trains[5].start, goalNamed(network, "A")).map((position) =>
      pointOf(cellOf(position)),
    );
    expect(route.join(" ")).toBe(
      "15,2 15,1 14,1 13,1 12,1 11,1 10,1 10,2 9,2 9,1 8,1 7,1 6,1 5,1 4,1 3,1 3,2 4,2",
    );
  });

  test("has the published hashes and scores", () => {
    const simulation = new FlatlandSimulation(certification());
    const hashes = [simulation.hash];
    while (!simulation.ended) hashes.push((simulation.step(), simulation.hash));
    expect([0, 1, 17, 100, 496].map((tick) => hashes[tick])).toEqual([
      "000c0ffee123454d",
      "3e45c91343df2af2",
      "400e2f91942bb1cb",
      "3d3aa72aa596b9bf",
      "d4fe4ea88cb8908b",
    ]);
    expect(worldResults(simulation).scores).toEqual([15195, 15194, 15194, 15192]);
  });
});

test("the baselines reach the game's published totals", () => {
  const branch = { networkPool: "branchline", trainsPerSeat: "4" };
  const results = [1n, 2n, 3n, 4n, 5n, 6n, 7n, 8n]
    .flatMap((seed) => [{ seed }, { seed, seats: MIXED_SEATS }, { seed, settings: branch }])
    .map((options) => worldResults(playOut(playBaselines(options))));
  const total = (key) => results.reduce((sum, result) => sum + result[key], 0);
  expect([total("fleetOnTime"), total("deadlocks")]).toEqual([172, 24]);
});
