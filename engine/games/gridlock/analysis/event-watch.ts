import { SEATS } from "../../../core/episode.ts";
import { districtRef, laneRef, vanRef } from "../refs.ts";
import { DISTRICT_COUNT, LANE_COUNT } from "../rules/city.ts";
import type { Observer, State } from "../rules/state.ts";
import { fullLanesOf, isGridlocked } from "../rules/statistics.ts";
import { fleetShares } from "../rules/vans.ts";
import { chainOf } from "./chain.ts";
import { Recurrences, type Gridlock, type Jam } from "./incidents.ts";

/** Keeps the game's own events, and gathers `jam` and `gridlock` into incidents. An event shows one tick later. */
export class EventWatch implements Observer {
  readonly jams = new Recurrences<Jam>(LANE_COUNT);
  readonly gridlocks = new Recurrences<Gridlock>(DISTRICT_COUNT);
  /** By seat: the tick of each. */
  readonly deliveries = SEATS.map((): number[] => []);
  /** Each as it was published. */
  readonly jamIndices: { tick: number; value: number }[] = [];
  private readonly state: State;
  /** The jams that may yet grow. */
  private readonly growing = new Set<Jam>();

  constructor(state: State) {
    this.state = state;
  }

  delivered(van: number): void {
    this.deliveries[this.state.seatOf[van]].push(this.state.tick[0] + 1);
  }

  published(): void {
    this.jamIndices.push({ tick: this.state.tick[0] + 1, value: this.state.jamIndex[0] });
  }

  jammed(lane: number): void {
    const { tick, front, occupancy } = this.state;
    let jam = this.jams.resume(lane, tick[0] + 1);
    // Every lane behind a ring jams in its turn, and that is no news.
    if (!jam && occupancy[lane] > 0 && chainOf(this.state, front[lane]).ring) return;
    jam ??= this.jams.begin(lane, {
      kind: "jam",
      startTick: tick[0] + 1,
      endTick: null,
      units: occupancy[lane] > 0 ? [vanRef(front[lane])] : [],
      focus: laneRef(lane),
      lane,
      events: 0,
      mostVans: 0,
      peakTick: tick[0] + 1,
    });
    jam.events++;
    this.measure(jam, tick[0] + 1);
    this.growing.add(jam);
  }

  /** Call it whenever vans may have changed lane. */
  measureJams(): void {
    const { tick, config } = this.state;
    for (const jam of this.growing) {
      if (jam.endTick === null) this.measure(jam, tick[0]);
      if (jam.endTick !== null || jam.mostVans === config.laneCells) this.growing.delete(jam);
    }
  }

  private measure(jam: Jam, tick: number): void {
    const vans = this.state.occupancy[jam.lane];
    if (vans <= jam.mostVans) return;
    jam.mostVans = vans;
    jam.peakTick = tick;
  }

  jamCleared(lane: number): void {
    this.jams.end(lane, this.state.tick[0] + 1);
  }

  gridlocked(district: number): void {
    const { state } = this;
    const lanes = fullLanesOf(state, district);
    const gridlock =
      this.gridlocks.resume(district, state.tick[0] + 1) ??
      this.gridlocks.begin(district, {
        kind: "gridlock",
        startTick: state.tick[0] + 1,
        endTick: null,
        units: lanes.map((lane) => vanRef(state.front[lane])),
        focus: districtRef(district),
        district,
        events: 0,
        lanes,
        vansBySeat: fleetShares(state, lanes),
      });
    gridlock.events++;
  }

  /** The game has no event for the end of a gridlock. Call it whenever lanes may have emptied. */
  endClearedGridlocks(): void {
    const { state } = this;
    for (let district = 0; district < DISTRICT_COUNT; district++) {
      if (!isGridlocked(state, district)) this.gridlocks.end(district, state.tick[0]);
    }
  }
}
