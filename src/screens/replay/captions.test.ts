/** How a picture, a what-if or a pair of replays is labelled. */
import { range } from "es-toolkit";
import { expect, test, vi } from "vitest";
import { compare } from "../../../engine/analysis/compare.ts";
import { scoresAt } from "../../../engine/analysis/scores.ts";
import { gameNamed } from "../../../engine/games/index.ts";
import { openReplay, playEpisode, whatIf, writeReplay } from "../../../engine/index.ts";
import { INITIAL_VIEW } from "../../../engine/input/view.ts";
import { corpusBytes, hasCorpus } from "../../../engine/testing/corpus.ts";
import { editJson, shortFile } from "../../../engine/testing/subjects.ts";
import { seatParameterFor, yourSeat } from "../../app/replay/state.ts";
import { imprintOf } from "./share/imprint.ts";

// It asks the browser for its theme as it loads.
vi.mock("../../ui/theme/preferences.ts", () => ({}));

const SEATS = range(4);
const stateOf = (base, changes) => ({ ...INITIAL_VIEW, base, other: null, versus: null, ...changes });

const captionAt = (state, replay, tick) =>
  imprintOf(state, replay, tick, replay.viewAt(replay.cursor(), tick));

test.skipIf(!hasCorpus)("a caption drops a deadlock once it has ended", async () => {
  const replay = await openReplay(corpusBytes("flatland", "03-main-c-league"));
  const newsAt = (tick) => captionAt(stateOf(replay), replay, tick).news;
  const { startTick, endTick } = replay.incidents.find(
    (each) => each.kind === "deadlock" && each.endTick === 113,
  );
  const told = newsAt(startTick);
  expect(told).toMatch(/ deadlock /);
  expect(range(endTick, 130).filter((tick) => newsAt(tick).includes(told))).toEqual([]);
});

test("where only a file's results differ, its scores and ours are never shown unlabelled", async () => {
  const bytes = await shortFile("gridlock");
  const { scores } = (await openReplay(bytes)).outcome;
  const replay = await openReplay(editJson(bytes, ({ results }) => (results.scores[0] += 50)));
  const shown = (ours) =>
    captionAt(stateOf(replay, { ours }), replay, replay.ticks).scores.map(({ text }) => text);
  expect(shown(false)).toEqual([...scores.with(0, scores[0] + 50).map(String), "as recorded"]);
  expect(shown(true)).toEqual([...scores.map(String), "by our simulation"]);
  expect(scoresAt(replay, replay.ticks, { kind: "map" }).seats[0].detail).toBe(
    `as recorded; we make it ${scores[0]}`,
  );
});

test.skipIf(!hasCorpus)("a what-if of a fault compares the parcels that the fault wiped", async () => {
  const replay = await openReplay(corpusBytes("gridlock", "fault"));
  const changed = await whatIf(replay, [`0-:${replay.episode.seats[0].alias}.dispatch=0`]);
  const { seats, caveats } = compare(replay, changed);
  const [before, after] = [replay, changed].map((each) => each.cursor().seek(each.ticks).state.delivered[0]);
  expect([seats[0].before, seats[0].after, before > after]).toEqual([before, after, true]);
  expect(caveats.join()).toContain("A fault scored every seat 0");
});

test("a reopened what-if's seats are not said to be as recorded", async () => {
  const recording = await openReplay(await shortFile("gridlock"));
  const { alias } = recording.episode.seats[0];
  const saved = await openReplay(await writeReplay(await whatIf(recording, [`1-:${alias}=beeline`])));
  const experiments = await gameNamed("gridlock").experiments();
  const playedBy = ({ episode }) => experiments.controls(episode, 2, 0).at(-1).input.options[0].label;
  expect([recording, saved].map(playedBy)).toEqual(["As recorded", "As saved (beeline)"]);
});

test("the user is a player in a second replay, and a pair says who differs", async () => {
  const seated = async (...names) =>
    openReplay(
      editJson(
        await writeReplay(await playEpisode("gridlock", { seed: 1n, settings: { episodeTicks: "240" } })),
        (file) => {
          file.names.players = file.results.names = names;
          names.forEach((name, seat) => (file.config.players[seat].name = name));
        },
      ),
    );
  const [first, second] = [await seated("ada", "bo", "cy", "di"), await seated("bo", "eve", "ada", "di")];
  const pair = stateOf(first, { other: second, versus: { replay: second }, layout: "split" });
  const aliases = first.episode.seats.map(({ alias }) => alias);
  expect(aliases.map((seat) => yourSeat({ ...pair, seat }))).toEqual([2, 0, null, 3]);
  expect(aliases.map((seat) => yourSeat({ ...pair, seat, focus: "base" }))).toEqual(SEATS);
  expect(SEATS.map((seat) => yourSeat({ ...pair, seat: seatParameterFor(pair, seat) }))).toEqual(SEATS);
  expect(compare(first, second).seats.map(({ players }) => players?.join())).toEqual([
    "ada,bo",
    "bo,eve",
    "cy,ada",
    undefined,
  ]);
  expect([first, second].map((replay) => captionAt(pair, replay, 0).title.split(" · ")[0])).toEqual([
    "First: cy",
    "Second: eve",
  ]);
});

test("a pair is told by its labels or baselines, and a baseline is followed to its new seat", async () => {
  const played = (...seats) => playEpisode("flatland", { seed: 1n, seats, settings: { maxTicks: "32" } });
  const mine = { name: "ann", decide: () => ({}) };
  const [first, second] = [
    await played(mine, "yielder", "timetable", "yielder"),
    await played("timetable", "yielder", mine, "yielder"),
  ];
  [first.name, second.name] = ["a.replay", "b.replay"];
  const pair = stateOf(first, { other: second, versus: { replay: second }, layout: "split" });
  const captions = () => [first, second].map((replay) => captionAt(pair, replay, 0).title.split(" · ")[0]);
  expect(SEATS.map((seat) => yourSeat({ ...pair, seat: seatParameterFor(pair, seat) }))).toEqual(SEATS);
  expect(captions()).toEqual(["First: a.replay", "Second: b.replay"]);
  first.episode.labels = ["flow:v1", null, null, null];
  second.episode.labels = [null, null, "flow:v2", null];
  expect(captions()).toEqual(["First: flow:v1", "Second: flow:v2"]);
  expect(compare(first, second).seats[0].players).toEqual(["flow:v1", "timetable"]);
});

test("a comparison calls a nameless seat by its baseline, and not by its alias", async () => {
  const mine = { name: "mine", decide: () => ({}) };
  const played = (first) =>
    playEpisode("flatland", { seed: 1n, seats: [first, "yielder", "yielder", "yielder"] });
  expect(compare(await played("timetable"), await played(mine)).seats[0].players).toEqual([
    "timetable",
    "mine",
  ]);
});
