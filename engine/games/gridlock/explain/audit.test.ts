/** Holds what the explainer says against a plain scan of every tick, which reads none of the step's notes. */
import { range, sum } from "es-toolkit";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { breakFinder, describeStop } from "../../../analysis/breakpoints.ts";
import { matchingEntries } from "../../../analysis/log-filter.ts";
import { hasCorpus } from "../../../testing/corpus.ts";
import { plainText } from "../../../text/prose.ts";
import { incidentsOf } from "../analysis/incidents.ts";
import { spillbackTrees } from "../analysis/spillback.ts";
import { depotRef, districtRef, laneRef, nodeRef } from "../refs.ts";
import { districtOf, LANE_HEAD, NONE } from "../rules/city.ts";
import { routeOf, STALLED, vansIn, vanState } from "../rules/vans.ts";
import { anyEpisode, corpusReplay, CROWDED, played, scanned, scripted } from "../testing/episodes.ts";
import { hopelessOrders } from "./parcels.ts";

const fresh = [
  ["a crowded city", scanned(played(1, "beeline", { ...CROWDED, episodeTicks: 720 }))],
  ...fc
    .sample(anyEpisode, { seed: 11, numRuns: 5 })
    .map((episode, n) => [`odd settings ${n}`, scanned(episode)]),
];
const fromCorpus = (...names) => (hasCorpus ? names.map((name) => [name, corpusReplay(name)]) : []);

const vansOf = (state) =>
  range(state.vanCount).map((van) => ({
    lane: state.lane[van],
    cell: state.cell[van],
    parcel: state.parcel[van],
    target: state.target[van],
    isStalled: vanState(state, van) === STALLED,
    route: `,${routeOf(state, van)}`,
  }));

/** Each thing that happened to a van between two ticks, with the lane where it did. */
function happenings(before, after, stoodFor, { config, occupancy }) {
  const hasMoved = before.lane !== after.lane || before.cell !== after.cell;
  const delivers = before.parcel !== NONE && after.parcel === NONE;
  const loaded = before.lane === NONE && before.target !== after.target;
  const isRerouted = after.lane !== NONE && !before.route.endsWith(after.route);
  return [
    !before.isStalled && after.isStalled && ["stalls", after.lane],
    hasMoved && before.lane !== NONE && stoodFor > config.moveTicks && ["moves", before.lane],
    before.parcel === NONE && after.parcel !== NONE && ["new-order", NONE],
    before.lane === NONE && after.lane !== NONE && ["leaves", NONE],
    loaded
      ? ["new-route", NONE]
      : (delivers || isRerouted) && ["new-route", delivers ? before.lane : after.lane],
    delivers && ["delivers", before.lane],
    before.lane !== NONE && after.lane === NONE && ["docks", before.lane],
    before.lane !== after.lane &&
      after.cell === 0 &&
      occupancy[after.lane] === config.laneCells && ["lane-fills", after.lane],
  ].filter(Boolean);
}

function refsOf(state, van, lane) {
  const seat = state.seatOf[van];
  const node = lane === NONE ? state.homes[seat] : LANE_HEAD[lane];
  const places = [laneRef(lane), nodeRef(node), districtRef(districtOf(node))];
  return [null, `V${van}`, `seat:${seat}`, depotRef(state.setup.depots[seat]), ...places];
}

