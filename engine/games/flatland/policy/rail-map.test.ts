import { expect, test } from "vitest";
import { corpusTrace, hasCorpus } from "../../../testing/corpus.ts";
import { cellAt, cellOf, headingOf, pointOf } from "../rules/grid.ts";
import { networkNamed } from "../rules/network.ts";
import { goalNamed, routeFrom } from "../rules/routing.ts";
import { briefingOf } from "./briefing.ts";
import { railTablesOf } from "./map-data.ts";
import { railMapFrom } from "./rail-map.ts";

const network = networkNamed("main_a");
const map = railMapFrom(railTablesOf(network));

test("the briefing describes the network under the game's keys", () => {
  const briefing = briefingOf(network);
  expect(Object.keys(briefing).join()).toBe(
    "name,width,height,legend,tiles,stations,sidings,junctions,junction_graph",
  );
  expect(briefing.tiles).toHaveLength(14);
  expect(briefing.stations.A.join(" ")).toBe("4,2 5,2 6,2");
  expect(briefing.junctions.J1).toEqual([3, 2]);
  expect(briefing.junction_graph).toHaveLength(38);
  expect(briefing.junction_graph.filter(({ both_ways }) => !both_ways)).toHaveLength(24);
  expect(briefing.junction_graph).toContainEqual({
    a: "J2",
    b: "J6",
    cells: 4,
    both_ways: true,
    siding: null,
  });
});

test.each(["main_a", "main_b", "main_c", "branch_a", "branch_b", "branch_c"])(
  "each siding of %s is on one edge",
  (name) => {
    const sidings = briefingOf(networkNamed(name)).junction_graph.flatMap(({ siding }) => siding ?? []);
    expect(sidings.sort().join()).toBe("S1,S2,S3,S4,S5,S6");
  },
);

test.skipIf(!hasCorpus)("routes and distances are those of the game's own trace", () => {
  const trace = corpusTrace("flatland", "01-main-a-certification");
  const running = trace
    .flatMap(({ trains }) =>
      trains.map((train, index) => ({ ...train, target: trace[0].trains[index].target })),
    )
    .filter(({ cell, verb }) => cell >= 0 && verb === "run");
  expect(running.length).toBeGreaterThan(1000);
  for (const { cell, heading, target, route } of running) {
    const at = { cell: pointOf(cell), heading: "NESW"[heading] };
    expect(map.route(at, target).map((step) => cellAt(...step.cell))).toEqual(route);
    expect(map.distance(at, target)).toBe(route.length);
  }
});

test.each(["main_b", "branch_c"])("the tables of %s give every route and section as the rules do", (name) => {
  const network = networkNamed(name);
  const map = railMapFrom(railTablesOf(network));
  const stepAt = (position) => ({ cell: pointOf(cellOf(position)), heading: "NESW"[headingOf(position)] });
  const positions = [...network.moves.keys()].filter((position) => network.ends[cellOf(position)].length > 0);
  for (const place of network.places.keys()) {
    expect(JSON.stringify(positions.map((from) => map.route(stepAt(from), place))), place).toBe(
      JSON.stringify(positions.map((from) => routeFrom(from, goalNamed(network, place)).map(stepAt))),
    );
    const lengthOf = (from) =>
      goalNamed(network, place).distance[from] < 0 ? Infinity : map.route(stepAt(from), place).length;
    expect(positions.map((from) => map.distance(stepAt(from), place))).toEqual(positions.map(lengthOf));
  }
  expect(positions.map((at) => map.section(stepAt(at))?.id ?? -1)).toEqual(
    positions.map((at) => network.flowAt[at] >> 1),
  );
});

test("trains oppose only within one section", () => {
  const [south, north] = [
    { cell: [9, 3], heading: "S" },
    { cell: [9, 5], heading: "N" },
  ];
  const [node, offGrid] = [[9, 2], null].map((cell) => ({ cell, heading: "S" }));
  expect(map.section(south)).toMatchObject({ from: "J2", to: "J6", bothWays: true });
  expect(map.section(north)).toMatchObject({ from: "J6", to: "J2", id: map.section(south).id });
  expect([north, south, node, offGrid].map((other) => map.opposes(south, other))).toEqual([
    true,
    false,
    false,
    false,
  ]);
  expect([map.section(node), map.route(offGrid, "A"), map.distance(offGrid, "A")]).toEqual([
    null,
    [],
    Infinity,
  ]);
  for (const cell of [
    [37, 2],
    [-19, 4],
    [9, 99],
  ])
    expect(map.route({ cell, heading: "S" }, "A")).toEqual([]);
  expect(() => map.route(south, "Z")).toThrow(/not "Z"/);
});
