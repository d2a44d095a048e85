import { groupBy, partition, range } from "es-toolkit";
import { divergenceOf, nextPlainMismatch, type RuleAct, type Survey } from "../../../analysis/divergence.ts";
import type { Divergence } from "../../../core/explainer.ts";
import { GridlockChecker } from "../checker.ts";
import { unpackVan } from "../format/keyframes.ts";
import { vanRef } from "../refs.ts";
import { LANE_HEAD, LANE_TAIL, NONE } from "../rules/city.ts";
import * as reasons from "../rules/reasons.ts";
import { isGreen } from "../rules/signals.ts";
import { GridlockSimulation } from "../rules/simulation.ts";
import type { State } from "../rules/state.ts";
import { vanWords } from "../rules/vans.ts";
import type { GridlockReplay } from "../types.ts";
import { VAN_TRIGGERS } from "./breakpoints.ts";

/** Whether a rule acted on a van in the tick just played. */
type Rule = (state: State, van: number, last: number) => boolean;

const withReason =
  (wanted: number): Rule =>
  (state, van) =>
    state.reason[van] === wanted;

const crosses: Rule = (state, van, last) => state.enteredTick[van] === last && state.fromLane[van] !== NONE;

/** It was let through, or kept waiting, within one service step of the opposite. */
const meetsChangingLight: Rule = (state, van, last) => {
  const { config } = state;
  const hasCrossed = crosses(state, van, last);
  if (!hasCrossed && state.reason[van] !== reasons.RED_LIGHT) return false;
  const lane = (hasCrossed ? state.fromLane : state.lane)[van];
  const nearTicks = [Math.max(0, last - config.serviceTicks), last + config.serviceTicks];
  return nearTicks.some((tick) => isGreen(config, lane, tick) !== hasCrossed);
};

const RULES: [string, Rule][] = [
  ...VAN_TRIGGERS.filter(({ id }) => id !== "moves").map(({ label, happened }): [string, Rule] => [
    label.toLowerCase(),
    happened,
  ]),
  ["a van is held by its road cap", withReason(reasons.HELD_BY_CAP)],
  ["a van is held by its spread", withReason(reasons.HELD_BY_SPREAD)],
  ["a van finds the depot's exit blocked", withReason(reasons.EXIT_BLOCKED)],
  ["a van crosses a junction", crosses],
  ["a van meets its light as it changes", meetsChangingLight],
  ["a van waits at a red light", withReason(reasons.RED_LIGHT)],
  ["a van queues", withReason(reasons.QUEUEING)],
  ["a van is refused its next lane", withReason(reasons.CELL_TAKEN)],
  ["a van finds no room to deliver", withReason(reasons.BAY_BLOCKED)],
];

function happenings({ state, tick }: GridlockSimulation): RuleAct[] {
  const vans = range(state.vanCount);
  return RULES.map(([kind, acted]) => ({
    kind,
    units: vans.filter((van) => acted(state, van, tick - 1)).map(vanRef),
  })).filter(({ units }) => units.length > 0);
}

/** How the file's van stands against ours. Routes are in no keyframe, so a turning shows a route chosen earlier. */
function differenceOf(recordedWord: number, ourWord: number): string {
  const [file, ours] = [unpackVan(recordedWord), unpackVan(ourWord)];
  const leadsTo = (from: number, to: number) => LANE_HEAD[from] === LANE_TAIL[to];
  if (file.lane === ours.lane && file.cell === ours.cell) return "in another state";
  if (file.lane === NONE) return "in the depot";
  if (ours.lane === NONE) return "out of the depot";
  if (file.lane === ours.lane) return file.cell < ours.cell ? "further back" : "further on";
  if (LANE_TAIL[file.lane] === LANE_TAIL[ours.lane]) return "down another turning";
  if (leadsTo(file.lane, ours.lane)) return "further back";
  return leadsTo(ours.lane, file.lane) ? "further on" : "somewhere else";
}

/** Sorts the vans by how the keyframe of the simulation's tick differs, if the file holds one. */
function surveyVans(
  { episode: { checks } }: GridlockReplay,
  { state, tick }: GridlockSimulation,
): Survey | null {
  const ours = vanWords(state);
  const start = checks.keyframes.findIndex(({ t }) => t === tick) * ours.length;
  if (start < 0) return null;
  const recorded = checks.vans.subarray(start, start + ours.length);
  const [agreeing, differing] = partition(range(recorded.length), (van) => recorded[van] === ours[van]);
  if (differing.length === 0) return null;
  const alike = groupBy(differing, (van) => differenceOf(recorded[van], ours[van]));
  return {
    differences: Object.entries(alike).map(([kind, vans]) => ({ kind, units: vans.map(vanRef) })),
    // Vans that idle in the depot would make anything on the road look telling.
    agreeing: agreeing.filter((van) => state.reason[van] !== reasons.NO_ORDERS).map(vanRef),
  };
}

export function divergence(replay: GridlockReplay): Divergence | null {
  const firstField = () => {
    const simulation = new GridlockSimulation(replay.episode);
    return nextPlainMismatch(simulation, new GridlockChecker(replay.episode, simulation));
  };
  return divergenceOf(replay, {
    happenings,
    firstField,
    survey: (simulation) => surveyVans(replay, simulation),
  });
}
