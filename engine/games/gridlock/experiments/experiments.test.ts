import { describe, expect, it } from "vitest";
import { runToEnd } from "../../../core/work.ts";
import { hasCorpus } from "../../../testing/corpus.ts";
import { plainText } from "../../../text/prose.ts";
import { formatEdit, parseEdit } from "../../../core/edit.ts";
import {
  corpusReplay,
  CROWDED,
  fork,
  jsonOf,
  played,
  readJson,
  record,
  scanned,
  scripted,
} from "../testing/episodes.ts";
import { LEVERS } from "../rules/plan.ts";
import { intervalText } from "./effects.ts";
import { gridlockExperiments as experiments } from "./experiments.ts";

// Seed 42 seats Germanium, Silicon, Carbon and Oxygen.
const CARBON = 2;
const metered = scanned(
  record(scripted({ episodeTicks: 720 }, (_, seat) => (seat === CARBON ? { dispatch: 5, avoid: 4 } : {}))),
);
const crowded = scanned(played(42, "dispatcher", { ...CROWDED, episodeTicks: 720 }));

const request = (texts, redecide = false) => ({ edits: texts.map(parseEdit), redecide });
const measure = (replay, texts) => runToEnd(experiments.measure(replay, request(texts)));
const lastHash = (replay) => replay.cursor().seek(replay.ticks).hash;
const carbon = (episode, lever) => episode.plans.map((plans) => plans[CARBON][lever]);

describe("a fork", () => {
  it.each([
    [[], false],
    [["0-:Carbon=dispatcher"], true],
  ])("that changes nothing (%j) equals its parent at every tick", (texts, redecide) => {
    const [ours, theirs] = [scanned(fork(crowded, texts, redecide)).cursor(), crowded.cursor()];
    for (let tick = 0; tick <= 720; tick++) expect(ours.seek(tick).hash).toBe(theirs.seek(tick).hash);
  });

  it("changes one turn or all that follow, in any case, and leaves the recording alone", () => {
    expect(carbon(fork(metered, ["1:CARBON.Dispatch=84"]), "dispatch")).toEqual([5, 84, 5]);
    expect(carbon(fork(metered, ["2:Carbon.dispatch=9", "1-:carbon.dispatch=84"]), "dispatch")).toEqual([
      5, 84, 9,
    ]);
    expect(carbon(fork(metered, ["1-:Carbon.spread=7", "1-:Carbon=Beeline"]), "spread")).toEqual([40, 7, 7]);
    expect(carbon(fork(metered, ["1:Carbon.corridor=centre"]), "avoid")).toEqual([4, -1, 4]);
    expect(carbon(metered.episode, "dispatch")).toEqual([5, 5, 5]);
  });

  it("lets scripted seats decide again only when asked", () => {
    const rivals = (episode) => episode.plans.map((plans) => plans[0]);
    expect(rivals(fork(crowded, ["0-:Carbon.dispatch=0"]))).toEqual(rivals(crowded.episode));
    expect(rivals(fork(crowded, ["0-:Carbon.dispatch=0"], true))).not.toEqual(rivals(crowded.episode));
  });

  it("verifies once saved, and keeps its earlier edits when forked again", () => {
    const first = scanned(fork(metered, ["1-:carbon.dispatch=84"]));
    const saved = scanned(readJson(jsonOf(record(fork(first, ["2:Oxygen=beeline"])))));
    expect([saved.status, saved.episode.whatIf]).toEqual([
      "verified",
      ["1-:Carbon.dispatch=84", "2:Oxygen=beeline"],
    ]);
  });

  it.each([
    "3:Carbon.dispatch=1",
    "0:Copper.dispatch=1",
    "0:Carbon.speed=1",
    "0:Carbon.dispatch=101",
    "0:Carbon.avoid=X",
    "0:Carbon=yielder",
  ])("refuses %s", (text) => {
    expect(() => fork(metered, [text])).toThrow(expect.objectContaining({ code: "bad-edit" }));
  });

  it("refuses two edits to one decision", () => {
    expect(() => fork(metered, ["1:Carbon.spread=7", "1:carbon.SPREAD=8"])).toThrow(
      "both change Carbon.spread at turn 1",
    );
  });

  it("marks in its turns what the seat did not decide", () => {
    const [germanium, , carbon] = scanned(
      fork(metered, ["1:Carbon.dispatch=84", "1:Germanium=beeline"]),
    ).explainer.turn(1);
    expect(
      carbon.decisions.map(({ value }) => plainText(value)).filter((text) => text.includes("what-if")),
    ).toEqual(["84 (what-if)"]);
    expect([germanium.source, ...[...germanium.failures, ...carbon.failures].map(plainText)]).toEqual([
      "scripted",
      "This what-if hands the seat to the beeline baseline.",
      "Its dispatch came from this what-if, not from the seat.",
    ]);
  });

  it("starts only from a verified tick", () => {
    const json = jsonOf(metered.episode);
    json.keyframes[15].d++;
    const diverged = scanned(readJson(json));
    expect(fork(diverged, ["1:Carbon.dispatch=84"]).whatIf).toHaveLength(1);
    expect(() => fork(diverged, ["2:Carbon.dispatch=84"])).toThrow("from 0 to 1");
  });

  it("can be made from every choice that the controls offer", () => {
    for (const { subject, value, input } of experiments.controls(metered.episode, 2, CARBON)) {
      for (const choice of [
        value,
        ...(input.options?.map((option) => option.value) ?? [input.min, input.max]),
      ]) {
        expect(fork(metered, [`2:${subject}=${choice}`]).whatIf).toEqual([`2:${subject}=${choice}`]);
      }
    }
  });
});

