import { fallbackRuns } from "../../../analysis/fallbacks.ts";
import type { Analyser, Findings } from "../../../core/findings.ts";
import { SEATS } from "../../../core/episode.ts";
import { turnsDecidedBy } from "../results.ts";
import { LANES } from "../rules/city.ts";
import { hasJustShifted } from "../rules/queries.ts";
import type { GridlockSimulation } from "../rules/simulation.ts";
import { hasJustServed } from "../rules/step.ts";
import { FlagWatch } from "./flag-watch.ts";
import { LeadWatch } from "./lead-watch.ts";
import { Ledger, MeteringWatch, type MeteredTurn } from "./ledger.ts";
import { Sampler } from "./series.ts";
import type { Fillings } from "./spells.ts";
import { SpillbackWatch } from "./spillback-watch.ts";
import { StarvationWatch } from "./starvation-watch.ts";

/** What the analyser keeps for the explainer, besides incidents and ledger. */
export interface Details {
  /** Van-ticks spent waiting for another van, by the lane at the root of the chain. */
  lossByLane: Int32Array;
  /** The same, by lane and then by the seat whose van waited. */
  lossByLaneAndSeat: Int32Array;
  /** When each lane's own queue was longest. */
  worstTickByLane: Int32Array;
  fillings: Fillings;
  /** By seat. */
  mostMetered: MeteredTurn[];
  lead: LeadWatch["lead"];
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
  private readonly leads = new LeadWatch();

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
    if (tick > this.ledger.chargedUntil) this.ledger.chargeAhead();
    if (isTurnStart) this.metering.closeTurn(state.turn[0] - 1);
    if (hasJustServed(state)) {
      this.starvation.observe();
      this.leads.observe(state);
    }
    if (!hasJustShifted(state) && !isTurnStart) return;
    this.flags.measureJams();
    if (this.spillback.isIdle) return;
    this.spillback.observe();
    this.flags.endClearedGridlocks();
  }

  finish(): Findings<Details> {
    const { simulation, flags, ledger, metering } = this;
    metering.closeTurn(simulation.state.turn[0]);
    const startOf = (turn: number) => turn * simulation.episode.turnTicks;
    const incidents = [
      ...this.spillback.incidents(),
      ...this.starvation.recurrences.all,
      ...flags.gridlocks.all,
      ...flags.jams.all,
      ...SEATS.flatMap((seat) =>
        fallbackRuns(seat, turnsDecidedBy(simulation, seat, "fallback"), startOf, simulation.tick),
      ),
    ];
    return {
      through: simulation.tick,
      incidents: incidents.sort((a, b) => a.startTick - b.startTick),
      ledger: ledger.rows(simulation),
      ...this.sampler.finish(),
      details: {
        lossByLane: ledger.lossByLane(),
        lossByLaneAndSeat: ledger.lossByLaneAndSeat,
        worstTickByLane: ledger.worstTickByLane,
        fillings: this.spillback.spells.fillings,
        mostMetered: metering.worst,
        lead: this.leads.lead,
      },
    };
  }
}

/** The lanes that cost any time, the dearest first. */
export const lanesByLoss = ({ lossByLane }: Details): number[] =>
  LANES.filter((lane) => lossByLane[lane] > 0).sort((a, b) => lossByLane[b] - lossByLane[a]);
