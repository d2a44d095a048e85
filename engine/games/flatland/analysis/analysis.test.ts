import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { isLive } from "../../../core/findings.ts";
import { flatland } from "../game.ts";
import { Trains } from "../rules/state.ts";
import { trainIds } from "../rules/trains.ts";
import { anyEpisode, certification, open } from "../testing/episodes.ts";
import { handMade } from "../testing/hand-made.ts";
import { isDeadlock } from "./incidents.ts";

const deadlocksOf = (findings) => findings.incidents.filter(isDeadlock);
const sum = (numbers) => numbers.reduce((a, b) => a + b, 0);
const SLOW = { ticksPerCell: 4 };

/** One train on the crossing, and a line of them coming the other way with the lowest index last. */
const headOn = (length) => [
  ...Array.from({ length: length - 1 }, (_, index) => [16 - length + index, 6, "E", "E", SLOW]),
  [15, 6, "W", "H", SLOW],
];

describe("deadlocks", () => {
  test.each([2, 3, 4, 6])("a cycle of %i is found as it closes, long before the game's flag", (length) => {
    const { play, findings } = handMade(headOn(length));
    play(40);
    const [deadlock, ...others] = deadlocksOf(findings());
    expect(others).toEqual([]);
    expect(deadlock).toMatchObject({ startTick: 1, endTick: null, permanent: true, victims: [] });
    expect(deadlock.units).toEqual(trainIds(2 ** length - 1));
    expect(deadlock.flagged).toEqual([{ startTick: 27, endTick: null }]);
  });

  test("two at once are two incidents, though the game flags one", () => {
    const { play, findings } = handMade([...headOn(2), [9, 3, "S", "H"], [9, 4, "N", "A"]]);
    play(40);
    const found = deadlocksOf(findings()).map(({ units, flagged }) => [units, flagged.at(-1).endTick]);
    expect(found).toEqual([
      [["T01", "T02"], null],
      [["T03", "T04"], 27],
    ]);
  });

  test("a train behind a cycle is its victim, at the fault of the member that it waits for", () => {
    const cast = headOn(2);
    cast[6] = [11, 6, "E", "E"];
    const { play, findings } = handMade(cast);
    play(10);
    const found = findings();
    expect(deadlocksOf(found)).toMatchObject([{ units: ["T01", "T02"], victims: ["T07"] }]);
    expect(found.ledger[6].causes).toMatchObject({ running: 2, behindDeadlock: 8 });
    expect(found.ledger[6].faults.behindDeadlock).toEqual([8, 0, 0, 0]);
  });

  test("a hold resets the game's flag and ends nothing, and a way out ends it when the train moves", () => {
    const { play, order, findings } = handMade([
      [9, 6, "N", "A"],
      [9, 5, "S", "H"],
    ]);
    play(30);
    order(0, "hold");
    play(10);
    order(0, "route", "J7");
    play(1);
    expect(deadlocksOf(findings())).toMatchObject([
      {
        startTick: 1,
        endTick: 41,
        freedBy: "T01",
        permanent: false,
        flagged: [{ startTick: 24, endTick: 31 }],
      },
    ]);
  });

  test.each([
    ["held", "behindHeld", ({ order }) => order(0, "hold")],
    ["broken", "behindBreakdown", ({ breakDown }) => breakDown(0)],
  ])("a queue behind a %s train is a jam and no deadlock", (own, behind, stop) => {
    const queue = handMade(
      [
        [12, 6, "E", "E"],
        [11, 6, "E", "E"],
        [10, 6, "E", "E"],
      ],
      { minDuration: 60, maxDuration: 60 },
    );
    queue.play(1);
    stop(queue);
    queue.play(40);
    const { incidents, ledger } = queue.findings();
    expect(incidents.filter(({ kind }) => kind !== "breakdown")).toMatchObject([
      { kind: "jam", head: "T01", cause: behind },
    ]);
    expect([ledger[0].causes[own], ledger[2].causes[behind]]).toEqual([40, 40]);
  });

  test("seed 42's deadlock closes 36 ticks before its flag, and says when each train committed", () => {
    const [deadlock] = deadlocksOf(open(certification()).findings);
    expect(deadlock).toMatchObject({ startTick: 86, units: ["T16", "T21", "T23"], victims: ["T12", "T20"] });
    expect(deadlock.flagged.map(({ startTick }) => startTick)).toEqual([122, 335, 480]);
    expect(deadlock.members.map(({ unit, committedTick }) => [unit, committedTick])).toEqual([
      ["T16", 95],
      ["T23", 84],
      ["T21", 84],
    ]);
  });
});

test("a detour is the time beyond the shortest route", () => {
  const { play, order, findings, world } = handMade([[9, 5, "S", "H", { ticksPerCell: 2 }]]);
  order(0, "route", "J7");
  play(200);
  const { total, causes } = findings().ledger[0];
  expect(total).toBe(world.state.movedAt[0]);
  expect([causes.running, causes.detoured]).toEqual([6, total - 6]);
});

test("ledgers add up, and an arrived train's running time is its timetable's", () => {
  const property = fc.property(anyEpisode, (episode) => {
    const replay = open(episode);
    const end = replay.cursor().seek(Infinity);
    replay.ledger.forEach(({ total, causes, faults }, train) => {
      const { plannedCells, ticksPerCell } = end.trains[train];
      const arrived = flatland.reasons(end)[train].reason === "arrived";
      expect(total).toBe(arrived ? end.state.movedAt[train] : replay.ticks);
      expect(sum(Object.values(causes))).toBe(total);
      expect(Math.min(...Object.values(causes))).toBeGreaterThanOrEqual(0);
      for (const [cause, bySeat] of Object.entries(faults)) expect(sum(bySeat)).toBe(causes[cause]);
      if (arrived) expect(causes.running).toBe(plannedCells * ticksPerCell);
    });
    const inDeadlocks = replay.ledger.map(({ causes }) => causes.deadlocked + causes.behindDeadlock);
    expect(sum(deadlocksOf(replay.findings).map(({ cost }) => cost))).toBe(sum(inDeadlocks));
  });
  fc.assert(property, { seed: 2, numRuns: 100 });
});

test("every train has a reason that fits what it did, and every flag lies within a deadlock", () => {
  const property = fc.property(anyEpisode, (episode) => {
    const replay = open(episode);
    const deadlocks = deadlocksOf(replay.findings);
    const cursor = replay.cursor();
    const problems = [];
    for (let tick = 1; tick <= replay.ticks; tick++) {
      const before = [...cursor.simulation.state.cell];
      const { state } = cursor.seek(tick);
      flatland.reasons(cursor.simulation).forEach(({ id, reason, blockedBy }, train) => {
        const blocked = ["platformOccupied", "cellOccupied", "interlock"].includes(reason);
        const moved = state.cell[train] !== before[train];
        const fits = before[train] < 0 || moved === (reason === "moved" || reason === "arrived");
        if (!reason || !fits || blocked !== (blockedBy !== null)) problems.push([tick, id, reason]);
      });
      const flag = trainIds(state.sets[Trains.deadlock]);
      const holds = (deadlock) => isLive(deadlock, tick) && flag.every((id) => deadlock.units.includes(id));
      if (flag.length > 0 && !deadlocks.some(holds)) problems.push([tick, flag]);
    }
    expect(problems).toEqual([]);
    expect(deadlocks.filter(({ permanent, endTick }) => permanent && endTick !== null)).toEqual([]);
  });
  fc.assert(property, { seed: 3, numRuns: 100 });
});
