import { expect, test } from "vitest";
import { meanInterval } from "../analysis/interval.ts";
import { shortFile, tamperedFile } from "../testing/subjects.ts";
import { hotSpotsByMap } from "./hotspots.ts";
import { playerTotals } from "./players.ts";
import { isReplayCandidate } from "../input/candidates.ts";
import { summarise, trustedScores, unreadableRow, worstFirst } from "./row.ts";

const row = (changes) => ({
  file: "a",
  game: "gridlock",
  variant: "default",
  map: "gridcity",
  status: "verified",
  whatIf: false,
  complete: true,
  players: ["ann", "ann", "bob", "cat"],
  scores: [10, 20, 5, 1],
  wins: [false, true, false, false],
  turns: 10,
  fallbackTurns: [1, 3, 0, 0],
  ledger: [{ red: 1 }, { red: 2, queue: 4 }, {}, {}],
  lockups: 0,
  lossShare: 0,
  hotSpots: [],
  ...changes,
});

test("a player with two seats in an episode is one sample of it", () => {
  const [ann] = playerTotals([row(), row({ scores: [18, 20, 5, 1], wins: [true, true, false, false] })]);
  expect(ann).toMatchObject({
    player: "ann",
    episodes: 2,
    seats: 4,
    meanScore: 17,
    wins: 2,
    fallbackShare: 0.2,
  });
  expect(ann.ledger).toEqual({ red: 6, queue: 8 });
  // Samples of 15 and 19 have a standard error of 2.
  expect(ann.interval.high).toBeCloseTo(17 + 12.706 * 2);
});

test("games and variants stay apart, and only a whole episode that happened counts", () => {
  const others = [
    { variant: "rush" },
    { game: "flatland" },
    { status: "diverged" },
    { status: "unchecked" },
    { whatIf: true },
    { complete: false },
  ];
  const totals = playerTotals([row(), ...others.map(row), unreadableRow("b", new Error("Empty."))]);
  expect(totals.filter(({ player }) => player === "ann")).toMatchObject([
    { game: "flatland", variant: "default", episodes: 1, interval: null },
    { game: "gridlock", variant: "default", episodes: 1 },
    { game: "gridlock", variant: "rush", episodes: 1 },
  ]);
});

test.each([
  [7, 2.447],
  [11, 2.228],
  [24, 2.069],
  [121, 1.98],
])("the interval of %i samples uses the tabulated t of %f", (count, t) => {
  const { mean, high, spread } = meanInterval(Array.from({ length: count }, (_, index) => index));
  expect(((high - mean) * Math.sqrt(count)) / spread).toBeCloseTo(t, 2);
});

test("hot spots add up by map, worst first", () => {
  const spot = (ref, weight, lockups = 0) => ({ ref, label: ref, weight, lockups, tick: weight });
  const maps = hotSpotsByMap([
    row({ hotSpots: [spot("x", 5), spot("y", 1, 1)] }),
    row({ file: "b", hotSpots: [spot("x", 7)] }),
    row({ whatIf: true, hotSpots: [spot("x", 100)] }),
    row({ map: "other", hotSpots: [spot("x", 2)] }),
  ]);
  expect(maps).toMatchObject([
    {
      episodes: 2,
      spots: [{ ref: "y" }, { ref: "x", weight: 12, episodes: [{ file: "b", tick: 7 }, { file: "a" }] }],
    },
    { map: "other", spots: [{ weight: 2 }] },
  ]);
});

test("lockups rank above lost time, and unreadable files come last", () => {
  const rows = [
    unreadableRow("d", ""),
    row({ file: "c" }),
    row({ file: "b", lossShare: 0.9 }),
    row({ lockups: 1 }),
  ];
  expect(rows.sort(worstFirst).map(({ file }) => file)).toEqual(["a", "b", "c", "d"]);
});

test("a row holds a file's result, or the reason that it has none", async () => {
  const good = await summarise("good", await shortFile("flatland"));
  expect(good).toMatchObject({
    game: "flatland",
    status: "verified",
    ticks: 200,
    map: "main_a",
    seed: "42",
    turns: 13,
  });
  expect(JSON.parse(JSON.stringify(good))).toEqual(good);
  expect(await summarise("bad", await tamperedFile("flatland"))).toMatchObject({ firstMismatchTick: 100 });
  expect(await summarise("none", new Uint8Array())).toMatchObject({
    status: "unreadable",
    error: expect.stringContaining("empty"),
  });
  expect(trustedScores(row({ status: "diverged", recordedScores: [1, 2, 3, 4] }))).toEqual([1, 2, 3, 4]);
});

test("indexes and hidden files are passed over", () => {
  const tried = ["a.replay", "round/replay", "./a", "../a", "my-index.json"];
  const skipped = ["index.json", "round/index.json", ".DS_Store", "round/.git/HEAD", "a\\._b", "__MACOSX/a"];
  expect([...tried, ...skipped].filter(isReplayCandidate)).toEqual(tried);
});
