import { range, sum } from "es-toolkit";
import { describe, expect, test } from "vitest";
import { quietStretches } from "./analysis/lulls.ts";
import { openReplay, playEpisode } from "./index.ts";
import { corpusBytes, corpusNames } from "./testing/corpus.ts";
import { tamperedFile } from "./testing/subjects.ts";
import { plainText } from "./text/prose.ts";

const episodesOf = (game, options) => [
  ["a fresh episode", () => playEpisode(game, options)],
  ...corpusNames(game).map((name) => [name, () => openReplay(corpusBytes(game, name))]),
];

/** The step's own reasons that each look allows. A train in a deadlock may stand for any reason, or have just closed it. */
const REASONS = {
  idle: /^notDue$/,
  moving: /^(crossing|moved)$/,
  paused: /^(held|parked|noRoute)$/,
  broken: /^broken$/,
  blocked: /^(cellOccupied|interlock|platformOccupied)$/,
  trapped: /^(moved|crossing|cellOccupied|interlock|platformOccupied)$/,
  locked: /^(?!arrived|notDue)/,
  scored: /^arrived$/,
  missed: /^arrived$/,
};

describe.each(episodesOf("flatland", { seed: 338n }))("Flatland, %s", (_, open) => {
  test("chips, graph and feed agree with the simulation at every tick", async () => {
    const replay = await open();
    const { dashboard } = replay.explainer;
    const cursor = replay.cursor();
    const wrong = [];
    for (const tick of range(1, replay.ticks + 1)) {
      const simulation = cursor.seek(tick);
      const chips = dashboard.chips(tick).flat();
      for (const [train, { id, reason }] of replay.rules.reasons(simulation).entries()) {
        const { ref, look } = chips[train];
        const inDeadlock = replay.incidents.some(
          ({ kind, members, startTick, endTick }) =>
            kind === "deadlock" &&
            startTick <= tick &&
            tick < (endTick ?? Infinity) &&
            members.some(({ unit, joinedTick }) => unit === id && joinedTick <= tick),
        );
        if (ref !== id || !REASONS[look].test(reason) || (look === "locked" && !inDeadlock))
          wrong.push(`${id} at ${tick}: ${look}, but ${reason}`);
      }
      const told = dashboard.feed().filter((item) => item.tick <= tick && item.tone === "good");
      const counts = [
        chips.filter(({ look }) => look === "scored").length,
        told.length,
        dashboard.graph().lines[0][tick],
      ];
      const { value } = replay.rules.scoreboard(simulation).shared;
      if (counts.some((count) => count !== value)) wrong.push(`${counts} on time at ${tick}, but ${value}`);
    }
    expect(wrong).toEqual([]);
    const { lines, level, decidedBy } = dashboard.graph();
    expect(lines[0].at(-1) >= level.value).toBe(replay.outcome.wins[0]);
    expect(lines[0][Math.min(decidedBy, replay.ticks)]).toBe(lines[0].at(-1));
  });

  test("each story lasts as long as its train, and ends as it did", async () => {
    const replay = await open();
    for (const [train, story] of replay.explainer.dashboard.stories().entries()) {
      const { total } = replay.ledger[train];
      expect(story.spells.at(-1)?.through ?? 0).toBe(total);
      expect(story.ending === "scored").toBe(story.ending !== null && total <= story.deadline);
    }
  });
});

test.each(episodesOf("gridlock", { seed: 7n }))(
  "Gridlock, %s: chips are the plans in force, and lines the leads",
  async (_, open) => {
    const replay = await open();
    const { dashboard } = replay.explainer;
    const cursor = replay.cursor();
    const { turnTicks } = replay.episode;
    let before;
    for (let tick = 0; tick < replay.ticks; tick += turnTicks) {
      const dispatch = cursor.seek(tick).state.plans.map((plan) => plan.dispatch);
      const chips = dashboard.chips(tick).map((own) => own.find(({ label }) => label?.[0] === "dispatch"));
      expect(chips.map(({ value, look }) => [Number(value), look === "changed"])).toEqual(
        dispatch.map((value, seat) => [value, value !== (before ?? dispatch)[seat]]),
      );
      before = dispatch;
    }
    const { lines, band, lead } = dashboard.graph();
    const leaderAt = (tick) => {
      const parcels = [...cursor.seek(tick).state.delivered];
      const most = Math.max(...parcels);
      return parcels.indexOf(most) === parcels.lastIndexOf(most) ? parcels.indexOf(most) : undefined;
    };
    expect(lead?.seat ?? -1).toBe(replay.outcome.wins.indexOf(true));
    const ticks = lead ? range(lead.since - 1, replay.ticks + 1) : [];
    expect(ticks.filter((tick) => leaderAt(tick) !== lead.seat)).toEqual(ticks.slice(0, 1));
    for (let tick = 0; tick < lines[0].length; tick += 97) {
      const { delivered, jamIndex } = cursor.seek(tick).state;
      expect([band.values[tick], ...lines.map((line) => line[tick])]).toEqual([
        jamIndex[0],
        ...[...delivered].map((parcels) => parcels - sum([...delivered]) / 4),
      ]);
    }
  },
);

test.each(["flatland", "gridlock"])("%s tells nothing past a failed check", async (game) => {
  const replay = await openReplay(await tamperedFile(game));
  const { dashboard } = replay.explainer;
  const told = [
    ...dashboard.feed().map(({ tick }) => tick),
    ...dashboard.stories().map(({ spells }) => spells.at(-1).through),
  ];
  expect(Math.max(0, ...told)).toBeLessThanOrEqual(replay.trustedThrough);
});

test("a deadlock is announced with only the trains that are in it by then, and no lull hides it", async () => {
  const replay = await playEpisode("flatland", {
    seed: 42n,
    seats: ["yielder", "timetable", "yielder", "timetable"],
  });
  const feed = replay.explainer.dashboard.feed();
  const deadlock = feed.find(({ tone }) => tone === "severe");
  expect([deadlock.tick, plainText(deadlock.text)]).toEqual([
    86,
    expect.stringMatching(/^T21 and T23 deadlock/),
  ]);

  const quiet = quietStretches(replay);
  expect(sum(quiet.map(({ startTick, endTick }) => endTick - startTick))).toBeGreaterThan(replay.ticks / 3);
  expect(
    feed.filter(({ tick }) =>
      quiet.some(({ startTick, endTick }) => tick > startTick && tick < endTick + 8 && tick !== replay.ticks),
    ),
  ).toEqual([]);
});
