// An audit of what a lesson says. Its redraws are played here by a plain loop that shares no code with the search.
import { mean, range } from "es-toolkit";
import { describe, expect, test } from "vitest";
import { formatEdit, isInForce, parseEdit } from "../../../../core/edit.ts";
import { SEATS } from "../../../../core/episode.ts";
import { runToEnd } from "../../../../core/work.ts";
import { plainText } from "../../../../text/prose.ts";
import { baselineOrders } from "../../rules/baselines.ts";
import { NONE, pointOf } from "../../rules/grid.ts";
import { HOLD, orderKey, ordersInForce, VALID_ORDERS } from "../../rules/orders.ts";
import { Breakdowns } from "../../rules/random.ts";
import { FlatlandSimulation } from "../../rules/simulation.ts";
import { Count, isStoppedByOrder, Reason } from "../../rules/state.ts";
import { trainIndex } from "../../rules/trains.ts";
import { seatView } from "../../seat-view.ts";
import { fork, open, playBaselines, randomEpisode } from "../../testing/episodes.ts";
import { flatlandExperiments as experiments } from "../experiments.ts";
import { Sandbox } from "../sandbox.ts";
import { tellLesson } from "./telling.ts";

const lessonsOf = (replay) => runToEnd(experiments.review(replay, { seat: null, quick: true })).lessons;
const whatIf = (replay, edits) => open(fork(replay, edits.map(formatEdit)));

/** Over fresh breakdowns from the first edit's turn on. Seats are yielders, or else keep their orders. */
function freshGain(replay, edits, { reacts, redraws }) {
  const { episode } = replay;
  const start = replay.cursor().seek((edits[0].turn - 1) * episode.turnTicks);
  const world = new FlatlandSimulation(episode);
  const onTime = (given, seed) => {
    world.restore(start.save());
    world.breakdowns = new Breakdowns({ ...episode.config, seed });
    while (!world.ended && world.tick < 260) {
      const turn = world.turnDue;
      const decide = () =>
        reacts
          ? SEATS.flatMap((seat) => baselineOrders(world, seat, "yielder"))
          : ordersInForce(episode, turn);
      const orders = turn ? decide() : [];
      for (const { subject, value } of given.filter((edit) => turn > 0 && isInForce(edit, turn)))
        orders[trainIndex(subject)] = VALID_ORDERS.find((order) => orderKey(order) === value);
      world.advance(orders.map((order, train) => world.book.command(train, order)));
    }
    return world.state.counts[Count.fleetOnTime];
  };
  const seeds = range(redraws).map((redraw) => BigInt(redraw + 1) * 0x2545f4914f6cdd1dn);
  return mean(seeds.map((seed) => onTime(edits, seed) - onTime([], seed)));
}

describe("on four yielders", () => {
  const episodes = range(1, 9).map((seed) => {
    const replay = open(playBaselines({ seed: BigInt(seed) }));
    return { replay, lessons: lessonsOf(replay) };
  });

  test("the top lesson gains what it promises on fresh redraws, and that is much", () => {
    const tops = episodes.map(({ replay, lessons: [top] }) =>
      top ? [top.expected.mean, freshGain(replay, top.edits, { reacts: true, redraws: 96 })] : [0, 0],
    );
    const [fresh, errors] = [tops.map(([, gain]) => gain), tops.map(([promise, gain]) => promise - gain)];
    expect(mean(fresh)).toBeGreaterThanOrEqual(6.5);
    expect(Math.abs(mean(errors))).toBeLessThan(0.4);
    expect(Math.max(...errors.map(Math.abs))).toBeLessThan(1.3);
  });

  test("each order's sentences and picture are true of the what-ifs with and without it", () => {
    const told = new Set();
    for (const { replay, lessons } of episodes) {
      expect(new Set(lessons.map(({ title }) => plainText(title))).size).toBe(lessons.length);
      for (const { edits, steps } of lessons) {
        const after = whatIf(replay, edits);
        for (const [index, step] of steps.entries()) {
          const earlier = edits.filter(({ turn }) => turn < edits[index].turn);
          const before = earlier.length > 0 ? whatIf(replay, earlier) : replay;
          told.add(auditStep(before, after, edits[index], step));
        }
      }
    }
    expect([...told]).toEqual(expect.arrayContaining(["turns", "stops"]));
  });
});

