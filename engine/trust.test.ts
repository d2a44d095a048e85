import { describe, expect, test } from "vitest";
import { emptyTeamReview } from "./core/review.ts";
import { trustOf } from "./core/trust.ts";
import { GAMES } from "./games/index.ts";
import {
  diagnosisMarkdown,
  episodeLink,
  openAddress,
  openReplay,
  plainText,
  playEpisode,
  playerTotals,
  reviewMarkdown,
  summarise,
  whatIf,
  writeReplay,
} from "./index.ts";
import { corpusBytes, hasCorpus } from "./testing/corpus.ts";
import { editJson, shortFile, shortReplay } from "./testing/subjects.ts";

const throughLink = async (replay, talk = "always") =>
  (await openAddress((await episodeLink(replay, "https://a.test/", new URLSearchParams(), talk)).url)).replay;
const throughFile = async (replay) => openReplay(await writeReplay(replay));
const failuresOf = (replay) => replay.explainer.postMortem().failures.map(plainText).join(" ");

/** A file with its results changed, and nothing else. */
const withResults = async (game, change) => {
  if (game === "gridlock") return editJson(await shortFile(game), (file) => change(file.results));
  const { episode } = await shortReplay(game);
  change(episode.results);
  return writeReplay({ episode });
};

describe("a Flatland file with zeros where its bytes never came", () => {
  test("is cut off, wherever they start and whether or not the rest follows", async () => {
    const file = await writeReplay(
      await playEpisode("flatland", { seed: 42n, settings: { maxTicks: "20" } }),
    );
    const starts = [...file.keys()].filter(
      (at) => at >= 8 && (at < 700 || at > file.length - 900 || at % 97 === 0),
    );
    for (const at of starts.slice(0, -1))
      await expect(openReplay(file.slice().fill(0, at)), `from ${at}`).rejects.toMatchObject({
        code: "truncated",
      });
    for (let at = 512; at + 512 < file.length; at += 512)
      await expect(openReplay(file.slice().fill(0, at, at + 512)), `sector at ${at}`).rejects.toThrow(
        "Download it again",
      );
  });

  test("is whole if they only follow its end", async () => {
    const padded = Buffer.concat([await shortFile("flatland"), Buffer.alloc(512)]);
    expect((await openReplay(padded)).status).toBe("verified");
  });

  test.runIf(hasCorpus)("is cut off in the league episode too", async () => {
    const file = corpusBytes("flatland", "03-main-c-league");
    for (let at = 4096; at < file.length - 1; at += 4096)
      await expect(openReplay(file.slice().fill(0, at))).rejects.toThrow("cut off");
  });
});

describe.each([
  ["flatland", 1, (episode) => ({ ...episode, hashes: episode.hashes.slice(0, 4), results: null })],
  ["flatland", 199, (episode) => ({ ...episode, hashes: episode.hashes.slice(0, 400) })],
  ...[0, 720].map((tick) => [
    "gridlock",
    tick,
    (episode) => {
      const keyframes = episode.checks.keyframes.filter(({ t }) => t <= tick);
      return { ...episode, checks: { keyframes, vans: [], results: tick ? episode.checks.results : null } };
    },
  ]),
])("a %s file whose checks stop at tick %d", (game, tick, strip) => {
  const bytes = async () => {
    const episode = strip((await shortReplay(game)).episode);
    if (episode.checks) episode.checks.vans = new Int32Array(0);
    return writeReplay({ episode });
  };

  test("says how far it was checked, and so does its link", async () => {
    const replay = await openReplay(await bytes());
    for (const copy of [replay, await throughLink(replay), await throughLink(await throughLink(replay))]) {
      expect(copy.verification).toMatchObject({ status: "unchecked", checkedThrough: tick });
      expect(copy.verification.checked.join()).not.toContain("final hash");
      expect(trustOf(copy).word).toBe(`Checked to tick ${tick}`);
      for (const report of [diagnosisMarkdown(copy), reviewMarkdown(copy, emptyTeamReview(1))])
        expect(report).toContain(`Checked only as far as tick ${tick}`);
    }
  });

  test("stays out of totals", async () => {
    expect(playerTotals([await summarise("a", await bytes())])).toEqual([]);
    expect(playerTotals([await summarise("a", await shortFile(game))])).not.toEqual([]);
  });
});

test("a Gridlock file does not end at its last keyframe if its plans go on", async () => {
  const file = editJson(await shortFile("gridlock"), (json) => {
    Object.assign(json, {
      keyframes: json.keyframes.slice(0, 1),
      vehicles_b64: "",
      results: null,
      tick_count: null,
    });
  });
  expect(await openReplay(file)).toMatchObject({ status: "unchecked", ticks: 730 });
});

