import { laneRef, vanRef } from "../refs.ts";
import { LANE_COUNT, NONE } from "../rules/city.ts";
import { listGreenStopLines } from "../rules/queries.ts";
import { isRefused } from "../rules/reasons.ts";
import type { State } from "../rules/state.ts";
import { Recurrences, type Starved } from "./incidents.ts";

/** A van is starved once it has stood for this many signal cycles, and this many vans took its exit. */
const STARVED_AFTER_CYCLES = 2;
const STARVED_AFTER_RIVALS = 4;

export const hasWaitedLong = ({ tick, movedTick, config }: State, van: number): boolean =>
  tick[0] - movedTick[van] > STARVED_AFTER_CYCLES * config.signalCycleTicks;

/** Finds stop lines that are refused green after green, while their exit takes vans from elsewhere. */
export class StarvationWatch {
  readonly recurrences = new Recurrences<Starved>(LANE_COUNT);
  private readonly state: State;
  private readonly lanes = new Int16Array(LANE_COUNT);
  /** By lane: when its stop-line van last moved, the last van to beat it, and how many have. */
  private readonly waitingSince = new Int32Array(LANE_COUNT).fill(NONE);
  private readonly lastRival = new Int16Array(LANE_COUNT);
  private readonly rivals = new Int32Array(LANE_COUNT);
  private starving: { incident: Starved; van: number; since: number }[] = [];

  constructor(state: State) {
    this.state = state;
  }

  /** After each service step. */
  observe(): void {
    const { state, lanes } = this;
    if (this.starving.length > 0) this.dropThoseServed();
    const count = listGreenStopLines(state, lanes);
    for (let index = 0; index < count; index++) {
      const van = state.front[lanes[index]];
      if (isRefused(state.reason[van])) this.countRival(lanes[index], van);
    }
  }

  private dropThoseServed(): void {
    const { movedTick, tick } = this.state;
    this.starving = this.starving.filter(({ incident, van, since }) => {
      incident.longestWait = Math.max(incident.longestWait, tick[0] - 1 - since);
      if (movedTick[van] !== since) this.recurrences.end(incident.lane, tick[0]);
      return movedTick[van] === since;
    });
  }

  private countRival(lane: number, van: number): void {
    const { state } = this;
    const rival = state.blocker[van];
    const since = state.movedTick[van];
    if (this.waitingSince[lane] !== since) {
      this.waitingSince[lane] = since;
      this.lastRival[lane] = NONE;
      this.rivals[lane] = 0;
    }
    if (rival === this.lastRival[lane] || state.enteredTick[rival] <= since) return;
    this.lastRival[lane] = rival;
    if (++this.rivals[lane] < STARVED_AFTER_RIVALS || !hasWaitedLong(state, van)) return;

    const incident =
      this.starving.find((entry) => entry.van === van)?.incident ?? this.open(lane, van, since);
    incident.passedOver++;
    incident.wantedLane = state.wantedLane[van];
    incident.rivalLane = state.fromLane[rival];
  }

  private open(lane: number, van: number, since: number): Starved {
    const incident =
      this.recurrences.resume(lane, since) ??
      this.recurrences.begin(lane, {
        kind: "starved",
        startTick: since + 1,
        endTick: null,
        units: [],
        focus: laneRef(lane),
        lane,
        wantedLane: NONE,
        rivalLane: NONE,
        passedOver: 0,
        longestWait: 0,
      });
    if (!incident.units.includes(vanRef(van))) incident.units.push(vanRef(van));
    incident.passedOver += this.rivals[lane] - 1;
    incident.longestWait = Math.max(incident.longestWait, this.state.tick[0] - 1 - since);
    this.starving.push({ incident, van, since });
    return incident;
  }
}
