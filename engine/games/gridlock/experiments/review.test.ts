/** Holds the review's verdicts against episodes whose truth is known, and against plain re-simulation. */
import { mean, range } from "es-toolkit";
import { describe, expect, it } from "vitest";
import { formatEdit } from "../../../core/edit.ts";
import { runToEnd } from "../../../core/work.ts";
import { playEpisode } from "../../../index.ts";
import { hasCorpus } from "../../../testing/corpus.ts";
import { plainText } from "../../../text/prose.ts";
import { gridlock } from "../game.ts";
import { seedGenerator } from "../rules/random.ts";
import { corpusReplay, CROWDED, fork, played, scanned, scripted } from "../testing/episodes.ts";
import { gridlockExperiments as experiments } from "./experiments.ts";
import { recordedRuns, splitLead } from "./margins.ts";

const RUSH = { episodeTicks: 960, orderPeriodTicks: 12 };
const review = (replay, options = {}) => runToEnd(experiments.review(replay, { seat: null, ...options }));
const margin = (replay, seats) => runToEnd(splitLead(replay, seats, runToEnd(recordedRuns(replay))));

describe("identical plans are never credited", () => {
  it("in four beelines, whose depots differ by parcels", () => {
    const { margins, headline, factors } = review(scanned(played(3, "beeline")));
    expect(factors.map(({ title, gain }) => [plainText(title), gain])).toEqual([
      ["Silicon's depot", Number(margins.at(-1).depot.toFixed(1))],
    ]);
    expect(margins.map(({ credited, plans }) => [credited, plans])).toEqual(Array(3).fill([false, 0]));
    expect(margins.at(-1).depot).toBeGreaterThan(2);
    expect(plainText(margins[0].text)).toContain("Both ran one policy");
    expect(plainText(headline)).toMatch(
      /^Silicon's depot was worth about [\d.]+ parcels more than \w+'s; both ran one policy\.$/,
    );
  });

  it.each([1n, 2n, 3n])("in models that name the same district, or mirrored ones, on seed %i", (seed) => {
    const { seatDepots } = scripted(RUSH, () => ({}), seed);
    const ownCorner = (_, seat) => ({ avoid: [0, 2, 6, 8][seatDepots[seat]] });
    for (const planFor of [() => ({ avoid: 0, corridor: 5 }), ownCorner]) {
      const { credited, plans, text } = margin(scanned(scripted(RUSH, planFor, seed)), [0, Number(seed)]);
      expect([credited, plans]).toEqual([false, 0]);
      expect(plainText(text)).toContain("plans were identical");
    }
  });
});

describe("one policy that reacts to its depot's traffic is not credited over itself", async () => {
  const decide = (view) => ({ dispatch: view.you.stalled_pct > 28 ? 70 : 100 });
  const settings = { fleetSize: "60", orderPeriodTicks: "12", episodeTicks: "1920" };
  const { episode } = await playEpisode("gridlock", {
    seed: 1n,
    settings,
    seats: Array(4).fill({ name: "mine", decide }),
  });
  const named = (names) => episode.seats.map((seat, index) => ({ ...seat, name: names[index] }));
  const league = { policies: [[], [], [], []], seats: named(["a", "b", "c", "d"]) };
  const files = { policies: ["a", "b", "c", "d"].map((name) => [[0, name]]) };
  const versions = (names, ...digests) => digests.map((digest, seat) => [seat, 0, names[seat], digest]);

  it.each([
    ["by its name", {}, undefined, false],
    ["by its player's name", { ...league, seats: named(["a", "a", "a", "a"]) }, undefined, false],
    ["by its label", league, ["x:v1", "x:v1", "x:v1", "x:v1"], false],
    ["by its digest", { ...files, versions: versions("abcd", "1a", "1a", "1a", "1a") }, undefined, false],
    ["though two players are", league, undefined, true],
    [
      "as are two versions of one name",
      { versions: versions(Array(4).fill("mine"), "1a", "2b", "3c", "4d") },
      undefined,
      true,
    ],
  ])("%s", (_, changes, labels, credited) => {
    const found = margin(scanned({ ...episode, ...changes, labels }), [0, 2]);
    expect([found.credited, found.plans === 0]).toEqual([credited, !credited]);
  });

  it("but is not said to be one policy by an account's name alone", () => {
    const { doubt } = margin(scanned({ ...episode, ...league, seats: named(["a", "a", "a", "a"]) }), [0, 2]);
    expect(doubt).toBe("one player held both seats");
  });

  it("and not for its other turns, where one seat lost a turn", () => {
    const plans = episode.plans.with(
      0,
      episode.plans[0].with(2, { ...episode.plans[0][2], source: "fallback" }),
    );
    expect(margin(scanned({ ...episode, plans }), [0, 2])).toMatchObject({ credited: false, plans: 0 });
  });
});

