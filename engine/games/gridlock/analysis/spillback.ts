/** Full lanes that wait for each other: trees rooted at one stop line, and rings. */
import { LANE_COUNT, NONE } from "../rules/city.ts";
import { fullLaneCount, fullLanes, isFull } from "../rules/queries.ts";
import { findWayHome } from "../rules/routing.ts";
import type { State } from "../rules/state.ts";
import { fleetShares, nextLane } from "../rules/vans.ts";
import { RootFinder } from "./chain.ts";

/** The lane that a van needs at the end of its own. One about to dock needs none. */
export function laneNeededBy(state: State, van: number): number {
  const onward = nextLane(state, van);
  return onward === NONE && state.carrying[van] ? findWayHome(state, van) : onward;
}

export class SpillbackForest {
  /** As of the last `update`. */
  fullLanes: number[] = [];
  /** By full lane. */
  readonly waitsFor = new Int16Array(LANE_COUNT);
  readonly finder: RootFinder;
  private readonly state: State;

  constructor(state: State) {
    this.state = state;
    this.finder = new RootFinder(state);
  }

  /** Catches up with the state, and tells whether any link has changed. */
  update(): boolean {
    const { state, waitsFor } = this;
    const lanes = fullLanes(state);
    let changed = lanes.length !== this.fullLanes.length;
    for (let index = 0; index < lanes.length; index++) {
      const lane = lanes[index];
      const needed = laneNeededBy(state, state.front[lane]);
      changed ||= lane !== this.fullLanes[index] || needed !== waitsFor[lane];
      waitsFor[lane] = needed;
      this.finder.links[lane] = isFull(state, needed) ? needed : NONE;
    }
    this.fullLanes = lanes;
    if (changed) this.finder.forget();
    return changed;
  }

  lanesUnder(root: number): number[] {
    return this.fullLanes.filter((lane) => this.finder.rootOf(lane) === root);
  }

  /** The ring through a root, in driving order from its lowest lane. Empty if there is none. */
  ringAt(root: number): number[] {
    if (!this.finder.loops.includes(root)) return [];
    const ring = [root];
    for (let lane = this.waitsFor[root]; lane !== root; lane = this.waitsFor[lane]) ring.push(lane);
    const start = ring.indexOf(Math.min(...ring));
    return [...ring.slice(start), ...ring.slice(0, start)];
  }
}

export interface SpillbackTree {
  root: number;
  /** All are full. */
  lanes: number[];
  /** For each of `lanes`, the lane that it needs next, or `NONE`. */
  waitsFor: number[];
  ring: number[];
  vansBySeat: number[];
}

/** Every full lane is in exactly one tree, if only a tree of one. */
export function spillbackTrees({ state }: { state: State }): SpillbackTree[] {
  if (fullLaneCount(state) === 0) return [];
  const forest = new SpillbackForest(state);
  forest.update();
  const roots = new Set(forest.fullLanes.map((lane) => forest.finder.rootOf(lane)));
  return [...roots].map((root) => {
    const lanes = forest.lanesUnder(root);
    const waitsFor = lanes.map((lane) => forest.waitsFor[lane]);
    return { root, lanes, waitsFor, ring: forest.ringAt(root), vansBySeat: fleetShares(state, lanes) };
  });
}
