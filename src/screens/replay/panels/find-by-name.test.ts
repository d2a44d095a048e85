import { expect, test } from "vitest";
import { findByName } from "./find-by-name.ts";

const directory = [
  { ref: "T10", label: "T10" },
  { ref: "T01", label: "T01" },
  { ref: "lane:249", label: "(6,5)→(6,4)" },
  { ref: "node:6,5", label: "Intersection (6,5)" },
];
const found = (query) => findByName(directory, query).map(({ ref }) => ref);

test("an exact name comes first, however it is typed", () => {
  expect(found("t1")).toEqual(["T01", "T10"]);
  expect(found("6,5")).toEqual(["node:6,5", "lane:249"]);
  expect(found("6,5 -> 6,4")).toEqual(["lane:249"]);
  expect(found("lane 249")).toEqual(["lane:249"]);
  expect(found(" ? ")).toEqual([]);
});