describe.each([...fresh, ...fromCorpus("golden-42")])("in %s", (_, replay) => {
  const { explainer } = replay;
  const directory = explainer.directory().map(({ ref }) => ref);

  it("every breakpoint names just the vans that it happened to, wherever it is set", () => {
    const cursor = replay.cursor();
    const conditions = explainer.breakpoints.filter(({ id }) => id !== "new-plan");
    let before = vansOf(cursor.simulation.state);
    const movedAt = before.map(() => 0);
    const deliveries = [];
    const wrong = [];
    for (let tick = 1; tick <= replay.ticks; tick++) {
      const simulation = cursor.seek(tick);
      const { state } = simulation;
      const after = vansOf(state);
      const truth = after.flatMap((now, van) => {
        const found = happenings(before[van], now, tick - movedAt[van], state);
        if (now.lane !== before[van].lane || now.cell !== before[van].cell) movedAt[van] = tick;
        return found.map(([id, lane]) => ({ id, tick, van: `V${van}`, refs: refsOf(state, van, lane) }));
      });
      deliveries.push(...truth.filter(({ id }) => id === "delivers"));
      const near = truth.at(tick % truth.length || 0)?.refs.filter((ref) => ref !== laneRef(NONE)) ?? [null];
      for (const ref of [...near, directory[tick % directory.length]]) {
        for (const { id, test } of conditions) {
          const expected = truth.filter((each) => each.id === id && each.refs.includes(ref));
          if (String(test(ref)(simulation)) !== String(expected.map(({ van }) => van)))
            wrong.push({ tick, id, ref });
        }
      }
      before = after;
    }
    expect(wrong.slice(0, 5)).toEqual([]);

    for (const about of directory) {
      const logged = matchingEntries(explainer.log(), { kind: "deliver", about }).map(
        ({ tick, refs }) => `${tick} ${refs[0]}`,
      );
      const seen = deliveries
        .filter(({ refs }) => refs.includes(about))
        .map(({ tick, van }) => `${tick} ${van}`);
      if (String(logged.sort()) !== String(seen.sort())) wrong.push(about);
    }
    expect(wrong).toEqual([]);
  });

  it("a fleet's plans are found by its seat, its depot and the districts that they name", () => {
    const { plans, seatDepots, turnTicks } = replay.episode;
    const found = (about) =>
      matchingEntries(explainer.log(), { kind: "plan", about }).map(({ tick, seat }) => [tick, seat]);
    const all = plans.flatMap((turn, n) =>
      turn.map((plan, seat) => ({ ...plan, at: [n * turnTicks, seat] })),
    );
    const where = (test) => all.filter(test).map(({ at }) => at);
    for (const seat of range(4)) {
      expect(found(`seat:${seat}`)).toEqual(where(({ at }) => at[1] === seat));
      expect(found(depotRef(seatDepots[seat]))).toEqual(found(`seat:${seat}`));
    }
    for (const id of range(9))
      expect(found(districtRef(id))).toEqual(where(({ corridor, avoid }) => corridor === id || avoid === id));
  });

  it("a jam is found by its lane, node and district, and by the vans and fleets in it", () => {
    const cursor = replay.cursor();
    for (const { tick, refs } of matchingEntries(explainer.log(), { kind: "jam" }).slice(0, 200)) {
      const { state } = cursor.seek(tick);
      const lane = Number(refs[0].slice("lane:".length));
      const expected = vansIn(state, lane).flatMap((van) => refsOf(state, van, lane).slice(1));
      expect(new Set(refs)).toEqual(new Set(expected));
    }
  });

  it("every order has one fate, and none that was called too late was delivered", () => {
    const { fates } = explainer.postMortem();
    const { state } = replay.cursor().seek(replay.ticks);
    const orders = Math.ceil(replay.ticks / replay.episode.config.orderPeriodTicks);
    expect(range(4).map((seat) => sum(fates.map(({ bySeat }) => bySeat[seat])))).toEqual(
      Array(4).fill(orders),
    );
    expect(fates[0].bySeat).toEqual(replay.outcome.scores);
    expect(Math.max(...replay.outcome.scores)).toBeLessThanOrEqual(orders - hopelessOrders(state));
  });
});

it("calls no more orders too late than a city with no waiting leaves undelivered", () => {
  const quick = {
    serviceTicks: 1,
    dispatchPeriodTicks: 1,
    signalCycleTicks: 2,
    greenNsTicks: 1,
    moveTicks: 12,
  };
  const replay = scanned(scripted({ ...quick, episodeTicks: 2400, fleetSize: 100, orderPeriodTicks: 48 }));
  const left = 50 - Math.max(...replay.outcome.scores);
  const late = hopelessOrders(replay.cursor().seek(2400).state);
  expect([late <= left, late >= left - 4, late > 10]).toEqual([true, true, true]);
});

