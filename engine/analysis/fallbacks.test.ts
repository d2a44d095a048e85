import { expect, test } from "vitest";
import { plainText } from "../text/prose.ts";
import { fallbackCauses, fallbackRuns } from "./fallbacks.ts";

test("turns in a row make one run, which is open if it reaches the last tick", () => {
  expect(fallbackRuns(2, [0, 1, 3, 5], (turn) => 10 * turn, 60)).toMatchObject([
    { firstTurn: 0, lastTurn: 1, startTick: 0, endTick: 20, focus: "seat:2" },
    { firstTurn: 3, lastTurn: 3, startTick: 30, endTick: 40 },
    { firstTurn: 5, lastTurn: 5, startTick: 50, endTick: null },
  ]);
});

test("each lost turn counts once, with the cause of each attempt", () => {
  const failures = [
    [1, "constructor"],
    [1, "timeout"],
    [2, "timeout"],
    [3, "timeout"],
    [3, "timeout"],
  ].map(([turn, cause]) => ({ turn, cause }));
  const why = (turns) => fallbackCauses(turns, failures, (cause) => [cause]);
  expect(plainText(why([1, 2, 3]))).toBe("timeout (2 turns); constructor, then timeout (1 turn)");
  expect(plainText(why([2, 3]))).toBe("timeout");
  expect(plainText(why([3, 4]))).toBe("timeout (1 turn)");
  expect(why([4])).toBeNull();
});
