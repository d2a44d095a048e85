import { expect, test } from "vitest";
import { openReplay } from "../open.ts";
import { playEpisode, whatIf } from "../actions/play.ts";
import { hashesOf, shortReplay, SUBJECTS, tamperedFile } from "../testing/subjects.ts";
import { comparisonMarkdown } from "../report/episode/what-if.ts";
import { compare } from "./compare.ts";

test.each([
  ["flatland", SUBJECTS.flatland.edit, true],
  ["flatland", "6:T21=route:D", true],
  ["flatland", "6:T21=run", false],
  ["gridlock", SUBJECTS.gridlock.edit, true],
  ["gridlock", "2:Carbon.dispatch=100", false],
])("%s, %s: the first difference is the first tick whose hashes differ", async (game, edit, differs) => {
  const recording = await shortReplay(game);
  const fork = await whatIf(recording, [edit]);
  const forkHashes = hashesOf(fork);
  const first = hashesOf(recording).findIndex((hash, tick) => hash !== forkHashes[tick]);
  expect(first >= 0).toBe(differs);
  expect(compare(recording, fork).firstDifference).toBe(differs ? first : null);
});

test("a seat whose alias differs between two replays is given both", async () => {
  const [a, b] = await Promise.all(
    [42n, 1n].map((seed) => playEpisode("gridlock", { ...SUBJECTS.gridlock.short, seed })),
  );
  expect(compare(a, b).seats[0].label).toBe("Germanium → Carbon");
});

test("a ledger that stops at a failed check is not set against a whole one", async () => {
  const comparison = compare(await shortReplay("flatland"), await openReplay(await tamperedFile("flatland")));
  expect(comparison).toMatchObject({ partial: true, firstDifference: null, units: [], causes: [] });
});

const flatland = (settings, seed = 42n) => playEpisode("flatland", { seed, settings });

test("an episode that is only shorter gains no ticks", async () => {
  const comparison = compare(await flatland({}), await flatland({ maxTicks: "120" }));
  expect(comparison.causes).toEqual([]);
  expect(comparison.units.filter(({ before, after }) => before !== after)).toEqual([]);
  expect(comparison.likeForLike).toBe(false);
  expect(comparison.caveats.at(-1)).toContain(
    "The first lasts 496 ticks and the second 120, so ticks are counted over the first 120",
  );
});

test("another seed or size is said, and the same episode needs no caveat", async () => {
  const first = await flatland({ maxTicks: "100" });
  expect(compare(first, first)).toMatchObject({ caveats: [], likeForLike: true });
  expect(compare(first, await flatland({ maxTicks: "100" }, 7n)).caveats).toEqual([
    expect.stringContaining("The seeds differ (42 and 7)"),
  ]);
  expect(compare(first, await flatland({ maxTicks: "100", trainsPerSeat: "3" }))).toMatchObject({
    caveats: expect.arrayContaining([
      "The first has 24 trains and the second 12, so ticks are not compared.",
    ]),
    units: [],
    causes: [],
  });
});

test("a what-if that moves nothing claims that of this episode alone", async () => {
  const recording = await shortReplay("gridlock");
  expect(comparisonMarkdown(recording, await whatIf(recording, ["2:Carbon.dispatch=100"]))).toBe(
    "In this episode as it was drawn, every van moves as before, and the scores are the same.",
  );
});
