import { expect, test } from "vitest";
import { playEpisode, whatIf } from "../actions/play.ts";
import { lessonsFor, reviewPlayer } from "./habits.ts";

const row = { status: "verified", game: "flatland", variant: "mainline", terms: { unit: "trains on time" } };
Object.assign(row, { turns: 10, fallbackTurns: [3, 9, 0, 0] });
for (const list of ["players", "policies", "names", "aliases"]) row[list] = [..."abcd"];
const lesson = (file, kind, ref, gain) => ({
  file,
  map: "main_a",
  kind,
  label: kind,
  place: { ref, label: ref },
  gain,
});

test("an episode counts once for a kind, by its best lesson, and one without it counts as nothing gained", () => {
  const [{ episodes, fallbackShare, habits }] = reviewPlayer(
    [
      {
        row,
        lessons: [lesson("1", "hold", "J2", 2), lesson("1", "hold", "J3", 3), lesson("1", "exit", "J2", 1)],
      },
      { row, lessons: [lesson("2", "hold", "J2", 2), lesson("2", "exit", "J2", 7)] },
      { row, lessons: [] },
      { row, lessons: [] },
      { row, lessons: null },
    ],
    "a",
  );
  expect([episodes, fallbackShare]).toEqual([4, 0.3]);
  expect(habits).toMatchObject([
    { kind: "exit", count: 2, gainPerEpisode: 2, gains: [7, 1], examples: [{ file: "2" }, { file: "1" }] },
    {
      kind: "hold",
      count: 3,
      episodes: 2,
      gainPerEpisode: 1.25,
      places: [
        { ref: "J2", gain: 4 },
        { ref: "J3", gain: 3 },
      ],
    },
  ]);
});

test("every lesson orders only the player's trains, and gains what it says", async () => {
  const replay = await playEpisode("flatland", {
    seed: 11n,
    seats: ["timetable", "yielder", "yielder", "yielder"],
  });
  const onTime = ({ outcome }) => Math.floor(outcome.scores[0] / 1000);
  const { lessons } = await lessonsFor("a", replay, "timetable");
  expect(lessons.length).toBeGreaterThan(0);
  for (const { edits, gain } of lessons) {
    for (const edit of edits) expect(edit).toMatch(/:T0[1-6]=/);
    expect(onTime(await whatIf(replay, edits)) - onTime(replay)).toBe(gain);
  }
  expect((await lessonsFor("a", await whatIf(replay, lessons[0].edits), "timetable")).lessons).toBeNull();
});
