import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { openReplay } from "../index.ts";
import { clipAround, keyIncident } from "./key-moment.ts";

const sample = (name) =>
  openReplay(readFileSync(new URL(`../../public/samples/${name}.replay.gz`, import.meta.url)));

test.each([
  ["rail-deadlock", "deadlock", 71],
  ["city-gridlock", "ring", 1567],
])("the clip at the end of %s shows its %s close", async (name, kind, startTick) => {
  const replay = await sample(name);
  expect(keyIncident(replay)).toMatchObject({ kind, startTick });
  const { first, last } = clipAround(replay, replay.ticks, replay.ticks);
  expect([first < startTick, startTick < last, last - first]).toEqual([
    true,
    true,
    8 * replay.rules.ticksPerSecond,
  ]);
});

test("in a lull the clip is of what led to it, and elsewhere of the tick in view", async () => {
  const replay = await sample("rail-deadlock");
  expect(clipAround(replay, 400, 496)).toMatchObject({ first: 23, last: 87 });
  expect(clipAround(replay, 100, 496)).toEqual({ first: 52, last: 116 });
  expect(clipAround(replay, 0, 496)).toEqual({ first: 0, last: 64 });
});
