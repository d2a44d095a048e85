import { divergenceOf, nextPlainMismatch, type Happening } from "../../../analysis/divergence.ts";
import type { Divergence } from "../../../core/explainer.ts";
import { GridlockChecker } from "../checker.ts";
import { parseRef } from "../refs.ts";
import { GridlockSimulation } from "../rules/simulation.ts";
import { reasonName } from "../rules/vans.ts";
import type { GridlockReplay } from "../types.ts";
import { breakpointsOf } from "./breakpoints.ts";

/** So much happens between two keyframes that, if a van differs, only what happened to that van is told. */
export function divergence(replay: GridlockReplay): Divergence | null {
  const { episode } = replay;
  const unit = replay.verification.mismatch?.unit ?? null;
  const conditions = breakpointsOf(episode).map((breakpoint) => ({
    kind: breakpoint.label.toLowerCase(),
    unitsAt: breakpoint.test(unit),
  }));

  const happenings = (simulation: GridlockSimulation): Happening[] => {
    const { state } = simulation;
    const van = unit === null ? null : parseRef(unit, state.vanCount);
    const found = conditions.flatMap(({ kind, unitsAt }) => {
      const units = unitsAt(simulation);
      return units.length > 0
        ? { kind, units: units.filter((ref) => parseRef(ref, state.vanCount)?.kind === "van") }
        : [];
    });
    return van && unit
      ? [...found, { kind: `a van's reason is ${reasonName(state, van.id)}`, units: [unit] }]
      : found;
  };
  const firstField = () => {
    const simulation = new GridlockSimulation(episode);
    return nextPlainMismatch(simulation, new GridlockChecker(episode, simulation));
  };
  return divergenceOf(replay, { happenings, firstField });
}
