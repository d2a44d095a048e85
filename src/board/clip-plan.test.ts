import fc from "fast-check";
import { expect, test } from "vitest";
import { FRAME_MS, MOST_FRAMES, planClip } from "./clip-plan.ts";

test("three seconds of play make a clip of three seconds", () => {
  const { positions, speed } = planClip(100, 124, 8);
  expect([(positions.length - 1) * FRAME_MS, speed]).toEqual([3000, 1]);
});

test("any range is filmed from end to end, in order, within the limit, at the speed that it claims", () => {
  fc.assert(
    fc.property(fc.nat(5000), fc.nat(200_000), fc.constantFrom(8, 24), (first, ticks, pace) => {
      const { positions, speed } = planClip(first, first + ticks, pace);
      expect([positions[0], positions.at(-1)]).toEqual([first, first + ticks]);
      expect(positions).toEqual(positions.toSorted((a, b) => a - b));
      expect(positions.length).toBeLessThanOrEqual(MOST_FRAMES);
      const gameMs = (positions.length - 1) * FRAME_MS * speed;
      expect(Math.abs(gameMs - (1000 * ticks) / pace)).toBeLessThanOrEqual(FRAME_MS);
    }),
    { seed: 1 },
  );
});
