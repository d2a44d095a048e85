/** From a standing van to the cause of it, by the step's notes. */
import { LANE_COUNT, NONE } from "../rules/city.ts";
import { queueLength } from "../rules/queries.ts";
import { AWAITING_SERVICE, QUEUEING, RED_LIGHT } from "../rules/reasons.ts";
import type { State } from "../rules/state.ts";
import { blockerOf } from "../rules/vans.ts";

/** The next van towards the root cause, or `NONE` at the root. A whole queue is one link. */
export function nextLink(state: State, van: number): number {
  const reason = state.reason[van];
  if (reason === QUEUEING && state.front[state.lane[van]] !== van) return state.front[state.lane[van]];
  if (reason !== RED_LIGHT && reason !== AWAITING_SERVICE) return blockerOf(state, van);
  // A red light is not the cause while the lane that refused the van on green is still packed.
  const wanted = state.wantedLane[van];
  return wanted !== NONE && queueLength(state, wanted) === state.config.laneCells ? state.back[wanted] : NONE;
}

/** Of vans that wait for each other, the root is the one that has stood longest. */
function stoodLonger({ movedTick }: State, a: number, b: number): number {
  return movedTick[a] < movedTick[b] || (movedTick[a] === movedTick[b] && a < b) ? a : b;
}

export interface Chain {
  /** The van itself first. */
  vans: number[];
  /** Whether the last van waits for an earlier one. */
  ring: boolean;
  root: number;
}

export function chainOf(state: State, van: number): Chain {
  const vans = [van];
  for (let next = nextLink(state, van); next !== NONE; next = nextLink(state, next)) {
    if (vans.includes(next)) {
      const fronts = vans
        .slice(vans.indexOf(next))
        .map((member) => state.front[state.lane[member]] ?? member);
      const root = fronts.reduce((a, b) => stoodLonger(state, a, b));
      return { vans, ring: true, root };
    }
    vans.push(next);
  }
  return { vans, ring: false, root: vans[vans.length - 1] };
}

/** Finds where links between lanes lead, visiting each lane once however many chains run through it. */
export class RootFinder {
  /** The lane that each lane waits on, or `NONE`. Its owner fills it in, then calls `forget`. */
  readonly links = new Int16Array(LANE_COUNT);
  /** The root of each loop met since `forget`: the lane whose front van has stood longest. */
  loops: number[] = [];
  private readonly state: State;
  private readonly roots = new Int16Array(LANE_COUNT);
  private readonly seenInRound = new Int32Array(LANE_COUNT);
  private readonly trail = new Int16Array(LANE_COUNT);
  private round = 1;

  constructor(state: State) {
    this.state = state;
  }

  forget(): void {
    this.round++;
    if (this.loops.length > 0) this.loops = [];
  }

  rootOf(lane: number): number {
    if (this.links[lane] === NONE) return lane;
    return this.seenInRound[lane] === this.round ? this.roots[lane] : this.follow(lane);
  }

  private follow(start: number): number {
    const { links, roots, seenInRound, trail, round } = this;
    let length = 0;
    let lane = start;
    for (; links[lane] !== NONE && seenInRound[lane] !== round; lane = links[lane]) {
      seenInRound[lane] = round;
      roots[lane] = NONE;
      trail[length++] = lane;
    }
    let root = links[lane] === NONE ? lane : roots[lane];
    if (root === NONE) this.loops.push((root = this.rootOfLoop(lane)));
    while (length > 0) roots[trail[--length]] = root;
    return root;
  }

  private rootOfLoop(start: number): number {
    const { state, links } = this;
    let van = state.front[start];
    for (let lane = links[start]; lane !== start; lane = links[lane])
      van = stoodLonger(state, van, state.front[lane]);
    return state.lane[van];
  }
}
