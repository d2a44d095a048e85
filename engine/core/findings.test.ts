import { range } from "es-toolkit";
import { expect, test } from "vitest";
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
