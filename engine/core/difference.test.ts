import { expect, test } from "vitest";
import { difference } from "./difference.ts";

const episode = { seats: ["Alpha", "Beta", "Gamma", "Delta"].map((alias) => ({ alias })) };

test("a figure agrees as a number or as text, and anything else that JSON can hold is named", () => {
  expect(difference(episode, "score", [1, "2", 3, 4], [1, 2, 3, 4])).toBe(null);
  expect(difference(episode, "score", [1, { toString: 0 }, 3, 4], [1, 2, 3, 4])).toBe(
    `The file gives Beta's score as {"toString":0}; our simulation gives 2.`,
  );
  expect(difference(episode, "score", "1,2,3,4", [1, 2, 3, 4])).toMatch(/once for each seat/);
});
