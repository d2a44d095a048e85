import type { Analyser, Findings } from "../../analysis/findings.ts";
import { SEATS } from "../../replay/episode.ts";
import { seatRef } from "../../text/prose.ts";
import type { GridlockSimulation } from "../simulation.ts";
import { FlagWatch } from "./flag-watch.ts";
import type { Fallback } from "./incidents.ts";
import { Ledger } from "./ledger.ts";
import { MeteringWatch, type MeteredTurn } from "./metering-watch.ts";
import { Sampler } from "./series.ts";
import { SpillbackWatch } from "./spillback-watch.ts";
import { StarvationWatch } from "./starvation-watch.ts";

export interface Details {
  /** Van-ticks spent waiting for another van, by the lane at the root of the chain. */
  lossByLane: Int32Array;
  /** When each lane's own queue was longest. */
  worstTickByLane: Int32Array;
  /** By seat. */
  mostMetered: MeteredTurn[];
}

/** Each watcher is woken only in the ticks that can have changed what it watches. */
export class GridlockAnalyser implements Analyser<Details> {
  private readonly simulation: GridlockSimulation;
  private readonly ledger: Ledger;
  private readonly sampler: Sampler;
  private readonly flags: FlagWatch;
  private readonly spillback: SpillbackWatch;
  private readonly starvation: StarvationWatch;
  private readonly metering: MeteringWatch;

  constructor(simulation: GridlockSimulation) {
    const { state, episode } = simulation;
    this.simulation = simulation;
    this.ledger = new Ledger(state);
    this.sampler = new Sampler(state, episode.tickCount);
    this.spillback = new SpillbackWatch(state);
    this.starvation = new StarvationWatch(state);
    this.metering = new MeteringWatch(state);
    this.flags = state.observer = new FlagWatch(state);
  }

  observe(): void {
    const { state } = this.simulation;
    const tick = state.tick[0];
    if (tick === this.sampler.nextTick) this.sampler.sample();
    if (tick === 0) return;
    const isTurnStart = tick === state.windowStart[0];
    const hasShifted = state.shiftedTick[0] === tick - 1;
    if (tick > this.ledger.chargedUntil) this.ledger.chargeAhead();
    if (isTurnStart) this.metering.closeTurn(state.turn[0] - 1);
    if ((tick - 1) % state.config.serviceTicks === 0) this.starvation.observe();
    if ((!hasShifted && !isTurnStart) || this.spillback.isIdle) return;
    this.spillback.observe();
    this.flags.endClearedGridlocks();
  }

  finish(): Findings<Details> {
    const { simulation, flags, ledger, metering } = this;
    metering.closeTurn(simulation.state.turn[0]);
    const incidents = [
      ...this.spillback.incidents(),
      ...this.starvation.spells.all,
      ...flags.gridlocks.all,
      ...flags.jams.all,
      ...SEATS.flatMap((seat) => fallbackRuns(simulation, seat)),
    ];
    return {
      through: simulation.tick,
      incidents: incidents.sort((a, b) => a.startTick - b.startTick),
      ledger: ledger.rows(simulation),
      ...this.sampler.finish(),
      details: {
        lossByLane: ledger.lossByLane,
        worstTickByLane: ledger.worstTickByLane,
        mostMetered: metering.worst,
      },
    };
  }
}

function fallbackRuns({ episode, state, tick }: GridlockSimulation, seat: number): Fallback[] {
  const runs: Fallback[] = [];
  for (let turn = 0; turn <= state.turn[0]; turn++) {
    if (episode.plans[turn][seat].source !== "fallback") continue;
    const startTick = turn * episode.turnTicks;
    const endTick = startTick + episode.turnTicks < tick ? startTick + episode.turnTicks : null;
    const run = runs.at(-1);
    if (run?.lastTurn === turn - 1) Object.assign(run, { endTick, lastTurn: turn });
    else
      runs.push({
        kind: "fallback",
        startTick,
        endTick,
        units: [],
        focus: seatRef(seat),
        seat,
        firstTurn: turn,
        lastTurn: turn,
      });
  }
  return runs;
}
