import { range } from "es-toolkit";
import { expect, test } from "vitest";
import { trustOf } from "../core/trust.ts";
import { withLaterRestarts, withLongerDraws } from "../games/flatland/testing/changed-rules.ts";
import { GAMES } from "../games/index.ts";
import { openReplay } from "../open.ts";
import { playEpisode } from "../actions/play.ts";
import { writeReplay } from "../actions/write.ts";
import { editJson, shortReplay, tamperedFile } from "../testing/subjects.ts";
import { plainText } from "../text/prose.ts";
import { sharedByFailures } from "./divergence.ts";

const round = async (make) => {
  const replays = [];
  for (const seed of range(1, 9)) replays.push(await openReplay(await make(BigInt(seed))));
  return replays;
};
const cluesOf = (replays) => replays.map(({ explainer }) => explainer.divergence());

test("where a repaired train restarts a tick later, every file fails on a repair", async () => {
  const replays = await round(withLaterRestarts);
  expect(sharedByFailures(cluesOf(replays))[0]).toMatch(
    /^A train is repaired in all 8 failing checks, and in none of the \d+ checks/,
  );
  for (const replay of replays) {
    const { tick } = replay.verification.mismatch;
    const breakdowns = replay.explainer.log().filter(({ kind }) => kind === "malfunction");
    const { events, field } = replay.explainer.divergence();
    const [train] = events.find(({ kind }) => kind === "a train is repaired").units;
    const broke = breakdowns.findLast(({ refs }) => refs[0] === train);
    expect(plainText(broke.describe())).toContain(`for ${tick - broke.tick} ticks`);
    expect(trustOf(replay).lines.map(plainText).join(" ")).toContain(`a train is repaired (${train})`);
    expect(Number(/at tick (\d+)/.exec(field)[1])).toBeGreaterThanOrEqual(tick);
  }
});

test("where breakdowns are drawn longer, every file fails on a breakdown, and the views show by how much", async () => {
  const clues = cluesOf(await round(withLongerDraws));
  expect(sharedByFailures(clues)[0]).toMatch(/^A train breaks down in all 8 failing checks, and in none of/);
  const counters = clues
    .map(({ field }) => /malfunction_left as (\d+); our simulation gives (\d+)/.exec(field))
    .filter(Boolean);
  expect(counters.length).toBeGreaterThan(4);
  for (const [, recorded, ours] of counters) expect(recorded - ours).toBe(1);
});

/** Files of a Gridlock whose rules play one setting as another value. */
const playedWith = (setting, played, written) =>
  round(async (seed) => {
    const settings = { episodeTicks: "480", orderPeriodTicks: "12", [setting]: String(played) };
    const replay = await playEpisode("gridlock", { seed, settings });
    return editJson(await writeReplay(replay), ({ config }) => (config[setting] = written));
  });

test("where vans load for a tick longer, the first of each fleet is still in its depot", async () => {
  const clues = cluesOf(await playedWith("loadTicks", 13, 12));
  for (const { differences, field } of clues) {
    expect(differences).toEqual([{ kind: "in the depot", units: ["V0", "V50", "V100", "V150"] }]);
    expect(field).toMatch(/^The file has V0 docked in its depot; our simulation has it loaded/);
  }
  expect(sharedByFailures(clues).join(" ")).toMatch(/A van leaves the depot in all 8 .* against none of/);
});

test.each([
  ["greenNsTicks", 54, 48, /^A van meets its light as it changes in /],
  ["routeBudgetPerTick", 2, 24, /most often down another turning in the file/],
])(
  "where Gridlock's %s acts as %i, the folder's clues point to it",
  async (setting, played, written, clue) => {
    const clues = cluesOf(await playedWith(setting, played, written)).filter(Boolean);
    expect(sharedByFailures(clues).slice(0, 2)).toContainEqual(expect.stringMatching(clue));
  },
);

test("where only a digest differs, a later keyframe gives the first field", async () => {
  const bytes = editJson(
    await tamperedFile("gridlock"),
    ({ keyframes }) => keyframes.find(({ t }) => t === 312).back[1]++,
  );
  expect((await openReplay(bytes)).explainer.divergence().field).toMatch(
    /^The first field that differs is at tick 312. The file gives \w+'s backlog/,
  );
});

test.each(GAMES)(
  "$title: a damaged hash is told from a changed rule, and a good file has no clues",
  async ({ id }) => {
    expect((await openReplay(await tamperedFile(id))).explainer.divergence().field).toMatch(/^Nothing else/);
    expect((await shortReplay(id)).explainer.divergence()).toBeNull();
  },
);
