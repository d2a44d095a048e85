import { uniq } from "es-toolkit";
import { expect, test } from "vitest";
import { findFixes, plainText, playEpisode, reviewEpisode, searchFixes } from "../index.ts";

test("in Flatland, a player's seats are advised together, and no other's", async () => {
  const seats = ["yielder", "timetable", "yielder", "timetable"];
  const replay = await playEpisode("flatland", { seed: 42n, seats, settings: { maxTicks: "200" } });
  const seatsOf = (advice) =>
    uniq(
      advice.flatMap(({ edits }) =>
        edits.map(({ subject }) => replay.ledger.find(({ id }) => id === subject).seat),
      ),
    );
  const { fixes, note } = await searchFixes(replay, { seat: "timetable" });
  const alone = await Promise.all([1, 3].map((seat) => findFixes(replay, { seat })));
  const onTime = (fix) => Math.floor((fix?.scores[0] ?? 0) / 1000);
  expect(onTime(fixes[0])).toBe(Math.max(...alone.map(([best]) => onTime(best))));
  expect(seatsOf(fixes)).toEqual([3]);
  expect(plainText(note)).toContain("Beta's and Delta's trains");
  const advised = seatsOf((await reviewEpisode(replay, { seat: "timetable", quick: true })).lessons);
  expect(advised).not.toEqual([]);
  expect([1, 3]).toEqual(expect.arrayContaining(advised));
});

test("in Gridlock, each of a player's fleets is searched, and no rival's", async () => {
  const seats = ["beeline", "dispatcher", "beeline", "dispatcher"];
  const played = await playEpisode("gridlock", {
    seed: 1n,
    seats,
    settings: { episodeTicks: "480", fleetSize: "12" },
  });
  const { dials } = await searchFixes(played, { seat: "beeline" });
  expect(uniq(dials.map(({ seat }) => seat))).toEqual([0, 2]);
});
