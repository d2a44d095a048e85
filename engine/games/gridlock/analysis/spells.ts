/**
 * A full lane lets a van out at each green, so "full without a break" says little of when trouble began.
 * A lane's spell starts when it fills, and ends once it has not been full for a whole signal cycle.
 */
import { LANE_COUNT, LANES } from "../rules/city.ts";
import type { State } from "../rules/state.ts";
import { fleetShares } from "../rules/vans.ts";

/** The start of a spell: which lane filled, when, and with whose vans. */
export interface Filling {
  lane: number;
  tick: number;
  vansBySeat: number[];
}

/** By lane, in tick order. */
export type Fillings = Filling[][];

export const earlierFirst = (a: Filling, b: Filling): number => a.tick - b.tick || a.lane - b.lane;

/** How the spells of lanes that are full at `tick` began, the first to fill first. */
export const inFillingOrder = (fillings: Fillings, lanes: number[], tick: number): Filling[] =>
  lanes.map((lane) => fillings[lane].findLast((filling) => filling.tick <= tick)!).sort(earlierFirst);

export class SpellWatch {
  readonly fillings: Fillings = LANES.map(() => []);
  private readonly state: State;
  /** By lane that is not full: the tick since which it has not been. */
  private readonly easedTick = new Float64Array(LANE_COUNT).fill(-Infinity);
  private fullLanes: number[] = [];

  constructor(state: State) {
    this.state = state;
  }

  /** Of a lane that is full now. */
  fillingOf(lane: number): Filling {
    const own = this.fillings[lane];
    return own[own.length - 1];
  }

  /** Call it in every tick that changes which lanes are full. */
  observe(fullLanes: number[]): void {
    const { state, easedTick } = this;
    const tick = state.tick[0];
    for (const lane of this.fullLanes) easedTick[lane] = tick;
    for (const lane of fullLanes) {
      if (tick - easedTick[lane] >= state.config.signalCycleTicks)
        this.fillings[lane].push({ lane, tick, vansBySeat: fleetShares(state, [lane]) });
    }
    this.fullLanes = fullLanes;
  }
}
