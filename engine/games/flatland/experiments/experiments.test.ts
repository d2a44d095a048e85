import { describe, expect, test } from "vitest";
import { runToEnd } from "../../../core/work.ts";
import { corpusBytes, hasCorpus } from "../../../testing/corpus.ts";
import { plainText } from "../../../text/prose.ts";
import { formatEdit } from "../../../core/edit.ts";
import { flatland } from "../game.ts";
import { flatlandCodec as codec } from "../format/pack.ts";
import { scoresOf } from "../results.ts";
import { orderKey, ordersInForce, sameOrder } from "../rules/orders.ts";
import { FlatlandSimulation } from "../rules/simulation.ts";
import { Count, Trains } from "../rules/state.ts";
import { certification, fork, open, playBaselines, randomEpisode } from "../testing/episodes.ts";
import { scoresAt, tallyWords } from "./arrivals.ts";
import { flatlandExperiments as experiments } from "./experiments.ts";
import { ROLES } from "./merge-key.ts";
import { PLAINEST_FIRST, SingleOrders } from "./single-orders.ts";
import { Sandbox } from "./sandbox.ts";

const parent = open(certification());
const forkOf = (replay, edits, redecide = false) => open(fork(replay, edits, redecide));
const searchIn = (replay, options = {}) =>
  runToEnd(experiments.search(replay, { seat: null, changes: 1, ...options }));
const finalHash = (replay) => replay.cursor().seek(Infinity).hash;
const orderAt = (replay, turn, train) => orderKey(ordersInForce(replay.episode, turn)[train]);

describe("a fork", () => {
  test.each([false, true])(
    "with no real change has its parent's running hash (re-deciding: %s)",
    (redecide) => {
      expect(finalHash(forkOf(parent, [], redecide))).toBe(finalHash(parent));
      expect(finalHash(forkOf(parent, ["2:T21=run", "3-:Alpha=yielder"], redecide))).toBe(finalHash(parent));
    },
  );

  test("changes one turn, or every turn from there, and leaves the recording alone", () => {
    const [once, lasting] = [forkOf(parent, ["6:t21=ROUTE:d"]), forkOf(parent, ["9:T21=run", "6-:T21=hold"])];
    expect([5, 6, 7].map((turn) => orderAt(once, turn, 20))).toEqual(["run", "route:D", "run"]);
    expect([8, 9, 20].map((turn) => orderAt(lasting, turn, 20))).toEqual(["hold", "run", "hold"]);
    expect(once.episode.whatIf).toEqual(["6:T21=route:D"]);
    expect(open(parent.episode).status).toBe("verified");
  });

  test("hands seats to a baseline, and lets the other scripted seats react only when asked", () => {
    const edits = ["1-:Beta=yielder", "1-:delta=Yielder"];
    const fourYielders = finalHash(open(playBaselines({ seed: 42n })));
    expect(finalHash(forkOf(parent, edits, true))).toBe(fourYielders);
    expect(finalHash(forkOf(parent, edits))).not.toBe(fourYielders);
  });

  test("is saved as a replay that verifies, marked with all its edits", () => {
    const twice = forkOf(forkOf(parent, ["6:T21=route:D"]), ["2:T02=hold"], true);
    const saved = open(flatland.read(codec.write(twice.episode)));
    expect([saved.status, finalHash(saved)]).toEqual(["verified", finalHash(twice)]);
    expect(saved.episode.whatIf).toEqual(["6:T21=route:D", "2:T02=hold"]);
    expect(orderAt(saved, 6, 20)).toBe("route:D");
  });

  test("keeps its standing orders past the last recorded turn", () => {
    const short = open({ ...certification(), orders: [], hashes: [], results: null });
    expect(flatland.reasons(forkOf(short, ["2:T06=hold"]).cursor().seek(Infinity))[5].reason).toMatch(
      /held|broken/,
    );
  });

  test.each(["0:T01=run", "32:T01=run", "3:T25=run", "3:T01=siding:A", "3:T01=route", "3:Alpha=beeline"])(
    "refuses %s",
    (edit) => expect(() => forkOf(parent, [edit])).toThrow(expect.objectContaining({ code: "bad-edit" })),
  );

  test("starts no later than the last good check", () => {
    const episode = structuredClone(parent.episode);
    episode.hashes[2 * 65]++;
    const diverged = open(episode);
    expect(forkOf(diverged, ["5:T21=hold"]).origin.kind).toBe("what-if");
    expect(() => forkOf(diverged, ["6:T21=hold"])).toThrow("from 1 to 5");
    expect(Math.max(...searchIn(diverged).fixes.map(({ edits }) => edits[0].turn))).toBeLessThanOrEqual(5);
  });

  test("takes every choice that the controls offer", () => {
    const controls = experiments.controls(parent.episode, 6, 3);
    expect(controls.map(({ subject }) => subject)).toEqual([
      "T19",
      "T20",
      "T21",
      "T22",
      "T23",
      "T24",
      "Delta",
    ]);
    const edits = controls.flatMap(({ subject, input }) =>
      input.options.map(({ value }) => `6:${subject}=${value}`),
    );
    for (const edit of edits) expect(fork(parent, [edit]).whatIf).toEqual([edit]);
  });

  test("refuses two edits to one decision, however they are spelt", () => {
    expect(() => forkOf(parent, ["6:T21=route:D", "6-:t21=hold"])).toThrow(
      "6:T21=route:D and 6-:T21=hold both change T21 at turn 6. Keep one of them, or give the lasting one first.",
    );
  });
});

