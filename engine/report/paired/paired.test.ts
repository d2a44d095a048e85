import fc from "fast-check";
import { range } from "es-toolkit";
import { expect, test } from "vitest";
import { welchInterval } from "../../analysis/interval.ts";
import { playEpisode, whatIf } from "../../actions/play.ts";
import { batch, row } from "../../testing/rows.ts";
import { SUBJECTS } from "../../testing/subjects.ts";
import { plainText } from "../../text/prose.ts";
import { compareBatches, comparePlayers, compareWhatIfs } from "./paired.ts";
import { differenceText, fallbackText, methodText, verdictText } from "./text.ts";
import { addLabels } from "../../core/provenance.ts";
import { rowOf, unreadableRow } from "../rows/row.ts";
import { runTrial } from "./trial.ts";

test("the fallback's share is of all turns, however long each episode was", () => {
  const lengths = [
    { turns: 10, fallbackTurns: [10, 0, 0, 0] },
    { turns: 30, fallbackTurns: [0, 0, 0, 0] },
  ];
  const [olds, news] = ["abbb", "cbbb"].map((cast) =>
    lengths.map((length, seed) => row(seed, cast, [1, 1, 1, 1], length)),
  );
  expect(fallbackText(compareBatches(olds, news)[0])).toContain("25% of the old side's turns");
});

test("a bound that decides the verdict is never shown as zero", () => {
  expect(differenceText({ mean: 0.61, low: 0.004, high: 1.22 })).toBe("+0.6 (+0.004 to +1.2)");
});

test("one pair has no interval, and none is spoken of", () => {
  const [result] = compareBatches(batch("abbb", 1, [10]), batch("cbbb", 1, [12]));
  expect(result.difference.low).toBeNull();
  expect(plainText(methodText(result)[0])).toBe("1 pair by seed: 1 better, 0 worse, 0 the same.");
});

test("pairs by seed, and measures the seats whose policy differs", () => {
  const old = [...batch("abbb", 1, [10, 20, 30, 11]), row(9, "abbb", [0, 0, 0, 0]), unreadableRow("x", "")];
  const next = [
    ...batch("cbbb", 1, [14, 20, 28, 17]).reverse(),
    row(1, "cbbb", [0, 0, 0, 0], { variant: "rush" }),
  ];
  const [result, ...others] = compareBatches(old, next);
  expect(others).toEqual([]);
  expect(result).toMatchObject({
    ...{ method: "paired", pairs: 4, better: 2, worse: 1, same: 1, detectable: false },
    old: { policies: ["a"], winShare: 0.5 },
    new: { policies: ["c"], winShare: 1 },
    regressions: [{ seed: "3", old: "abbb-3", new: "cbbb-3", before: 30, after: 28 }],
    leftOut: { unpaired: 1, otherVariants: 1, unusable: 1 },
  });
  // Gains of 4, 0, −2 and 6 have a standard error of √(10/3).
  expect(result.difference.mean).toBe(2);
  expect(result.difference.high).toBeCloseTo(2 + 3.182 * Math.sqrt(10 / 3));
});

test.each([
  ["a policy that has moved to another seat", "abbb", "bbcb", undefined, 30 - 1],
  ["a policy that took a filler's seat", "bbbb", "bcbb", undefined, 20 - 2],
  ["every seat, if none differs", "bbbb", "bbbb", undefined, 25 - 2.5],
  ["a player wherever they sit", "abbb", "bbba", "a", 40 - 1],
  ["a new player against whoever sat there", "abbb", "dbcb", "c", 30 - 3],
])("measures %s", (_, oldCast, newCast, player, gain) => {
  const [{ difference }] = compareBatches(
    [row(1, oldCast, [1, 2, 3, 4])],
    [row(1, newCast, [10, 20, 30, 40])],
    player,
  );
  expect(difference).toEqual({ mean: gain, low: null, high: null });
});

test.each([
  ["abbb", "cbbb", "The new is better."],
  ["abbb", "cbdb", "The new is better, but the other seats differ too."],
  ["abbb", "addb", "It is the other seats that differ: a does better beside d than beside b."],
  ["abbd", "abdd", "It is the other seats that differ: a does better beside d than beside b."],
  ["abcd", "adcb", "It is the seating that differs: a does better in the new."],
  ["abbb", "abbb", "The new is better, though the files show no change in who played."],
])("from %s to %s, the verdict is: %s", (oldCast, newCast, verdict) => {
  const [result] = compareBatches(batch(oldCast, 1, [1, 2, 3]), batch(newCast, 1, [11, 12, 14]), "W");
  expect(plainText(verdictText(result))).toBe(verdict);
});

