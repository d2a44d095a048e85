import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { hasCorpus } from "../../../testing/corpus.ts";
import { plainText } from "../../../text/prose.ts";
import { incidentsOf } from "../analysis/incidents.ts";
import { episodeOf, NO_CHECKS } from "../episode.ts";
import { districtRef, laneName, laneRef, nodeRef } from "../refs.ts";
import { LANE_DISTRICT, LANE_HEAD } from "../rules/city.ts";
import {
  anyEpisode,
  corpusReplay,
  CROWDED,
  jsonOf,
  played,
  readJson,
  record,
  scanned,
  scripted,
} from "../testing/episodes.ts";

const calm = scanned(played(7, "dispatcher", { episodeTicks: 1200 }));
const locked = scanned(played(1, "beeline", CROWDED));

function summaryOf({ explainer }) {
  const { headline, outcome, causes, failures } = explainer.postMortem();
  return [headline, ...outcome, ...causes.flatMap(({ title, text }) => [title, text]), ...failures]
    .map(plainText)
    .join("\n");
}

describe("the post-mortem", () => {
  it("keeps what no plan can change out of the causes", () => {
    const { causes, unavoidable, verdict } = calm.explainer.postMortem();
    expect([verdict, causes.filter(({ ref }) => ref === null)]).toEqual(["good", []]);
    expect(plainText(unavoidable[0].text)).toMatch(/^Each fleet was sent 50, and no plan brings more/);
  });

  it("names the seat that metered itself, and the turn", () => {
    const summary = summaryOf(
      scanned(
        scripted({ episodeTicks: 1200 }, (turn, seat) => (seat === 2 && turn > 2 ? { dispatch: 5 } : {})),
      ),
    );
    expect(summary).toMatch(/Carbon held its own vans back[^]*turn 4, when dispatch 5 allowed 3 vans/);
  });

  it("leads with the ring in a locked city", () => {
    expect(locked.explainer.postMortem().verdict).toBe("bad");
    expect(summaryOf(locked)).toMatch(
      /A ring of full lanes locked \S+ from tick \d+ to the end[^]*A ring at/,
    );
  });

  it("gives only the file's word for the result of a file that fails its check", () => {
    const json = jsonOf(calm.episode);
    json.keyframes[10].d++;
    json.results.scores = [1, 2, 3, 9];
    const replay = scanned(readJson(json));
    expect(summaryOf(replay)).toMatch(
      /^The file says that \w+ won with 9 parcels[^]*By tick 216 the fleets had delivered/,
    );
    expect(replay.explainer.log().at(-1).tick).toBeLessThanOrEqual(216);
    expect(replay.explainer.postMortem().fates).toBeUndefined();
    const [known] = calm.explainer.turn(1);
    const decisions = known.decisions.map((decision) => ({ ...decision, result: null }));
    expect(replay.explainer.turn(1)[0]).toEqual({ ...known, decisions, shown: [], view: null, result: [] });
  });

  it("covers the whole recording's failures, whatever the check says", () => {
    const late = scripted({ episodeTicks: 720 }, (turn, seat) =>
      turn === 2 && seat === 0 ? { source: "fallback" } : {},
    );
    const json = jsonOf(record(late));
    const intact = scanned(readJson(json)).explainer.postMortem().failures;
    json.keyframes[1].d++;
    const diverged = scanned(readJson(json));
    expect([diverged.status, intact.length]).toEqual(["diverged", 1]);
    expect(diverged.explainer.postMortem().failures).toEqual(intact);
  });

  it("explains in full a file that differs only in its results, and names the seat", () => {
    const json = jsonOf(calm.episode);
    const score = json.results.scores[2]++;
    const replay = scanned(readJson(json));
    expect(replay.verification.mismatch.message).toBe(
      `The file gives ${calm.episode.seats[2].alias}'s score as ${score + 1}; our simulation gives ${score}.`,
    );
    expect(summaryOf(replay)).toMatch(/^By our simulation, [^]*The fleets delivered/);
  });

  it.skipIf(!hasCorpus).each(["config-odd", "stress-mixed"])(
    "puts the other queues after those it names, in %s",
    (name) => {
      const queues = corpusReplay(name)
        .explainer.postMortem()
        .causes.filter(({ ref }) => ref?.startsWith("lane:"));
      expect(plainText(queues.at(-1).title)).toBe("Other queues");
      expect(plainText(queues.at(-1).text)).not.toContain("Whose van");
    },
  );

  it("has something to say of an episode with no ticks", () => {
    const empty = episodeOf({
      ...calm.episode,
      checks: NO_CHECKS,
      tickCount: 0,
      plans: [],
      ending: { reason: "deadline", rule: "wall_clock" },
    });
    expect(summaryOf(scanned(empty))).toMatch(/ended before its first tick[^]*wall-clock budget ran out/);
  });
});

it("follows a van behind a ring to where its queue began", () => {
  const ring = incidentsOf(locked.incidents, "ring").find(({ endTick }) => endTick === null);
  const simulation = locked.cursor().seek(locked.ticks);
  const { why, trouble } = locked.explainer.inspect(simulation, `V${simulation.state.back[ring.lanes[0]]}`);
  expect([trouble, why.began.tick]).toEqual([true, ring.firstFull.tick]);
  expect(plainText(why.conclusion)).toContain(`ring of full lanes since tick ${ring.startTick}`);
});