describe("the search", () => {
  const small = { trainsPerSeat: 3, maxTicks: 96, departStagger: 2, malfunctionRate: 60, quiesceTicks: 20 };
  const sparse = randomEpisode({ ...small, seed: 9n }, 2);
  test.each([
    ["the main line", randomEpisode({ ...small, seed: 7n })],
    ["a branch line", randomEpisode({ ...small, seed: 8n, networkPool: "branchline", turnTicks: 12 })],
    [
      "missing orders and a deadline",
      {
        ...sparse,
        orders: sparse.orders.filter((_, index) => index % 3),
        stop: { tick: 90, rule: "wallClock" },
      },
    ],
  ])("gives every change the score that brute force does, on %s", (_, episode) => {
    const sandbox = new Sandbox(episode);
    const singles = new SingleOrders(sandbox);
    const [merged, plain] = [[], []];
    for (let turn = 1; turn <= sandbox.turnCount; turn++) {
      for (const train of singles.trainsAt(turn, sandbox.trainsOf(null))) {
        merged.push(
          ...singles.tryOrders(turn, train).map(({ arrivals }) => scoresAt(arrivals, episode.config).join()),
        );
        const given = ordersInForce(episode, turn)[train];
        for (const order of PLAINEST_FIRST.filter((other) => !sameOrder(other, given))) {
          const others = episode.orders.map((record) =>
            record.turn === turn
              ? { ...record, orders: record.orders.filter((one) => one.train !== train) }
              : record,
          );
          const simulation = new FlatlandSimulation({
            ...episode,
            orders: [...others, { turn, seat: 0, orders: [{ train, ...order }] }],
          });
          while (!simulation.ended) simulation.advance();
          plain.push(scoresOf(simulation).join());
        }
      }
    }
    expect(new Set(plain).size).toBeGreaterThan(5);
    expect(merged).toEqual(plain);
    const best = Math.max(...plain.map((scores) => Math.floor(parseInt(scores) / 10)));
    expect(Math.floor(searchIn(open(episode)).fixes[0].scores[0] / 10)).toBe(best);
  });

  test("merges runs only over fields that move no train", () => {
    const inert = Object.keys(ROLES).filter((name) => ROLES[name] === "inert");
    const [plain, scrambled] = [0, 1].map(() => new FlatlandSimulation(sparse));
    const { state } = scrambled;
    const whereabouts = ({ ended, state }) => [ended, ...state.cell, state.sets[Trains.onTime]];
    while (!plain.ended) {
      for (const name of inert) {
        if (name in Trains) state.sets[Trains[name]] = plain.tick;
        else if (name in Count) state.counts[Count[name]] = plain.tick;
        else state[name].fill(plain.tick % 5);
      }
      plain.advance();
      scrambled.advance();
      expect(whereabouts(scrambled)).toEqual(whereabouts(plain));
    }
  });

  test("finds seed 42's best change, and every fix scores what it says", () => {
    const { fixes } = searchIn(parent);
    expect(fixes[0].edits.map(formatEdit)).toEqual(["6:T21=route:D"]);
    expect(plainText(fixes[0].text)).toContain("On time 15 → 18, arrived 19 → 23.");
    for (const { edits, scores } of fixes)
      expect(forkOf(parent, edits.map(formatEdit)).outcome.scores).toEqual(scores);
  });

  test("keeps to one seat, and builds on its best for a second change", () => {
    const [one, two] = [1, 2].map((changes) => searchIn(parent, { seat: 3, changes }).fixes[0]);
    expect(two.edits.map(({ subject }) => subject >= "T19")).toEqual([true, true]);
    expect(two.scores[3]).toBeGreaterThan(one.scores[3]);
    expect(forkOf(parent, two.edits.map(formatEdit)).outcome.scores).toEqual(two.scores);
  });

  test("says so when nothing helps", () => {
    const { fixes, note } = searchIn(open(playBaselines({ seed: 1n, settings: { maxTicks: "8" } })));
    expect(fixes).toEqual([]);
    expect(plainText(note)).toContain("No single change raises the score.");
  });

  test.skipIf(!hasCorpus).each([
    ["01-main-a-certification", 18, 23],
    ["02-main-b-permanent-deadlock", 17, 17],
    ["03-main-c-league", 11, 17],
  ])("reaches the known best of %s", (name, onTime, arrived) => {
    const [best] = searchIn(open(flatland.read(corpusBytes("flatland", name)))).fixes;
    expect(Math.floor(best.scores[0] / 10)).toBe(100 * onTime + arrived);
  });
});

test("a change that lowers the score says so, and no other does", () => {
  const [better, worse] = [
    { onTime: 0b11, arrived: 0b111 },
    { onTime: 0b1, arrived: 0b11 },
  ];
  expect(plainText(tallyWords(better, worse))).toBe(
    "But that lowers the score that all seats share, by 1010. On time 2 → 1, arrived 3 → 2.",
  );
  expect(plainText(tallyWords(worse, better))).toBe("On time 1 → 2, arrived 2 → 3.");
  expect(plainText(tallyWords(worse, worse))).toBe("On time stays at 1, arrived stays at 2.");
});