test("a new version that sat elsewhere is not given all the credit", () => {
  const moved = [1, 2, 3].map((seed) => row(seed, "bcbb", [1, 10 + seed, 1, 1]));
  const [result] = compareBatches(batch("abbb", 1, [1, 2, 4]), moved);
  expect(plainText(verdictText(result))).toBe("The new is better, but the seating differs too.");
});

test("nobody is compared with their own seat", () => {
  expect(() => comparePlayers(batch("aaaa", 1, [1, 2]), "W", "a")).toThrow("the same seat");
});

test("a new version is found among opponents that change from seed to seed", () => {
  const old = [row(1, "apqr", [1, 50, 50, 50]), row(2, "saqr", [50, 2, 50, 50])];
  const next = [row(1, "scqt", [0, 4, 0, 0]), row(2, "upcr", [0, 0, 7, 0])];
  expect(compareBatches(old, next)).toMatchObject([
    { differences: [3, 5], old: { policies: ["a"] }, new: { policies: ["c"] } },
  ]);
});

test.each([
  ["gridlock", "1-:Oxygen.dispatch=0", ({ seats }) => seats.findIndex(({ alias }) => alias === "Oxygen")],
  ["flatland", "1-:T13=hold", () => 2],
])("in %s, a what-if is measured in the seat that was edited", async (game, edit, seatIn) => {
  const replay = await playEpisode(game, { ...SUBJECTS[game].short, seed: 1n });
  const changed = await whatIf(replay, [edit]);
  const seat = seatIn(replay.episode);
  // The what-if has no index beside it, so every name differs.
  addLabels(replay.episode, [..."abcd"]);
  const [{ old, difference }] = compareBatches([rowOf("a", replay)], [rowOf("b", changed)]);
  expect(old.policies).toEqual(["abcd"[seat]]);
  expect(difference.mean).toBe(changed.outcome.scores[seat] - replay.outcome.scores[seat]);
});

test("a what-if that was saved among recordings is never averaged with them", () => {
  const rows = [...batch("abbb", 1, [2, 4]), row(1, "abbb", [90, 1, 1, 1], { whatIf: true })];
  const trials = rows.map((before) => ({ before, after: { ...before, whatIf: true } }));
  const ways = [compareBatches(rows, rows, "a"), comparePlayers(rows, "b", "a"), compareWhatIfs(trials, "a")];
  for (const way of ways)
    expect(way).toMatchObject([{ new: { score: 3, episodes: 2 }, leftOut: { whatIfs: 1 } }]);
});