it("traces a lane, its intersection and its district to the root of their spillback", () => {
  const { rootLane, lanes, peakTick } = incidentsOf(locked.incidents, "spillback").reduce((a, b) =>
    b.lanes.length > a.lanes.length ? b : a,
  );
  const simulation = locked.cursor().seek(peakTick);
  const whyOf = (ref) => locked.explainer.inspect(simulation, ref).why;
  for (const lane of lanes) {
    expect(plainText(whyOf(laneRef(lane)).conclusion)).toContain(`The root is ${laneName(rootLane)}`);
    for (const ref of [nodeRef(LANE_HEAD[lane]), districtRef(LANE_DISTRICT[lane])])
      expect(whyOf(ref).began.tick).toBeLessThanOrEqual(peakTick);
  }
  expect(calm.explainer.inspect(calm.cursor().seek(600), "district:CENTRE").why).toBeNull();
});

it("counts the way home as a van's new route", () => {
  const { tick } = calm.explainer.log().find(({ kind, refs }) => kind === "deliver" && refs[0] === "V0");
  const { facts } = calm.explainer.inspect(calm.cursor().seek(tick), "V0").sections[0];
  expect(plainText(facts.find(({ label }) => label === "Last new route").value)).toBe(
    `tick ${tick}, home after delivering`,
  );
});

it("splits a route's cost into terms that add up", () => {
  const replay = scanned(
    scripted({ episodeTicks: 240 }, () => ({ corridor: 4, avoid: 3, congestion_weight: 77 })),
  );
  const simulation = replay.cursor().seek(120);
  const costs = [0, 1, 2, 3, 50, 100].flatMap((van) =>
    replay.explainer.inspect(simulation, `V${van}`).sections.slice(1),
  );
  expect(costs.length).toBeGreaterThan(3);
  for (const { facts } of costs) {
    const terms = facts.map(({ value }) => parseInt(plainText(value).replace("−", "-")));
    expect(terms.pop()).toBe(terms.reduce((sum, term) => sum + term));
  }
});

it("stops at each of a van's deliveries, as its history tells them", () => {
  const cursor = calm.cursor();
  const hasDelivered = calm.explainer.breakpoints.find(({ id }) => id === "delivers").test("V0");
  const stops = [...Array(1201).keys()].filter((tick) => hasDelivered(cursor.seek(tick)).length > 0);
  const told = calm.explainer
    .inspect(cursor.simulation, "V0")
    .history.filter(({ text }) => plainText(text).startsWith("Delivers"));
  expect(stops.length).toBeGreaterThan(0);
  expect(stops).toEqual(told.map(({ tick }) => tick));
});

it("stops listing jams that flap without end, and says so", () => {
  const jams = scanned(scripted({ episodeTicks: 480, jamThreshold: 0 }))
    .explainer.log()
    .filter(({ kind }) => kind === "jam");
  expect(jams).toHaveLength(50_001);
  expect(plainText(jams.at(-1).describe())).toContain("stops listing jams");
});

it("draws each van on a street at its own cell", () => {
  const { explainer } = locked;
  const cursor = locked.cursor();
  const { traces, stops } = explainer.timeSpace("column-6-north");
  expect([explainer.corridors().length, stops[0].label, stops[8].label]).toEqual([36, "(6,8)", "(6,0)"]);
  expect(traces.length).toBeGreaterThan(10);
  for (const { ref, points } of traces.slice(0, 30)) {
    const [tick, position] = points.slice(-2);
    expect(cursor.seek(tick).state.cell[Number(ref.slice(1))]).toBe(Math.floor(position) % CROWDED.laneCells);
  }
});

it("speaks of anything in any episode without a gap or a raw id, and links only to real things", () => {
  const speaks = fc.property(anyEpisode, fc.nat(400), (episode, tick) => {
    const replay = scanned(episode);
    const { explainer } = replay;
    const simulation = replay.cursor().seek(tick);
    const before = simulation.save();
    const refs = explainer.directory().map(({ ref }) => ref);
    const said = JSON.stringify([
      explainer.postMortem(),
      explainer.rowFacts(),
      explainer.dashboard.feed(),
      explainer.turn(1).map((turn) => ({ ...turn, view: null })),
      explainer
        .log()
        .slice(-200)
        .map((entry) => entry.describe()),
      replay.incidents.map((incident) => explainer.describeIncident(incident)),
      refs.map((ref) => ({
        ...explainer.inspect(simulation, ref),
        street: explainer.corridorFor(simulation, ref),
      })),
    ]);
    expect(/undefined|NaN|Infinity|"label":"\w+:\w/.exec(said)?.[0]).toBeUndefined();
    const linked = new Set([...said.matchAll(/"ref":"([^"]*)"/g)].map((match) => match[1]));
    expect([...linked].filter((ref) => !refs.includes(ref))).toEqual([]);
    expect(Buffer.compare(simulation.save(), before)).toBe(0);
  });
  fc.assert(speaks, { seed: 5, numRuns: 10 });
  expect(
    ["V200", "V01", "lane:288", "node:9,0", "district:X"].map((ref) =>
      calm.explainer.inspect(calm.cursor().simulation, ref),
    ),
  ).toEqual(Array(5).fill(null));
});
