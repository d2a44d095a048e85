/** Holds the review's verdicts against episodes whose truth is known, and against plain re-simulation. */
import { mean, range } from "es-toolkit";
import { describe, expect, it } from "vitest";
import { formatEdit } from "../../../core/edit.ts";
import { whatMattered } from "../../../core/review.ts";
import { runToEnd } from "../../../core/work.ts";
import { hasCorpus } from "../../../testing/corpus.ts";
import { plainText } from "../../../text/prose.ts";
import { NO_CHECKS } from "../episode.ts";
import { gridlock } from "../game.ts";
import { seedGenerator } from "../rules/random.ts";
import { corpusReplay, CROWDED, fork, played, scanned, scripted } from "../testing/episodes.ts";
import { gridlockExperiments as experiments } from "./experiments.ts";
import { marginOf, recordedRuns } from "./margins.ts";

const RUSH = { episodeTicks: 960, orderPeriodTicks: 12 };
const review = (replay, options = {}) => runToEnd(experiments.review(replay, { seat: null, ...options }));
const margin = (replay, seats) => runToEnd(marginOf(replay, seats, runToEnd(recordedRuns(replay))));

describe("identical plans are never credited", () => {
  it("in four beelines, whose depots differ by parcels", () => {
    const { margins, headline, factors } = review(scanned(played(3, "beeline")));
    expect(factors.map(({ title, gain }) => [plainText(title), gain])).toEqual([
      ["Silicon's depot", margins.at(-1).depot],
    ]);
    expect(margins.map(({ credited, plans }) => [credited, plans])).toEqual(Array(3).fill([false, 0]));
    expect(margins.at(-1).depot).toBeGreaterThan(2);
    expect(plainText(margins[0].text)).toContain("Both ran the beeline baseline");
    expect(plainText(headline)).toBe("Between Silicon and Oxygen, no plans are credited.");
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

  it("nor two dispatchers that reacted differently, though the same plans from models are", () => {
    const small = { fleetSize: 20, orderPeriodTicks: 8, episodeTicks: 1440, turnTicks: 120, laneCells: 6 };
    const dispatchers = played(3, "dispatcher", small);
    const plans = dispatchers.plans.map((turn) => turn.map((plan) => ({ ...plan, source: "llm" })));
    const [scriptedSeats, models] = [dispatchers, { ...dispatchers, plans, checks: NO_CHECKS }].map(
      (episode) => margin(scanned(episode), [0, 2]),
    );
    expect([scriptedSeats.credited, models.credited, models.plans]).toEqual([
      false,
      true,
      scriptedSeats.plans,
    ]);
    expect(plainText(scriptedSeats.text)).toContain("Both ran the dispatcher baseline");
  });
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
  "every lesson of %s replays, dearest first",
  (_, open, options) => {
    const replay = open();
    const { lessons, margins } = review(replay, options);
    const { scores } = replay.outcome;
    expect(margins.map(({ seats, lead }) => [scores[seats[0]], scores[seats[1]] + lead])).toEqual(
      Array(options.quick ? 0 : 3).fill(Array(2).fill(Math.max(...scores))),
    );
    expect(lessons.length).toBeGreaterThan(0);
    expect(lessons).toEqual(lessons.toSorted((a, b) => b.gain - a.gain));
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
  for (const step of steps) expect(whole.margins).toEqual(expect.arrayContaining(step.margins));
  expect(whole.lessons.filter(({ seat }) => seat !== 1)).toEqual([]);
  expect(whole.notes.map(plainText).join()).toMatch(/ends locked in \d+ of 24 runs/);
});

it.skipIf(!hasCorpus)(
  "leads with three things in a heavy city, where there is time to prove one change",
  () => {
    const replay = corpusReplay("heavy-gridlock");
    const found = review(replay);
    const mattered = whatMattered(found);
    expect(mattered).toHaveLength(3);
    expect(mattered[0].edits).toHaveLength(1);
    const free = runToEnd(recordedRuns(replay)).filter(({ locked }) => !locked);
    const lock = found.factors.find(({ title }) => plainText(title) === "The city locked");
    expect(Math.abs(mean(free.flatMap(({ delivered }) => delivered)) - 619 / 4 - lock.gain)).toBeLessThan(1);
  },
);

it.skipIf(!hasCorpus)("judges nothing after a fault", () => {
  expect(review(corpusReplay("fault"))).toMatchObject({ done: 1, margins: [], lessons: [] });
});
