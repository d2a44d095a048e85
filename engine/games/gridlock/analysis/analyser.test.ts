import fc from "fast-check";
import { expect, it } from "vitest";
import { gridlock } from "../game.ts";
import { blockerOf, reasonName } from "../rules/vans.ts";
import { anyEpisode, CROWDED, played, scanned, scripted } from "../testing/episodes.ts";
import { chainOf } from "./chain.ts";
import { incidentsOf } from "./incidents.ts";
import { spillbackTrees } from "./spillback.ts";

const total = (values) => values.reduce((sum, value) => sum + value, 0);

function expectLedgerOfEveryVanTick(episode) {
  const { ledger, findings } = scanned(episode);
  const zeroed = (record, zero) => Object.fromEntries(Object.keys(record).map((key) => [key, zero()]));
  const counted = ledger.map(({ causes, faults }) => ({
    causes: zeroed(causes, () => 0),
    faults: zeroed(faults, () => [0, 0, 0, 0]),
  }));
  const simulation = gridlock.simulate(episode);
  const { state } = simulation;
  while (!simulation.ended) {
    simulation.step();
    for (let van = 0; van < state.vanCount; van++) {
      const { causes, faults } = counted[state.seatOf[van]];
      const reason = reasonName(state, van);
      causes[reason === "docking" ? "moving" : reason]++;
      if (blockerOf(state, van) >= 0) faults[reason][state.seatOf[chainOf(state, van).root]]++;
    }
  }
  expect(ledger).toMatchObject(counted);
  for (const row of ledger)
    expect(total(Object.values(row.causes))).toBe(episode.config.fleetSize * episode.tickCount);
  expect(total(findings.details.lossByLane)).toBe(
    total(ledger.flatMap(({ faults }) => Object.values(faults).flat())),
  );
}

it("gives every van-tick to one cause, and every wait to the seat at the root of its chain", () => {
  expectLedgerOfEveryVanTick(played(1, "beeline", CROWDED));
  fc.assert(fc.property(anyEpisode, expectLedgerOfEveryVanTick), { seed: 4, numRuns: 40 });
});

it("has a ring incident open at exactly the ticks whose state holds that ring", () => {
  const replay = scanned(played(1, "beeline", { ...CROWDED, routeBudgetPerTick: 2 }));
  const rings = incidentsOf(replay.incidents, "ring");
  const cursor = replay.cursor();
  expect(rings.length).toBeGreaterThan(0);
  for (let tick = 0; tick <= replay.ticks; tick++) {
    const open = rings.filter(({ startTick, endTick }) => startTick <= tick && tick < (endTick ?? Infinity));
    const present = spillbackTrees(cursor.seek(tick)).filter(({ ring }) => ring.length > 0);
    expect(open.map(({ lanes }) => String(lanes)).sort()).toEqual(
      present.map(({ ring }) => String(ring)).sort(),
    );
  }
});

it("merges a flag that flaps every tick into a few incidents", () => {
  const jams = incidentsOf(
    scanned(played(1, "beeline", { jamThreshold: 2, episodeTicks: 480 })).incidents,
    "jam",
  );
  expect(total(jams.map(({ events }) => events))).toBeGreaterThan(10 * jams.length);
});

it("joins fallback turns that follow each other", () => {
  const episode = scripted({ episodeTicks: 1200 }, (turn, seat) =>
    seat === 2 && turn !== 0 && turn !== 3 ? { source: "fallback" } : {},
  );
  expect(scanned(episode).incidents).toMatchObject([
    { kind: "fallback", seat: 2, startTick: 240, endTick: 720 },
    { kind: "fallback", seat: 2, startTick: 960, endTick: null },
  ]);
});

it("calls it a lull when no van is let out", () => {
  const { findings } = scanned(
    scripted({ episodeTicks: 490 }, (turn) => ({ dispatch: turn === 0 ? 0 : 100 })),
  );
  expect(findings.lulls).toEqual([{ startTick: 0, endTick: 240 }]);
});
