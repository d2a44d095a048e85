import { expect, test } from "vitest";
import { openReplay } from "../open.ts";
import { playEpisode, whatIf } from "../produce.ts";
import { hashesOf, shortReplay, SUBJECTS, tamperedFile } from "../testing/subjects.ts";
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
