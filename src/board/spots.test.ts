import { expect, test } from "vitest";
import { pickSpot } from "./spots.ts";

test("a small spot inside a large one can be picked", () => {
  const spots = [
    { ref: "large", x: 0, y: 0, radius: 40 },
    { ref: "small", x: 20, y: 0, radius: 3 },
  ];
  const picks = [5, 26, 35, 50].map((x) => pickSpot(spots, { x, y: 0 }, 8));
  expect(picks).toEqual(["large", "small", "large", null]);
});
