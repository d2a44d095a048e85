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

test("where vans load for longer, every file fails on a van that is loading", async () => {
  const replays = await round(async (seed) => {
    const replay = await playEpisode("gridlock", {
      seed,
      settings: { episodeTicks: "240", loadTicks: "40" },
    });
    return editJson(await writeReplay(replay), ({ config }) => (config.loadTicks = 12));
  });
  for (const { explainer, verification } of replays) {
    const { events, field } = explainer.divergence();
    expect(field).toMatch(/^The file has V\d+ docked in its depot; our simulation has it loaded/);
    expect(events).toContainEqual(
      expect.objectContaining({ kind: "a van's reason is loading", units: [verification.mismatch.unit] }),
    );
  }
});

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
