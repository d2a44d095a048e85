import { mean, range } from "es-toolkit";
import { describe, expect, test } from "vitest";
import { playEpisode, whatIf } from "../../actions/play.ts";
import { meanInterval } from "../../analysis/interval.ts";
import { byTheWords } from "../../games/flatland/testing/by-the-words.ts";
import { gameNamed } from "../../games/index.ts";
import { noBestText } from "./text.ts";
import { tryTactics, reviewPlayer } from "./player-review.ts";

/** Long enough for nearly every train that can be on time. */
const SHORT = { maxTicks: "208" };
const BUSY = { fleetSize: "100", orderPeriodTicks: "6", episodeTicks: "1440" };
const STEERING =
  "one-way late-go-round avoid-stuck avoid-oncoming free-exit stand-firm give-way keep-off".split(" ");

const onTime = ({ outcome }) => Math.floor(outcome.scores[0] / 1000);
const rail = (seed, ...seats) =>
  playEpisode("flatland", { seed: BigInt(seed), seats, settings: SHORT, onTrouble() {} });
const city = (seed, seats, settings = BUSY) =>
  playEpisode("gridlock", { seed: BigInt(seed), seats, settings });

async function triedIn(seeds, play, player) {
  const episodes = [];
  for (const seed of seeds) episodes.push(await tryTactics(String(seed), await play(seed), player));
  return episodes;
}
const review = async (seeds, play, player) => reviewPlayer(await triedIn(seeds, play, player), player)[0];

/** Over 200 fresh seeds, which is too many to record. */
async function yieldersGain(ids) {
  const [play, tactics] = [await gameNamed("flatland").play(), await gameNamed("flatland").tactics()];
  const yielder = play.baselines.get("yielder");
  const result = (seed, amend) => {
    const { simulation, isOver, playTurn, result } = tactics.rehearsal(play.setUp(BigInt(seed), {}, []));
    for (let turn = 1; !isOver(); turn++)
      playTurn(
        turn,
        range(4).map((seat) => amend(simulation, seat, yielder(simulation, seat, turn))),
      );
    return result(0);
  };
  const amended = (world, seat, decision) => tactics.amender(world, seat)(decision, ids).decision;
  return mean(
    range(1001, 1201).map((seed) => result(seed, amended) - result(seed, (_, __, decision) => decision)),
  );
}

describe("Flatland", () => {
  test("what four yielders are promised comes true on fresh seeds", async () => {
    const episodes = await triedIn(range(1, 21), (seed) => rail(seed, "yielder"), "yielder");
    const [found] = reviewPlayer(episodes, "yielder");
    const { best, tactics } = found;
    const gain = await yieldersGain(best.tactics);
    expect(gain).toBeGreaterThanOrEqual(5.5);
    expect(gain).toBeGreaterThan(best.gain.low);
    expect(gain).toBeLessThan(best.gain.high);
    expect(best.tactics).not.toContain("no-detour");
    expect(found.minorExamples.length).toBeGreaterThan(0);
    for (const { title, gain } of found.minorExamples) {
      expect(tactics.map(({ title }) => title)).not.toContain(title);
      expect(gain).toBeGreaterThan(0);
    }

    expect(tactics[0].id).toBe("free-exit");
    const alone = await yieldersGain(["free-exit"]);
    expect(alone).toBeGreaterThan(tactics[0].gain.low);
    expect(alone).toBeLessThan(tactics[0].gain.high);
    expect(reviewPlayer(episodes.toReversed(), "yielder")).toEqual([found]);
  });

  const good = byTheWords(STEERING);
  const withHabit = (bad) => ({
    name: "mine",
    decide: (view, context) => ({
      orders: good(view, context).orders.map((order) =>
        (Number(order.train.slice(1)) + 3 * view.turn) % 4 === 0 ? { train: order.train, ...bad } : order,
      ),
    }),
  });

  test.each([
    ["never-hold", { verb: "hold" }],
    ["never-park", { verb: "siding", at: "S5" }],
    ["no-late-detour", { verb: "route", via: "J9" }],
  ])("a bad habit in a good policy finds %s first", async (id, bad) => {
    const { tactics } = await review(range(12), (seed) => rail(seed, withHabit(bad)), "mine");
    expect(tactics[0].id).toBe(id);
  });

  test("a good policy that lacks one tactic finds it first", async () => {
    const decide = byTheWords(STEERING.filter((id) => id !== "free-exit"));
    const { tactics } = await review(range(14), (seed) => rail(seed, { name: "mine", decide }), "mine");
    expect(tactics[0].id).toBe("free-exit");
  });

  test("a policy that follows every tactic is told nothing", async () => {
    const found = await review(range(12), (seed) => rail(seed, { name: "mine", decide: good }), "mine");
    expect(found).toMatchObject({ tactics: [], habits: [], best: null });
    expect(noBestText(found)).toMatch(/^No tactic/);
  });

  test("the recording of a model that never reacts stands in exactly", async () => {
    const runner = { name: "mine", decide: () => ({ orders: [] }) };
    const replay = await rail(4, runner);
    const { mixes } = (await tryTactics("a", replay, "mine")).tried;
    expect(mixes.flatMap(({ used }) => used)).not.toContain("no-detour");
    for (const { ids, gain } of mixes.slice(-8))
      expect(onTime(await rail(4, { ...runner, tactics: ids })) - onTime(replay), ids.join()).toBe(gain);
  });

  test("no tactic is credited with turns that the fallback played", async () => {
    const replay = await rail(1, { name: "mine", decide: () => "no JSON" });
    const { tried } = await tryTactics("a", replay, "mine");
    expect(tried.mixes.filter(({ used }) => used.length > 0)).toEqual([]);
  });
});

