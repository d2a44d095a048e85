import { fallbackRuns } from "../../../analysis/fallbacks.ts";
import type { Analyser, Findings } from "../../../core/findings.ts";
import { SEATS } from "../../../core/episode.ts";
import { turnsDecidedBy } from "../results.ts";
import { LANES } from "../rules/city.ts";
import { hasJustShifted } from "../rules/queries.ts";
import type { GridlockSimulation } from "../rules/simulation.ts";
import { hasJustServed } from "../rules/step.ts";
import { EventWatch } from "./event-watch.ts";
import { Ledger } from "./ledger.ts";
import { LULL_STEP_TICKS, LullWatch } from "./lull-watch.ts";
import { MeteringWatch, type MeteredTurn } from "./metering-watch.ts";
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
  deliveries: EventWatch["deliveries"];
  jamIndices: EventWatch["jamIndices"];
}

/** Each watcher is woken only in the ticks that can have changed what it watches. */
export class GridlockAnalyser implements Analyser<Details> {
  private readonly simulation: GridlockSimulation;
  private readonly ledger: Ledger;
  private readonly lulls: LullWatch;
  private readonly events: EventWatch;
  private readonly spillback: SpillbackWatch;
  private readonly starvation: StarvationWatch;
  private readonly metering: MeteringWatch;

  constructor(simulation: GridlockSimulation) {
    const { state } = simulation;
    this.simulation = simulation;
    this.ledger = new Ledger(state);
    this.lulls = new LullWatch(state);
    this.spillback = new SpillbackWatch(state);
    this.starvation = new StarvationWatch(state);
    this.metering = new MeteringWatch(state);
    this.events = state.observer = new EventWatch(state);
  }

  observe(): void {
    const { state } = this.simulation;
    const tick = state.tick[0];
    if (tick === 0) return;
    if (tick % LULL_STEP_TICKS === 0) this.lulls.observe();
    const isTurnStart = tick === state.windowStart[0];
    if (tick > this.ledger.chargedUntil) this.ledger.chargeAhead();
    if (isTurnStart) this.metering.closeTurn(state.turn[0] - 1);
    if (hasJustServed(state)) this.starvation.observe();
    if (!hasJustShifted(state) && !isTurnStart) return;
    this.events.measureJams();
    if (this.spillback.isIdle) return;
    this.spillback.observe();
    this.events.endClearedGridlocks();
  }

  finish(): Findings<Details> {
    const { simulation, events, ledger, metering } = this;
    metering.closeTurn(simulation.state.turn[0]);
    const startOf = (turn: number) => turn * simulation.episode.turnTicks;
    const incidents = [
      ...this.spillback.incidents(),
      ...this.starvation.recurrences.all,
      ...events.gridlocks.all,
      ...events.jams.all,
      ...SEATS.flatMap((seat) =>
        fallbackRuns(seat, turnsDecidedBy(simulation, seat, "fallback"), startOf, simulation.tick),
      ),
    ];
    return {
      through: simulation.tick,
      incidents: incidents.sort((a, b) => a.startTick - b.startTick),
      ledger: ledger.rows(simulation),
      lulls: this.lulls.finish(),
      details: {
        lossByLane: ledger.lossByLane(),
        lossByLaneAndSeat: ledger.lossByLaneAndSeat,
        worstTickByLane: ledger.worstTickByLane,
        fillings: this.spillback.spells.fillings,
        mostMetered: metering.worst,
        deliveries: events.deliveries,
        jamIndices: events.jamIndices,
      },
    };
  }
}

/** The lanes that cost any time, the dearest first. */
export const lanesByLoss = ({ lossByLane }: Details): number[] =>
  LANES.filter((lane) => lossByLane[lane] > 0).sort((a, b) => lossByLane[b] - lossByLane[a]);