describe.each(GAMES.map(({ id }) => id))("the results of a %s file", (game) => {
  const opened = async (change) => openReplay(await withResults(game, change));
  const SERVER_ONLY = /^(ordersRejected|deadSeats|stopDetail|fallback_causes|reason|end_rule)$/;
  const altered = (value) => {
    if (Array.isArray(value)) return [altered(value[0]), ...value.slice(1)];
    if (typeof value === "string") return `${value}1`;
    return typeof value === "boolean" ? !value : value ? Number(value) - 1 : 1;
  };

  test("are compared in every field that the rest of the file determines", async () => {
    const { episode } = await shortReplay(game);
    const keys = Object.keys(episode.results ?? episode.checks.results).filter(
      (key) => !SERVER_ONLY.test(key),
    );
    expect(keys.length).toBeGreaterThan(20);
    for (const key of keys) {
      const replay = await opened((results) => (results[key] = altered(results[key])));
      expect([key, replay.status, replay.stopsEarly]).toEqual([key, "diverged", false]);
    }
  });

  test("are named only as far as they were compared", async () => {
    expect((await opened(() => {})).verification.checked[1]).toBe("the results");
    const { status, checked } = (await opened((results) => delete results.win)).verification;
    const [, compared, all] = /^(\d+) of the results' (\d+) fields$/.exec(checked[1]);
    expect([status, all - compared]).toEqual(["verified", 1]);
  });
});

describe("an odd field in Flatland's results", () => {
  test("hides no other from the check", async () => {
    const open = async (change) =>
      openReplay(await withResults("flatland", (results) => Object.assign(results, change)));
    expect((await open({ deadSeats: null })).status).toBe("verified");
    const { mismatch } = (await open({ deadSeats: null, jams: {}, scores: [99999, 1, 1, 1] })).verification;
    expect(mismatch.message).toContain("99999");
  });

  test("that spoils the whole record is not passed over", async () => {
    const file = Buffer.from(await shortFile("flatland"));
    file.write("?", file.lastIndexOf('"scores"'));
    await expect(openReplay(file)).rejects.toThrow("results cannot be read");
  });
});

describe.runIf(hasCorpus)("in the corpus", () => {
  const open = (game, name) => openReplay(corpusBytes(game, name));

  test("a fault voids the scoreboard at its last tick", async () => {
    const replay = await open("gridlock", "fault");
    const scoresAt = (tick) =>
      replay.rules.scoreboard(replay.cursor().seek(tick)).seats.map(({ score }) => score);
    expect(scoresAt(replay.ticks)).toEqual([0, 0, 0, 0]);
    expect(Math.min(...scoresAt(replay.ticks - 1))).toBeGreaterThan(0);
  });

  test("a seat handed to a baseline from the start is neither dead nor charged with rejected orders", async () => {
    for (const [name, charge] of [
      ["09-main-c-dead-seat", /dead seat/],
      ["06-branch-c-every-order", /rejected/],
    ]) {
      const replay = await open("flatland", name);
      expect(failuresOf(replay)).toMatch(charge);
      const handed = await whatIf(
        replay,
        replay.episode.seats.map(({ alias }) => `1-:${alias}=yielder`),
      );
      for (const copy of [handed, await throughFile(handed), await throughLink(handed)])
        expect([copy.origin.kind, copy.status, failuresOf(copy)]).toEqual([
          "what-if",
          "verified",
          expect.not.stringMatching(charge),
        ]);
    }
  });

  test.each([
    ["flatland", "03-main-c-league"],
    ["gridlock", "fallback-seats"],
  ])("what a %s link left out stays unknown, in whatever is made of it", async (game, name) => {
    const replay = await open(game, name);
    expect(failuresOf(await throughLink(replay))).toBe(failuresOf(replay));
    const bare = await throughLink(replay, "never");
    for (const copy of [bare, await throughLink(bare), await throughFile(bare), await whatIf(bare, [])])
      expect(failuresOf(copy)).toContain("so they are unknown");
  });
});

test("an episode that would not open again is not written", async () => {
  const fast = { moveTicks: "1", serviceTicks: "1", dispatchPeriodTicks: "1", orderPeriodTicks: "1" };
  const settings = { ...fast, fleetSize: "200", episodeTicks: "20000", jamThreshold: "2", laneCells: "8" };
  const replay = await playEpisode("gridlock", { seed: 1n, settings });
  await expect(writeReplay(replay)).rejects.toMatchObject({ code: "too-large" });
});
