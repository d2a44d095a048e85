import { expect, test } from "vitest";
import { OFF_MAP } from "../../moves.ts";
import { placesOf } from "./traffic.ts";

test("a ghost from a city of longer lanes stays in its lane, as far along", () => {
  const state = { vanCount: 3, config: { laneCells: 64 }, lane: [287, 1, -1], cell: [63, 32, 0] };
  expect([...placesOf(state, 14)]).toEqual([287 * 14 + 13, 14 + 7, OFF_MAP]);
});
