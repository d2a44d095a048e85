/** From a place with full lanes to the stop line that holds them, and the tick at which that began. */
import type { Why } from "../../../core/explainer.ts";
import { sentences, shares, shortList } from "../../../text/phrases.ts";
import { counted, listOf, prose, type Prose } from "../../../text/prose.ts";
import type { SpillbackTree } from "../analysis/spillback.ts";
import type { Thing } from "../refs.ts";
import type { State } from "../rules/state.ts";
import type { GridlockReplay } from "../types.ts";
import { queueWhy, spillbackOf, spillbacksIn } from "./queue.ts";
import { whyOf } from "./why.ts";
import { laneLink } from "../words.ts";

const MOST_NAMED = 5;

const laneList = (lanes: number[]): Prose => shortList(lanes.map(laneLink), MOST_NAMED, MOST_NAMED - 1);

/** From a lane to the root, or to the first lane of the ring. */
function pathFrom({ root, ring, lanes, waitsFor }: SpillbackTree, start: number): number[] {
  const path = [start];
  for (let lane = start; lane !== root && !ring.includes(lane); path.push(lane))
    lane = waitsFor[lanes.indexOf(lane)];
  return path;
}

function pathSteps([start, ...onward]: number[]): Prose[] {
  if (onward.length === 0) return [];
  const [between, last] = [onward.slice(0, -1), onward[onward.length - 1]];
  const through = between.length > 0 ? prose`, through ${laneList(between)}` : "";
  return [prose`${laneLink(start)} is full, and backs up from ${laneLink(last)}${through}.`];
}

function rootSteps(replay: GridlockReplay, state: State, { root, ring }: SpillbackTree): Prose[] {
  if (ring.length > 0) return [prose`${laneList(ring)} form a ring of full lanes: each waits for the next.`];
  const { steps, conclusion } = whyOf(replay, state, state.front[root]);
  return conclusion ? [...steps, conclusion] : steps;
}

/** Null unless a place is in a spillback or, for a lane, waits behind one. `lanes` are the place's own. */
export function spillbackWhy(
  replay: GridlockReplay,
  state: State,
  place: Thing,
  lanes: number[],
): Why | null {
  const tree = spillbackOf(state, place);
  if (!tree) return null;
  const lanesHere = (of: SpillbackTree) => of.lanes.filter((lane) => lanes.includes(lane));
  const here = lanesHere(tree);
  if (here.length === 0) return whyOf(replay, state, state.front[place.id]);

  const path = here.map((lane) => pathFrom(tree, lane)).reduce((a, b) => (b.length > a.length ? b : a));
  const otherRoots = spillbacksIn(state)
    .filter((other) => other.root !== tree.root && lanesHere(other).length > 0)
    .map(({ root }) => laneLink(root));
  return {
    steps: [
      ...(here.length > 1 ? [prose`${laneList(here)} are in one spillback.`] : []),
      ...pathSteps(path),
      ...rootSteps(replay, state, tree),
    ],
    conclusion: sentences(
      prose`The root is ${laneLink(tree.root)}, in a spillback of ${counted(tree.lanes.length, "full lane")}. Vans in them: ${shares(replay.episode, tree.vansBySeat)}.`,
      otherRoots.length > 0 && prose`Other full lanes here back up from ${listOf(otherRoots)}.`,
    ),
    began: null,
    ...queueWhy(replay, state, place),
  };
}
