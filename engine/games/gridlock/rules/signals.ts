import { range } from "es-toolkit";
import { approachesOf, isNorthSouth, LANE_COUNT, LANE_HEAD, NODE_COUNT, nodeX, nodeY } from "./city.ts";
import type { Rules } from "./config.ts";
import { include, LANE_SET_WORDS } from "./sets.ts";

/** Nodes fall into four groups along the diagonals, each a fixed step ahead of the last. */
const GROUPS = 4;
const GROUP_OFFSET_TICKS = 24;

const groupOf = (lane: number): number => (nodeX(LANE_HEAD[lane]) + nodeY(LANE_HEAD[lane])) % GROUPS;

const phaseOf = (config: Rules, group: number, tick: number): number =>
  (tick + GROUP_OFFSET_TICKS * group) % config.signalCycleTicks;

function ticksLeftInPhase(config: Rules, group: number, tick: number): number {
  const phase = phaseOf(config, group, tick);
  return (phase < config.greenNsTicks ? config.greenNsTicks : config.signalCycleTicks) - phase;
}

/** Every signal in the city as four bits: one for each group that shows north–south green. */
export function aspectAt(config: Rules, tick: number): number {
  let aspect = 0;
  for (let group = 0; group < GROUPS; group++) {
    if (phaseOf(config, group, tick) < config.greenNsTicks) aspect |= 1 << group;
  }
  return aspect;
}

export function nextAspectTick(config: Rules, tick: number): number {
  let wait = config.signalCycleTicks;
  for (let group = 0; group < GROUPS; group++) wait = Math.min(wait, ticksLeftInPhase(config, group, tick));
  return tick + wait;
}

const showsGreen = (aspect: number, lane: number): boolean =>
  ((aspect >> groupOf(lane)) & 1) === Number(isNorthSouth(lane));

export const isGreen = (config: Rules, lane: number, tick: number): boolean =>
  showsGreen(aspectAt(config, tick), lane);

export const ticksUntilChange = (config: Rules, lane: number, tick: number): number =>
  ticksLeftInPhase(config, groupOf(lane), tick);

/** Lanes in the order that the service step visits them, and each lane's place in that order. */
export const SERVICE_ORDER = Int16Array.from(range(NODE_COUNT).flatMap(approachesOf));
export const SERVICE_RANK = new Int16Array(LANE_COUNT);
SERVICE_ORDER.forEach((lane, rank) => (SERVICE_RANK[lane] = rank));

const greenSets: (Int32Array | undefined)[] = Array.from({ length: 2 ** GROUPS });

/** The lanes that are green under an aspect, as a set of service ranks. */
export const greenRanks = (aspect: number): Int32Array => (greenSets[aspect] ??= collectGreenRanks(aspect));

function collectGreenRanks(aspect: number): Int32Array {
  const ranks = new Int32Array(LANE_SET_WORDS);
  SERVICE_ORDER.forEach((lane, rank) => showsGreen(aspect, lane) && include(ranks, rank));
  return ranks;
}
