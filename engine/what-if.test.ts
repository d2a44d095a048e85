import fc from "fast-check";
import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { replayFrom } from "./core/replay.ts";
import { recordEpisode } from "./core/turn-loop.ts";
import { finish } from "./core/work.ts";
import { gameNamed, GAMES } from "./games/index.ts";
import { episodeLink, openAddress, openReplay, playEpisode, whatIf, writeReplay } from "./index.ts";
import { loadPlay } from "./actions/play.ts";
import { corpusBytes, hasCorpus } from "./testing/corpus.ts";
import { hashesOf, shortReplay, SUBJECTS } from "./testing/subjects.ts";

const throughFile = async (replay) => openReplay(await writeReplay(replay));
const throughLink = async (replay) =>
  (await openAddress((await episodeLink(replay, "https://a.test/", new URLSearchParams(), "never")).url))
    .replay;
const finalHash = (replay) => replay.cursor().seek(Infinity).hash;

const CHANGES = {
  flatland: ["T02=hold", "T09=siding:S2", "T15=route:D", "T21=hold", "Alpha=timetable", "Beta=timetable"],
  gridlock: [
    ...["Carbon.dispatch=30", "Carbon.congestion_weight=90", "Oxygen.priority=fifo", "Oxygen.avoid=CENTRE"],
    ...["Oxygen.corridor=CENTRE", "Silicon=beeline", "Carbon=dispatcher"],
  ],
};

describe.each(GAMES.map(({ id }) => id))("in %s", (game) => {
  test("edits come to the same together as one by one, in any order and however they were kept between", async () => {
    const replay = await playEpisode(game, SUBJECTS[game].busy);
    const edit = fc.tuple(
      fc.integer({ min: 1, max: 8 }),
      fc.constantFrom("", "-"),
      fc.constantFrom(...CHANGES[game]),
    );
    const edits = fc
      .uniqueArray(edit, { minLength: 2, maxLength: 3, selector: ([turn]) => turn })
      .map((chosen) => chosen.map(([turn, lasting, change]) => `${turn}${lasting}:${change}`));
    const keep = fc.constantFrom((same) => same, throughFile, throughLink);
    await fc.assert(
      fc.asyncProperty(edits, fc.boolean(), keep, async (texts, redecide, kept) => {
        let stepwise = replay;
        for (const text of texts) stepwise = await whatIf(await kept(stepwise), [text], { redecide });
        expect(stepwise.origin.edits).toEqual(texts);
        expect(finalHash(stepwise)).toBe(finalHash(await whatIf(replay, texts, { redecide })));
      }),
      { seed: 1, numRuns: 30 },
    );
  });

  test("a policy may answer later, and no seat sees another's answer", async () => {
    const [rules, play] = await loadPlay(game);
    const expected = await playEpisode(game, SUBJECTS[game].busy);
    const [usual] = play.baselines.values();
    const slow = async (...asked) => {
      await new Promise((resolve) => setImmediate(resolve));
      return usual(...asked);
    };
    const scanned = await finish(
      recordEpisode(rules, play.recorder(expected.episode), [slow, usual, slow, usual]),
    );
    expect(hashesOf(replayFrom(rules, scanned))).toEqual(hashesOf(expected));
  });

  test("what is analysed as it is played is what a scan of its file finds", async () => {
    const fork = await whatIf(await shortReplay(game), [SUBJECTS[game].edit]);
    const saved = await throughFile(fork);
    expect([fork.verification, fork.findings]).toEqual([saved.verification, saved.findings]);
    expect([fork.title, saved.title, saved.origin.edits]).toEqual([
      "What-if",
      "Saved what-if",
      [SUBJECTS[game].edit],
    ]);
  });
});

test("two edits to a crowded city give one result, however they are entered", async () => {
  const replay = await playEpisode("gridlock", {
    seed: 42n,
    settings: { fleetSize: "120", orderPeriodTicks: "6" },
  });
  const first = await throughFile(await whatIf(replay, ["2:Carbon.dispatch=30"], { redecide: true }));
  const both = await whatIf(first, ["6:Oxygen.dispatch=30"], { redecide: true });
  expect(both.outcome.scores).toEqual([614, 579, 576, 578]);
});

test.runIf(hasCorpus)(
  "a change of one turn sits on top of a lasting one, as an edit or as a reply",
  async () => {
    const replay = await openReplay(corpusBytes("gridlock", "plan-swing"));
    const carbon = replay.episode.seats.findIndex(({ alias }) => alias === "Carbon");
    const lasting = "12-:Carbon.dispatch=100";
    const tried = await whatIf(replay, [lasting]);
    const reply = { ...(await gameNamed("gridlock").protocol()).replyOf(tried, carbon, 12), dispatch: 95 };
    for (const made of [
      await whatIf(replay, [lasting, "12:Carbon.dispatch=95"]),
      await whatIf(replay, [lasting], { replies: [["12:Carbon", JSON.stringify(reply)]] }),
    ]) {
      expect(made.origin.edits).toEqual([lasting, "12:Carbon.dispatch=95"]);
      expect(made.episode.plans.slice(12, 15).map((plans) => plans[carbon].dispatch)).toEqual([95, 100, 100]);
      expect(made.outcome.scores[carbon] - replay.outcome.scores[carbon]).toBe(17);
    }
  },
);

test("a reply takes the place of an edit to the same train, and says so", async () => {
  const replay = await shortReplay("flatland");
  const reply = ["3:Alpha", '{"orders": [{"train": "T05", "verb": "route", "via": "D"}]}'];
  const replaced = [];
  const made = await whatIf(replay, ["3:t5=hold"], {
    replies: [reply],
    onReplaced: (edit) => replaced.push(edit),
  });
  expect([made.origin.edits, replaced]).toEqual([["3:T05=route:D"], ["3:T05=hold"]]);
  expect(finalHash(made)).toBe(finalHash(await whatIf(replay, ["3:T05=route:D"])));
  await expect(whatIf(replay, [], { replies: [reply, reply] })).rejects.toThrow(
    "two replies for Alpha at turn 3",
  );
});

describe("what the first release wrote", () => {
  const released = (name) =>
    openReplay(readFileSync(new URL(`testing/released/${name}.replay.gz`, import.meta.url)));

  test.each([
    ["flatland", ["2:T02=hold", "3-:Beta=yielder"], "1:T05=hold"],
    ["gridlock", ["1:Carbon.dispatch=10"], "3:Oxygen.dispatch=10"],
  ])("in %s still opens, and can be edited further", async (game, edits, further) => {
    const [played, saved] = await Promise.all([released(`${game}-played`), released(`${game}-what-if`)]);
    expect([played.status, saved.status, saved.origin.edits]).toEqual(["verified", "verified", edits]);
    const edited = (replay, texts) => whatIf(replay, texts, { redecide: true }).then(finalHash);
    expect(await edited(saved, [further])).toBe(await edited(played, [...edits, further]));
  });

  test("as a link with no notes still knows its dispatchers", async () => {
    const { replay } = await openAddress(
      readFileSync(new URL("testing/released/link.txt", import.meta.url), "utf8"),
    );
    const dispatcher = [[0, "dispatcher"]];
    expect(replay.episode.policies).toEqual([dispatcher, [], dispatcher, dispatcher]);
  });
});
