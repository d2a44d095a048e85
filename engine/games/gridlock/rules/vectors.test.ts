import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { anyPlan, played, scripted } from "../testing/episodes.ts";
import { approachesOf, LANE_HEAD, LANE_TAIL, LANES, NONE } from "./city.ts";
import { DEFAULT_CONFIG } from "./config.ts";
import { laneCost, putInForce, reprice } from "./costs.ts";
import { digest } from "./digest.ts";
import { DEFAULT_PLAN } from "./plan.ts";
import { nextOutput, seedGenerator } from "./random.ts";
import { planRoute } from "./routing.ts";
import { setUp } from "./setup.ts";
import { GridlockSimulation } from "./simulation.ts";
import { routeOf } from "./vans.ts";

const CENTRE = 4;

/** Routes van 0 by moving its depot, with the given occupancy and no noise. */
function routeThrough(plan, from, to, occupancy = []) {
  const { state } = new GridlockSimulation(scripted({ fleetSize: 1, episodeTicks: 240, laneCells: 64 }));
  putInForce(state, Array(4).fill({ ...DEFAULT_PLAN, ...plan }));
  state.occupancy.set(occupancy);
  for (const lane of LANES) reprice(state, lane);
  state.homes[0] = from;
  state.target[0] = to;
  planRoute(state, 0);
  return { lanes: routeOf(state, 0), cost: LANES.map((lane) => state.cache.cost[4 * lane]) };
}

describe("the game's test vectors", () => {
  it.each([
    [42n, [1085446021, 176895750, 789123591, 1684778745], [2, 3, 0, 1], [36, 44, 53], 767693018, 2954946573],
    [1n, [3380776849, 361947764, 3223725655, 2781001427], [0, 3, 2, 1], [52, 33, 34], 3993614657, 399620117],
    [
      2147483647n,
      [3729230044, 2344071129, 1164231637, 2563098214],
      [2, 1, 3, 0],
      [63, 7, 22],
      852973552,
      1405603853,
    ],
    [
      -7n,
      [1597791460, 4034988675, 1376095159, 3678103489],
      [2, 1, 3, 0],
      [62, 43, 49],
      1360676858,
      2923373522,
    ],
    [
      6364136223846793216n,
      [1506219326, 4235992112, 1794091701, 2127433867],
      [0, 1, 3, 2],
      [22, 41, 58],
      3584707549,
      3492080512,
    ],
  ])("seed %s", (seed, outputs, depots, destinations, beforeTurn, atTickZero) => {
    const generator = new Int32Array(4);
    seedGenerator(generator, seed);
    expect(outputs.map(() => nextOutput(generator) >>> 0)).toEqual(outputs);
    const setup = setUp(DEFAULT_CONFIG, seed);
    expect([setup.depots, [...setup.destinations.subarray(0, 3)]]).toEqual([depots, destinations]);
    const simulation = new GridlockSimulation(scripted({}, undefined, seed));
    expect(digest(simulation.state)).toBe(beforeTurn);
    simulation.settle();
    expect(digest(simulation.state)).toBe(atTickZero);
  });

  it("plays the golden episode", () => {
    const { keyframes, results } = played(42, "dispatcher", { episodeTicks: 960 }).checks;
    expect([0, 1, 10, 40].map((index) => keyframes[index].d)).toEqual([
      698727259, 864529095, 3487588938, 428005254,
    ]);
    expect(results.delivered).toEqual([22, 25, 24, 25]);
  });

  it("numbers and prices the lanes", () => {
    const ends = [0, 70, 143, 144, 214, 287].map((lane) => `${LANE_TAIL[lane]}>${LANE_HEAD[lane]}`);
    expect(ends).toEqual(["0>1", "39>40", "80>79", "0>9", "31>40", "80>71"]);
    expect(approachesOf(40)).toEqual([214, 73, 217, 70]);
    expect(laneCost({ ...DEFAULT_PLAN, congestion_weight: 65, corridor: CENTRE }, 70, 7) + 2).toBe(96);
  });

  it.each([
    [0, 10, {}, [144, 16]],
    [10, 70, {}, [162, 34, 180, 182, 184, 186, 100, 102, 104, 106, 252, 124]],
    [70, 10, {}, [269, 109, 251, 249, 247, 245, 43, 41, 39, 37, 179, 19]],
    [10, 70, { corridor: CENTRE }, [162, 34, 180, 182, 68, 70, 216, 218, 104, 106, 252, 124]],
    [37, 43, { avoid: CENTRE }, [66, 183, 181, 36, 38, 40, 42, 244, 246, 76]],
  ])("routes %i to %i under %j", (from, to, plan, lanes) => {
    expect(routeThrough(plan, from, to).lanes).toEqual(lanes);
  });

  it.each([
    [50, 24, 80, 2209, 2210],
    [50, 12, 80, 3947, 3531],
    [200, 6, 400, 8709, 2654],
  ])(
    "gives the baselines' totals with %i vans and an order every %i ticks",
    (fleetSize, orderPeriodTicks, backlogMax, ...totals) => {
      const totalOf = (baseline) =>
        [42, 7, 1234].reduce(
          (sum, seed) =>
            sum +
            played(seed, baseline, { fleetSize, orderPeriodTicks, backlogMax }).checks.results
              .total_delivered,
          0,
        );
      expect(["dispatcher", "beeline"].map(totalOf)).toEqual(totals);
    },
  );
});

it("finds the path that the rules define, in any traffic", () => {
  const node = fc.integer({ min: 0, max: 80 });
  const traffic = fc.array(fc.constantFrom(0, 0, 0, 1, 2, 64), { minLength: 288, maxLength: 288 });
  const agrees = fc.property(anyPlan, node, node, traffic, (plan, from, to, occupancy) => {
    const { lanes, cost } = routeThrough(plan, from, to, occupancy);
    const least = Array(81).fill(Infinity).with(from, 0);
    for (let round = 0; round < 81; round++) {
      for (const lane of LANES)
        least[LANE_HEAD[lane]] = Math.min(least[LANE_HEAD[lane]], least[LANE_TAIL[lane]] + cost[lane]);
    }
    const expected = [];
    for (let at = to; at !== from; at = LANE_TAIL[expected[0]]) {
      expected.unshift(
        LANES.find((lane) => LANE_HEAD[lane] === at && least[LANE_TAIL[lane]] + cost[lane] === least[at]) ??
          NONE,
      );
    }
    expect(lanes).toEqual(expected);
  });
  fc.assert(agrees, { seed: 1, numRuns: 200 });
});