test("a gain that the fallback made is told as such", () => {
  const failing = batch("cbbb", 1, [5, 6]).map((one) => ({ ...one, fallbackTurns: [8, 10, 0, 0] }));
  const [comparison] = compareBatches(batch("abbb", 1, [1, 2]), failing);
  expect(fallbackText(comparison)).toMatch(/played 80% of the new side's turns,/);
});

test("a tie-break between two seats that share a result is not called better play", () => {
  const rows = [1, 2, 3].map((seed) => row(seed, "acbb", [9001, 9002, 0, 0], { results: [9, 9, 9, 9] }));
  expect(plainText(verdictText(comparePlayers(rows, "a", "c")[0]))).toMatch(
    /scores better, but that does not show/,
  );
});

test("a seed played twice is one sample", () => {
  const twice = (cast, scores) => [...batch(cast, 1, scores), ...batch(cast, 1, scores)];
  const [once] = compareBatches(batch("abbb", 1, [1, 2, 3]), batch("cbbb", 1, [2, 4, 9]));
  expect(compareBatches(twice("abbb", [1, 2, 3]), twice("cbbb", [2, 4, 9]))).toMatchObject([
    { ...once, leftOut: { copies: 6 } },
  ]);
});

test("where nothing pairs, the interval is Welch's", () => {
  const [result] = compareBatches(
    batch("abbb", 1, [1, 2, 3, 4, 5, 6]),
    batch("cbbb", 11, [11, 12, 13, 14, 15, 16]),
  );
  expect(result).toMatchObject({ method: "welch", pairs: 0, better: 0, detectable: true, regressions: [] });
  // Equal variances of 3.5 give 10 degrees of freedom.
  expect(result.difference.low).toBeCloseTo(10 - 2.228 * Math.sqrt(7 / 6));
  // Variances of the means of 1/3 and 4/3 give 50/17 degrees of freedom, where t is 3.219.
  expect(welchInterval([1, 2, 3], [2, 4, 6]).high).toBeCloseTo(2 + 3.219 * Math.sqrt(5 / 3), 1);
  expect(() =>
    compareBatches(batch("abbb", 1, [1]), [row(1, "abbb", [1, 1, 1, 1], { variant: "rush" })]),
  ).toThrow(/Nothing pairs/);
});

test("one pair gives way to Welch's interval, and is not denied", () => {
  const [result] = compareBatches(batch("abbb", 1, [1, 2, 3]), batch("cbbb", 3, [4, 5, 6]));
  expect(result).toMatchObject({ method: "welch", difference: { mean: 3 } });
  expect(plainText(methodText(result)[0])).toMatch(/^Fewer than two seeds pair, so/);
});

test("whoever sat in an absent player's place is looked up once, not for each episode", () => {
  let reads = 0;
  const readsFor = (episodes) => {
    const olds = range(episodes).map((seed) => ({
      ...row(seed, ["a", `rival ${seed}`, "b", "b"], [1, 0, 0, 0]),
      get aliases() {
        reads++;
        return [..."WXYZ"];
      },
    }));
    reads = 0;
    expect(compareBatches(olds, batch("cbbb", 1000, Array(episodes).fill(3)), "a")[0].difference.mean).toBe(
      2,
    );
    return reads;
  };
  expect(readsFor(100)).toBeLessThan(12 * readsFor(10));
});

test("two players pair within an episode, or else by seed", () => {
  const rows = [
    row(1, "acbb", [1, 4, 0, 0]),
    row(2, "abbb", [5, 0, 0, 0]),
    row(2, "bbbc", [0, 0, 0, 6]),
    row(3, "bbbb", [9, 9, 9, 9]),
  ];
  expect(comparePlayers(rows, "a", "c")).toMatchObject([
    { pairs: 2, difference: { mean: 2 }, leftOut: { unpaired: 0 } },
  ]);
  expect(() => comparePlayers(rows, "a", "d")).toThrow(/no episode.*"d".*a, c and b/i);
});

test("`me` is the player's seat in each episode, whatever it is called there", async () => {
  const seats = ["dispatcher", "beeline", "dispatcher", "dispatcher"];
  const [trials, gains, aliases] = [[], [], new Set()];
  for (const seed of [1n, 2n, 3n]) {
    const replay = await playEpisode("gridlock", { ...SUBJECTS.gridlock.short, seed, seats });
    const { alias } = replay.episode.seats[1];
    const tryOut = (edit) =>
      runTrial(`${seed}`, replay, { player: "beeline" }, (personalise) =>
        whatIf(replay, personalise([edit])),
      );
    trials.push(await tryOut("0-:me.dispatch=0"));
    gains.push(
      (await whatIf(replay, [`0-:${alias}.dispatch=0`])).outcome.scores[1] - replay.outcome.scores[1],
    );
    aliases.add(alias);
    expect(await tryOut("99:me.dispatch=0")).toMatchObject({
      after: null,
      problem: expect.stringContaining("Use a turn"),
    });
  }
  expect(aliases.size).toBeGreaterThan(1);
  const [{ worse, difference }] = compareWhatIfs(trials, "beeline");
  expect(worse).toBe(3);
  expect(difference.mean).toBeCloseTo((gains[0] + gains[1] + gains[2]) / 3);
});

test("about 5% of 200 trials of two equal policies show a difference", async () => {
  // The policy holds two trains at random. Each seed is played with several draws of its dice.
  const [SEEDS, DRAWS, PAIRS] = [40, 8, 24];
  const hold = fc.noBias(fc.tuple(fc.integer({ min: 1, max: 6 }), fc.integer({ min: 1, max: 3 })));
  const dice = fc.sample(hold, { seed: 1, numRuns: 2 * SEEDS * DRAWS });
  const played = [];
  for (const seed of range(SEEDS)) {
    const replay = await playEpisode("flatland", { seed: BigInt(seed), settings: { maxTicks: "160" } });
    const draw = async () => {
      const edits = dice.splice(0, 2).map(([turn, train], second) => `${turn}:T0${train + 3 * second}=hold`);
      return rowOf(`${seed}`, await whatIf(replay, edits, { redecide: true }));
    };
    played.push(await Promise.all(range(DRAWS).map(draw)));
  }

  const some = (count, length) =>
    fc.noBias(fc.shuffledSubarray(range(count), { minLength: length, maxLength: length }));
  const trial = fc.tuple(
    some(SEEDS, PAIRS),
    fc.array(some(DRAWS, 2), { minLength: PAIRS, maxLength: PAIRS }),
  );
  const alarms = fc.sample(trial, { seed: 2, numRuns: 200 }).filter(([seeds, draws]) => {
    const [old, next] = [0, 1].map((side) => seeds.map((seed, index) => played[seed][draws[index][side]]));
    return compareBatches(old, next, "Alpha")[0].detectable;
  });
  // Ten are expected, with a standard deviation of three.
  expect(alarms.length).toBeGreaterThanOrEqual(3);
  expect(alarms.length).toBeLessThanOrEqual(17);
});
