/** From a place with full lanes to the stop line that holds them, and the tick at which that began. */
import { maxBy } from "es-toolkit";
import type { Why } from "../../../core/explainer.ts";
import { sentences, shares, shortList } from "../../../text/phrases.ts";
import { counted, listOf, moment, prose, type Prose } from "../../../text/prose.ts";
import { firstToFill, spillbackTrees, type SpillbackTree } from "../analysis/spillback.ts";
import { laneRef } from "../refs.ts";
import { isFull } from "../rules/queries.ts";
import type { State } from "../rules/state.ts";
import type { GridlockReplay } from "../types.ts";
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

/** Null unless one of a place's lanes is in a spillback. Of several, it follows the one with most of them. */
export function spillbackWhy(replay: GridlockReplay, state: State, place: number[]): Why | null {
  if (!place.some((lane) => isFull(state, lane))) return null;
  const lanesHere = ({ lanes }: SpillbackTree) => lanes.filter((lane) => place.includes(lane));
  const trees = spillbackTrees({ state }).filter(
    (tree) => tree.lanes.length > 1 && lanesHere(tree).length > 0,
  );
  const tree = maxBy(trees, (candidate) => lanesHere(candidate).length);
  if (!tree) return null;

  const { episode } = replay;
  const here = lanesHere(tree);
  const paths = here.map((lane) => pathFrom(tree, lane));
  const path = paths.reduce((a, b) => (b.length > a.length ? b : a));
  const first = firstToFill(state, tree.lanes);
  const began = { tick: first.tick, ref: laneRef(first.lane) };
  const otherRoots = trees.filter((other) => other !== tree).map(({ root }) => laneLink(root));
  return {
    steps: [
      ...(here.length > 1 ? [prose`${laneList(here)} are in one spillback.`] : []),
      ...pathSteps(path),
      ...rootSteps(replay, state, tree),
    ],
    conclusion: sentences(
      prose`The root is ${laneLink(tree.root)}, in a spillback of ${counted(tree.lanes.length, "full lane")}. Vans in them: ${shares(episode, tree.vansBySeat)}.`,
      prose`Of those lanes, the first to fill was ${laneLink(first.lane)}, at ${moment(began.tick, began.ref)}. Vans in it: ${shares(episode, first.vansBySeat)}.`,
      otherRoots.length > 0 && prose`Other full lanes here back up from ${listOf(otherRoots)}.`,
    ),
    began,
  };
}
