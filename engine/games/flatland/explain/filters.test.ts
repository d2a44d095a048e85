// Breakpoints and the log's filters must find just what a plain scan of every tick finds.
import { range, uniq } from "es-toolkit";
import { expect, test } from "vitest";
import { breakFinder, describeStop } from "../../../analysis/breakpoints.ts";
import { matchingEntries } from "../../../analysis/log-filter.ts";
import { openReplay } from "../../../open.ts";
import { corpusBytes, hasCorpus } from "../../../testing/corpus.ts";
import { plainText } from "../../../text/prose.ts";
import { cellRef } from "../refs.ts";
import { cellOf } from "../rules/grid.ts";
import { trainIndex } from "../rules/trains.ts";
import { open, randomEpisode } from "../testing/episodes.ts";
import { auditedEpisodes, tickRecord } from "../testing/tick-record.ts";

const onGrid = (...cells) => cells.filter((cell) => cell >= 0);
const stall = (now) => now.stalled === 1 && [now.cell, cellOf(now.wanted)];
const arrival = (now) => now.moved && now.reason === "arrived" && [cellOf(now.wanted)];
const newOrder = (now, before) => now.order !== before.order && onGrid(before.cell);

/** Each gives the cells where it has just happened to a train, or false. */
const PLAIN = {
  stalls: stall,
  moves: (now) => now.moved && [cellOf(now.wanted)],
  resumes: (now, _, stood) => now.moved && stood && [now.from],
  order: newOrder,
  arrives: arrival,
  "log:blocked": stall,
  "log:arrive": arrival,
  "log:order": newOrder,
  "log:depart": (now) => now.departed && [now.from],
  "log:malfunction": (now) => now.brokeDown && [now.from],
  "log:repaired": (now) => now.repaired && [now.from],
};

function plainScan({ ticks, setup }, kind) {
  const stood = setup.map(() => false);
  return ticks.slice(1).flatMap(({ trains }, before) =>
    trains.flatMap((now) => {
      const cells = PLAIN[kind](now, ticks[before].trains[now.train], stood[now.train]);
      stood[now.train] = !now.moved && now.cell >= 0 && (stood[now.train] || now.reason !== "crossing");
      const involved = kind === "log:blocked" ? [now.train, now.blocker] : [now.train];
      const named = kind === "log:order" ? now.order.split(":")[1] : undefined;
      return cells ? { tick: before + 1, id: now.id, involved, cells, named } : [];
    }),
  );
}

function isAbout({ setup, covers, network }, ref, { involved, cells, named }) {
  if (ref === null) return true;
  if (ref.startsWith("T")) return involved.includes(trainIndex(ref));
  if (ref.startsWith("seat")) return involved.some((train) => `seat:${setup[train].seat}` === ref);
  const place = network.places.get(named);
  const isNamed =
    place &&
    (ref === `${place.kind}:${named}` ||
      (place.kind === "siding" && ref.startsWith("section") && covers(ref, place.cells[0])));
  return isNamed || cells.some((cell) => covers(ref, cell));
}

function stopsOf(find, from, to) {
  const stops = [];
  for (let tick = find(from, to); tick !== null; tick = tick === to ? null : find(tick, to)) stops.push(tick);
  return stops;
}

test.each(auditedEpisodes(4).filter(([name]) => /^(fresh|0[356]|16)/.test(name)))("%s", async (_, opened) => {
  const replay = await opened();
  const record = tickRecord(replay);
  const { explainer } = replay;
  const cells = [...record.network.ends.keys()].filter((cell) => record.network.ends[cell].length > 0);
  const refs = [
    null,
    ...explainer.directory().map(({ ref }) => ref),
    ...cells.filter((cell) => cell % 9 === 0).map(cellRef),
  ];

  Object.keys(PLAIN).forEach((kind, turn) => {
    const events = plainScan(record, kind);
    refs.forEach((ref, index) => {
      const wanted = events.filter((event) => isAbout(record, ref, event));
      if (kind.startsWith("log:")) {
        const found = matchingEntries(explainer.log(), { kind: kind.slice(4), about: ref });
        expect(found.map(({ tick, refs }) => `${tick} ${refs[0]}`).join(), `${kind} ${ref}`).toBe(
          wanted.map(({ tick, id }) => `${tick} ${id}`).join(),
        );
      }
      // Each search plays the episode, so the refs take turns.
      if (index > 0 && index % 8 !== turn % 8) return;
      const ticks = uniq(wanted.map(({ tick }) => tick));
      const find = breakFinder(replay, kind, ref);
      expect(stopsOf(find, 0, record.last), `${kind} ${ref}`).toEqual(ticks);
      expect(find(record.last, 0)).toBe(ticks.findLast((tick) => tick < record.last) ?? null);
      if (ticks.length === 0) return;
      const { subjects, text } = describeStop(replay, kind, ref, ticks[0]);
      expect(subjects).toEqual(wanted.filter(({ tick }) => tick === ticks[0]).map(({ id }) => id));
      expect(plainText(text)).toContain(subjects[0]);
    });
  });

  for (const seat of range(4)) {
    const isOwn = (train) => record.setup[train].seat === seat;
    const ticksOf = (kind) => matchingEntries(explainer.log(), { kind, seat }).map(({ tick }) => tick);
    for (const flag of ["jam", "deadlock"]) {
      const changes = range(1, record.last + 1).filter((tick) => {
        const [before, now] = [record.ticks[tick - 1][flag], record.ticks[tick][flag]];
        return (before.length === 0) !== (now.length === 0) && [...before, ...now].some(isOwn);
      });
      expect(ticksOf(`${flag}Flag`)).toEqual(changes);
    }
    const joins = replay.incidents.flatMap(({ members = [] }) =>
      members.filter(({ unit }) => isOwn(trainIndex(unit))),
    );
    expect(ticksOf("deadlock")).toEqual(expect.arrayContaining(joins.map(({ joinedTick }) => joinedTick)));
  }
});

test("a new route is other track ahead, and not any new order", () => {
  const episode = randomEpisode({ turnTicks: 1, maxTicks: 20 });
  // T06 goes from G by J3 and J2 to A. J2 is on its way anyway, and J4 is not.
  const orders = [
    [0, ""],
    [3, "J2"],
    [1, ""],
    [0, ""],
    [3, "J4"],
    [3, "J4"],
    [0, ""],
  ];
  episode.orders = orders.map(([verb, arg], turn) => ({
    turn: turn + 1,
    seat: 0,
    orders: [{ train: 5, verb, arg }],
  }));
  const replay = open(episode);
  expect(stopsOf(breakFinder(replay, "order", "T06"), 0, 20)).toEqual([2, 3, 4, 5, 7]);
  expect(stopsOf(breakFinder(replay, "route", "T06"), 0, 20)).toEqual([5, 7]);
});

test.runIf(hasCorpus)(
  "the league episode's log has Gamma's three deadlocks, and what happens at S5 and H",
  async () => {
    const log = (await openReplay(corpusBytes("flatland", "03-main-c-league"))).explainer.log();
    const closings = matchingEntries(log, { kind: "deadlock", seat: 2 }).map((entry) =>
      plainText(entry.describe()),
    );
    expect(closings.filter((text) => !text.includes("takes in"))).toHaveLength(3);
    for (const [about, words] of [
      ["siding:S5", "siding S5"],
      ["station:H", "at station H"],
    ]) {
      const named = matchingEntries(log, { words });
      expect(named.length).toBeGreaterThan(0);
      expect(matchingEntries(log, { about, words })).toEqual(named);
    }
  },
);