function auditStep(before, after, { turn, subject, value }, { seat, tick, text, annotations }) {
  const [sight, recorded, effect] = plainText(text).split(/(?<=\.) /);
  const train = trainIndex(subject);
  const view = seatView(before.cursor().seek(tick), seat, []);
  const visible = [...view.block_occupancy, ...view.your_trains];
  const [seen, unseen = ""] = sight.split("but not");
  for (const id of seen.match(/T\d\d/g)) expect(visible.map(({ id }) => id)).toContain(id);
  for (const id of unseen.match(/T\d\d/) ?? []) expect(visible.map(({ id }) => id)).not.toContain(id);
  for (const [, id, heading] of seen.matchAll(/(T\d\d) heading (\w)/g))
    expect(visible.find((one) => one.id === id).heading).toBe(heading.toUpperCase());

  const { verb } = ordersInForce(before.episode, turn)[train];
  expect(recorded).toContain(`${subject} was ordered to ${["run", "hold", "park", "route"][verb]}`);
  expect(sight.startsWith("With only the earlier orders")).toBe(before.origin.kind === "what-if");
  const [, waiter = subject, did, blocker = subject, met] =
    /and (T\d\d)?.*(wait for|locked with) (T\d\d)?.* at tick (\d+)/.exec(recorded) ?? [];
  if (met) {
    const waits = (replay, at) =>
      replay.cursor().seek(at).state.blocker[trainIndex(waiter)] === trainIndex(blocker);
    const lockedAt = ({ members = [] }) =>
      Math.max(...[waiter, blocker].map((id) => members.find(({ unit }) => unit === id)?.joinedTick));
    const isNewLock = did === "locked with" && !recorded.includes("stayed");
    if (isNewLock) expect(before.incidents.map(lockedAt)).toContain(Number(met));
    else if (did === "locked with")
      expect(Math.min(...before.incidents.map(lockedAt).filter(Boolean))).toBeLessThanOrEqual(tick);
    else expect(waits(before, Number(met))).toBe(true);
    expect(waits(after, Number(met))).toBe(false);
    expect(text.some((part) => part.tick === Number(met))).toBe(before.origin.kind !== "what-if");
  }

  const trip = (replay) => {
    const cursor = replay.cursor();
    return range(tick + 1, tick + 120).map((at) => {
      const { state } = cursor.seek(at);
      return { reason: state.reason[train], cell: state.cell[train] };
    });
  };
  const [was, now] = [before, after].map(trip);
  for (const [index, ticks] of [was, now].entries()) {
    const passed = ticks.filter(({ cell }) => cell !== NONE).map(({ cell }) => String(pointOf(cell)));
    for (const point of annotations[index].figures[0].path.slice(1, -1))
      expect(passed).toContain(String(point));
  }
  const [, does] = /(parks|turns|stops|keeps|lets) it/.exec(effect);
  const firstTurn = now.slice(0, before.episode.turnTicks);
  if (value.startsWith("siding"))
    expect([does, firstTurn.some(({ reason }) => reason === Reason.parked)]).toEqual(["parks", true]);
  if (value === "hold") expect(firstTurn.some(({ reason }) => isStoppedByOrder(reason))).toBe(true);
  if (does === "keeps") expect(firstTurn.every(({ cell }) => cell === NONE)).toBe(true);
  if (does === "lets") expect(now).not.toEqual(was);
  return does;
}

test("two holds of one train share out the ticks for which it stands", () => {
  const replay = open(playBaselines({ seed: 1n, seats: Array(4).fill("timetable") }));
  const sandbox = new Sandbox(replay.episode);
  const changes = [5, 6].map((turn) => ({ turn, train: 0, order: HOLD }));
  const { steps } = tellLesson(replay, sandbox, { changes, onTime: 1 }, { mean: 1 }, []);
  const told = steps.map(({ text }) => Number(/for (\d+) ticks?\.$/.exec(plainText(text))[1]));
  const cursor = whatIf(replay, ["5:T01=hold", "6:T01=hold"].map(parseEdit)).cursor();
  const stood = range(1, 120).filter((tick) => isStoppedByOrder(cursor.seek(tick).state.reason[0]));
  expect(told[0] + told[1]).toBe(stood.length);
});

test("trains that are locked already are not to be kept clear of each other", () => {
  const lessons = lessonsOf(open(playBaselines({ seed: 8368n })));
  const late = lessons.filter(({ steps }) => plainText(steps[0].text).includes("stayed locked"));
  expect(late).not.toEqual([]);
  for (const { title } of late) expect(plainText(title)).not.toContain("clear of");
});

test("seats that a model played keep their orders in the redraws", () => {
  const episode = randomEpisode({ seed: 5n, maxTicks: 256 }, 12);
  const directives = episode.directives.map((directive) => ({ ...directive, source: "llm" }));
  const replay = open({ ...episode, directives });
  const [{ edits, expected }] = lessonsOf(replay);
  expect(Math.abs(freshGain(replay, edits, { reacts: false, redraws: 200 }) - expected.mean)).toBeLessThan(
    0.7,
  );
});

test("a blunder planted in good play is won back by the top lesson", () => {
  // Left alone, this episode has 23 trains on time.
  const spoiled = whatIf(open(playBaselines({ seed: 108n })), [parseEdit("5:T05=hold")]);
  const [{ edits }] = lessonsOf(spoiled);
  const onTime = [spoiled, whatIf(spoiled, edits)].map(({ outcome }) => Math.floor(outcome.scores[0] / 1000));
  expect(onTime).toEqual([19, 23]);
});

test("a player's hold that stands for many turns is undone by one lasting order", () => {
  const episode = randomEpisode({ seed: 108n, trainsPerSeat: 3 }, 1000);
  for (const { orders } of episode.orders) Object.assign(orders.find(({ train }) => train === 4) ?? {}, HOLD);
  const directives = episode.directives.map((directive) => ({ ...directive, source: "llm" }));
  const [{ edits, gain }] = lessonsOf(open({ ...episode, directives }));
  expect(edits.map(formatEdit)).toContainEqual(expect.stringMatching(/^\d+-:T05=run$/));
  expect(gain).toBeGreaterThan(0);
});
