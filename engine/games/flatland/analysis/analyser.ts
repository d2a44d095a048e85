import { fallbackRuns } from "../../../analysis/fallbacks.ts";
import type { Analyser, Findings } from "../../../core/findings.ts";
import { SEATS } from "../../../core/episode.ts";
import { fallbackTurns, tickOfTurn, type FlatlandEpisode } from "../episode.ts";
import { pointOf } from "../rules/grid.ts";
import { Trains } from "../rules/state.ts";
import { lowest, only, trainId, trainIds, type TrainSet } from "../rules/trains.ts";
import type { World } from "../rules/world.ts";
import { DeadlockWatch } from "./deadlocks.ts";
import { wouldStand } from "./knots.ts";
import { Ledger, type Details } from "./ledger.ts";
import type { Breakdown, Jam } from "./incidents.ts";

/** The slowest train moves every fourth tick, so this long without a move is a real pause. */
const SHORTEST_LULL_TICKS = 12;

export class FlatlandAnalyser implements Analyser<Details> {
  private readonly episode: FlatlandEpisode;
  private readonly world: World;
  private readonly deadlocks: DeadlockWatch;
  private readonly ledger: Ledger;
  private readonly jams: Jam[] = [];
  private jammed: TrainSet = 0;
  private readonly breakdowns: Breakdown[] = [];
  /** The broken trains whose breakdown is not an incident, so far. */
  private stuckAnyway: TrainSet = 0;
  private readonly lulls: Findings["lulls"] = [];
  private lastMovement = 0;

  constructor(episode: FlatlandEpisode, world: World) {
    this.episode = episode;
    this.world = world;
    this.deadlocks = new DeadlockWatch(world);
    this.ledger = new Ledger(world, this.deadlocks);
  }

  observe(): void {
    const { tick, state } = this.world;
    const { sets } = state;
    if (tick === 0) return;
    this.deadlocks.observe();
    this.ledger.observe();
    if (sets[Trains.jam] !== sets[Trains.previousJam]) this.noteJam();
    if (sets[Trains.broken] !== 0) this.noteBreakdowns();
    if ((sets[Trains.moved] | sets[Trains.departed]) !== 0) {
      this.noteLull(tick - 1);
      this.lastMovement = tick;
    }
  }

  finish(): Findings<Details> {
    const through = this.world.tick;
    this.noteLull(through);
    for (const breakdown of this.breakdowns) {
      const repairTick = breakdown.startTick + breakdown.ticks;
      breakdown.endTick = repairTick <= through ? repairTick : null;
    }
    const { rows, details } = this.ledger.finish();
    const { episode } = this;
    const fallbacks = SEATS.flatMap((seat) =>
      fallbackRuns(seat, fallbackTurns(episode, seat, through), (turn) => tickOfTurn(episode, turn), through),
    );
    const incidents = [...this.deadlocks.finish(), ...this.jams, ...this.breakdowns, ...fallbacks];
    incidents.sort((a, b) => a.startTick - b.startTick);
    return { through, incidents, ledger: rows, lulls: this.lulls, details };
  }

  private noteJam(): void {
    const { tick, state } = this.world;
    const jam = state.sets[Trains.jam];
    if (state.sets[Trains.previousJam] === 0) {
      const first = lowest(jam & state.sets[Trains.refused]);
      const head = trainId(this.ledger.rootOf(first));
      const cause = this.ledger.causeOf(first);
      this.jams.push({
        kind: "jam",
        startTick: tick,
        endTick: null,
        units: [],
        focus: trainId(first),
        head,
        cause,
      });
      this.jammed = 0;
    }
    const incident = this.jams[this.jams.length - 1];
    if (jam === 0) incident.endTick = tick;
    else if ((jam & ~this.jammed) !== 0) incident.units = trainIds((this.jammed |= jam));
  }

  private noteBreakdowns(): void {
    const { state } = this.world;
    this.stuckAnyway = (this.stuckAnyway | state.sets[Trains.brokeDown]) & state.sets[Trains.broken];
    for (let rest = this.stuckAnyway; rest !== 0; rest &= rest - 1) {
      const train = lowest(rest);
      if (wouldStand(this.world, train)) continue;
      this.stuckAnyway &= ~only(train);
      const focus = trainId(train);
      this.breakdowns.push({
        kind: "breakdown",
        startTick: state.brokeAt[train],
        endTick: null,
        units: [focus],
        focus,
        cell: pointOf(state.cell[train]),
        ticks: state.breakdownTicks[train] - 1,
      });
    }
  }

  private noteLull(endTick: number): void {
    if (endTick - this.lastMovement < SHORTEST_LULL_TICKS) return;
    this.lulls.push({ startTick: this.lastMovement + 1, endTick });
  }
}
