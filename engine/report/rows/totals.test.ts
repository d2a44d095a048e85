import { gzipSync } from "node:zlib";
import { range, sum, sumBy } from "es-toolkit";
import { expect, test } from "vitest";
import { meanInterval } from "../../analysis/interval.ts";
import { shortFile, tamperedFile } from "../../testing/subjects.ts";
import { hotSpotsByMap } from "./hot-spots.ts";
import { namingAmong } from "./identity.ts";
import { playerTotals, shownTotals } from "./players.ts";
import { forPlayer, plays, seatsOf } from "./one-player.ts";
import { playEpisode, whatIf } from "../../actions/play.ts";
import { addLabels } from "../../core/provenance.ts";
import { rowOf, summarise, trustedScores, unreadableRow, worstFirst } from "./row.ts";

let seeds = 0;
const row = (changes) => ({
  seed: String(seeds++),
  file: "a",
  game: "gridlock",
  variant: "default",
  map: "gridcity",
  status: "verified",
  whatIf: false,
  complete: true,
  players: ["ann", "ann", "bob", "cat"],
  names: ["ann", "ann", "bob", "cat"],
  policies: ["ann", "ann", "bob", "cat"],
  digests: [null, null, null, null],
  aliases: ["W", "X", "Y", "Z"],
  scores: [10, 20, 5, 1],
  results: [1, 2, 0, 0],
  wins: [false, true, false, false],
  turns: 10,
  fallbackTurns: [1, 3, 0, 0],
  ledger: [{ red: 1 }, { red: 2, queue: 4 }, {}, {}],
  lockups: 0,
  lossShare: 0,
  hotSpots: [],
  ...changes,
});

test("a player with two seats in an episode is one sample of it", () => {
  const [ann] = playerTotals([row(), row({ scores: [18, 20, 5, 1], wins: [true, true, false, false] })]);
  expect(ann).toMatchObject({
    player: "ann",
    episodes: 2,
    seats: 4,
    meanScore: 17,
    meanResult: 1.5,
    wins: 2,
    fallbackShare: 0.2,
  });
  expect(ann.ledger).toEqual({ red: 6, queue: 8 });
  // Samples of 15 and 19 have a standard error of 2.
  expect(ann.interval.high).toBeCloseTo(17 + 12.706 * 2);
});

test("each player that people are shown has the episodes that choosing that name gives", () => {
  const cast = (names, policies) => row({ players: [...names], names: [...names], policies: [...policies] });
  const rows = [cast("WXYZ", "abbb"), cast("WXYZ", "bXbb"), cast("cXdd", "adZd")];
  const totals = shownTotals(rows, namingAmong(rows));
  const episodes = Object.fromEntries(totals.map(({ player, episodes }) => [player, episodes]));
  expect(episodes).toEqual({ a: 2, b: 2, c: 1, d: 1, "X (unnamed)": 1 });
  for (const { player, episodes } of totals)
    expect(rows.filter((one) => plays(one, player))).toHaveLength(episodes);
});

test("versions under one name are totalled apart, and can be chosen", () => {
  const rows = ["aa", "aa", "bb", null].map((digest) => row({ digests: [null, null, digest, "cc"] }));
  for (const totals of [playerTotals(rows), shownTotals(rows, namingAmong(rows))]) {
    const episodes = Object.fromEntries(totals.map(({ player, episodes }) => [player, episodes]));
    expect(episodes).toEqual({ ann: 4, "bob@aa": 2, "bob@bb": 1, "bob@unknown": 1, cat: 4 });
  }
  expect(rows.map((one) => seatsOf(one, "bob@bb"))).toEqual([[], [], [2], []]);
});

test.each(["flatland", "gridlock"])(
  "in %s, copies of an episode count once, under its labels",
  async (game) => {
    const bytes = await shortFile(game);
    const labelled = (label) => summarise(label, bytes, [label, null, null, null]);
    const rows = [await summarise("copy.gz", gzipSync(bytes)), await labelled("v1"), await labelled("v1")];
    expect(playerTotals(rows)).toEqual(playerTotals([rows[1]]));
    expect(hotSpotsByMap(rows)[0].episodes).toBe(1);
    // Another policy may play the very same episode.
    expect(hotSpotsByMap([rows[1], await labelled("v2")])[0].episodes).toBe(2);
  },
);