it("stops for a plan only where one changes, and only for what it concerns", () => {
  const replay = scanned(
    scripted({ episodeTicks: 720 }, (turn, seat) => (seat === 2 && turn === 1 ? { avoid: 4 } : {})),
  );
  const stops = (ref) =>
    [0, 240, 480].filter((tick) => breakFinder(replay, "new-plan", ref)(tick - 1, tick) !== null);
  for (const ref of [null, "seat:2", "depot:0", "V100", "district:CENTRE"])
    expect(stops(ref)).toEqual([240, 480]);
  for (const ref of ["seat:0", "depot:2", "V99", "district:N", "lane:70"]) expect(stops(ref)).toEqual([]);
  expect(plainText(describeStop(replay, "new-plan", null, 240).text)).toBe("A plan changes: Carbon.");
});

it.skipIf(!hasCorpus)(
  "stops at V366's new routes in heavy-gridlock, and at no other node's deliveries",
  () => {
    const stops = (name, kind, ref, from, to) => {
      const find = breakFinder(corpusReplay(name), kind, ref);
      const ticks = [];
      for (let tick = find(from, to); tick !== null; tick = tick < to ? find(tick, to) : null)
        ticks.push(tick);
      return ticks;
    };
    expect(stops("heavy-gridlock", "new-route", "V366", 500, 900)).toEqual(
      expect.arrayContaining([553, 818]),
    );
    expect(stops("dispatcher-full", "delivers", "node:4,4", 0, 4800)).toHaveLength(19 - 12);
  },
);

it.each([
  ["parse_error", "invalid private player reply", "Attempt 1 failed: the reply was invalid or late"],
  ["parse_error", "player action has no plan fields", "Attempt 1 failed: the reply could not be read"],
  [
    "transport_error",
    "player policy reported fallback",
    "Attempt 1 failed: there was a failure inside the player",
  ],
  ["no_credentials", "", "Attempt 1 failed: it had no credentials"],
  [
    "no_credentials",
    "",
    "No model was asked: the budget guard was on",
    [{ type: "budget_guard", remaining_s: 9 }],
  ],
])("tells %s, %j as: %s", (cause, detail, words, earlier = []) => {
  const lost = scripted({ episodeTicks: 240 }, (_, seat) => (seat === 0 ? { source: "fallback" } : {}));
  const events = [...earlier, { type: "fallback", seat: 0, attempt: 1, cause, detail }];
  const { explainer } = scanned({
    ...lost,
    clockEvents: events.map((event) => ({ ...event, t: 0, turn: 0 })),
  });
  expect(plainText(explainer.turn(0)[0].failures[0])).toContain(words);
  expect(plainText(explainer.postMortem().failures[0])).toContain(words.replace(/.*:/, ""));
});

it("lists no jam behind a ring as an incident of its own, but logs it", () => {
  const replay = scanned(played(1, "beeline", CROWDED));
  const logged = new Set(matchingEntries(replay.explainer.log(), { kind: "jam" }).map(({ refs }) => refs[0]));
  const listed = new Set(incidentsOf(replay.incidents, "jam").map(({ focus }) => focus));
  const unlisted = [...logged].filter((ref) => !listed.has(ref));
  const cursor = replay.cursor();
  expect(unlisted.length).toBeGreaterThan(0);
  for (const about of unlisted) {
    const simulation = cursor.seek(matchingEntries(replay.explainer.log(), { kind: "jam", about })[0].tick);
    expect(spillbackTrees(simulation).some(({ ring }) => ring.length > 0)).toBe(true);
  }
});

it("shows in words the figures of a seat's view", () => {
  const [{ shown, view }] = scanned(played(1, "dispatcher", CROWDED)).explainer.turn(3);
  const facts = Object.fromEntries(
    shown.flatMap(({ facts }) => facts).map(({ label, value }) => [label, plainText(value)]),
  );
  expect(facts["Delivered in the turn before last"]).toBe(String(view.you.delivered_last_turn));
  expect(facts["Last plan"]).toContain(`congestion weight ${view.you.last_plan.congestion_weight},`);
  expect(facts["Last plan"]).toContain(view.you.last_plan.note);
  expect(facts["Oldest orders"]).toContain(`${Number(view.you.next_orders[0].age_s.toFixed(1))} s old`);
  expect(facts["Vans on the road"]).toContain(`${view.fleets[1].fleet} ${view.fleets[1].on_road}`);
});
