import { range } from "es-toolkit";
import { expect, test } from "vitest";
import { playEpisode } from "../actions/play.ts";
import { adjacentIncident, sampleNear } from "./findings.ts";

test("stepping through incidents visits each, though several start at one tick", () => {
  const incidents = [0, 0, 5, 9, 9, 9, 12].map((startTick) => ({ startTick }));
  const walk = (tick, direction) => {
    const visited = [];
    for (
      let index = -1;
      (index = adjacentIncident(incidents, tick, index, direction)) >= 0;
      tick = incidents[index].startTick
    )
      visited.push(index);
    return visited;
  };
  expect(walk(0, 1)).toEqual(range(7));
  expect(walk(20, -1)).toEqual(range(7).reverse());
  expect(walk(6, 1)).toEqual([3, 4, 5, 6]);
});

test.each([
  ["gridlock", { episodeTicks: "490", fleetSize: "20" }, 24],
  ["flatland", { maxTicks: "5000", quiesceTicks: "5000" }, 3],
])("%s: a sample is given with the tick at which it is true", async (game, settings, stride) => {
  const replay = await playEpisode(game, { seed: 42n, settings });
  const {
    series: [scores],
    through,
  } = replay.findings;
  expect(scores.stride).toBe(stride);
  const cursor = replay.cursor();
  for (const hovered of [...range(490), through - 1, through, through + 5]) {
    const { tick, values } = sampleNear(scores, through, hovered);
    expect(Math.abs(tick - Math.min(hovered, through))).toBeLessThanOrEqual(stride / 2);
    expect(values).toEqual(replay.rules.scoreboard(cursor.seek(tick)).seats.map(({ score }) => score));
  }
});
