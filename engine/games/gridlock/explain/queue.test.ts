/** Holds a queue's story against where every van stood at every tick: in the game's own trace, or in a plain replay. */
import { range, sum } from "es-toolkit";
import { describe, expect, it } from "vitest";
import { isLive } from "../../../core/findings.ts";
import { corpusTrace, hasCorpus } from "../../../testing/corpus.ts";
import { plainText } from "../../../text/prose.ts";
import { incidentsOf } from "../analysis/incidents.ts";
import { laneName, laneRef } from "../refs.ts";
import { LANES } from "../rules/city.ts";
import { corpusReplay, CROWDED, played, scanned } from "../testing/episodes.ts";
import { spillbacksIn } from "./queue.ts";

/** By tick, then lane, then seat. The trace's ticks come from the trace, and the rest from our vans' positions. */
function vansByLane(replay, trace) {
  const traced = new Map(trace.map(({ t, vans }) => [t, vans.map(([lane]) => lane)]));
  const cursor = replay.cursor();
  return range(replay.ticks + 1).map((tick) => {
    const counts = new Uint8Array(4 * LANES.length);
    (traced.get(tick) ?? cursor.seek(tick).state.lane).forEach((lane, van) => {
      if (lane >= 0) counts[4 * lane + Math.floor(van / replay.episode.config.fleetSize)]++;
    });
    return counts;
  });
}

const cases = [
  ["a crowded city", () => scanned(played(1, "beeline", CROWDED)), () => []],
  ...(hasCorpus
    ? [
        [
          "heavy-gridlock",
          () => corpusReplay("heavy-gridlock"),
          () => corpusTrace("gridlock", "heavy-gridlock"),
        ],
        ["stress-mixed", () => corpusReplay("stress-mixed"), () => []],
      ]
    : []),
];

describe.each(cases)("in %s", (_, open, trace) => {
  const replay = open();
  const { explainer, episode } = replay;
  const { laneCells, signalCycleTicks } = episode.config;
  const counts = vansByLane(replay, trace());
  const vansAt = (tick, lane) => [...counts[tick].subarray(4 * lane, 4 * lane + 4)];
  const isFull = (tick, lane) => sum(vansAt(tick, lane)) === laneCells;
  const laneOf = (ref) => Number(ref.split(":")[1]);

  /** Walks back through a lane's history, until it has had room for a whole cycle. */
  function filledAt(tick, lane) {
    let filled = tick;
    for (let past = tick; past >= 0 && filled - past <= signalCycleTicks; past--)
      if (isFull(past, lane)) filled = past;
    return filled;
  }

  it("a van, its lane and the incident trace a queue to the lane that has been filling longest", () => {
    const cursor = replay.cursor();
    const spillbacks = incidentsOf(replay.incidents, "spillback");
    const ticks = [
      ...range(50, Math.min(replay.ticks, 1300), 50),
      ...spillbacks.slice(0, 12).flatMap(({ startTick, peakTick }) => [startTick, peakTick]),
    ];
    let asked = 0;
    for (const tick of ticks) {
      const simulation = cursor.seek(tick);
      const { state } = simulation;
      for (const { root, lanes } of spillbacksIn(state)) {
        const order = lanes
          .map((lane) => ({ lane, tick: filledAt(tick, lane) }))
          .sort((a, b) => a.tick - b.tick || a.lane - b.lane)
          .map((filling) => ({ ...filling, vansBySeat: vansAt(filling.tick, filling.lane) }));
        const [first] = order;
        const origin = `began in ${laneName(first.lane)} at tick ${first.tick}:`;
        for (const ref of [root, lanes.at(-1)].flatMap((lane) => [laneRef(lane), `V${state.back[lane]}`])) {
          const { began, queue } = explainer.inspect(simulation, ref).why;
          expect(began).toEqual({ tick: first.tick, ref: laneRef(first.lane) });
          expect(plainText(queue.origin)).toContain(origin);
          expect(
            queue.places.map((place) => ({
              lane: laneOf(place.ref),
              tick: place.startTick,
              vansBySeat: place.unitsBySeat,
            })),
          ).toEqual(order);
          asked++;
        }
        const incident = spillbacks.find((each) => each.rootLane === root && isLive(each, tick));
        if (!incident) continue;
        expect(explainer.describeIncident(incident).details.map(plainText).join()).toContain(
          tick === incident.peakTick
            ? origin
            : tick === incident.startTick
              ? origin.slice(0, -1)
              : `${laneName(first.lane)} at tick ${first.tick}`,
        );
        if (tick === incident.peakTick) expect(incident.firstFull).toEqual(first);
      }
    }
    expect(asked).toBeGreaterThan(20);
  });

  it("a strip has its lane's vans at every tick", () => {
    const [{ peakTick, focus }] = incidentsOf(replay.incidents, "spillback");
    const { places } = explainer.inspect(replay.cursor().seek(peakTick), focus).why.queue;
    for (const { ref, history } of places.slice(0, 4)) {
      const changes = history();
      const told = (tick) => changes.findLast((change) => change.tick <= tick)?.unitsBySeat ?? [0, 0, 0, 0];
      expect(
        range(replay.ticks + 1).filter((tick) => `${told(tick)}` !== `${vansAt(tick, laneOf(ref))}`),
      ).toEqual([]);
    }
  });

  it.skipIf(episode.config.jamThreshold > laneCells)("a jam tells the most vans that its lane held", () => {
    const jams = incidentsOf(replay.incidents, "jam").filter(({ returns }) => !returns);
    for (const jam of jams) {
      const held = range(jam.startTick, jam.endTick ?? replay.ticks + 1).map((tick) =>
        sum(vansAt(tick, jam.lane)),
      );
      const most = Math.max(...held);
      expect(plainText(explainer.describeIncident(jam).details[0])).toMatch(
        new RegExp(`^It reached ${most} vans? at tick ${jam.startTick + held.indexOf(most)}\\b`),
      );
    }
    expect(jams.length).toBeGreaterThan(0);
  });
});

it.skipIf(!hasCorpus)(
  "gives one queue the same origin whenever it is asked, and to those waiting behind it",
  () => {
    const replay = corpusReplay("heavy-gridlock");
    const cursor = replay.cursor();
    const origins = [950, 1100, 4800].flatMap((tick) => {
      const simulation = cursor.seek(tick);
      const refs = [...LANES.map(laneRef), ...range(0, simulation.state.vanCount, 7).map((van) => `V${van}`)];
      const queues = refs.flatMap((ref) => replay.explainer.inspect(simulation, ref).why?.queue ?? []);
      expect(queues.length).toBeGreaterThan(queues[0].places.length);
      return queues.map(({ places: [{ label, startTick }] }) => `${label} ${startTick}`);
    });
    expect(new Set(origins)).toEqual(new Set(["(6,5)→(6,4) 811"]));
  },
);
