import { describe, expect, test } from "vitest";
import { exitsOf, LANE_HEAD, LANES, nodeAt } from "../../../../engine/games/gridlock/rules/city.ts";
import { OFF_MAP } from "../../moves.ts";
import { expectSmooth } from "../../testing/paths.ts";
import { CityLayout } from "./layout.ts";
import { pickInCity } from "./picking.ts";
import { placesOf } from "./traffic.ts";

const size = { width: 1040, height: 620 };
const layout = new CityLayout(size, 14);

test("traffic keeps right", () => {
  const [east, west, south, north] = [0, 1, 144, 145].map((lane) => layout.along(lane, 7));
  expect(east.y).toBeGreaterThan(west.y);
  expect(north.x).toBeGreaterThan(south.x);
});

describe.each([4, 14, 64])("with %i cells a lane", (cells) => {
  const city = new CityLayout(size, cells);

  test("a van glides from its cell to its next, straight on, round corners and in U-turns", () => {
    for (const lane of LANES.filter((lane) => lane % 7 === 0)) {
      for (const exit of exitsOf(LANE_HEAD[lane])) {
        for (const back of [1, 2]) {
          const [from, to] = [(lane + 1) * cells - back, exit * cells];
          expectSmooth((share) => city.gliding({ from, to, share }), city.pose(from), city.pose(to));
        }
      }
    }
  });

  test("a van leaves its depot from the depot's node", () => {
    const start = city.gliding({ from: OFF_MAP, to: 18 * cells + 1, share: 0 });
    expect(start.x).toBeCloseTo(city.node(nodeAt(1, 1)).x);
    expect(start.angle).toBe(0);
  });
});

describe("picking", () => {
  const pick = (point, poses = []) => pickInCity(layout, poses, point, 8);

  test("finds every lane at its middle", () => {
    expect(LANES.map((lane) => pick(layout.along(lane, 7)))).toEqual(LANES.map((lane) => `lane:${lane}`));
  });

  test("prefers a van to its lane, yet leaves the lane within reach beside it", () => {
    const poses = [null, layout.along(70, 7)];
    expect(pick(layout.along(70, 7.4), poses)).toBe("V1");
    expect(pick(layout.along(70, 7, 9), poses)).toBe("lane:70");
  });

  test("finds nodes, depots by gate or yard, districts, and nothing outside the city", () => {
    const points = [
      layout.at(4, 5),
      layout.at(7, 1),
      layout.at(0.5, 7.5),
      layout.at(4.5, 4.5),
      { x: -40, y: 0 },
    ];
    expect(points.map((point) => pick(point))).toEqual([
      "node:4,5",
      "depot:1",
      "depot:2",
      "district:CENTRE",
      null,
    ]);
  });
});

test("a ghost from a city of longer lanes stays in its lane, as far along", () => {
  const state = { vanCount: 3, config: { laneCells: 64 }, lane: [287, 1, -1], cell: [63, 32, 0] };
  expect([...placesOf(state, 14)]).toEqual([287 * 14 + 13, 14 + 7, OFF_MAP]);
});