it("leads with the largest real effect, or with the user's seat, in figures that are rounded once", () => {
  const beelines = scanned(played(3, "beeline", RUSH));
  const replay = scanned(fork(beelines, ["0-:Germanium.dispatch=20"]));
  const cut = replay.episode.seats.findIndex(({ alias }) => alias === "Germanium");
  const { headline, margins, factors } = review(replay);
  const { seats, lead, parts, text } = margins.find(({ featured }) => featured);
  const { value } = parts[0];
  expect([seats[1], factors[0].gain]).toEqual([cut, value]);
  expect(plainText(headline)).toMatch(`On plans alone, Germanium was about ${value} parcels behind`);
  expect(plainText(text)).toContain(`plans +${value}`);
  expect(parts[0].value + parts[1].value + parts[2].value).toBeCloseTo(lead);

  const [, seat] = margins[0].seats;
  expect(review(replay, { seat }).margins.find(({ featured }) => featured).seats[1]).toBe(seat);
});

describe("better plans are credited", () => {
  it.each(range(1, 5))("to a beeline whose rival's dispatch was cut, on seed %i", (seed) => {
    const beelines = scanned(played(seed, "beeline", RUSH));
    const replay = scanned(fork(beelines, [`0-:${beelines.episode.seats[seed % 4].alias}.dispatch=60`]));
    const seats = [(seed + 1) % 4, seed % 4];
    const [ahead, behind] = [margin(replay, seats), margin(replay, seats.toReversed())];
    expect([ahead.credited, ahead.plans > 2, behind.credited, behind.plans]).toEqual([
      true,
      true,
      true,
      -ahead.plans,
    ]);
    expect(plainText(behind.text)).toContain(
      `${replay.episode.seats[seats[0]].alias}'s plans were the better`,
    );
  });

  it("by what a swap played on other noise gives", () => {
    // Seed 42 seats depots 2, 3, 0 and 1: between seats 0 and 1, W (3) and E (5) change places.
    const [good, poor] = [{ priority: "near" }, (avoid) => ({ dispatch: 70, avoid })];
    const marginsOf = (first, second) =>
      range(24).map((redraw) => {
        const simulation = gridlock.simulate(scripted(RUSH, (_, seat) => [first, second][seat] ?? {}));
        seedGenerator(simulation.state.generator, BigInt(1000 + redraw));
        simulation.playUntil(RUSH.episodeTicks);
        return simulation.state.delivered[0] - simulation.state.delivered[1];
      });
    const [asPlayed, swapped] = [mean(marginsOf(good, poor(5))), mean(marginsOf(poor(3), good))];
    const found = margin(scanned(scripted(RUSH, (_, seat) => [good, poor(5)][seat] ?? {})), [0, 1]);
    expect(found.plans).toBeCloseTo((asPlayed - swapped) / 2, 0);
    expect(found.depot).toBeCloseTo((asPlayed + swapped) / 2, 0);
    expect(found.plans + found.depot + found.luck).toBeCloseTo(found.lead);
  });
});

const locked = () =>
  scanned(played(1, "beeline", { ...CROWDED, fleetSize: 40, laneCells: 4, episodeTicks: 720 }));