describe("Gridlock", () => {
  test("a bad dial is found first, and its gain is that of playing the measuring half", async () => {
    const farFirst = {
      name: "mine",
      decide: () => ({ priority: "far", congestion_weight: 35, patience: 0 }),
    };
    const play = (mine) => (seed) => city(seed, [mine, "dispatcher", "dispatcher", "dispatcher"]);
    const { tactics, best } = await review(range(8), play(farFirst), "mine");
    expect(tactics[0].id).toBe("nearest-first");

    // This policy ignores the city, so its recorded plans stand in exactly.
    const gains = [];
    for (const seed of [1, 3, 5, 7]) {
      const [after, before] = [
        await play({ ...farFirst, tactics: best.tactics })(seed),
        await play(farFirst)(seed),
      ];
      gains.push(after.outcome.scores[0] - before.outcome.scores[0]);
    }
    expect(meanInterval(gains)).toMatchObject(best.gain);
  });

  test("at the default load there is nothing to say", async () => {
    const play = (seed) => city(seed, ["dispatcher"], { episodeTicks: "1440" });
    expect(await review(range(10), play, "Carbon")).toMatchObject({ tactics: [], best: null });
  });
});

const holder = {
  name: "mine",
  decide: ({ your_trains, turn }) => ({
    orders: [{ train: your_trains[turn % 6].id, verb: turn % 2 ? "run" : "hold" }],
  }),
};

test.each([
  ["a baseline", () => rail(11, "timetable", "yielder", "yielder", "yielder"), "timetable", onTime],
  ["a model", () => rail(11, holder, "yielder", "timetable", "yielder"), "mine", onTime],
  [
    "a fleet",
    () => city(3, ["beeline", "dispatcher", "dispatcher", "dispatcher"]),
    "beeline",
    ({ outcome }) => outcome.scores[0],
  ],
])(
  "for %s, every gain is that of `recorded+ID`, and every example replays",
  async (_, play, player, result) => {
    const replay = await play();
    const { alias } = replay.episode.seats[0];
    const { tried } = await tryTactics("a", replay, player);
    for (const { ids, gain } of tried.mixes) {
      const policies = [`${replay.rules.firstTurn}-:${alias}=${["recorded", ...ids].join("+")}`];
      expect(
        result(await whatIf(replay, [], { policies, redecide: true })) - result(replay),
        ids.join(),
      ).toBe(gain);
    }
    const examples = Object.values(tried.examples);
    expect(examples.length).toBeGreaterThan(0);
    for (const { edits, gain } of examples) {
      for (const edit of edits) expect(edit).toMatch(RegExp(`:(T0[1-6]|${alias}\\.\\w+)=`));
      expect(result(await whatIf(replay, edits)) - result(replay)).toBe(gain);
    }
    expect((await tryTactics("a", await whatIf(replay, examples[0].edits), player)).tried).toBeNull();
  },
);

describe("noise", async () => {
  const { playbook, combinations } = await gameNamed("flatland").tactics();
  const { row } = await tryTactics("a", await rail(1, "yielder"), "nobody");
  const mixes = [...combinations, ...playbook.tactics.map(({ id }) => [id])];
  const episode = (seed, gainOf, copy = 0) => ({
    row: { ...row, file: `${seed}.${copy}`, seed: String(seed), finalHash: String(copy) },
    tried: {
      playbook,
      breaches: {},
      examples: {},
      mixes: mixes.map((ids) => ({ ids, used: ids, gain: gainOf() })),
    },
  });

  test("tactics that do nothing are seldom a finding, however many are tried", () => {
    let state = 1;
    const die = () => (state = (state * 48271) % 2147483647) % 6;
    const reviews = range(200).flatMap(() =>
      reviewPlayer(
        range(16).map((seed) => episode(seed, () => die() - die())),
        "yielder",
      ),
    );
    expect(reviews.filter(({ tactics }) => tactics.length > 0).length).toBeLessThanOrEqual(15);
    expect(reviews.filter(({ best }) => best).length).toBeLessThanOrEqual(10);
  });

  test("a gain that is large but unsure is not called nothing", () => {
    const lineFor = (gainAt) => {
      const episodes = range(8).map((seed) => episode(seed, () => gainAt(seed)));
      return noBestText(reviewPlayer(episodes, "yielder")[0]);
    };
    expect(lineFor((seed) => (seed < 2 ? 12 : 0))).toMatch(/More episodes might show a gain, of 7.6 trains/);
    expect(lineFor(() => 0)).not.toMatch(/More/);
  });

  test("one seed is one sample, however often it was played", () => {
    const [found] = reviewPlayer(
      range(30).map((index) => episode(index % 3, () => 5, index)),
      "yielder",
    );
    expect(found).toMatchObject({ seeds: 3, tactics: [], best: null });
    expect(noBestText(found)).toMatch(/^Too few/);
  });
});
