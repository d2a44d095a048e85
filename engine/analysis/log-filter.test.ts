import { expect, test } from "vitest";
import { playEpisode } from "../index.ts";
import { shortReplay } from "../testing/subjects.ts";
import { plainText } from "../text/prose.ts";
import { breakFinder, breakKinds } from "./breakpoints.ts";
import { matchingEntries } from "./log-filter.ts";

const [rail, city] = await Promise.all([playEpisode("flatland", { seed: 42n }), shortReplay("gridlock")]);
const found = ({ explainer }, words) =>
  matchingEntries(explainer.log(), { words, kindLabels: explainer.logKinds });

test.each(
  [
    [rail, "t4", (text) => text.includes("T04")],
    [rail, "T1", (text) => text.includes("T01")],
    [rail, "T04 blocked", (text, kind) => kind === "blocked" && text.includes("T04")],
    [rail, "  Blocked,  t04 ", (text, kind) => kind === "blocked" && text.includes("T04")],
    [rail, "breakdown", (_, kind) => kind === "malfunction"],
    [rail, "breakdowns", (_, kind) => kind === "malfunction"],
    [rail, "arrived station H", (text) => text.includes("arrives at station H")],
    [city, "deliveries v1", (text) => text.startsWith("V1 delivers")],
    [city, "turn 1", (text) => text.startsWith("Turn 1 ")],
  ].map(([replay, words, isMeant]) => [words, replay, isMeant]),
)("the log finds %j", (words, replay, isMeant) => {
  const meant = replay.explainer.log().filter((entry) => isMeant(plainText(entry.describe()), entry.kind));
  expect(meant.length).toBeGreaterThan(0);
  expect(found(replay, words)).toEqual(meant);
});

test("the log finds a crossing by its two numbers together", () => {
  const [place] = /\(\d,\d\)/.exec(plainText(found(city, "delivers at")[0].describe()));
  const meant = city.explainer.log().filter((entry) => plainText(entry.describe()).includes(place));
  expect(found(city, place.slice(1, -1))).toEqual(meant);
});

test("no breakpoint stops at a place that does not exist", () => {
  for (const replay of [rail, city]) {
    const stops = (ref) =>
      breakKinds(replay).filter(({ id }) => breakFinder(replay, id, ref)(0, 250) !== null);
    expect(stops(null).length).toBeGreaterThan(5);
    for (const ref of ["lane:999", "node:4;4", "district:middle", "station:Z"])
      expect(stops(ref)).toEqual([]);
  }
});