const corpus = [
  ["deadline", () => corpusReplay("deadline"), {}],
  ["plan-swing", () => corpusReplay("plan-swing"), { seat: 0, quick: true }],
  ["rush-mixed", () => corpusReplay("rush-mixed"), { seat: 3, quick: true }],
];

it.each([["a locked city", locked, { seat: 1 }], ...(hasCorpus ? corpus : [])])(
  "every lesson of %s replays, the best on average first",
  (_, open, options) => {
    const replay = open();
    const { lessons, margins } = review(replay, options);
    const { scores } = replay.outcome;
    expect(margins.map(({ seats, lead }) => [scores[seats[0]], scores[seats[1]] + lead])).toEqual(
      Array(options.quick ? 0 : 3).fill(Array(2).fill(Math.max(...scores))),
    );
    expect(lessons.length).toBeGreaterThan(0);
    expect(lessons).toEqual(lessons.toSorted((a, b) => b.expected.mean - a.expected.mean));
    for (const { seat, edits, gain, text, incident } of lessons) {
      const witness = scanned(fork(replay, edits.map(formatEdit)));
      expect(witness.outcome.scores[seat]).toBe(scores[seat] + gain);
      expect(plainText(text)).toContain(`${scores[seat] + gain} parcels, against ${scores[seat]}.`);
      expect(runToEnd(experiments.measure(replay, { edits, redecide: false }))[seat].low).toBeGreaterThan(0);
      if (incident !== null)
        expect(witness.incidents.filter(({ kind, endTick }) => kind === "ring" && endTick === null)).toEqual(
          [],
        );
    }
  },
);

it.each(range(6))("a planted blunder's turn and seat are found, quickly too, on seed %i", (seed) => {
  const [badTurn, badSeat] = [1 + ((seed % 4) >> 1), seed % 4];
  const blunder = (turn, seat) => ({
    priority: "near",
    dispatch: turn === badTurn && seat === badSeat ? 0 : 100,
  });
  const replay = scanned(scripted(RUSH, blunder, BigInt(seed + 1)));
  const { lessons } = review(replay, seed % 2 ? { seat: badSeat, quick: true } : {});
  expect(lessons[0]).toMatchObject({ seat: badSeat, edits: [{ turn: badTurn, lasting: false }] });
  expect(lessons[0].kind).toBe("dial:dispatch:higher");
});

it("streams only what stays true, and gives the same review whatever was asked before", () => {
  const replay = locked();
  runToEnd(experiments.search(replay, { seat: 1, changes: 1, turn: 2 }));
  const steps = [];
  const whole = runToEnd(experiments.review(replay, { seat: 1 }), (soFar) => soFar && steps.push(soFar));
  expect(whole).toEqual(review(locked(), { seat: 1 }));
  expect(steps.map(({ done }) => done)).toEqual(steps.map(({ done }) => done).sort());
  const texts = ({ margins }) => margins.map(({ text }) => text);
  for (const step of steps) expect(texts(whole)).toEqual(expect.arrayContaining(texts(step)));
  expect(whole.lessons.filter(({ seat }) => seat !== 1)).toEqual([]);
  expect(whole.notes.map(plainText).join()).toMatch(/ends locked in \d+ of 24 runs/);
});

it.skipIf(!hasCorpus)("proves one change in a heavy city, and prices its lock", () => {
  const replay = corpusReplay("heavy-gridlock");
  const found = review(replay);
  expect(found.lessons[0].edits).toHaveLength(1);
  const free = runToEnd(recordedRuns(replay)).filter(({ locked }) => !locked);
  const lock = found.factors.find(({ title }) => plainText(title) === "The city locked");
  expect(Math.abs(mean(free.flatMap(({ delivered }) => delivered)) - 619 / 4 - lock.gain)).toBeLessThan(1);
});

it.skipIf(!hasCorpus)("judges nothing after a fault", () => {
  expect(review(corpusReplay("fault"))).toMatchObject({ done: 1, margins: [], lessons: [] });
});
