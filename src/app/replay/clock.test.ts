import { expect, test } from "vitest";
import { advanceClock } from "./clock.ts";

const rules = { end: 100, ready: 100, loop: false, lulls: [], quiet: [], findBreak: null };

test("runs both ways and stops at either end", () => {
  expect(advanceClock(10.5, 2, rules)).toEqual({ position: 12.5, stopped: null });
  expect(advanceClock(99, 5, rules)).toEqual({ position: 100, stopped: "end" });
  expect(advanceClock(1, -5, rules)).toEqual({ position: 0, stopped: "end" });
});

test("a loop shows the last tick before it starts again", () => {
  const looping = { ...rules, loop: true };
  expect(advanceClock(99, 5, looping)).toEqual({ position: 100, stopped: null });
  expect(advanceClock(100, 5, looping).position).toBe(0);
  expect(advanceClock(0, -5, looping).position).toBe(100);
});

test("waits for the scan without stopping", () => {
  expect(advanceClock(38, 5, { ...rules, ready: 40 })).toEqual({ position: 40, stopped: null });
});

test("jumps a lull in either direction", () => {
  const lulls = [{ startTick: 20, endTick: 60 }];
  expect(advanceClock(19.5, 1, { ...rules, lulls })).toMatchObject({ position: 60, jumped: 40 });
  expect(advanceClock(60.5, -1, { ...rules, lulls }).position).toBe(20);
});

test("hurries through a quiet stretch, and slows again at its edge", () => {
  const hurrying = { ...rules, quiet: [{ startTick: 20, endTick: 60 }] };
  const steps = [
    [10, 1],
    [30, 1],
    [55, 1],
    [60, 1],
    [25, -1],
  ];
  expect(steps.map(([at, by]) => advanceClock(at, by, hurrying).position)).toEqual([11, 38, 60, 61, 20]);
});

test("stops at a breakpoint that one frame would have jumped, even inside a lull", () => {
  const findBreak = (from, to) => (from < 30 && to >= 30 ? 30 : null);
  const lulls = [{ startTick: 20, endTick: 60 }];
  expect(advanceClock(19.5, 1, { ...rules, lulls, findBreak })).toEqual({
    position: 30,
    stopped: "breakpoint",
  });
  expect(advanceClock(30, 1, { ...rules, findBreak }).stopped).toBe(null);
});
