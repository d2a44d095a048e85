import { expect, test } from "vitest";
import { worldResults } from "../results.ts";
import { handMade } from "../testing/hand-made.ts";
import { Result } from "./state.ts";

test("a train can follow a lower index nose to tail, but not a higher", () => {
  const lowerLeads = handMade([
    [12, 6, "E", "E"],
    [11, 6, "E", "E"],
  ]);
  lowerLeads.play(1);
  expect([lowerLeads.at(0), lowerLeads.at(1)]).toEqual([
    [13, 6],
    [12, 6],
  ]);

  const higherLeads = handMade([
    [11, 6, "E", "E"],
    [12, 6, "E", "E"],
  ]);
  higherLeads.play(1);
  expect([higherLeads.at(0), higherLeads.at(1)]).toEqual([
    [11, 6],
    [13, 6],
  ]);
  expect([higherLeads.reason(0), higherLeads.world.state.blocker[0]]).toEqual(["cellOccupied", 1]);
});

test("a slow train crosses its cell, and keeps its progress through a hold", () => {
  const { play, order, at, reason } = handMade([[11, 6, "E", "E", { ticksPerCell: 3 }]]);
  play(2);
  expect([reason(0), at(0)]).toEqual(["crossing", [11, 6]]);
  order(0, "hold");
  play(5);
  expect(reason(0)).toBe("held");
  order(0, "run");
  play(1);
  expect([reason(0), at(0)]).toEqual(["moved", [12, 6]]);
});

test("the interlock refuses a section for an oncoming train anywhere on it", () => {
  const { play, at, reason, world } = handMade([
    [9, 6, "N", "A"],
    [9, 3, "S", "H", { ticksPerCell: 4 }],
  ]);
  play(1);
  expect([reason(0), at(0), world.state.blocker[0]]).toEqual(["interlock", [9, 6], 1]);
});

test("a train waits for its platform, and before that for its time", () => {
  const { play, reason } = handMade([
    [11, 6, "E", "E", { ticksPerCell: 3 }],
    [11, 6, "E", "E", { earliestDeparture: 2 }],
  ]);
  const reasons = [1, 2, 3, 4].map(() => (play(1), reason(1)));
  expect(reasons).toEqual(["notDue", "platformOccupied", "platformOccupied", "cellOccupied"]);
});

test("a breakdown of five ticks costs four", () => {
  const { play, breakDown, reason } = handMade([[10, 6, "E", "E"]], { minDuration: 5, maxDuration: 5 });
  play(1);
  breakDown(0);
  expect([1, 2, 3, 4, 5].map(() => (play(1), reason(0)))).toEqual([
    "broken",
    "broken",
    "broken",
    "broken",
    "moved",
  ]);
});

test("a train parks on the first cell of its siding", () => {
  const { play, order, at, reason } = handMade([[9, 4, "S", "D"]]);
  order(0, "siding", "S5");
  play(10);
  expect([reason(0), at(0)]).toEqual(["parked", [8, 6]]);
});

test("repeating a route order does not send a train back, and changing it twice does", () => {
  const arrival = (...orders) => {
    const { play, order, world } = handMade([[9, 4, "S", "F"]]);
    order(0, "route", "J6");
    play(5);
    for (const [verb, arg] of orders) order(0, verb, arg);
    order(0, "route", "J6");
    play(3);
    return world.goalOf(0).place.name;
  };
  expect([arrival(), arrival(["run"])]).toEqual(["F", "J6"]);
});

test.each([
  ["siding", "S9", Result.no_siding],
  ["route", "j1", Result.no_route],
])("%s %s names nothing, and stops the train", (verb, arg, result) => {
  const { play, order, at, reason, world } = handMade([[11, 6, "E", "E"]]);
  order(0, verb, arg);
  play(3);
  expect([reason(0), at(0), world.state.lastResult[0]]).toEqual(["noRoute", [11, 6], result]);
});

test("a train arrives on touching its target under any order, and is late from the tick after its time", () => {
  const lateness = (scheduledArrival) => {
    const { play, order, reason, world } = handMade([[9, 5, "S", "H", { scheduledArrival }]]);
    order(0, "route", "H");
    play(3);
    expect(reason(0)).toBe("arrived");
    return world.state.latenessBySeat[0];
  };
  expect([lateness(3), lateness(2)]).toEqual([0, 1]);
});

test("an episode in which nothing stirs goes quiet", () => {
  const { play, world } = handMade([], { quiesceTicks: 7 });
  play(7);
  expect(worldResults(world)).toMatchObject({ endRule: "quiescent", finalTick: 7 });
});
