import { NONE } from "../city.ts";

/** Links in which each member, a van or a lane, waits for at most one other. */
export interface Links {
  next(member: number): number;
  /** Which of two members of a loop stands for it. */
  prefer(a: number, b: number): number;
}

/** Finds where links lead, visiting each member once however many chains run through it. */
export class RootFinder {
  /** The root of each loop met since `forget`. */
  loops: number[] = [];
  private readonly links: Links;
  private readonly roots: Int16Array;
  private readonly seenInRound: Int32Array;
  private readonly trail: Int16Array;
  private round = 1;

  constructor(members: number, links: Links) {
    this.links = links;
    this.roots = new Int16Array(members);
    this.seenInRound = new Int32Array(members);
    this.trail = new Int16Array(members);
  }

  /** Call when the links have changed. */
  forget(): void {
    this.round++;
    if (this.loops.length > 0) this.loops = [];
  }

  rootOf(start: number): number {
    const { roots, seenInRound, trail, round } = this;
    let length = 0;
    let member = start;
    while (member !== NONE && seenInRound[member] !== round) {
      seenInRound[member] = round;
      roots[member] = NONE;
      trail[length++] = member;
      member = this.links.next(member);
    }
    let root = member === NONE ? trail[length - 1] : roots[member];
    if (root === NONE) {
      root = member;
      for (let place = length - 1; trail[place] !== member; place--)
        root = this.links.prefer(root, trail[place]);
      this.loops.push(root);
    }
    while (length > 0) roots[trail[--length]] = root;
    return root;
  }
}
