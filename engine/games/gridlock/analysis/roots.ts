import { LANE_COUNT, NONE } from "../rules/city.ts";
import type { State } from "../rules/state.ts";
import { stoodLonger } from "./chain.ts";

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
