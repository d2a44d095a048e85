// An audit: every verdict is checked by playing its witness as a what-if, which shares no code with the searches.
import { readFileSync } from "node:fs";
import { memoize, minBy, range } from "es-toolkit";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { formatEdit, parseEdit } from "../../../../core/edit.ts";
import { SEATS } from "../../../../core/episode.ts";
import { dropsOf } from "../../../../core/review.ts";
import { runToEnd } from "../../../../core/work.ts";
import { CORPUS, corpusBytes, hasCorpus } from "../../../../testing/corpus.ts";
import { plainText } from "../../../../text/prose.ts";
import { isDeadlock } from "../../analysis/incidents.ts";
import { flatland } from "../../game.ts";
import { HOLD, RUN } from "../../rules/orders.ts";
import { FlatlandSimulation } from "../../rules/simulation.ts";
import { isStoppedByOrder, Trains } from "../../rules/state.ts";
import { has, sizeOf, trainId, trainIds, trainIndex } from "../../rules/trains.ts";
import {
  anyEpisode,
  certification,
  configOf,
  fork,
  open,
  playBaselines,
  randomEpisode,
} from "../../testing/episodes.ts";
import { Annealer } from "../annealing/annealer.ts";
import { arrivalsWith } from "../arrivals.ts";
import { Ceiling } from "../ceiling.ts";
import { editOf } from "../changes.ts";
import { flatlandExperiments as experiments } from "../experiments.ts";
import { ordersReaching, SingleOrders } from "../single-orders.ts";
import { Sandbox } from "../sandbox.ts";
import { lossesOf } from "./causes.ts";
import { blundersAmong, lastChancesAmong } from "./last-chances.ts";

// A replay keeps its best play, so the tests that share one search it once.
const corpus = memoize((name) => open(flatland.read(corpusBytes("flatland", name))));
const reviewOf = (replay, options = {}) => runToEnd(experiments.review(replay, { seat: null, ...options }));
const whatIf = (replay, edits) => open(fork(replay, edits.map(formatEdit)));
const onTimeIn = (replay) => replay.cursor().seek(Infinity).state.sets[Trains.onTime];
const onTimeWith = (replay, edits) => onTimeIn(whatIf(replay, edits));

