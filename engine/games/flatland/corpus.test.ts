import { describe, expect, test } from "vitest";
import { replayOf } from "../../core/replay.ts";
import { corpusBytes, corpusIndex, corpusTrace, hasCorpus } from "../../testing/corpus.ts";
import { eventsOf } from "./events.ts";
import { ByteWriter } from "./format/bytes.ts";
import { splitRecords } from "./format/records.ts";
import { flatland } from "./game.ts";
import { flatlandCodec as codec } from "./format/pack.ts";
import { cellOf } from "./rules/grid.ts";
import { VERB_NAMES } from "./rules/orders.ts";
import { gameRoute } from "./rules/routes.ts";
import { Count, Result, STATUS_NAMES, Trains } from "./rules/state.ts";
import { has, membersOf, trainId } from "./rules/trains.ts";
import { record } from "./testing/episodes.ts";

const latin1 = (bytes) => Buffer.from(bytes).toString("latin1");

function withoutTokens(bytes) {
  const field = (text) => latin1(new ByteWriter().text(text).finish());
  return splitRecords(bytes).joins.reduce(
    (file, { token }) => file.replace(field(token), field("")),
    latin1(bytes),
  );
}

function traceLine(simulation) {
  const { state } = simulation;
  return {
    tick: simulation.tick,
    hash: simulation.hash,
    arrived: [...state.arrivedBySeat],
    onTime: [...state.onTimeBySeat],
    jam: membersOf(state.sets[Trains.jam]),
    deadlock: membersOf(state.sets[Trains.deadlock]),
    quietTicks: state.counts[Count.quietTicks],
    events: eventsOf(simulation),
    trains: simulation.trains.map((_, train) => ({
      id: trainId(train),
      state: STATUS_NAMES[state.status[train]],
      cell: state.cell[train],
      heading: state.heading[train],
      progress: state.progress[train],
      malfunctionLeft: state.malfunctionLeft[train],
      stalledTicks: state.stalledTicks[train],
      verb: VERB_NAMES[simulation.orderOf(train).verb],
      arg: simulation.orderOf(train).arg,
      waitsFor: has(state.sets[Trains.refused], train) ? state.blocker[train] : -1,
      blockedTicks: state.blockedTicks[train],
      orderAge: state.orderAge[train],
      lastResult: Object.keys(Result)[state.lastResult[train]],
      viaPending: has(state.sets[Trains.viaPending], train),
      route: gameRoute(simulation, train).map(cellOf),
    })),
  };
}

test.skipIf(!hasCorpus)("the corpus has its Flatland replays", () => {
  expect(corpusIndex("flatland")).toHaveLength(17);
});

describe.each(corpusIndex("flatland"))("$name", (entry) => {
  const bytes = corpusBytes("flatland", entry.name);
  const replay = replayOf(flatland, flatland.read(bytes));
  const incidents = (kind) => replay.incidents.filter((incident) => incident.kind === kind);

  test("verifies", () => {
    expect(replay.status).toBe("verified");
    expect(replay.verification.checked).toContain("the results");
    expect(replay.ticks).toBe(entry.finalTick);
    expect(replay.cursor().seek(Infinity).hash).toBe(entry.finalHash);
    expect(replay.outcome).toMatchObject({ scores: entry.scores, endRule: entry.endRule });
  });

  test("is written back byte for byte, tokens aside, with its own views and results or with ours", () => {
    const original = withoutTokens(bytes).split("\x04");
    expect(latin1(codec.write(replay.episode)).split("\x04")).toEqual(original);
    expect(latin1(codec.write(record(replay.episode))).split("\x04")).toEqual(original);
  });

  test("comes back from its packed form", () => {
    const packed = JSON.parse(JSON.stringify(codec.pack(replay.episode, { talk: true })));
    const episode = record(codec.unpack(packed));
    expect(episode.results).toEqual(replay.episode.results);
    expect(episode.directives.map(({ json }) => latin1(json))).toEqual(
      replay.episode.directives.map(({ json }) => latin1(json)),
    );
  });

  test.each(entry.trace ? [entry.trace] : [])("follows %s", () => {
    const cursor = replay.cursor();
    for (const line of corpusTrace("flatland", entry.name).slice(1)) {
      const recorded = { ...line, events: line.events.filter(({ k }) => k !== "end") };
      const ours = traceLine(cursor.seek(line.tick));
      if (JSON.stringify(ours) !== JSON.stringify(recorded)) expect(ours).toEqual(recorded);
    }
  });

  test("has every flagged deadlock inside one of ours", () => {
    const flagged = entry.deadlocks.flatMap((deadlock) => [deadlock, ...deadlock.changes]);
    for (const { tick, members } of flagged) {
      const live = incidents("deadlock").filter(
        (ours) => ours.startTick <= tick && (ours.endTick ?? Infinity) > tick,
      );
      expect(live.map(({ units }) => units)).toContainEqual(expect.arrayContaining(members));
      expect(
        live
          .flatMap((ours) => ours.flagged)
          .map(({ startTick, endTick }) => startTick <= tick && (endTick ?? Infinity) > tick),
      ).toContain(true);
    }
    const atEnd = incidents("deadlock").filter(({ endTick }) => endTick === null);
    for (const cycle of entry.cyclesAtEnd) expect(atEnd.map(({ units }) => units)).toContainEqual(cycle);
  });

  test("has every jam", () => {
    const expected = entry.jams.map(({ tick, clearedAt, members, changes }) => ({
      startTick: tick,
      endTick: clearedAt,
      units: [...new Set([members, ...changes.map((change) => change.members)].flat())].sort(),
    }));
    expect(incidents("jam")).toMatchObject(expected);
  });
});
