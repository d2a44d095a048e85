import { laneRef, vanRef } from "../refs.ts";
import { LANE_COUNT, LANE_HEAD, NONE } from "../rules/city.ts";
import { fullLaneCount } from "../rules/queries.ts";
import type { State } from "../rules/state.ts";
import { fleetShares } from "../rules/vans.ts";
import { Recurrences, type Ring, type Spillback } from "./incidents.ts";
import { earlierFirst, SpellWatch, type Filling } from "./spells.ts";
import { SpillbackForest } from "./spillback.ts";

/** Turns the comings and goings of full lanes into `spillback` and `ring` incidents. */
export class SpillbackWatch {
  readonly spells: SpellWatch;
  private readonly state: State;
  private readonly forest: SpillbackForest;
  private readonly trees = new Recurrences<Spillback>(LANE_COUNT);
  private readonly rings: Ring[] = [];
  private openRings: Ring[] = [];
  private openRoots: number[] = [];
  /** By root. */
  private readonly treeSize = new Int16Array(LANE_COUNT);
  private readonly firstFull = Array<Filling>(LANE_COUNT);

  constructor(state: State) {
    this.state = state;
    this.spells = new SpellWatch(state);
    this.forest = new SpillbackForest(state);
  }

  get isIdle(): boolean {
    return fullLaneCount(this.state) === 0 && this.forest.fullLanes.length === 0;
  }

  observe(): void {
    if (!this.forest.update()) return;
    const { forest, spells, treeSize, firstFull } = this;
    const tick = this.state.tick[0];
    spells.observe(forest.fullLanes);
    const roots = [];
    treeSize.fill(0);
    for (const lane of forest.fullLanes) {
      const root = forest.finder.rootOf(lane);
      const filling = spells.fillingOf(lane);
      if (treeSize[root] === 0 || earlierFirst(filling, firstFull[root]) < 0) firstFull[root] = filling;
      if (++treeSize[root] === 2) roots.push(root);
    }
    for (const root of this.openRoots) if (treeSize[root] < 2) this.trees.end(root, tick);
    for (const root of roots) this.growTree(root, tick);
    this.openRoots = roots;

    const open = forest.finder.loops.map((root) => this.ringThrough(root, tick));
    for (const ring of this.openRings) if (!open.includes(ring)) ring.endTick = tick;
    this.openRings = open;
  }

  /** A tree that clears within one signal cycle is only a queue at a red light. */
  incidents(): (Spillback | Ring)[] {
    const { tick, config } = this.state;
    const lasting = this.trees.all.filter(
      ({ startTick, endTick }) =>
        (endTick ?? tick[0] + config.signalCycleTicks) - startTick >= config.signalCycleTicks,
    );
    return [...lasting, ...this.rings];
  }

  private growTree(root: number, tick: number): void {
    const first = this.firstFull[root];
    const tree = this.trees.resume(root, tick) ?? this.trees.begin(root, this.newTree(root, tick));
    if (!tree.origins.includes(first)) tree.origins.push(first);
    if (this.treeSize[root] <= tree.lanes.length) return;
    tree.lanes = this.forest.lanesUnder(root);
    tree.vansBySeat = fleetShares(this.state, tree.lanes);
    tree.peakTick = tick;
    tree.firstFull = first;
  }

  private newTree(root: number, tick: number): Spillback {
    return {
      kind: "spillback",
      startTick: tick,
      endTick: null,
      units: [vanRef(this.state.front[root])],
      focus: laneRef(root),
      rootLane: root,
      lanes: [],
      vansBySeat: [],
      peakTick: tick,
      firstFull: this.firstFull[root],
      origins: [],
    };
  }

  private ringThrough(root: number, tick: number): Ring {
    const { state, forest } = this;
    const stillHolds = ({ lanes }: Ring) =>
      lanes.includes(root) &&
      lanes.every((lane, index) => forest.waitsFor[lane] === lanes[(index + 1) % lanes.length]);
    const known = this.openRings.find(stillHolds);
    if (known) return known;
    const lanes = forest.ringAt(root);
    const turningBack = lanes.find(
      (lane) => forest.waitsFor[lane] === (lane ^ 1) && state.routeLength[state.front[lane]] === 0,
    );
    const ring: Ring = {
      kind: "ring",
      startTick: tick,
      endTick: null,
      units: lanes.map((lane) => vanRef(state.front[lane])),
      focus: laneRef(root),
      lanes,
      vansBySeat: fleetShares(state, lanes),
      uTurnNode: turningBack === undefined ? NONE : LANE_HEAD[turningBack],
      firstFull: this.firstFull[root],
    };
    this.rings.push(ring);
    return ring;
  }
}