function audit(replay, review, seat = null) {
  const { trainsPerSeat, turnTicks, parOnTime } = replay.episode.config;
  const recorded = onTimeIn(replay);
  // One witness often stands for several verdicts.
  const changedBy = memoize((edits) => whatIf(replay, edits), { getCacheKey: JSON.stringify });
  const gainWith = (edits) => sizeOf(onTimeIn(changedBy(edits))) - sizeOf(recorded);
  const ownerOf = ({ subject }) => Math.floor(trainIndex(subject) / trainsPerSeat);
  const ordersOf = (edits) => edits.filter(({ value }) => value !== "recorded");

  for (const [index, { turn, best, ceiling, edits }] of review.turns.entries()) {
    const before = review.turns[index - 1] ?? { best: Infinity, ceiling: Infinity };
    expect([turn, best <= ceiling, best <= before.best, ceiling <= before.ceiling]).toEqual([
      index + 1,
      true,
      true,
      true,
    ]);
    expect(edits.every((edit) => edit.turn >= turn)).toBe(true);
    if (edits.length > 0 || best !== before.best) expect(sizeOf(recorded) + gainWith(edits)).toBe(best);
  }
  expect(review.turns.at(-1).best).toBe(sizeOf(recorded));

  for (const { turn, seat, edit, edits, gain } of [...review.lastChances, ...review.blunders]) {
    expect([edit.turn, ownerOf(edit), gainWith(edits)]).toEqual([turn, seat, gain]);
    expect(review.turns[turn - 1].best).toBeGreaterThanOrEqual(sizeOf(recorded) + gain);
  }

  for (const { turn, edits } of dropsOf(review.turns)) expect(edits[0].turn).toBe(turn);

  const promises = review.lessons.map(({ expected }) => expected.mean);
  expect(promises).toEqual(promises.toSorted((a, b) => b - a));
  for (const { kind, incident, edits, gain, text, steps } of review.lessons) {
    expect([gain > 0, steps.length <= 3, steps.length]).toEqual([true, true, ordersOf(edits).length]);
    const changed = changedBy(edits);
    expect(sizeOf(onTimeIn(changed)) - sizeOf(recorded)).toBe(gain);
    for (const id of trainIds(onTimeIn(changed) & ~recorded).slice(0, 6))
      expect(plainText(text)).toContain(id);
    if (incident === null) continue;
    const { units, startTick, endTick } = replay.incidents[incident];
    const alike = changed.incidents.filter(
      (other) => isDeadlock(other) && other.units.filter((id) => units.includes(id)).length > 1,
    );
    if (kind === "deadlock") expect(alike).toEqual([]);
    else
      expect(alike.find((other) => other.startTick === startTick).endTick).toBeLessThan(endTick ?? Infinity);
  }

  const world = replay.cursor().seek(0);
  const missed = (seat === null ? world.everyTrain : world.trainsOf(seat)) & ~recorded;
  expect(review.misses.map(({ unit }) => unit)).toEqual(trainIds(missed));
  for (const { unit, edits, gain } of review.misses.filter(({ verdict }) =>
    verdict.startsWith("avoidable"),
  )) {
    const onTime = onTimeIn(changedBy(edits));
    expect([has(onTime, trainIndex(unit)), sizeOf(onTime) - sizeOf(recorded)]).toEqual([true, gain]);
  }

  // A cause does not come after its effect.
  for (const { unit, text } of review.misses.filter(({ cause }) => cause === "deadlock")) {
    const lostAt = Number(/out of reach at tick (\d+)/.exec(plainText(text))[1]);
    const met = replay.incidents
      .filter(isDeadlock)
      .filter(({ units, victims }) => [...units, ...victims].includes(unit));
    expect(met[0].startTick).toBeLessThanOrEqual(lostAt);
  }

  // A train said to have waited, or to have been stopped, stood so for at least that long before its time ran out.
  for (const { unit, text } of review.misses) {
    const [, lostAt, spare, share = spare, how, blockers] =
      /reach at tick (\d+).* had (\d+) .* lost (\d+)?.*(waiting for|while its orders)([^.]*)/.exec(
        plainText(text),
      ) ?? [];
    if (!how) continue;
    const [cursor, train] = [replay.cursor(), trainIndex(unit)];
    const stood = range(1, Number(lostAt) + 1).filter((tick) => {
      const { blocker, reason } = cursor.seek(tick).state;
      return how === "waiting for"
        ? blockers.includes(trainId(blocker[train]))
        : isStoppedByOrder(reason[train]);
    });
    expect(stood.length, plainText(text)).toBeGreaterThanOrEqual(Number(share));
  }

  expect(plainText(review.headline)).not.toMatch(/ {2}| $/);
  const lostBy = /out of reach by tick (\d+)/.exec(plainText(review.headline))?.[1];
  for (const { turn, ceiling } of lostBy ? review.turns.slice(0, Math.ceil(replay.ticks / turnTicks)) : [])
    expect(ceiling < parOnTime).toBe((turn - 1) * turnTicks >= Number(lostBy));

  const edits = [review.turns, review.lastChances, review.blunders, review.lessons, review.misses]
    .flat()
    .filter(({ verdict }) => verdict !== "avoidable with help")
    .flatMap(({ edits }) => edits);
  if (seat !== null) expect(new Set(ordersOf(edits).map(ownerOf))).toEqual(new Set([seat]));
}

describe("every verdict of a review replays", () => {
  const fresh = (seed, settings = {}) => open(playBaselines({ seed, settings }));
  const sparse = randomEpisode({ seed: 9n, trainsPerSeat: 3, maxTicks: 150, quiesceTicks: 20, parOnTime: 6 });
  test.each([
    [
      "a branch line with short turns",
      () => fresh(102n, { variant: "branchline", turnTicks: "6", maxTicks: "120", trainsPerSeat: "3" }),
    ],
    [
      "frequent breakdowns",
      () => fresh(103n, { malfunctionRate: "40", maxTicks: "240", trainsPerSeat: "3" }),
    ],
    [
      "missing orders and a stop",
      () =>
        open({
          ...sparse,
          orders: sparse.orders.filter((_, index) => index % 3),
          stop: { tick: 70, rule: "wallClock" },
        }),
    ],
    [
      "a what-if in which a baseline took over",
      () => open(fork(open(certification()), ["2-:Beta=yielder", "4:Delta=yielder", "1-:T06=hold"])),
    ],
  ])("on %s", (_, make) => {
    const replay = make();
    const review = reviewOf(replay);
    expect(review.lessons.length).toBeGreaterThan(0);
    audit(replay, review);
  });

  test("for one seat, whose advice is about its own trains, and whose misses are explained all the same", () => {
    const replay = fresh(104n);
    const review = reviewOf(replay, { seat: 2 });
    audit(replay, review, 2);
    const verdicts = new Set(review.misses.map(({ verdict }) => verdict));
    expect(verdicts).toEqual(new Set(["avoidable", "avoidable with help"]));
  });

  test.skipIf(!hasCorpus).each(["03-main-c-league", "05-branch-b-dead-end", "16-branch-c-all-held"])(
    "on %s, with no train unexplained",
    (name) => {
      const replay = corpus(name);
      const review = reviewOf(replay);
      audit(replay, review);
      expect(review.misses.filter(({ verdict }) => verdict === "unexplained")).toEqual([]);
    },
  );
});