test("the worst moment of a player who was in a deadlock is when one of theirs closed", async () => {
  let checked = 0;
  for (const seed of range(12)) {
    const seats = ["timetable", "yielder", "timetable", "yielder"];
    const replay = await playEpisode("flatland", { seed: BigInt(seed), seats });
    for (const player of ["timetable", "yielder"]) {
      const { lockups, worstMoment } = forPlayer(rowOf("a", replay), player);
      const own = replay.ledger.filter(({ seat }) => seats[seat] === player).map(({ ref }) => ref);
      const theirs = replay.incidents.filter(
        ({ kind, units }) => kind === "deadlock" && units.some((unit) => own.includes(unit)),
      );
      expect(theirs).toHaveLength(lockups);
      if (lockups === 0) continue;
      expect(
        theirs.map(({ startTick }) => startTick),
        `seed ${seed}`,
      ).toContain(worstMoment.tick);
      checked++;
    }
  }
  expect(checked).toBeGreaterThan(12);
});

test("games and variants stay apart, and only a whole episode that happened counts", () => {
  const others = [
    { variant: "rush" },
    { game: "flatland" },
    { status: "diverged" },
    { status: "unchecked" },
    { whatIf: true },
    { complete: false },
  ];
  const totals = playerTotals([row(), ...others.map(row), unreadableRow("b", new Error("Empty."))]);
  expect(totals.filter(({ player }) => player === "ann")).toMatchObject([
    { game: "flatland", variant: "default", episodes: 1, interval: null },
    { game: "gridlock", variant: "default", episodes: 1 },
    { game: "gridlock", variant: "rush", episodes: 1 },
  ]);
});

test.each([
  [7, 2.447],
  [11, 2.228],
  [24, 2.069],
  [121, 1.98],
])("the interval of %i samples uses the tabulated t of %f", (count, t) => {
  const { mean, high, spread } = meanInterval(Array.from({ length: count }, (_, index) => index));
  expect(((high - mean) * Math.sqrt(count)) / spread).toBeCloseTo(t, 2);
});

test("hot spots add up by map, worst first", () => {
  const spot = (ref, weight, lockups = 0) => ({ ref, label: ref, weight, lockups, tick: weight });
  const maps = hotSpotsByMap([
    row({ hotSpots: [spot("x", 5), spot("y", 1, 1)] }),
    row({ file: "b", hotSpots: [spot("x", 7)] }),
    row({ whatIf: true, hotSpots: [spot("x", 100)] }),
    row({ map: "other", hotSpots: [spot("x", 2)] }),
  ]);
  expect(maps).toMatchObject([
    {
      episodes: 2,
      spots: [{ ref: "y" }, { ref: "x", weight: 12, episodes: [{ file: "b", tick: 7 }, { file: "a" }] }],
    },
    { map: "other", spots: [{ weight: 2 }] },
  ]);
});

test("the worst result comes first, however many lock-ups it had, and unreadable files last", () => {
  const rows = [
    unreadableRow("d", ""),
    row({ file: "c", result: null, status: "diverged", recordedScores: null }),
    row({ file: "b", result: 14, possible: 24, lockups: 5 }),
    row({ file: "a", result: 2, possible: 24 }),
  ];
  expect(rows.sort(worstFirst).map(({ file }) => file)).toEqual(["a", "b", "c", "d"]);
});

test("a spot that lost a little in many episodes adds up whole", () => {
  const rows = Array.from({ length: 130 }, (_, index) =>
    row({ file: `${index}`, hotSpots: [{ ref: "x", weight: index + 1, lockups: 0 }] }),
  );
  const [{ weight, count, episodes }] = hotSpotsByMap(rows)[0].spots;
  expect([weight, count, episodes.length, episodes[0].file, episodes[49].file]).toEqual([
    8515,
    130,
    50,
    "129",
    "80",
  ]);
});

