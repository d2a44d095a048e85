import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { gridlock } from "../game.ts";
import { resultsOf } from "../results.ts";
import { anyEpisode, scripted } from "../testing/episodes.ts";
import { LANES, NONE } from "./city.ts";
import { isGreen } from "./signals.ts";
import { GridlockSimulation } from "./simulation.ts";
import { blockerOf, cameFrom, reasonName, STALLED, vansIn, vanState } from "./vans.ts";

function stateAt(tick, settings, plan = {}) {
  const simulation = new GridlockSimulation(scripted(settings, () => plan));
  simulation.playUntil(tick);
  return simulation.state;
}

const reasonsOf = (state, vans) => vans.map((van) => reasonName(state, van));

describe("a depot", () => {
  it("loads the first order for twelve ticks, and its van moves in the tick that it leaves", () => {
    expect(reasonsOf(stateAt(12, {}), [0, 1])).toEqual(["loading", "no-orders"]);
    const state = stateAt(13, {});
    expect([reasonName(state, 0), state.cell[0], cameFrom(state, 0).lane]).toEqual(["moving", 1, NONE]);
  });

  it("keeps a loaded van until the next release step", () => {
    expect(reasonName(stateAt(12, { loadTicks: 0 }), 0)).toBe("awaiting-release");
  });

  it("lets nothing out at dispatch 0, unless the fleet has a hundred vans", () => {
    expect(reasonName(stateAt(13, {}, { dispatch: 0 }), 0)).toBe("held-by-cap");
    expect(reasonName(stateAt(13, { fleetSize: 100 }, { dispatch: 0 }), 0)).toBe("moving");
  });

  it("lets out one van a step at spread 100", () => {
    const state = stateAt(13, { orderPeriodTicks: 1, loadTicks: 1 }, { spread: 100 });
    expect(reasonsOf(state, [0, 1, 2])).toEqual(["moving", "held-by-spread", "held-by-spread"]);
  });

  it("names the van that took an exit", () => {
    const state = stateAt(13, { orderPeriodTicks: 1, loadTicks: 1 }, { spread: 0 });
    const refused = [...Array(12).keys()].filter((van) => reasonName(state, van) === "depot-exit-blocked");
    expect(refused.length).toBeGreaterThanOrEqual(8);
    for (const van of refused) expect(state.lane[blockerOf(state, van)]).toBe(state.wantedLane[van]);
  });

  it("misses orders for good at the backlog's cap, and uses no parcel id for them", () => {
    const state = stateAt(10, { fleetSize: 1, orderPeriodTicks: 1, backlogMax: 2 });
    expect([state.ordersCreated[0], state.backlog[0], state.nextParcel[0]]).toEqual([3, 2, 13]);
  });
});

it("keeps notes and running totals that agree with a count of every van in every tick", () => {
  const agrees = fc.property(anyEpisode, (episode) => {
    const simulation = new GridlockSimulation(episode);
    const { state } = simulation;
    const [stalled, blocked] = [0, 1].map(() => [0, 0, 0, 0]);
    const wrong = [];
    while (!simulation.ended) {
      const { tick } = simulation;
      const before = state.cell.map((cell, van) => cell + 8 * (state.lane[van] & 15));
      simulation.step();
      gridlock.reasons(simulation).forEach(({ reason, blockedBy }, van) => {
        const [lane, seat] = [state.lane[van], state.seatOf[van]];
        const hasMoved = state.movedTick[van] === tick;
        if (vanState(state, van) === STALLED) stalled[seat]++;
        if (lane !== NONE && !hasMoved && tick % episode.config.moveTicks === 0) blocked[seat]++;
        const isWrong =
          !reason ||
          (blockedBy !== null) !== /queueing|taken|blocked/.test(reason) ||
          (!hasMoved && before[van] !== state.cell[van] + 8 * (lane & 15)) ||
          (reason === "red-light" && isGreen(episode.config, lane, tick)) ||
          (/service|taken|bay/.test(reason) && !isGreen(episode.config, lane, tick));
        if (isWrong) wrong.push({ tick, van, reason });
      });
    }
    expect(wrong).toEqual([]);
    expect([...state.blocked]).toEqual(blocked);
    expect(resultsOf(simulation).stalled_vehicle_seconds).toEqual(
      stalled.map((ticks) => Math.floor(ticks / 24)),
    );
    const cells = LANES.map((lane) => new Set(vansIn(state, lane).map((van) => state.cell[van])).size);
    expect(cells).toEqual([...state.occupancy]);
  });
  fc.assert(agrees, { seed: 2, numRuns: 25 });
});
