import { range } from "es-toolkit";
import { expect, test } from "vitest";
import { playEpisode } from "../actions/play.ts";
import { adjacentIncident } from "./findings.ts";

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
  ["gridlock", { episodeTicks: "490", fleetSize: "20" }, 24, "delivered"],
  ["flatland", { maxTicks: "5000", quiesceTicks: "5000" }, 3, "score"],
])(
  "%s: a gauge gives any tick's own figures, and agrees with its samples",
  async (game, settings, stride, scored) => {
    const replay = await playEpisode(game, { seed: 42n, settings });
    const { series, through } = replay.findings;
    expect(series[0].stride).toBe(stride);
    const cursor = replay.cursor();
    for (const tick of range(490)) {
      const simulation = cursor.seek(tick);
      const gauges = series.map(({ id }) => replay.explainer.gauge(simulation, id));
      expect(replay.explainer.gauge(simulation, scored)).toEqual(
        replay.rules.scoreboard(simulation).seats.map(({ score }) => score),
      );
      if (tick % stride === 0 && tick < through)
        expect(gauges).toEqual(series.map(({ lines }) => lines.map((line) => line[tick / stride])));
    }
  },
);