describe("redraws of the tie noise", () => {
  it("are shared, so a cap that never binds has exactly no effect", () => {
    const effect = measure(metered, ["1-:Oxygen.dispatch=90"])[3];
    expect(effect).toMatchObject({ mean: 0, low: 0, high: 0, redraws: 24, detectable: false });
    expect(plainText(effect.text)).toMatch(/^No detectable effect: 0.0 parcels/);
  });

  it("never round to zero a bound that decides the verdict", () => {
    expect(intervalText({ low: -0.02, high: 0.68 })).toBe("95% interval −0.02 to +0.7");
  });
});

describe("the search", () => {
  it.skipIf(!hasCorpus)("lists no gain of this seed alone beside those that hold", () => {
    const replay = corpusReplay("dispatcher-full");
    const seat = replay.episode.seats.findIndex(({ alias }) => alias === "Carbon");
    const { fixes } = runToEnd(experiments.search(replay, { seat, changes: 1 }));
    expect(new Set(fixes.map(({ effect }) => effect.low > 0))).toEqual(new Set([true]));
  });

  it("lifts a seat's own cap, and reports what the fork and the measure then give", () => {
    const { fixes, done } = runToEnd(experiments.search(metered, { seat: CARBON, changes: 1 }));
    expect(fixes.map(({ edits }) => edits.length)).toEqual(fixes.map(() => 1));
    const best = { edits: fixes[0].edits, redecide: false };
    const forked = fork(metered, best.edits.map(formatEdit));
    expect([done, carbon(forked, "dispatch")[0] > 5]).toEqual([1, true]);
    expect(fixes[0].scores).toEqual(scanned(forked).outcome.scores);
    expect(fixes[0].effect).toEqual(runToEnd(experiments.measure(metered, best))[CARBON]);
    expect(fixes[0].effect.low).toBeGreaterThan(5);
  });

  it("keeps what it learned of every dial, and each figure replays", () => {
    const { dials } = runToEnd(experiments.search(metered, { seat: CARBON, changes: 1 }));
    const verdicts = Object.fromEntries(dials.map(({ subject, verdict }) => [subject, verdict]));
    expect(Object.keys(verdicts)).toEqual([...LEVERS.map((lever) => `Carbon.${lever}`), "Carbon"]);
    expect(verdicts["Carbon.dispatch"]).toBe("helps");
    // An order is loaded as it comes, so there is never a choice between two.
    expect(verdicts["Carbon.priority"]).toBe("no effect");
    for (const { tried, verdict } of dials) {
      for (const { edit, gain } of tried) {
        const changed = scanned(fork(metered, [formatEdit(edit)]));
        expect(changed.outcome.scores[CARBON] - metered.outcome.scores[CARBON]).toBe(gain);
        if (verdict === "no effect") expect(lastHash(changed)).toBe(lastHash(metered));
      }
    }
  });

  it("tells a dial that can hurt from one that only stirs the noise", () => {
    const busy = scanned(played(2, "beeline", { episodeTicks: 720, orderPeriodTicks: 12 }));
    const { dials } = runToEnd(experiments.search(busy, { seat: 0, changes: 1 }));
    const harmful = dials.filter(({ verdict }) => verdict === "can hurt").map(({ label }) => label);
    expect(harmful).toEqual(["Dispatch"]);
    expect(dials.map(({ verdict }) => verdict)).toContain("no clear effect");
  });

  it("goes on adding changes for as long as they help, past four", () => {
    const bad = { dispatch: 30, spread: 100, priority: "far", avoid: 0, corridor: 4, congestion_weight: 0 };
    const settings = { episodeTicks: 480, orderPeriodTicks: 3, fleetSize: 40, laneCells: 6 };
    const replay = scanned(scripted(settings, (_, seat) => (seat === CARBON ? bad : {})));
    const eight = runToEnd(experiments.search(replay, { seat: CARBON, changes: 8 }));
    const { edits, scores } = eight.fixes[0];
    expect(edits.length).toBeGreaterThan(4);
    expect(scanned(fork(replay, edits.map(formatEdit))).outcome.scores).toEqual(scores);
    expect(plainText(eight.note)).toContain(
      "Up to 8 changes were allowed, but no further one that was tried added to the best fix",
    );
  });

  it("finds a seat's best alternative at one turn", () => {
    const blunder = (turn, seat) => (turn === 1 && seat === CARBON ? { dispatch: 0 } : {});
    const replay = scanned(scripted({ episodeTicks: 720 }, blunder));
    const [best] = runToEnd(experiments.search(replay, { seat: CARBON, changes: 1, turn: 1 })).fixes;
    expect(best.edits).toMatchObject([{ turn: 1, lasting: false }]);
    expect(carbon(fork(replay, best.edits.map(formatEdit)), "dispatch")[1]).toBeGreaterThan(0);
    expect(best.effect.low).toBeGreaterThan(1);
  });

  it("says so when nothing helps", () => {
    const hopeless = scanned(scripted({ episodeTicks: 48, turnTicks: 24, fleetSize: 2 }));
    const { fixes, note } = runToEnd(experiments.search(hopeless, { seat: null, changes: 2 }));
    expect(fixes).toEqual([]);
    expect(plainText(note)).toContain("no detectable effect");
  });
});

it("never passes off its figures for a diverged replay as what happened", () => {
  const json = jsonOf(metered.episode);
  json.keyframes.at(-1).d++;
  const diverged = scanned(readJson(json));
  const { fixes, note } = runToEnd(experiments.search(diverged, { seat: CARBON, changes: 1 }));
  expect(fixes).not.toEqual([]);
  const effects = measure(diverged, ["0-:Carbon.dispatch=100"]);
  for (const text of [note, ...[...fixes, ...effects].map((figure) => figure.text)]) {
    expect(plainText(text)).toContain("our own simulation");
  }
  expect(runToEnd(experiments.review(diverged, { seat: null }))).toMatchObject({ margins: [], lessons: [] });
  expect(plainText(measure(metered, ["0-:Carbon.dispatch=100"])[CARBON].text)).not.toContain(
    "our own simulation",
  );
});
