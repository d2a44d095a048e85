import { readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { playEpisode, whatIf } from "../../actions/play.ts";
import { CORPUS, corpusBytes, corpusIndex, corpusTrace, hasCorpus } from "../../testing/corpus.ts";
import { incidentsOf } from "./analysis/incidents.ts";
import { spillbackTrees } from "./analysis/spillback.ts";
import { gridlock } from "./game.ts";
import { gridlockCodec as codec } from "./format/pack.ts";
import { dispatcher } from "./rules/baselines.ts";
import { NONE } from "./rules/city.ts";
import { orderPeriod } from "./rules/config.ts";
import { orderDestination } from "./rules/depots.ts";
import { digest } from "./rules/digest.ts";
import { LOADING } from "./rules/reasons.ts";
import { routeOf, STALLED, vanState } from "./rules/vans.ts";
import { corpusReplay, jsonOf, record, textOf } from "./testing/episodes.ts";

const index = corpusIndex("gridlock");
const upTo = (count) => [...Array(count).keys()];

function traceLine(state) {
  const tick = state.tick[0];
  return {
    d: digest(state),
    replan: upTo(state.replanLength[0]).map(
      (place) => state.replanQueue[(state.replanStart[0] + place) % state.vanCount],
    ),
    vans: upTo(state.vanCount).map((van) => [
      state.lane[van],
      state.cell[van],
      vanState(state, van),
      state.target[van],
      state.parcel[van],
      state.lane[van] === NONE ? 0 : tick - state.movedTick[van],
      state.reason[van] === LOADING ? state.loadedTick[van] - tick + 1 : 0,
      routeOf(state, van),
    ]),
  };
}

const ordersOf = (state, seat) =>
  upTo(state.backlog[seat]).map((place) => {
    const slot = seat * state.backlogCapacity + place;
    return [
      state.orderParcel[slot],
      orderDestination(state, seat, place),
      state.orderRound[slot] * orderPeriod(state.config),
    ];
  });

describe.skipIf(!hasCorpus)("the Gridlock corpus", () => {
  it.each(index)("$name verifies, and is written back byte for byte", ({ name, scores, keyframes, seed }) => {
    const { episode, verification, outcome } = corpusReplay(name);
    expect(verification).toMatchObject({
      status: "verified",
      checked: [`${keyframes} keyframes`, "the results"],
    });
    expect([outcome.scores, episode.seed]).toEqual([scores, BigInt(seed)]);
    const file = textOf(corpusBytes("gridlock", name));
    expect(textOf(codec.write(episode)) === file).toBe(true);
    expect(textOf(codec.write(record(episode))) === file).toBe(true);
  });

  it.each(index.filter(({ trace }) => trace))("$name follows its trace", ({ name }) => {
    const replay = corpusReplay(name);
    const cursor = replay.cursor();
    for (const { t, d, replan, vans, noise, orders, views } of corpusTrace("gridlock", name)) {
      const { state } = cursor.seek(t);
      expect(JSON.stringify(traceLine(state))).toBe(JSON.stringify({ d, replan, vans }));
      if (!views) continue;
      expect(noise.map((_, seat) => state.noise.filter((_, index) => index % 4 === seat).join(""))).toEqual(
        noise,
      );
      expect(upTo(4).map((seat) => ordersOf(state, seat))).toEqual(orders);
      expect(replay.explainer.turn(t / replay.episode.turnTicks).map(({ view }) => view)).toEqual(views);
    }
  });

  it("decides as the game's dispatcher did in a congested city", () => {
    const { episode } = corpusReplay("stress-mixed");
    const simulation = gridlock.simulate(episode);
    for (const plans of episode.plans) {
      expect(dispatcher(simulation.state, 1)).toEqual(plans[1]);
      simulation.playUntil(simulation.tick + episode.turnTicks);
    }
    expect(episode.policies[1]).toEqual([[0, "dispatcher"]]);
  });

  it("reproduces the published figures of a league episode", async () => {
    const league = JSON.parse(readFileSync(`${CORPUS}/gridlock/league-episode.json`, "utf8"));
    const beelines = await playEpisode("gridlock", { seed: BigInt(league.seed), seats: league.seats });
    expect(beelines.outcome.scores).not.toEqual(league.results.scores);
    expect(jsonOf((await whatIf(beelines, league.edits)).episode).results).toMatchObject(league.results);
  });

  it("finds the jam, chains, ring and stalls of heavy-gridlock", () => {
    const { facts } = index.find(({ name }) => name === "heavy-gridlock");
    const replay = corpusReplay("heavy-gridlock");
    const found = (kind) => incidentsOf(replay.incidents, kind);
    const cursor = replay.cursor();
    expect(found("jam")[0]).toMatchObject({
      lane: facts.first_jam_event.lane,
      startTick: facts.first_jam_event.t + 1,
    });
    expect(found("gridlock")[0].startTick).toBe(facts.first_gridlock_event.t + 1);
    expect(found("gridlock").reduce((sum, { events }) => sum + events, 0)).toBe(facts.gridlock_events);
    expect(found("ring")).toMatchObject([
      { startTick: facts.first_ring.tick, lanes: facts.first_ring.lanes, endTick: null },
    ]);
    const [{ van, lane, last_move_tick }] = facts.longest_stalled_van_at;
    expect(found("starved")[0]).toMatchObject({ lane, units: [`V${van}`], startTick: last_move_tick + 1 });

    for (const chain of [
      ...facts.longest_chain_at,
      facts.longest_chain_of_episode_first_seen,
      facts.longest_chain_at_end,
    ]) {
      const trees = spillbackTrees(cursor.seek(chain.tick));
      const tree = trees.find(({ lanes }) => lanes.includes(chain.head_lane));
      expect(trees.flatMap(({ lanes }) => lanes)).toHaveLength(chain.full_lanes);
      expect(trees.map(({ ring }) => ring).filter((ring) => ring.length > 0)).toEqual(chain.rings);
      expect(chain.lanes.map((full) => tree.waitsFor[tree.lanes.indexOf(full)])).toEqual([
        ...chain.lanes.slice(1),
        chain.head_waits_for,
      ]);
    }
    const { state } = cursor.seek(replay.ticks);
    expect(upTo(state.vanCount).filter((each) => vanState(state, each) === STALLED)).toHaveLength(
      facts.stalled_vans_at_end,
    );
  });
});