test.each([
  ["flatland", {}, "2-:T01=hold", /^(held|behind|deadlocked)/],
  [
    "gridlock",
    { fleetSize: "110", orderPeriodTicks: "6", episodeTicks: "2400" },
    "1-:Carbon.dispatch=20",
    /^held|queueing|blocked|taken/,
  ],
])(
  "in %s, a player's hot spots hold every tick that their own units stood, holds included",
  async (game, settings, edit, standing) => {
    const replay = await whatIf(await playEpisode(game, { seed: 42n, settings }), [edit]);
    addLabels(replay.episode, ["ann", "bob", "bob", "cat"]);
    const whole = rowOf("a", replay);
    const ticks = (seats, causes) =>
      sumBy(
        replay.ledger.filter(({ seat }) => seats.includes(seat)),
        (unit) => sumBy(Object.entries(unit.causes), ([id, ticks]) => (causes.test(id) ? ticks : 0)),
      );
    const held = ticks([0, 1, 2, 3], /^held/);
    expect(held).toBeGreaterThan(0);
    expect(sumBy(whole.hotSpots, ({ weight }) => weight)).toBe(ticks([0, 1, 2, 3], standing) - held);
    for (const [player, seats] of Object.entries({ ann: [0], bob: [1, 2], cat: [3] })) {
      const own = forPlayer(whole, player);
      expect(sumBy(own.hotSpots, ({ weight }) => weight)).toBe(ticks(seats, standing));
      expect(own.lossShare).toBeCloseTo(
        ticks(seats, RegExp(`${standing.source}|detoured`)) / ticks(seats, /./),
        9,
      );
      expect(sumBy(own.hotSpots, ({ lockups }) => lockups)).toBe(own.lockups);
    }
    expect(forPlayer(whole, "dan")).toBeNull();
  },
);

test("a lock-up counts for the players that have a train in it", async () => {
  // T16, T21 and T23 deadlock, and each seat has six trains.
  const whole = await summarise("a", await shortFile("flatland"));
  expect(whole.aliases.map((alias) => forPlayer(whole, alias).lockups)).toEqual([0, 0, 1, 1]);
  expect(sum(whole.results) / 4).toBe(Math.floor(whole.scores[0] / 1000));
});

test("a player is found by label, policy, account or alias", async () => {
  const whole = await summarise("a", await shortFile("gridlock"), ["flow:v1", "flow:v2", null, null]);
  const names = ["flow:v2", "flow", "dispatcher", whole.aliases[3].toUpperCase(), "flow:v3", "Flow:V2"];
  expect(names.map((name) => seatsOf(whole, name))).toEqual([[1], [0, 1], [2, 3], [3], [], [1]]);
});

test("a row holds a file's result, or the reason that it has none", async () => {
  const good = await summarise("good", await shortFile("flatland"));
  expect(good).toMatchObject({
    game: "flatland",
    status: "verified",
    ticks: 200,
    map: "main_a",
    seed: "42",
    turns: 13,
  });
  expect(JSON.parse(JSON.stringify(good))).toEqual(good);
  expect(await summarise("bad", await tamperedFile("flatland"))).toMatchObject({ firstMismatchTick: 100 });
  expect(await summarise("none", new Uint8Array())).toMatchObject({
    status: "unreadable",
    error: expect.stringContaining("empty"),
  });
  expect(trustedScores(row({ status: "diverged", recordedScores: [1, 2, 3, 4] }))).toEqual([1, 2, 3, 4]);
});

test("a rival who plays the same seeds against two versions is no surer for it", () => {
  const against = (version) =>
    [5, 9, 16].map((score, seed) =>
      row({ seed: String(seed), finalHash: version, scores: [0, 0, score, 0], results: [0, 0, score, 0] }),
    );
  const [once] = playerTotals(against("v1"), "bob");
  const [twice] = playerTotals([...against("v1"), ...against("v2")], "bob");
  expect(twice.episodes).toBe(6);
  expect(twice.interval.high).toBeCloseTo(10 + (4.303 * Math.sqrt(31)) / Math.sqrt(3), 2);
  expect(twice.resultInterval.low).toBeCloseTo(once.resultInterval.low);
});