test.each([8507n, 8531n])(
  "trains that only ever run are never said to go a longer way, on seed %s",
  (seed) => {
    const replay = open(playBaselines({ seed, seats: Array(4).fill("timetable") }));
    const kinds = lossesOf(new Sandbox(replay.episode)).map(({ kind }) => kind);
    expect(kinds).toContain("missed-hold");
    expect(kinds).not.toContain("needless-detour");
  },
);

test("a cause is never given in episodes that cannot have it", () => {
  const kindsIn = (make) =>
    range(9100, 9140).flatMap((seed) => lossesOf(new Sandbox(make(BigInt(seed)))).map(({ kind }) => kind));
  const unrouted = kindsIn((seed) => playBaselines({ seed, seats: Array(4).fill("timetable") }));
  const unbroken = kindsIn((seed) => randomEpisode({ seed, malfunctionRate: 0 }, 3));
  expect([unrouted, unbroken].map((kinds) => kinds.includes("needless-detour"))).toEqual([false, true]);
  expect([unrouted, unbroken].map((kinds) => kinds.includes("missed-hold"))).toEqual([true, false]);
});

test("a review streams in, lessons first, and never takes back a figure", () => {
  const replay = open(playBaselines({ seed: 306n, settings: { maxTicks: "256" } }));
  const reviews = [...experiments.review(replay, { seat: null })].filter(Boolean);
  expect(reviews.find(({ lessons }) => lessons.length > 0).turns).toEqual([]);
  for (const [index, { turns }] of reviews.slice(1).entries())
    expect(reviews[index].turns.every(({ best }, turn) => best <= turns[turn].best)).toBe(true);

  // Best play is then known, and only the single orders are left to try.
  const steps = [...experiments.bestPlay(replay, null)];
  expect(steps.length).toBeLessThan([...experiments.bestPlay(open(replay.episode), null)].length / 2);
  const [{ scores }] = runToEnd(experiments.bestPlay(replay, null)).fixes;
  expect(reviews.at(-1).turns[0].best).toBeGreaterThanOrEqual(Math.floor(scores[0] / 1000));
});

test.skipIf(!hasCorpus)("a deadlock is the cause for the trains that lost most of their time to it", () => {
  const losses = lossesOf(new Sandbox(corpus("02-main-b-permanent-deadlock").episode));
  expect(losses.map(({ kind }) => kind).sort()).toEqual([...Array(7).fill("deadlock"), "traffic"]);
});

test("a drop is proved only as far as no orders can undo, and the steepest has stood a longer search", () => {
  const replay = open(playBaselines({ seed: 7001n }));
  const review = reviewOf(replay);
  audit(replay, review);
  const drop = dropsOf(review.turns).find(({ turn }) => turn === 8);
  expect(drop.best - sizeOf(onTimeWith(replay, ["9:T03=route:S3", "9:T12=hold"].map(parseEdit)))).toBe(2);
  expect(drop.proved).toBeLessThanOrEqual(2);
  expect(reviewOf(open(playBaselines({ seed: 7002n }))).turns[4].best).toBeGreaterThanOrEqual(20);
});

describe("the ceiling", () => {
  test("never rises, and so holds every train that is on time in the end, under any orders", () => {
    fc.assert(
      fc.property(anyEpisode, (episode) => {
        const simulation = new FlatlandSimulation(episode);
        const ceiling = new Ceiling(simulation, episode);
        for (let before = ceiling.trains(); !simulation.ended; before = ceiling.trains()) {
          simulation.advance();
          if (ceiling.trains() & ~before) return false;
        }
        return ceiling.trains() === simulation.state.sets[Trains.onTime];
      }),
      { seed: 1, numRuns: 300 },
    );
  });

  test("holds exactly the trains that are on time alone, for some tick of departure", () => {
    const verdicts = new Set();
    for (const seed of range(1, 7)) {
      const config = configOf({
        seed: BigInt(seed),
        turnTicks: 1,
        malfunctionRate: 30,
        trainsPerSeat: 3,
        maxTicks: 200,
      });
      const script = { config, orders: [], stop: null };
      const sandbox = new Sandbox(script);
      for (const [train, { earliestDeparture }] of sandbox.simulation.trains.entries()) {
        const holds = range(12).map((other) => ({ turn: 1, train: other, order: HOLD }));
        const alone = range(config.slackTicks + 3).some((wait) => {
          const start = { turn: Math.max(1, earliestDeparture) + wait, train, order: RUN };
          return has(arrivalsWith(script, [...holds, start]).onTime, train);
        });
        expect(has(sandbox.ceilingAt(1), train)).toBe(alone);
        verdicts.add(alone);
      }
    }
    expect(verdicts.size).toBe(2);
  });
});

describe("best play", () => {
  const bestOf = (replay, seat = null) => runToEnd(experiments.bestPlay(replay, seat));

  test("repeats, scores what it says, and needs every edit", () => {
    const replay = open(playBaselines({ seed: 2n }));
    const { fixes, ceiling } = bestOf(replay);
    const [{ edits, scores }] = fixes;
    expect(bestOf(replay).fixes).toEqual(fixes);
    expect(whatIf(replay, edits).outcome.scores).toEqual(scores);
    expect(Math.floor(scores[0] / 1000)).toBe(ceiling);
    for (const edit of edits) {
      expect(
        sizeOf(
          onTimeWith(
            replay,
            edits.filter((other) => other !== edit),
          ),
        ),
      ).toBeLessThan(ceiling);
    }
  });

  test.skipIf(!hasCorpus)("matches the best known on the corpus, under the same ceilings", () => {
    const { replays } = JSON.parse(readFileSync(`${CORPUS}/flatland/best-play.json`, "utf8"));
    let surplus = 0;
    for (const { name, best, ceiling } of replays) {
      const replay = corpus(name);
      const found = bestOf(replay);
      expect(found.ceiling).toBe(ceiling);
      surplus += sizeOf(onTimeWith(replay, found.fixes[0].edits)) - best;
    }
    expect(surplus).toBeGreaterThanOrEqual(0);
  });
});

test("the turn and seat of a blunder planted in good play are named", () => {
  const found = [];
  for (const seed of range(1, 9)) {
    const played = open(playBaselines({ seed: BigInt(seed), settings: { maxTicks: "256" } }));
    const before = new Sandbox(played.episode);
    const options = {
      movable: before.trainsOf(null),
      firstTurn: 1,
      start: before.asRecorded,
      ticks: 300_000,
    };
    const good = whatIf(played, runToEnd(new Annealer(before).search(options)).changes.map(editOf));
    const sandbox = new Sandbox(good.episode);
    const singles = new SingleOrders(sandbox);
    for (const seat of SEATS) {
      // The blunder is the seat's worst order at that turn.
      const turn = 2 + ((seed + seat) % 5);
      const orders = singles
        .trainsAt(turn, sandbox.trainsOf(seat))
        .flatMap((train) => singles.tryOrders(turn, train));
      const blunder = minBy(orders, ({ arrivals }) => sandbox.gainOf(arrivals));
      const loss = blunder ? -sandbox.gainOf(blunder.arrivals) : 0;
      if (loss < 2) continue;
      const { episode } = whatIf(good, [editOf(blunder.change)]);
      const spoiled = new Sandbox(episode);
      const least = sizeOf(spoiled.unchanged.onTime) + 1;
      const gaining = runToEnd(ordersReaching(spoiled, spoiled.trainsOf(null), least));
      const [lastChances, blunders] = [lastChancesAmong, blundersAmong].map((among) =>
        among(episode, spoiled, gaining),
      );
      const named = [...lastChances, ...blunders];
      found.push(named.some((one) => one.turn === turn && one.seat === seat));
      // It is no last chance only if a later order wins it all back.
      const last = lastChances.findLast(({ gain }) => gain >= loss);
      expect(last.turn > turn || lastChances.some((one) => one.turn === turn && one.seat === seat)).toBe(
        true,
      );
    }
  }
  expect(found.length).toBeGreaterThan(20);
  expect(found.filter(Boolean).length / found.length).toBeGreaterThanOrEqual(0.9);
});
